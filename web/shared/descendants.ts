import type { Scene, SceneNode } from 'fwgl';

/** Parents first, with no recursion. */
export function* descendantsOf(top: Scene | SceneNode): Generator<SceneNode> {
  const waiting = top.objects.reverse();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    yield node;
    for (const child of node.objects.reverse()) waiting.push(child);
  }
}
