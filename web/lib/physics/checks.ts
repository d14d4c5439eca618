// Validation that the schema cannot express.
import { FwglError } from 'fwgl';
import { wrongValue } from '../errors.js';
import type { Vec3 } from '../math/types.js';
import { type Attribute, checkValue } from '../systems/index.js';
import { toTriple } from '../values/point.js';

export type Values = Record<string, unknown>;

/** Jolt squares these in 32-bit floats. */
const maxComponent = 1e9;

export function toVector(name: string, value: unknown): Vec3 {
  const vector = toTriple(name, value);
  if (vector.every((each) => Math.abs(each) <= maxComponent)) return vector;
  throw wrongValue(name, 'three finite numbers, each within a billion of 0', vector);
}

export function checkWords(name: string, attribute: Attribute, value: unknown): readonly string[] {
  const words = checkValue(name, attribute, value ?? []) as string[];
  const wrong = words.find((word) => !attribute.choices?.includes(word));
  if (wrong === undefined) return words;
  throw wrongValue(`Each word of ${name}`, `one of ${attribute.choices?.join(', ')}`, wrong);
}

export function checkLayer({ layer }: Values): void {
  if (typeof layer === 'string' && !/^[^\s,]+$/.test(layer))
    throw wrongValue('layer', 'one name, with no spaces or commas', layer);
}

export function invalidArgument(message: string): FwglError {
  return new FwglError('INVALID_ARGUMENT', message);
}
