import { wrongValue } from '../errors.js';
import { native } from '../native/engine.js';
import { nameOf, Player, sendName } from './player.js';

/**
 * An animation state machine, which chooses and blends a node's clips by its parameters. It comes from
 * {@link Animatable.setController} or a `<controller>` element.
 * @public
 */
export abstract class Controller extends Player {
  /** A parameter's value, with true as 1. */
  get(parameter: string): number {
    sendName('The parameter', parameter);
    return native.getParameter(this._handle);
  }

  /** Sets a parameter, with effect from the next update. */
  set(parameter: string, value: number | boolean): this {
    if (typeof value !== 'number' && typeof value !== 'boolean') throw wrongValue('The value', 'a number', value);
    sendName('The parameter', parameter);
    native.setParameter(this._handle, Number(value));
    return this;
  }

  /** Fires a trigger, which is true in every layer for the next update only. */
  trigger(name: string): this {
    sendName('The trigger', name);
    native.fireTrigger(this._handle);
    return this;
  }

  /** The state that a layer is in, or is cross-fading to. By default it is the bottom layer's. */
  state(layer?: string): string {
    return nameOf(this, layer);
  }
}
