import type { SceneNode } from 'fwgl';
import { difference } from '../model/history.js';
import type { LiveScene } from '../model/live-scene.js';

/** Each changes one attribute of a node, and returns its undo. There are two because a clip may be animating `visible`. */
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

/** The offset of a node's element, found by changing the node and diffing the XML. Undefined for a part that has none. */
export function offsetOf(live: LiveScene, node: SceneNode, text: string): number | undefined {
  for (const probe of probes) {
    const undo = probe(node);
    try {
      const probed = live.toXml();
      if (probed === text) continue;
      const { from, after } = difference(text, probed);
      return after.includes('<') ? undefined : text.lastIndexOf('<', from);
    } finally {
      undo();
    }
  }
  return undefined;
}
