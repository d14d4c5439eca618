import { wrongValue } from '../errors.js';
import type { Viewport } from '../graph/plugins.js';
import type { SceneRenderer } from '../renderer/scene-renderer.js';
import { checkOptions } from '../values/options.js';
import { type Camera, checkCamera } from './nodes/camera.js';

/**
 * Options for {@link Scene.snapshot}. With only one side, the other keeps the shape of the latest draw.
 * @public
 */
export interface SnapshotOptions {
  /** In pixels. */
  width?: number;
  /** In pixels. */
  height?: number;
  /** By default, the camera of the latest draw. With null, it is the active camera. */
  camera?: Camera | null;
}

const maxSide = 16384;

export function checkPictureSize(sides: { width?: number; height?: number }): void {
  for (const [name, side = 1] of Object.entries(sides)) {
    if (!Number.isInteger(side) || side < 1 || side > maxSide)
      throw wrongValue(name, `a whole number of pixels from 1 to ${maxSide}`, side);
  }
}

export function snapshotViewport({ viewport, lastDrawn }: SceneRenderer, options: SnapshotOptions): Viewport {
  checkOptions(options, ['camera', 'height', 'width']);
  const { camera = viewport.camera, ...asked } = options as SnapshotOptions;
  checkPictureSize(asked);
  if (camera !== null) checkCamera('camera', camera);
  const scale = asked.height ? asked.height / viewport.height : (asked.width ?? viewport.width) / viewport.width;
  const side = (name: 'width' | 'height') => asked[name] ?? Math.max(Math.round(viewport[name] * scale), 1);
  const size = { width: side('width'), height: side('height') };
  checkPictureSize(size);
  // Lines and labels, which are sized in CSS pixels, keep their share of the picture that the page shows.
  return { ...size, pixelRatio: lastDrawn ? viewport.pixelRatio * scale : 1, camera };
}
