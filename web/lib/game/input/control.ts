import type { ParsedBinding } from './bindings.js';

/** An analogue button counts as down from this value. */
export const threshold = 0.5;

/** The state of a button, an axis or a stick in the current step. A recording stores only `values`. */
export class Control {
  binding: ParsedBinding;
  /** A button's value and whether it has just been pressed, an axis's value, or a stick's x and y. */
  readonly values = new Float64Array(2);
  readonly vector = { x: 0, y: 0 };
  wasDown = false;

  constructor(binding: ParsedBinding) {
    this.binding = binding;
  }

  get isDown(): boolean {
    return this.values[0] >= threshold;
  }

  reset(): void {
    this.wasDown = this.isDown;
    this.values[0] = this.values[1] = 0;
  }

  /** Clamps an axis or a stick to length 1, so that diagonals are no faster. */
  clampLength(): void {
    const { values } = this;
    const length = Math.sqrt(values[0] * values[0] + values[1] * values[1]);
    if (length <= 1) return;
    values[0] /= length;
    values[1] /= length;
  }
}
