// The engine keeps an image or a shader for as long as anything uses its address, so only a new page reads it again.
import type { Stage } from '../model/live-scene.js';

const key = 'fwgl-view';

interface Place {
  selected?: number[];
  view?: { matrix: number[]; target: number[] | null };
}

/** Loads the page again, and notes the view and the selection for it. */
export function restart(stage: Stage): void {
  const [{ camera }, selected] = [stage, stage.selected.peek()];
  const place: Place = {
    selected: selected && stage.outline.pathOf(selected),
    view: stage.followsCamera ? undefined : { matrix: camera.matrix, target: camera.target?.toArray() ?? null },
  };
  try {
    sessionStorage.setItem(key, JSON.stringify(place));
  } finally {
    location.reload();
  }
}

export function continueAfterRestart(stage: Stage): void {
  try {
    const place: Place | null = JSON.parse(sessionStorage.getItem(key) ?? 'null');
    sessionStorage.removeItem(key);
    if (place?.view) {
      stage.camera.setMatrix(place.view.matrix).target = place.view.target;
      stage.viewMoved();
    }
    if (place) stage.select(place.selected && stage.outline.nodeAt(place.selected));
  } catch {
    // Without storage, the scene opens as it does at first.
  }
}
