import type { SceneNode } from 'fwgl';
import type { Stage } from '../model/stage.js';

/** The selected node. A component that asks is drawn again after each change to the stage. */
export function useSelected(stage: Stage): SceneNode | undefined {
  const node = stage.revision.value >= 0 ? stage.selected.value : undefined;
  return node?.disposed ? undefined : node;
}
