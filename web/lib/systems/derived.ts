// Helper nodes that a system makes to show something: particles, a cone, debug lines. They are in the engine's graph
// but not in JavaScript's mirror of it, so programs never see them. They are detached while their owner is saved or
// cloned.
import type { SceneNode } from 'fwgl';
import { type Owner, runtime } from './runtime.js';

const byOwner = new WeakMap<Owner, Set<SceneNode>>();

/** The node is freed with its owner, and raycasts ignore it. Any children that it has must be derived too. */
export function addDerived<T extends SceneNode>(owner: Owner, node: T): T {
  const { api } = runtime.engine();
  api.attach(owner._handle, node._handle);
  api.markDerived(node._handle);
  byOwner.set(owner, (byOwner.get(owner) ?? new Set()).add(node));
  return node;
}

export function disposeDerived(owner: Owner, node: SceneNode): void {
  byOwner.get(owner)?.delete(node);
  node.dispose();
}

export function withoutDerived<T>(owners: Owner[], work: () => T): T {
  const { api } = runtime.engine();
  const pairs = owners.flatMap((owner) =>
    [...(byOwner.get(owner) ?? [])].filter((node) => !node.disposed).map((node) => [owner._handle, node._handle]),
  );
  for (const [, node] of pairs) api.detach(node);
  try {
    return work();
  } finally {
    for (const [owner, node] of pairs) api.attach(owner, node);
  }
}
