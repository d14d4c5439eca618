// Pictures made with no canvas and no GPU.
import { wrongValue } from '../errors.js';
import { joinBytes } from '../files.js';
import { checkAlive, type GraphNode, isScene } from '../graph/container.js';
import { hooks } from '../graph/plugins.js';
import type { Handle } from '../native/api.js';
import { engine, isRunning, loadEnginePart, native } from '../native/engine.js';
import { startFormats } from '../native/formats.js';
import { drawOnCpu, sendViewport, type Viewport } from '../renderer/viewport.js';
import { checkOptions } from '../values/options.js';
import { type Camera, checkCamera } from './nodes/camera.js';
import type { Scene } from './scene.js';

/**
 * For {@link renderPixels}, {@link renderPng} and {@link renderSvg}.
 * @public
 */
export interface RenderOptions {
  /** 800 by default. */
  width?: number;
  /** 600 by default. */
  height?: number;
  /** By default, the active camera. If the scene has none, all of it is framed. */
  camera?: Camera | null;
}

/**
 * A picture: red, green, blue and alpha from 0 to 255, top row first. A {@link Texture} can be made from it.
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

const maxSide = 16384;

async function render<T>(
  scene: Scene,
  options: RenderOptions,
  draw: (view: Handle, viewport: Viewport) => T,
): Promise<T> {
  if (!isScene(scene as GraphNode)) throw wrongValue('What is to be rendered', 'a Scene', scene);
  checkOptions(options, ['camera', 'height', 'width']);
  const { width = 800, height = 600, camera = null } = options as RenderOptions;
  for (const [name, side] of Object.entries({ width, height })) {
    if (!Number.isInteger(side) || side < 1 || side > maxSide)
      throw wrongValue(name, `a whole number of pixels from 1 to ${maxSide}`, side);
  }
  if (camera !== null) checkCamera('camera', camera);
  await Promise.all([loadEnginePart('cpu'), scene.ready()]);
  checkAlive(scene);
  const view = native.createView();
  try {
    hooks.beforeDraw?.(scene, camera, width, height);
    return draw(view, { width, height, pixelRatio: 1, camera });
  } finally {
    hooks.afterDraw?.();
    if (isRunning()) {
      native.destroyView(view);
      native.releaseCpuRenderer();
    }
  }
}

/**
 * Draws a scene on the CPU, once its textures have arrived. It needs no browser.
 * @public
 */
export function renderPixels(scene: Scene, options: RenderOptions = {}): Promise<Picture> {
  return render(scene, options, (view, viewport) => ({
    width: viewport.width,
    height: viewport.height,
    data: new Uint8ClampedArray(drawOnCpu(view, scene._handle, viewport)),
  }));
}

/**
 * The same picture as {@link renderPixels} gives, as the bytes of a PNG file.
 * @public
 */
export async function renderPng(scene: Scene, options: RenderOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
  const [{ width, height, data }, formats] = await Promise.all([renderPixels(scene, options), startFormats()]);
  formats.sendBytes(data);
  formats.api.writePng(width, height);
  return joinBytes(formats.receiveWritten().pieces);
}

/**
 * Draws a scene as an SVG figure: a polygon of one colour for each face, back to front, and labels as text.
 * @public
 */
export function renderSvg(scene: Scene, options: RenderOptions = {}): Promise<string> {
  return render(scene, options, (view, { width, height, camera }) => {
    sendViewport(width, height, 1);
    native.writeSvg(view, scene._handle, camera?._handle ?? 0);
    return engine.receive().text();
  });
}
