import { type Bounds, GraphicObject, Scene, type SceneNode } from 'fwgl';
import * as box from '../../lib/math/box.js';
import type { Vector } from '../../lib/math/types.js';
import type { Projector } from '../model/projector.js';

const outline = { outline: '#ffab2e', outlineWidth: 2 };

function showsShapes(top: SceneNode): boolean {
  const waiting = [top];
  for (const node of waiting) {
    if (!node.visible) continue;
    if (node instanceof GraphicObject) return true;
    for (const child of node.objects) waiting.push(child);
  }
  return false;
}

/**
 * Outlines the selection for one draw, and gives what undoes that, so that no file ever has it. Undefined if it has
 * nothing to outline, or has an outline of its own.
 */
export function outlineSelection(selected: SceneNode | undefined): (() => void) | undefined {
  if (!selected || selected.disposed || selected instanceof Scene || selected.outline) return undefined;
  if (!showsShapes(selected)) return undefined;
  const { outlineWidth } = selected;
  Object.assign(selected, outline);
  return () => Object.assign(selected, { outline: null, outlineWidth });
}

/** The screen-space edges of a bounding box, for a selection that has no outline. */
export function boxLines({ min, max }: Bounds, projector: Projector): Vector[][] {
  // The margin gives a node with no geometry a box too.
  const margin = Math.abs(projector.pixelSizeAt(min.map((low, axis) => (low + max[axis]) / 2))) * 6;
  const padded = { min: min.map((low) => low - margin), max: max.map((high) => high + margin) };
  return box.edges(padded).map(([from, to]) => projector.projectLine(from, to));
}
