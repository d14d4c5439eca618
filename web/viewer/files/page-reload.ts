// The engine keeps an image or a shader for as long as anything uses its address, so only a new page reads it again.
import type { LiveScene } from '../model/live-scene.js';

const key = 'fwgl-view';

interface SavedView {
  selected?: number[];
  view?: { matrix: number[]; target: number[] | null };
}

/** Loads the page again, and notes the view and the selection for it. */
export function reloadPage(live: LiveScene): void {
  const [{ camera }, selected] = [live, live.selected.peek()];
  const saved: SavedView = {
    selected: selected && live.outline.pathOf(selected),
    view: live.followsCamera ? undefined : { matrix: camera.matrix, target: camera.target?.toArray() ?? null },
  };
  try {
    sessionStorage.setItem(key, JSON.stringify(saved));
  } finally {
    location.reload();
  }
}

export function restoreAfterReload(live: LiveScene): void {
  try {
    const saved: SavedView | null = JSON.parse(sessionStorage.getItem(key) ?? 'null');
    sessionStorage.removeItem(key);
    if (saved?.view) {
      live.camera.setMatrix(saved.view.matrix).target = saved.view.target;
      live.viewMoved();
    }
    if (saved) live.select(saved.selected && live.outline.nodeAt(saved.selected));
  } catch {
    // Without storage, the scene opens as it does at first.
  }
}
