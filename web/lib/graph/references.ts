// What names a node: see engine/scene/references.hpp.
import type { Handle } from '../native/api.js';
import { engine, native } from '../native/engine.js';
import type { SceneNode } from '../scene/nodes/scene-node.js';
import type { Scene } from '../scene/scene.js';
import type { GraphNode } from './container.js';
import { hooks } from './plugins.js';
import { addWarnings } from './warnings.js';

/**
 * An attribute that names a node, such as a hinge's `to` or a track's `target`.
 * @public
 */
export interface NodeReference {
  /** What has the component, the clip or the texture. */
  owner: Scene | SceneNode;
  /** As in a scene file, such as `hinge`. */
  element: string;
  /** As in a scene file, such as `to`. */
  attribute: string;
  /** The node that it names. */
  target: SceneNode;
}

/** Nodes that searches have passed, and the subtrees that they have covered. They last until the next microtask. */
const passed = new Map<Handle, GraphNode>();
const covered = new Set<GraphNode>();

function forgetSearches(): void {
  passed.clear();
  covered.clear();
}

function cover(top: GraphNode): void {
  for (const open = [top]; open.length > 0; ) {
    const node = open.pop() as GraphNode;
    if (covered.has(node)) continue;
    covered.add(node);
    passed.set(node._handle, node);
    for (let child = node._first; child; child = child._next) open.push(child);
  }
}

/** The node of a handle, in the same tree as `from`. Searches go outward, and share their work. */
export function nodeNear(from: GraphNode, handle: Handle): GraphNode {
  if (passed.size === 0) queueMicrotask(forgetSearches);
  for (let attempt = 0; attempt < 2 && !passed.has(handle); attempt++) {
    // The node has come since its place was covered.
    if (attempt > 0) forgetSearches();
    for (let top: GraphNode | null = from; top && !passed.has(handle); top = top._parent) cover(top);
  }
  return passed.get(handle) as GraphNode;
}

export function referencesTo(top: SceneNode): NodeReference[] {
  hooks.declare?.();
  native.listReferrers(top._handle);
  const answer = engine.receive();
  return answer.rest(() => ({
    owner: nodeNear(top, answer.number()) as Scene | SceneNode,
    element: answer.text(),
    attribute: answer.text(),
    target: nodeNear(top, answer.number()) as SceneNode,
  }));
}

/** A program that takes a long chain apart link by link need not hear of each. */
const maxWarnings = 20;
const warningCounts = new WeakMap<GraphNode, number>();

/** Frees a subtree in the engine. If something named a node of it, this gives the function that says so. */
export function destroy(top: GraphNode): (() => void) | undefined {
  hooks.declare?.();
  if (!native.disposeNode(top._handle)) return undefined;
  const warnings = engine.receive().warnings();
  let root = top;
  while (root._parent) root = root._parent;
  const count = (warningCounts.get(root) ?? 0) + 1;
  warningCounts.set(root, count);
  return root === top || count > maxWarnings ? undefined : () => addWarnings(root, warnings);
}
