// Access to the library's internals, and scene graph traversal.
import { _runtime, init, Scene, type SceneNode } from 'fwgl';

export const runtime = _runtime;
export const suggestion = runtime.suggestion;

/** What can have components. */
export type Owner = Scene | SceneNode;

/** Every system that works on a scene awaits this in its `init`. */
export async function startEngine(): Promise<void> {
  await init();
  await runtime.loadEnginePart('components');
}

/** Parents first. */
export function* subtreeOf(top: Owner): Generator<Owner> {
  for (let node: Owner | null = top; node; ) {
    yield node;
    let next = node._first;
    for (let up: Owner = node; !next && up !== top; up = up._parent as Owner) next = up._next;
    node = next as Owner | null;
  }
}

export function sceneOf(node: Owner): Scene | null {
  let root = node;
  while (root._parent) root = root._parent as Owner;
  return root instanceof Scene && !root.disposed ? root : null;
}

/** Whether the node and all of its ancestors are visible. */
export function isShown(node: SceneNode): boolean {
  for (let up: SceneNode | null = node; up; up = up.parentNode) if (!up.visible) return false;
  return true;
}

/** For messages. */
export function nameOfNode(node: Owner): string {
  if (node instanceof Scene) return 'the scene';
  return node.id ? `"${node.id}"` : `a ${node.constructor.name} with no id`;
}
