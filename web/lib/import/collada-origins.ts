// Assimp keeps positions as floats, which in survey coordinates are half a metre apart. So each far-off number is split
// into a whole number that a float holds exactly, which goes into a node of its own, and a small rest.
import { transformNames } from './collada-clips.js';
import { byUrl, childOf, element, findAll, wordsOf, type XmlElement } from './xml-tree.js';

/** As in engine/formats/recenter.cpp. */
const ordinaryDistance = 65536;

/**
 * The file's unit in metres, and at most 1. A building in millimetres has large numbers too, but floats are fine enough
 * for it, and a node added to it would move the parts that stored overrides name.
 */
export function unitOf(root: XmlElement): number {
  const metres = Number(childOf(childOf(root, 'asset'), 'unit')?.attributes.meter);
  return metres > 0 ? Math.min(metres, 1) : 1;
}

/** Whether floats are too coarse for a mesh with these bounds, although they would not be around its centre. */
export function isFar(min: number[], max: number[], unit: number): boolean {
  const size = Math.max(...min.map((low, axis) => max[axis] - low)) * unit;
  const distance = Math.max(...min.map((low, axis) => Math.abs(low + max[axis]) / 2)) * unit;
  return distance > size * 4 && distance > ordinaryDistance * Math.min(size || 1, 1);
}

const wholeFloat = (number: number): number => Math.fround(Math.round(number));

/** Returns what it has subtracted from the geometry's positions, if anything. */
function recenterGeometry(geometry: XmlElement, unit: number): number[] | undefined {
  const input = findAll(geometry, 'input').find(({ attributes }) => attributes.semantic === 'POSITION');
  const source = byUrl(findAll(geometry, 'source')).get(input?.attributes.source);
  const array = childOf(source, 'float_array');
  if (!source || !array || findAll(source, 'accessor')[0]?.attributes.stride !== '3') return undefined;
  // The first vertex of a far mesh is far too, which saves parsing ordinary ones.
  if (array.text.split(/\s+/, 3).every((word) => Math.abs(Number(word)) < 64)) return undefined;
  const numbers = wordsOf(array).map(Number);
  const [min, max] = [numbers.slice(0, 3), numbers.slice(0, 3)];
  numbers.forEach((number, i) => {
    min[i % 3] = Math.min(min[i % 3], number);
    max[i % 3] = Math.max(max[i % 3], number);
  });
  if (!isFar(min, max, unit)) return undefined;
  const origin = min.map((low, axis) => wholeFloat((low + max[axis]) / 2));
  array.text = numbers.map((number, i) => (number - origin[i % 3]).toPrecision(9)).join(' ');
  return origin;
}

/** The node keeps the whole part of its position, and all else goes into a child. */
function splitPosition(node: XmlElement, unit: number, newId: () => string): void {
  const first = node.children.find(({ name }) => transformNames.includes(name));
  if (first?.name !== 'translate' && first?.name !== 'matrix') return;
  const numbers = wordsOf(first).map(Number);
  const places = first.name === 'matrix' ? [3, 7, 11] : [0, 1, 2];
  const isLost = (at: number) =>
    Math.abs(numbers[at]) * unit > ordinaryDistance && Math.fround(numbers[at]) !== numbers[at];
  if (!places.some(isLost)) return;
  const whole = places.map((at) => wholeFloat(numbers[at]));
  for (const [axis, at] of places.entries()) numbers[at] -= whole[axis];
  first.text = numbers.join(' ');
  node.children = [element('translate', {}, whole.join(' ')), element('node', { id: newId() }, node.children)];
}

/** Skinned meshes, joints and animated nodes are left as they are. */
export function recenterCollada(root: XmlElement, unit: number): void {
  const skinned = new Set(findAll(root, 'skin').map(({ attributes }) => attributes.source));
  const animated = new Set(findAll(root, 'channel').map(({ attributes }) => attributes.target?.split('/')[0]));
  const origins = new Map<string | undefined, number[] | undefined>();
  for (const [url, geometry] of byUrl(findAll(root, 'geometry'))) {
    if (!skinned.has(url)) origins.set(url, recenterGeometry(geometry, unit));
  }
  let count = 0;
  const newId = () => `recentered${++count}`;
  for (const node of findAll(root, 'node')) {
    node.children = node.children.map((child) => {
      const origin = /^instance_(geometry|controller)$/.test(child.name) && origins.get(child.attributes.url);
      return origin ? element('node', { id: newId() }, [element('translate', {}, origin.join(' ')), child]) : child;
    });
    if (node.attributes.type !== 'JOINT' && !animated.has(node.attributes.id ?? '')) splitPosition(node, unit, newId);
  }
}
