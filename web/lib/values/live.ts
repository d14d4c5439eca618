// Live views: points and colours whose fields read and write the engine's own values.
import { wrongValue } from '../errors.js';
import { Color } from './color.js';
import { Point4D, tripleFrom } from './point.js';

/** Where a live value's numbers are. */
export interface LiveSource {
  get(index: number): number;
  set(index: number, value: number): void;
  /** All at once, so that an invalid value changes nothing. */
  setAll(values: number[]): void;
}

const source = Symbol('source');
interface Live {
  [source]: LiveSource;
}

/** Makes objects that have the methods of `base`, and accessors in place of its fields. */
function liveMaker<T>(
  base: { clone(): object },
  fields: string,
  more: PropertyDescriptorMap = {},
): (from: LiveSource) => T {
  // Node's console then shows the numbers.
  const prototype = Object.create(base, { ...more, [Symbol.for('nodejs.util.inspect.custom')]: { value: base.clone } });
  const accessors = Array.from(fields, (field, index) => ({
    enumerable: true,
    get(this: Live) {
      return this[source].get(index);
    },
    set(this: Live, value: unknown) {
      if (typeof value !== 'number') throw wrongValue(field, 'a number', value);
      this[source].set(index, value);
    },
  }));
  return (from) => {
    const value = Object.defineProperty(Object.create(prototype), source, { value: from });
    // Spreading, Object.keys and structuredClone see only an object's own properties.
    for (let i = 0; i < fields.length; i++) Object.defineProperty(value, fields[i], accessors[i]);
    return value;
  };
}

export const livePoint: (from: LiveSource) => Point4D = liveMaker(Point4D.prototype, 'xyz', {
  w: { value: 1 },
  set: {
    value(this: Live, x: unknown, y: unknown, z: unknown) {
      const isPlain = typeof x === 'number' && typeof y === 'number' && typeof z === 'number';
      this[source].setAll(isPlain ? [x, y, z] : tripleFrom('A point', x, y, z));
      return this;
    },
  },
});

export const liveColor: (from: LiveSource) => Color = liveMaker(Color.prototype, 'rgba');
