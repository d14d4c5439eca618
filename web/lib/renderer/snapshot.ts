import type { Canvas } from '../canvases.js';
import { makeCanvas } from '../canvases.js';
import { FwglError } from '../errors.js';
import type { SceneState } from '../graph/warnings.js';
import { CanvasRenderer } from './canvas-renderer.js';
import { latestViewport } from './viewport.js';

/** Draws on a canvas of its own, so that the page's canvases are left as they are. */
export async function snapshot(state: SceneState): Promise<Blob> {
  const latest = state.lastDrawn;
  const { width, height, pixelRatio, camera } = latestViewport(state);
  const canvas = makeCanvas(width, height);
  // With a 2D context it uses the shared WebGL2 context, and takes none from the page.
  canvas.getContext('2d');
  const surface = CanvasRenderer.of(canvas);
  try {
    surface.show(state, camera, pixelRatio);
  } finally {
    surface.release();
    state.lastDrawn = latest;
  }
  const png = await encode(canvas);
  if (!png)
    throw new FwglError(
      'GRAPHICS_FAILED',
      `The browser could not make a PNG of ${canvas.width} x ${canvas.height} pixels.`,
    );
  return png;
}

function encode(canvas: Canvas): Promise<Blob | null> {
  return 'toBlob' in canvas ? new Promise((resolve) => canvas.toBlob(resolve)) : canvas.convertToBlob();
}
