// Properties that are lists pass to and from the engine as the text that a scene file has.
import { wrongValue } from '../errors.js';
import { type PointLike, toTriple } from './point.js';

/**
 * A clipping plane, as {@link SceneNode.clipPlanes} returns it.
 * @public
 */
export interface ClipPlane {
  /** Any point on the plane. */
  point: [number, number, number];
  /** It points to the side that is kept. */
  normal: [number, number, number];
}

/**
 * A clipping plane, as {@link SceneNode.clipPlanes} takes it.
 * @public
 */
export interface ClipPlaneLike {
  /** Any point on the plane: the origin by default. */
  point?: PointLike;
  /** It points to the side that is kept, and may have any length but 0. */
  normal: PointLike;
}

export type ListType = 'words' | 'numbers' | 'planes';

const samples = { words: "'guides'", numbers: '4, 2', planes: '{ point, normal }' };

/** Null stands for an empty list. */
export function listToText(name: string, type: ListType, list: unknown): string {
  if (typeof list === 'string') return list;
  const wrong = () => wrongValue(name, `a list such as [${samples[type]}]`, list);
  if (list !== null && !Array.isArray(list) && !ArrayBuffer.isView(list)) throw wrong();
  return Array.from((list ?? []) as unknown[], (item) => {
    if (type === 'numbers' && typeof item === 'number') return item;
    if (type === 'words' && typeof item === 'string') {
      if (/^\S+$/.test(item)) return item;
      throw wrongValue(`A name in ${name}`, 'one word', item);
    }
    const { point = [0, 0, 0], normal, ...others } = Object(item);
    if (type !== 'planes' || !normal || Object.keys(others).length > 0) throw wrong();
    return [...toTriple("A plane's point", point), ...toTriple("A plane's normal", normal)].join(' ');
  }).join(' ');
}

/** It is frozen, since changing a copy would do nothing. */
export function listFromText(type: ListType, text: string): readonly unknown[] {
  const itemsOf = (part: string, pattern = /\S+/g) => part.match(pattern) ?? [];
  const planeOf = (part: string) => {
    const numbers = itemsOf(part).map(Number);
    return Object.freeze({ point: Object.freeze(numbers.slice(0, 3)), normal: Object.freeze(numbers.slice(3)) });
  };
  if (type === 'planes') return Object.freeze(itemsOf(text, /[^;]+/g).map(planeOf));
  return Object.freeze(type === 'words' ? itemsOf(text) : itemsOf(text).map(Number));
}
