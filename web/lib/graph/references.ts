// Attributes that refer to nodes: see engine/scene/references/references.hpp.

import type { Handle } from '../native/api.js';
import { engine, native } from '../native/engine.js';
import { type GraphNode, receiveNode, rootOf } from './graph-node.js';
import { flushReferences } from './plugins.js';
import { addWarnings } from './warnings.js';

/** The node of a handle, which must be in the same tree as `from`. */
export function nodeOfHandle(from: GraphNode, handle: Handle): GraphNode {
  native.listAncestors(handle);
  return receiveNode(rootOf(from)) as GraphNode;
}

export interface Reference {
  owner: GraphNode;
  element: string;
  attribute: string;
  target: GraphNode;
}

/** The engine lists them by slot, which depends on what has been freed before. */
function inDocumentOrder(references: Reference[], root: GraphNode): Reference[] {
  const ranks = new Map<GraphNode, number>();
  for (const open = [root]; open.length > 0 && references.length > 1; ) {
    const node = open.pop() as GraphNode;
    ranks.set(node, ranks.size);
    if (node._next) open.push(node._next);
    if (node._first) open.push(node._first);
  }
  return references.sort((a, b) => (ranks.get(a.owner) ?? 0) - (ranks.get(b.owner) ?? 0));
}

export function referencesTo(top: GraphNode): Reference[] {
  flushReferences();
  native.listReferrers(top._handle);
  const answer = engine.receive();
  const references = answer.rest(() => ({
    owner: nodeOfHandle(top, answer.number()),
    element: answer.text(),
    attribute: answer.text(),
    target: nodeOfHandle(top, answer.number()),
  }));
  return inDocumentOrder(references, rootOf(top));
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
