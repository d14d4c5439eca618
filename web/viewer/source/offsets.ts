import { type SceneNode, XMLWriter } from 'fwgl';
import { difference } from '../model/history.js';
import type { LiveScene } from '../model/live-scene.js';

/** Each changes one attribute of a node, and gives what undoes that. A clip may be playing the first. */
const probes: ((node: SceneNode) => () => void)[] = [
  (node) => {
    const toggle = () => Object.assign(node, { visible: !node.visible });
    toggle();
    return toggle;
  },
  (node) => {
    const [x, y, z] = node.scaling.toArray();
    node.setScale(x === 1 ? 2 : 1, y, z);
    return () => node.setScale(x, y, z);
  },
];

/** Where the text would change if the node did. Undefined for a model's part that has no element yet. */
export function offsetOf(live: LiveScene, node: SceneNode, text: string): number | undefined {
  for (const probe of probes) {
    const undo = probe(node);
    try {
      const probed = live.asAuthored(() => new XMLWriter().write(live.scene));
      if (probed === text) continue;
      const { from, after } = difference(text, probed);
      return after.includes('<') ? undefined : text.lastIndexOf('<', from);
    } finally {
      undo();
    }
  }
  return undefined;
}
