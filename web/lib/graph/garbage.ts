// Frees the engine's nodes when the program can no longer reach their objects.
//
// Nodes are linked both ways in JavaScript, so a tree becomes garbage all at once, and only its root needs a
// finalizer. Most new nodes get a parent straight away, so roots are looked for in a later task: a million
// cubes in a scene cost one finalizer.

import { reportEngineMemory } from '../assets/engine-memory.js';
import { checkImageUseSoon } from '../assets/image-jobs.js';
import { deadHandle, type Handle } from '../native/api.js';
import { isRunning, native } from '../native/engine.js';
import { afterCollection } from '../native/pressure.js';
import { type GraphNode, isAlive, isInScene, isScene } from './graph-node.js';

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
/** Strong references. A WeakRef would keep its node alive until the task ends, even after `takeDetached`. */
let candidates: GraphNode[] = [];
let isReportQueued = false;

function report(): void {
  isReportQueued = false;
  reportEngineMemory();
}

function watchRoots(): void {
  for (const node of candidates) {
    if (node._parent || node._handle === deadHandle || roots.has(node._handle)) continue;
    roots.set(node._handle, new WeakRef(node));
    finalizers.register(node, node._handle);
  }
  candidates = [];
}

/** Call it for each node that is made without a parent, or loses its parent. */
export function collectWhenUnreachable(node: GraphNode): void {
  if (candidates.push(node) === 1) setTimeout(watchRoots);
  if (!isReportQueued) queueMicrotask(report);
  isReportQueued = true;
}

/** The nodes outside any scene that this task has made or removed. They can be collected before it ends. */
export function takeDetached(): GraphNode[] {
  const detached = candidates.filter((node) => isAlive(node) && !isInScene(node));
  candidates = candidates.filter(isScene);
  for (const node of detached) if (!node._parent) finalizers.register(node, node._handle);
  return detached;
}
