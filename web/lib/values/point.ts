import { wrongValue } from '../errors.js';

/**
 * An array whose length the compiler does not know, such as a `number[]` or a `Float32Array`. An array literal is not
 * one, and so must fit a tuple beside it.
 * @public
 */
export type UnsizedList = ArrayLike<number> & { readonly 1?: never };

/**
 * A point or a direction: `[x, y, z]`, a {@link Point4D}, or anything with `x`, `y` and `z`.
 * @public
 */
export type PointLike =
  | readonly [x: number, y: number, z: number]
  | readonly [x: number, y: number, z: number, w: number]
  | UnsizedList
  | { readonly x: number; readonly y: number; readonly z: number };

/**
 * Two numbers: `[x, y]`, or anything with `x` and `y`.
 * @public
 */
export type PairLike = readonly [x: number, y: number] | UnsizedList | { readonly x: number; readonly y: number };

/**
 * A point or a vector, in homogeneous coordinates. The point that a property returns is a live view:
 * `node.position.x = 5` moves the node.
 * @public
 */
export class Point4D {
  /** The x coordinate, which grows to the right. */
  x: number;
  /** The y coordinate, which grows upward. */
  y: number;
  /** The z coordinate, which grows toward an unrotated camera. */
  z: number;
  /** The other three are divided by it, unless it is 0, which marks a direction. */
  w: number;

  constructor(x?: number, y?: number, z?: number, w?: number);
  /** A copy of an array or another point. */
  constructor(point: PointLike);
  constructor(x: number | PointLike = 0, y = 0, z = 0, w = 1) {
    if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number' || typeof w !== 'number')
      [x, y, z, w = 1] = coordinatesOf(typeof x === 'object' ? x : [x, y, z, w]);
    this.x = x;
    this.y = y;
    this.z = z;
    this.w = w;
  }

  /** The same as `x`. */
  getX(): number {
    return this.x;
  }

  /** The same as `y`. */
  getY(): number {
    return this.y;
  }

  /** The same as `z`. */
  getZ(): number {
    return this.z;
  }

  /** Sets all three at once. */
  set(x: number, y: number, z: number): this;
  /** The same, with a point. */
  set(point: PointLike): this;
  set(x: number | PointLike, y?: number, z?: number): this {
    [this.x, this.y, this.z] = tripleFrom('A point', x, y, z);
    return this;
  }

  /** A copy that is not live. */
  clone(): Point4D {
    return copyOf(this);
  }

  /** `[x, y, z]`. */
  toArray(): [number, number, number] {
    return [this.x, this.y, this.z];
  }

  /** Lets `JSON.stringify` show a live point. */
  toJSON(): { x: number; y: number; z: number } {
    return { x: this.x, y: this.y, z: this.z };
  }

  /** Like `(1, 2, 3)`. */
  toString(): string {
    return `(${this.toArray().join(', ')})`;
  }

  /** Allows `const [x, y, z] = point`. */
  [Symbol.iterator](): Iterator<number> {
    return this.toArray().values();
  }
}

// Outside the class, which bundlers would rename if it named itself.
function copyOf({ x, y, z, w }: Point4D): Point4D {
  return new Point4D(x, y, z, w);
}

function coordinatesOf(value: unknown): number[] {
  const numbers = numbersIn(value, 'xyzw');
  if (numbers.length === 3 || numbers.length === 4) return numbers;
  throw wrongValue('A Point4D', 'made of numbers, as in new Point4D(1, 2, 3) or new Point4D([1, 2, 3])', value);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

export function areNumbers(values: unknown[]): values is number[] {
  return values.every((value) => typeof value === 'number');
}

/**
 * The members of an array, or the named fields of an object, if they are all numbers. Unset fields at the end are
 * dropped.
 */
export function numbersIn(value: unknown, fields: string): number[] {
  if (typeof value !== 'object' || value === null) return [];
  const values = isList(value)
    ? Array.from(value)
    : Array.from(fields, (field) => (value as Record<string, unknown>)[field]);
  while (!isList(value) && values.length > 0 && values.at(-1) === undefined) values.pop();
  return areNumbers(values) ? values : [];
}

export function toTriple(name: string, value: unknown): [number, number, number] {
  const numbers = numbersIn(value, 'xyzw');
  if (numbers.length !== 3 && numbers.length !== 4)
    throw wrongValue(name, 'three numbers, such as [1, 2, 3] or a Point4D', value);
  const [x, y, z, w = 1] = numbers;
  return w === 0 ? [x, y, z] : [x / w, y / w, z / w];
}

export function toPair(name: string, value: unknown): number[] {
  const numbers = numbersIn(value, 'xy');
  if (numbers.length !== 2) throw wrongValue(name, 'two numbers, such as [1, 2]', value);
  return numbers;
}

/** The arguments of a call that takes either `x, y, z` or one point. */
export function tripleFrom(name: string, x: unknown, y: unknown, z: unknown): [number, number, number] {
  return toTriple(name, y === undefined && z === undefined ? x : [x, y, z]);
}

/**
 * An axis-aligned bounding box (AABB), in world space.
 * @public
 */
export interface Bounds {
  /** The corner with the smallest x, y and z. */
  min: [number, number, number];
  /** The corner with the largest x, y and z. */
  max: [number, number, number];
}
