import type { SceneNode } from 'fwgl';

/** Depth first, parents before children. It does not recurse, so any depth will do. */
export function* descendantsOf(top: { objects: SceneNode[] }): Generator<SceneNode> {
  const stack = top.objects.reverse();
  for (let node = stack.pop(); node; node = stack.pop()) {
    yield node;
    for (const child of node.objects.reverse()) stack.push(child);
  }
}

/** It stops at the first match. */
export function someDescendant(top: { objects: SceneNode[] }, matches: (node: SceneNode) => boolean): boolean {
  for (const node of descendantsOf(top)) if (matches(node)) return true;
  return false;
}
