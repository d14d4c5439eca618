import { wrongValue } from '../errors.js';
import type { ColorLike } from './color.js';
import { isList, type PairLike, type PointLike } from './point.js';

/**
 * Numbers for a mesh: one flat list, which may be a typed array, or a list of points, pairs or colours.
 * @public
 */
export type NumberList = ArrayLike<number> | readonly (PointLike | PairLike | Exclude<ColorLike, string>)[];

/** @param readItem - For a list of items that are not plain numbers. */
export function flatten(
  name: string,
  list: unknown,
  readItem?: (name: string, item: unknown) => number[],
): ArrayLike<number> {
  if (!isList(list)) throw wrongValue(name, 'an array', list);
  if (!Array.isArray(list)) {
    if (typeof list[0] === 'bigint') throw wrongValue(name, 'an array of numbers', list);
    return list as ArrayLike<number>;
  }
  if (readItem && typeof list[0] === 'object')
    return Array.from(list, (item, i) => readItem(`${name}[${i}]`, item)).flat();
  const wrong = list.findIndex((item) => typeof item !== 'number');
  if (wrong >= 0) throw wrongValue(`${name}[${wrong}]`, 'a number', list[wrong]);
  return list;
}
