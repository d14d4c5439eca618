import type { PointLike, SceneNode } from 'fwgl';
import { define } from '../systems/index.js';
import { Effect } from './effect.js';
import { elements } from './elements.js';
import type { Curve, TrailOptions } from './options.js';

/**
 * A camera-facing ribbon along the path that its node has travelled: `<trail>` in a scene file.
 * @public
 */
export class Trail extends Effect {
  /** Seconds for which each point of the trail lasts: 0.5 by default. */
  declare life: number;
  /** The width in world units, from the node to the tail: `[0.2, 0]` by default. */
  declare width: Curve;
  /** The fraction of the way from an edge to the middle over which it fades in: 0.5 by default. */
  declare softness: number;
  /** Makes a sword trail: the ribbon is swept by the line from `offset` to `offset + span`, and ignores `width`. */
  declare span: PointLike | null;

  /** A node may have several. */
  constructor(node: SceneNode, options: TrailOptions = {}) {
    super(node, options);
  }
}

define(Trail, 'trail', elements.trail);
