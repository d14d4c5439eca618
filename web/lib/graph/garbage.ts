// Frees the engine's nodes when the program can no longer reach their objects.
//
// Nodes are linked both ways in JavaScript, so a tree becomes garbage all at once, and only its root needs a
// finalizer. Most new nodes get a parent straight away, so roots are looked for a moment later: a million
// cubes in a scene cost one finalizer.

import { reportEngineMemory } from '../assets/engine-memory.js';
import { checkImageUseSoon } from '../assets/image-jobs.js';
import { deadHandle, type Handle } from '../native/api.js';
import { isRunning, native } from '../native/engine.js';
import { afterCollection } from '../native/pressure.js';
import type { GraphNode } from './graph-node.js';

const roots = new Map<Handle, WeakRef<GraphNode>>();

function collect(handle: Handle): void {
  roots.delete(handle);
  if (isRunning()) native.collectNode(handle);
  checkImageUseSoon();
}

afterCollection(() => {
  for (const [handle, root] of roots) if (!root.deref()) collect(handle);
});

const finalizers = new FinalizationRegistry(collect);
let candidates: GraphNode[] = [];

function watchRoots(): void {
  reportEngineMemory();
  for (const node of candidates) {
    if (node._parent || node._handle === deadHandle || roots.has(node._handle)) continue;
    roots.set(node._handle, new WeakRef(node));
    finalizers.register(node, node._handle);
  }
  candidates = [];
}

/** Call it for each node that is made without a parent, or loses its parent. */
export function collectWhenUnreachable(node: GraphNode): void {
  if (candidates.push(node) === 1) queueMicrotask(watchRoots);
}
