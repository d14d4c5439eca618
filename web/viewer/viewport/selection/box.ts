import type { Bounds } from 'fwgl';
import * as box from '../../../lib/math/box.js';
import type { Vector } from '../../../lib/math/types.js';
import type { Projector } from '../../model/projector.js';

/** The screen-space edges of a bounding box, for a selection that has no outline. */
export function boxLines({ min, max }: Bounds, projector: Projector): Vector[][] {
  // The margin gives a node with no geometry a box too.
  const margin = Math.abs(projector.pixelSizeAt(min.map((low, axis) => (low + max[axis]) / 2))) * 6;
  const padded = { min: min.map((low) => low - margin), max: max.map((high) => high + margin) };
  return box.edges(padded).map(([from, to]) => projector.projectLine(from, to));
}
