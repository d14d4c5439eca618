import type { Bounds } from 'fwgl';
import type { Vector } from '../../../lib/math/types.js';
import type { Projector } from '../../model/projector.js';

const corners = [0, 1, 2, 3, 4, 5, 6, 7];
/** Corners whose numbers differ in one bit share an edge. */
const edges = corners.flatMap((corner) =>
  [1, 2, 4].filter((bit) => !(corner & bit)).map((bit) => [corner, corner | bit]),
);

/** The screen-space edges of a bounding box, for a selection that has no outline. */
export function boxLines({ min, max }: Bounds, projector: Projector): Vector[][] {
  // The margin gives a node with no geometry a box too.
  const margin = Math.abs(projector.pixelSizeAt(min.map((low, axis) => (low + max[axis]) / 2))) * 6;
  const points = corners.map((corner) =>
    [0, 1, 2].map((axis) => (corner & (1 << axis) ? max[axis] + margin : min[axis] - margin)),
  );
  return edges.map(([from, to]) => projector.projectLine(points[from], points[to]));
}
