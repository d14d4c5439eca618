import type { PointLike, SceneNode } from 'fwgl';
import { define } from '../systems/index.js';
import { Effect } from './effect.js';
import { elements } from './elements.js';
import type { Curve, TrailOptions } from './options.js';

/**
 * A ribbon along the way that its node has come, which faces the camera: `<trail>` in a scene file.
 * @public
 */
export class Trail extends Effect {
  /** Seconds that each part lasts: 0.5 by default. */
  declare life: number;
  /** In the world's units, from the node to the tail: `[0.2, 0]` by default. */
  declare width: Curve;
  /** The part of the way from an edge to the middle over which it fades in: 0.5 by default. */
  declare softness: number;
  /** For a blade. The ribbon is then what the line from `offset` to `offset` plus this sweeps, and has no `width`. */
  declare span: PointLike | null;

  /** It is added to any that the node has. */
  constructor(node: SceneNode, options: TrailOptions = {}) {
    super(node, options);
  }
}

define(Trail, 'trail', elements.trail);
