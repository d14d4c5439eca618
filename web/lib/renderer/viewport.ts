// What the engine is told of a picture. bindings/views.hpp is the other side.
import { refreshVideos } from '../assets/page-images.js';
import type { SceneState } from '../graph/warnings.js';
import type { Handle } from '../native/api.js';
import { engine, native } from '../native/engine.js';
import type { Camera } from '../scene/nodes/camera.js';
import { rasterizeLabels } from './label-text.js';

export interface Viewport {
  width: number;
  height: number;
  /** The picture's pixels in one of the page's. */
  pixelRatio: number;
  camera: Camera | null;
}

/** That of the scene's latest draw. Before any, it is 800 by 600. */
export function latestViewport({ lastDrawn }: Pick<SceneState, 'lastDrawn'>): Viewport {
  const { canvas, pixelRatio = 1, camera = null } = lastDrawn ?? {};
  return { width: canvas?.width || 800, height: canvas?.height || 600, pixelRatio, camera };
}

/** Comes just before a call that looks at a scene. */
export function sendViewport(width: number, height: number, pixelRatio: number): void {
  rasterizeLabels();
  const { scratch } = engine;
  scratch[0] = width;
  scratch[1] = height;
  scratch[2] = pixelRatio;
}

/** RGBA, good until the next call. */
export function drawOnCpu(view: Handle, scene: Handle, { width, height, pixelRatio, camera }: Viewport): Uint8Array {
  refreshVideos();
  sendViewport(width, height, pixelRatio);
  return engine.bytesAt(native.drawOnCpu(view, scene, camera?._handle ?? 0), width * height * 4);
}
