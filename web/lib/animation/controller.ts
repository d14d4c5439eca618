import { wrongValue } from '../errors.js';
import { native } from '../native/engine.js';
import { nameOf, Player, sendName } from './player.js';

/**
 * Chooses and blends a node's clips by its parameters. It comes from {@link Animatable.setController} or a `<controller>`.
 * @public
 */
export abstract class Controller extends Player {
  /** A parameter's value, with true as 1. */
  get(parameter: string): number {
    sendName('The parameter', parameter);
    return native.useParameter(this._handle, 0, 0);
  }

  /** It takes effect in the next update. */
  set(parameter: string, value: number | boolean): this {
    if (typeof value !== 'number' && typeof value !== 'boolean') throw wrongValue('The value', 'a number', value);
    sendName('The parameter', parameter);
    native.useParameter(this._handle, 1, Number(value));
    return this;
  }

  /** It is true for the next update, in every layer, and is then forgotten. */
  trigger(name: string): this {
    sendName('The trigger', name);
    native.useParameter(this._handle, 2, 0);
    return this;
  }

  /** The state that a layer is in, or is fading to. By default it is the bottom layer's. */
  state(layer?: string): string {
    return nameOf(this, layer);
  }
}
