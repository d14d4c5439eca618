// The parts of the scene's classes that this script uses. It cannot name them, since they import it.
import type { GraphNode } from '../../graph/graph-node.js';
import type { RayHit } from '../../graph/plugins.js';
import type { Bounds } from '../../values/point.js';

export interface EventHit extends RayHit {
  index: number;
}

/** A scene has none of a node's optional members. */
export interface EventNode extends GraphNode {
  readonly alt?: string;
  readonly cursor?: string;
  readonly visible?: boolean;
  bounds(): Bounds;
  findAll(): EventNode[];
}

export interface EventScene extends EventNode {
  _renderer?: { canvases: Map<unknown, { redraw(): void }> };
  _pickForEvent(canvas: HTMLCanvasElement, x: number, y: number, tolerance: number): EventHit | null;
  toScreen(point: number[], canvas: HTMLCanvasElement): { x: number; y: number; depth: number };
}

/** A node, and then its ancestors. */
export function pathOf(node: GraphNode | null): EventNode[] {
  const path = [];
  for (let at = node; at; at = at._parent) path.push(at as EventNode);
  return path;
}
