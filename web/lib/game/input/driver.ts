import { wrongValue } from '../../errors.js';
import { clamp } from '../../math/scalar.js';
import type { Control } from './control.js';

/**
 * The virtual controller through which an AI drives an {@link Input}. In each step, controls start at rest.
 * @public
 */
export interface DriverControls {
  /** Presses a button anew, even if it was down in the previous step. */
  press(name: string): void;
  /** Holds a button down in this step. That counts as a press if it was up in the previous step. */
  hold(name: string): void;
  /** Sets an axis, a stick's x and y, or how far a button is pressed. */
  set(name: string, x: number, y?: number): void;
}

/**
 * An AI that plays in place of a person. It is called at the start of each step.
 * @public
 */
export type Driver = (controls: DriverControls, seconds: number) => void;

export function driverControls(named: (name: string, kind?: 'buttons') => Control): DriverControls {
  const push = (button: Control, value: number): void => {
    button.values[0] = clamp(value, 0, 1);
    button.values[1] = Number(button.isDown && (!button.wasDown || button.values[1] === 1));
  };
  return {
    press: (name) => void named(name, 'buttons').values.fill(1),
    hold: (name) => push(named(name, 'buttons'), 1),
    set(name, x, y = 0) {
      const control = named(name);
      const { kind, deltas } = control.binding;
      if (!(Math.abs(x) <= 1e30 && Math.abs(y) <= 1e30) || typeof x !== 'number' || typeof y !== 'number')
        throw wrongValue(`The value of "${name}"`, 'one or two finite numbers from -1e30 to 1e30', [x, y]);
      if (kind === 'buttons') return push(control, x);
      // Adding 0 turns -0, which JSON cannot hold, into 0.
      control.values[0] = x + 0;
      control.values[1] = kind === 'sticks' ? y + 0 : 0;
      if (deltas[0].length === 0) control.clampLength();
    },
  };
}
