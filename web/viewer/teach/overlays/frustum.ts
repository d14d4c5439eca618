import type { BoundingSphere } from '../../../shared/framing.js';
import type { Projector } from '../../model/projector.js';

/** How deep the frustum is drawn: to its far plane, unless that is so far past the scene that nobody would see it. */
export function drawnDepth(projector: Projector, extent: BoundingSphere): number {
  const sceneEnd = Math.max(projector.depthOf(extent.center), projector.near) + extent.radius;
  return projector.far > sceneEnd * 2 ? sceneEnd : projector.far;
}
