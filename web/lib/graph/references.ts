// Attributes that refer to nodes: see engine/scene/references.hpp.

import type { Handle } from '../native/api.js';
import { engine, native } from '../native/engine.js';
import type { GraphNode } from './graph-node.js';
import { rootOf } from './graph-node.js';
import { flushReferences } from './plugins.js';
import { addWarnings } from './warnings.js';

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

export interface Reference {
  owner: GraphNode;
  element: string;
  attribute: string;
  target: GraphNode;
}

export function referencesTo(top: GraphNode): Reference[] {
  flushReferences();
  native.listReferrers(top._handle);
  const answer = engine.receive();
  return answer.rest(() => ({
    owner: nodeNear(top, answer.number()),
    element: answer.text(),
    attribute: answer.text(),
    target: nodeNear(top, answer.number()),
  }));
}

/** For each tree, so that disposing a long chain of hinged nodes one by one does not flood the console. */
const maxWarnings = 20;
const warningCounts = new WeakMap<GraphNode, number>();

/** Frees a subtree in the engine. If that breaks references, it returns a function that warns of them. */
export function destroySubtree(top: GraphNode): (() => void) | undefined {
  flushReferences();
  if (!native.disposeNode(top._handle)) return undefined;
  const warnings = engine.receive().warnings();
  const root = rootOf(top);
  const count = (warningCounts.get(root) ?? 0) + 1;
  warningCounts.set(root, count);
  return root === top || count > maxWarnings ? undefined : () => addWarnings(root, warnings);
}
