// Which objects a ray meets. bindings/core/inspection.cpp is the other side.
import { wrongValue } from '../errors.js';
import { GraphNode } from '../graph/graph-node.js';
import { engine } from '../native/engine.js';
import { checkOptions } from '../values/options.js';
import type { SceneNode } from './nodes/scene-node.js';

/**
 * Options for {@link Scene.pick}.
 * @public
 */
export interface PickOptions {
  /** Only this node and its descendants are met. Nothing else hides them. */
  within?: SceneNode | null;
  /** This node and its descendants are passed through. */
  ignore?: SceneNode | null;
  /** How far the pointer may be from the edge of a line or a point, in CSS pixels: 4 by default. */
  tolerance?: number;
}

/**
 * Options for {@link Scene.raycast}.
 * @public
 */
export interface RaycastOptions extends Omit<PickOptions, 'tolerance'> {
  /** The length of the ray, which has no end by default. */
  maxDistance?: number;
}

export interface RayFilter extends PickOptions {
  /** Which lines and points are met: none by default, 1 for all, and 2 for those with a listener or a cursor. */
  marks?: 1 | 2;
  unpickableToo?: boolean;
}

export function checkFilter(options: PickOptions, own: string): void {
  checkOptions(options, ['within', 'ignore', own]);
  for (const name of ['within', 'ignore'])
    if (options[name] != null && !(options[name] instanceof GraphNode)) throw wrongValue(name, 'a node', options[name]);
}

export function pickFilter(options: PickOptions | undefined): RayFilter {
  if (options === undefined) return {};
  checkFilter(options, 'tolerance');
  const { tolerance = 4 } = options;
  if (!(Number.isFinite(tolerance) && tolerance >= 0)) throw wrongValue('tolerance', 'a number from 0 up', tolerance);
  return { ...options, tolerance, marks: 1 };
}

/** Comes just before the call that casts the ray. */
export function sendFilter({ within, ignore, marks, tolerance = 0, unpickableToo }: RayFilter): void {
  engine.scratch.set([within?._handle ?? 0, ignore?._handle ?? 0, unpickableToo ? 0 : 1, marks ?? 0, tolerance], 8);
}

/** The same test as the engine's, for an object that a plugin has hit. */
export function passes({ within, ignore, unpickableToo }: RayFilter, object: GraphNode): boolean {
  let isWithin = !within;
  for (let node = object as SceneNode | null; node; node = node._parent as SceneNode | null) {
    if (node === ignore || (node.pickable === false && !unpickableToo) || node.visible === false) return false;
    isWithin ||= node === within;
  }
  return isWithin;
}
