import { Lines } from 'fwgl';
import type { Sphere } from '../../../shared/framing.js';
import type { Vector } from '../../model/vectors.js';
import type { Lens } from '../lens.js';

const corners = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/** How deep the frustum is drawn: to its far plane, unless that is so far past the scene that nobody would see it. */
export function drawnDepth(lens: Lens, extent: Sphere): number {
  const sceneEnd = Math.max(lens.depthOf(extent.center), lens.near) + extent.radius;
  return lens.far > sceneEnd * 2 ? sceneEnd : lens.far;
}

/** The ends of each dash of a line, in pairs. */
function dashed(from: Vector, to: Vector, dashes: number): Vector[] {
  return Array.from({ length: dashes * 2 }, (_, i) =>
    from.map((start, axis) => start + ((to[axis] - start) * i) / (dashes * 2 - 1)),
  );
}

/** The frustum's edges in the world. An end that is not the true far plane is dashed, as are the rays from the eye. */
export function frustumLines(lens: Lens, extent: Sphere): Lines {
  const depth = drawnDepth(lens, extent);
  const [eye, near, end] = [0, lens.near, depth].map((each) => corners.map(([x, y]) => lens.pointAt(x, y, each)));
  const positions = corners.flatMap((_, i) => {
    const next = (i + 1) % corners.length;
    return [
      ...[near[i], near[next], near[i], end[i]],
      ...dashed(end[i], end[next], depth < lens.far ? 14 : 1),
      ...(lens.orthographic ? [] : dashed(eye[i], near[i], 4)),
    ];
  });
  // A gable on the near plane shows which way is up.
  const peak = lens.pointAt(0, 1.5, lens.near);
  positions.push(lens.pointAt(-0.3, 1, lens.near), peak, peak, lens.pointAt(0.3, 1, lens.near));
  return new Lines({ positions, color: '#35c4f0', width: 1.5 * devicePixelRatio, castsShadow: false });
}
