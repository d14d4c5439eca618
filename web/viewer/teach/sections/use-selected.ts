import type { SceneNode } from 'fwgl';
import type { LiveScene } from '../../model/live-scene.js';
import { useRevision } from '../../model/revision.js';

/** The selected node. The calling component re-renders after each change to the scene. */
export function useSelected(live: LiveScene): SceneNode | undefined {
  useRevision(live);
  const node = live.selected.value;
  return node?.disposed ? undefined : node;
}
