// Packs validated attributes into the lists that engine/effects/particles/settings.cpp reads.
import { wrongValue } from '../errors.js';
import { isList } from '../values/point.js';
import type { TimedBurst } from './options.js';
import { elements } from './schema.generated.js';

export type Values = Readonly<Record<string, unknown>>;

const never = 1e30;
const maxKeys = 16;
const { shape, look } = elements.emitter.attributes;

/** Constraints that the schema cannot express. */
export function checkAttributes(given: Values): void {
  for (const [name, value] of Object.entries(given)) {
    if (!isList(value)) continue;
    const { length } = Array.from(value).flat();
    if (['size', 'width', 'opacity'].includes(name) && (length === 0 || length > maxKeys))
      throw wrongValue(name, `1 to ${maxKeys} numbers`, value);
    if (name === 'sheet' && !Array.from(value).every(Number.isInteger))
      throw wrongValue(name, 'two whole numbers, its columns and its rows', value);
  }
}

function packAppearance(values: Values, size: unknown): unknown[] {
  const [first, middle, end] = [values.color, values.midColor, values.endColor] as number[][];
  const last = end ?? middle ?? first;
  const colors = [first, middle ?? first.map((channel, i) => (channel + last[i]) / 2), last];
  const curves = ([size, values.opacity] as number[][]).flatMap((keys) => [keys.length, keys]);
  return [...colors, ...curves, Number(values.blending === 'additive'), values.offset];
}

export function packEmitter(values: Values): number[] {
  const bursts = (values.bursts ?? []) as Required<TimedBurst>[];
  const named = (names: string) => names.split(' ').map((name) => values[name]);
  return [
    ...packAppearance(values, values.size),
    values.rate ?? (bursts.length > 0 || values.perUnit ? 0 : 20),
    values.perUnit,
    values.duration ?? never,
    values.limit,
    Number(values.space === 'local'),
    shape.choices.indexOf(values.shape as string),
    ...named('shapeSize life direction spread speed outward inherit rotation spin'),
    ...named('gravity drag turbulence stretch sizeVariation hueVariation sheet'),
    look.choices.indexOf(values.look as string),
    ...bursts.map(({ time, count, every }) => [time, count, every ?? never]),
  ].flat() as number[];
}

export function packTrail(values: Values): number[] {
  const own = [values.life, values.softness, values.span ?? [0, 0, 0]];
  return [...packAppearance(values, values.width), ...own].flat() as number[];
}
