// Makes and checks canvases.
import { FwglError, wrongValue } from './errors.js';

/**
 * A canvas to draw on. The engine owns its rendering context.
 * @public
 */
export type Canvas = HTMLCanvasElement | OffscreenCanvas;

export type Context2D = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export function hasCanvases(): boolean {
  return typeof document !== 'undefined' || typeof OffscreenCanvas !== 'undefined';
}

export function noWebGl2(): FwglError {
  return new FwglError(
    'NO_WEBGL2',
    "WebGL2 could not be started. Check that hardware acceleration is on, or call init({ renderer: 'cpu' }).",
  );
}

/** Prefers an element, since WebKit may have no WebGL2 on an OffscreenCanvas. */
export function makeCanvas(width: number, height: number): Canvas {
  if (typeof document !== 'undefined') return Object.assign(document.createElement('canvas'), { width, height });
  if (typeof OffscreenCanvas !== 'undefined') return new OffscreenCanvas(width, height);
  throw noWebGl2();
}

/** A 2D context on a new canvas, for reading pixels back. */
export function makeContext2D(width: number, height: number): Context2D {
  return makeCanvas(width, height).getContext('2d', { willReadFrequently: true }) as Context2D;
}

export function readPixels(bitmap: ImageBitmap): ImageData {
  const context2d = makeContext2D(bitmap.width, bitmap.height);
  context2d.drawImage(bitmap, 0, 0);
  return context2d.getImageData(0, 0, bitmap.width, bitmap.height);
}

export function hasWebGl2(): boolean {
  return hasCanvases() && makeCanvas(1, 1).getContext('webgl2') !== null;
}

export function isCanvas(value: unknown): value is Canvas {
  return typeof (value as Canvas | null | undefined)?.getContext === 'function';
}

export function checkCanvas(canvas: unknown): void {
  if (isCanvas(canvas)) return;
  const hint = canvas === null ? ' (is its id right, and does the script run after it is on the page?)' : '';
  throw wrongValue('The canvas', `a <canvas> or an OffscreenCanvas${hint}`, canvas);
}
