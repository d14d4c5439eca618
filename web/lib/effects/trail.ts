import type { SceneNode } from 'fwgl';
import { define } from '../systems/index.js';
import { Effect } from './effect.js';
import type { TrailOptions } from './options.js';
import { elements } from './schema.generated.js';
import { checkAttributes } from './settings.js';

/**
 * A camera-facing ribbon along the path that its node has travelled: `<trail>` in a scene file.
 * @public
 */
export class Trail extends Effect {
  /** A node may have several. */
  constructor(node: SceneNode, options: TrailOptions = {}) {
    super(node, options);
  }
}

define(Trail, 'trail', elements.trail, checkAttributes);
