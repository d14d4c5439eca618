import { type SceneNode, XMLWriter } from 'fwgl';
import { difference } from '../model/history.js';
import type { Stage } from '../model/stage.js';

/** Where the text would change if the node had another id. Undefined for a model's part that has no element yet. */
export function offsetOf(stage: Stage, node: SceneNode, text: string): number | undefined {
  const { id } = node;
  node.id = `${id}?`;
  try {
    const { from, after } = difference(
      text,
      stage.asAuthored(() => new XMLWriter().write(stage.scene)),
    );
    return after.includes('<') ? undefined : text.lastIndexOf('<', from);
  } finally {
    node.id = id;
  }
}
