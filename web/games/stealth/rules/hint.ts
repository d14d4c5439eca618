import type { SceneNode } from 'fwgl';
import type { World } from 'fwgl/game';
import { Heist } from './level-state.js';

export const hintDefaults = { text: '', after: 'start', until: 'open' };

/**
 * Shows its node, and has the page show its text, from one word of the heist's history until another.
 * Where several are due, the last in the file has the text.
 */
export function hint(node: SceneNode, { text, ...events }: typeof hintDefaults, world: World): () => void {
  // A cake or a gate is written `#id`, so that it follows a rename.
  const [after, until] = [events.after, events.until].map((word) => word.replace(/^#/, ''));
  const heist = Heist.of(world);
  return () => {
    const isOver = until !== after && heist.history.has(until);
    node.visible = heist.history.has(after) && !isOver && !heist.outcome;
    if (node.visible) heist.hint = text;
    else if (heist.hint === text) heist.hint = null;
  };
}
