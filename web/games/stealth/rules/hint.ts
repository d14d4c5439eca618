import type { SceneNode } from 'fwgl';
import type { World } from 'fwgl/game';
import { LevelState } from './level-state.js';

export const hintDefaults = { text: '', after: 'start', until: 'open' };

/**
 * Shows its node, and has the page show its text, from one event in the level's history until another.
 * Where several are due, the last in the file has the text.
 */
export function hint(node: SceneNode, { text, ...events }: typeof hintDefaults, world: World): () => void {
  // A cake or a gate is written `#id`, so that it follows a rename.
  const [after, until] = [events.after, events.until].map((word) => word.replace(/^#/, ''));
  const level = LevelState.of(world);
  return () => {
    const isOver = until !== after && level.history.has(until);
    node.visible = level.history.has(after) && !isOver && !level.outcome;
    if (node.visible) level.hint = text;
    else if (level.hint === text) level.hint = null;
  };
}
