import type { Scene, SceneNode } from 'fwgl';

/** Parents first, with no recursion. */
export function* descendantsOf(top: Scene | SceneNode): Generator<SceneNode> {
  const stack = top.objects.reverse();
  for (let node = stack.pop(); node; node = stack.pop()) {
    yield node;
    for (const child of node.objects.reverse()) stack.push(child);
  }
}
