import { Lines } from 'fwgl';
import type { Vector } from '../../../lib/math/types.js';
import * as vec from '../../../lib/math/vec.js';
import type { BoundingSphere } from '../../../shared/framing.js';
import type { Projector } from '../../model/projector.js';
import { pixelRatio } from '../../viewport/settings.js';

const corners = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/** How deep the frustum is drawn: to its far plane, unless that is so far past the scene that nobody would see it. */
export function drawnDepth(projector: Projector, extent: BoundingSphere): number {
  const sceneEnd = Math.max(projector.depthOf(extent.center), projector.near) + extent.radius;
  return projector.far > sceneEnd * 2 ? sceneEnd : projector.far;
}

/** The ends of each dash of a line, in pairs. */
function dashed(from: Vector, to: Vector, dashes: number): Vector[] {
  return Array.from({ length: dashes * 2 }, (_, i) => vec.lerp(from, to, i / (dashes * 2 - 1)));
}

/** The frustum's edges in the world. An end that is not the true far plane is dashed, as are the rays from the eye. */
export function frustumLines(projector: Projector, extent: BoundingSphere): Lines {
  const depth = drawnDepth(projector, extent);
  const [eye, near, end] = [0, projector.near, depth].map((each) =>
    corners.map(([x, y]) => projector.unproject(x, y, each)),
  );
  const positions = corners.flatMap((_, i) => {
    const next = (i + 1) % corners.length;
    return [
      ...[near[i], near[next], near[i], end[i]],
      ...dashed(end[i], end[next], depth < projector.far ? 14 : 1),
      ...(projector.isOrthographic ? [] : dashed(eye[i], near[i], 4)),
    ];
  });
  // A triangle above the near plane shows which way is up.
  const peak = projector.unproject(0, 1.5, projector.near);
  positions.push(projector.unproject(-0.3, 1, projector.near), peak, peak, projector.unproject(0.3, 1, projector.near));
  return new Lines({ positions, color: '#35c4f0', width: 1.5 * pixelRatio(), castsShadow: false });
}
