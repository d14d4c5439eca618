import type { SceneNode } from 'fwgl';
import type { Stage } from '../../model/live-scene.js';
import { useRevision } from '../../model/revision.js';

/** The selected node. A component that asks is drawn again after each change to the stage. */
export function useSelected(stage: Stage): SceneNode | undefined {
  useRevision(stage);
  const node = stage.selected.value;
  return node?.disposed ? undefined : node;
}
