import { SceneNode } from 'fwgl';
import { wrongValue } from '../errors.js';
import * as mat from '../math/mat.js';
import type { Vec3 } from '../math/types.js';
import { isList, toTriple } from '../values/point.js';

/** A point, or a node's world position. */
export function toPoint(name: string, given: unknown): Vec3 {
  if (given instanceof SceneNode) return mat.column(given.worldMatrix, 3);
  const point = toTriple(name, given);
  if (!point.every((at) => Math.abs(at) <= 1e30))
    throw wrongValue(name, 'three finite numbers from -1e30 to 1e30', given);
  return point;
}

/** From a list of points and nodes, or a flat list of coordinates. */
export function toPoints(name: string, given: unknown): Vec3[] {
  if (!isList(given)) throw wrongValue(name, 'an array of points, such as [[0, 0, 0], [4, 0, 2]]', given);
  const items = Array.from(given);
  if (typeof items[0] !== 'number') return items.map((item, i) => toPoint(`${name}[${i}]`, item));
  if (items.length % 3 !== 0) throw wrongValue(name, 'three numbers for each point', given);
  return Array.from({ length: items.length / 3 }, (_, i) => toPoint(name, items.slice(i * 3, i * 3 + 3)));
}
