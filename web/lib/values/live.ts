// Points and colours that are windows onto the engine's own values.
import { wrongValue } from '../errors.js';
import { Color } from './color.js';
import { Point4D } from './point.js';

/** Where a live value's numbers are. */
export interface Source {
  get(index: number): number;
  set(index: number, value: number): void;
  /** All at once, so that a refusal changes nothing. */
  setAll(values: number[]): void;
}

const source = Symbol('source');
interface Live {
  [source]: Source;
}

/** A prototype that has the methods of `base`, and accessors in place of its fields. */
function livePrototype(base: { clone(): object }, fields: string): object {
  const prototype = Object.create(base);
  Array.from(fields).forEach((field, index) => {
    Object.defineProperty(prototype, field, {
      enumerable: true,
      get(this: Live) {
        return this[source].get(index);
      },
      set(this: Live, value: unknown) {
        if (typeof value !== 'number') throw wrongValue(field, 'a number', value);
        this[source].set(index, value);
      },
    });
  });
  // Node's console then shows the numbers.
  return Object.defineProperty(prototype, Symbol.for('nodejs.util.inspect.custom'), { value: base.clone });
}

const pointPrototype = Object.defineProperties(livePrototype(Point4D.prototype, 'xyz'), {
  w: { value: 1 },
  set: {
    value(this: Live, x: number, y: number, z: number) {
      this[source].setAll([x, y, z]);
      return this;
    },
  },
});
const colorPrototype = livePrototype(Color.prototype, 'rgba');

function live<T>(prototype: object, from: Source): T {
  const value = Object.create(prototype);
  value[source] = from;
  return value;
}

export function livePoint(from: Source): Point4D {
  return live(pointPrototype, from);
}

export function liveColor(from: Source): Color {
  return live(colorPrototype, from);
}
