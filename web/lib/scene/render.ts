// Headless rendering: pictures made with no canvas and no GPU.

import { wrongValue } from '../errors.js';
import { isScene } from '../graph/graph-node.js';
import type { Viewport } from '../graph/plugins.js';
import { renderToPixels, renderToPng, renderToSvg } from '../renderer/software.js';
import { defaultViewport } from '../renderer/viewport.js';
import { checkOptions } from '../values/options.js';
import { type Camera, checkCamera } from './nodes/camera.js';
import type { Scene } from './scene.js';
import { checkPictureSize } from './snapshot.js';

/**
 * Options for {@link renderPixels}, {@link renderPng} and {@link renderSvg}.
 * @public
 */
export interface RenderOptions {
  /** In pixels: 800 by default. */
  width?: number;
  /** In pixels: 600 by default. */
  height?: number;
  /** By default, the active camera. If the scene has none, the view frames all of it. */
  camera?: Camera | null;
}

/**
 * A rendered image: red, green, blue and alpha from 0 to 255, top row first. A {@link Texture} can be made from it.
 * @public
 */
export interface Picture {
  /** In pixels. */
  width: number;
  /** In pixels. */
  height: number;
  /** Four bytes for each pixel. */
  data: Uint8ClampedArray<ArrayBuffer>;
}

function checkedViewport(scene: Scene, options: RenderOptions): Viewport {
  if (!isScene(scene)) throw wrongValue('What is to be rendered', 'a Scene', scene);
  checkOptions(options, ['camera', 'height', 'width']);
  const { width = defaultViewport.width, height = defaultViewport.height, camera = null } = options as RenderOptions;
  checkPictureSize({ width, height });
  if (camera !== null) checkCamera('camera', camera);
  return { width, height, pixelRatio: 1, camera };
}

/**
 * Renders a scene headlessly with the software rasterizer, once its textures have loaded. It needs no browser or GPU.
 * @public
 */
export async function renderPixels(scene: Scene, options: RenderOptions = {}): Promise<Picture> {
  const viewport = checkedViewport(scene, options);
  return { width: viewport.width, height: viewport.height, data: await renderToPixels(scene, viewport) };
}

/**
 * The same picture as {@link renderPixels} gives, as the bytes of a PNG file.
 * @public
 */
export async function renderPng(scene: Scene, options: RenderOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
  return renderToPng(scene, checkedViewport(scene, options));
}

/**
 * Renders a scene as SVG vector graphics: a flat-coloured polygon for each face, back to front, and labels as text.
 * @public
 */
export async function renderSvg(scene: Scene, options: RenderOptions = {}): Promise<string> {
  return renderToSvg(scene, checkedViewport(scene, options));
}
