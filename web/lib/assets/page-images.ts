// Textures whose pixels the page has: canvases, videos, image elements and bitmaps.
import { makeContext2D } from '../canvases.js';
import { FwglError } from '../errors.js';
import type { Handle } from '../native/api.js';
import { native } from '../native/engine.js';
import { isImageAlive, track } from './image-jobs.js';
import { setPixels } from './images.js';

/**
 * An image source on the page: a canvas, a video, an image element or a bitmap.
 * @public
 */
export type PageImage = HTMLCanvasElement | OffscreenCanvas | HTMLVideoElement | HTMLImageElement | ImageBitmap;

/** By image, for as long as that lives: the program may well have let go of its Texture. */
const sources = new Map<Handle, PageImage>();
const copiedFrames = new Map<Handle, number>();
let isForgettingQueued = false;

export function isPageImage(source: unknown): source is PageImage {
  return /^\[object (HTML(Canvas|Video|Image)Element|OffscreenCanvas|ImageBitmap)]/.test(
    Object.prototype.toString.call(source),
  );
}

function isVideo(source: PageImage | undefined): source is HTMLVideoElement {
  return source !== undefined && 'videoWidth' in source;
}

/** A stamp that differs for each frame of a video, and is 0 while there is no frame. */
function frameStampOf(video: HTMLVideoElement): number {
  return video.readyState < 2 || video.seeking ? 0 : video.currentTime + 1;
}

function copy(image: Handle, source: PageImage): void {
  const sizes = source as Partial<HTMLVideoElement & HTMLImageElement>;
  const width = sizes.videoWidth ?? sizes.naturalWidth ?? source.width;
  const height = sizes.videoHeight ?? sizes.naturalHeight ?? source.height;
  native.checkImageSize(width, height);
  const context2d = makeContext2D(width, height);
  let pixels: ImageData;
  try {
    context2d.drawImage(source, 0, 0, width, height);
    pixels = context2d.getImageData(0, 0, width, height);
  } catch (cause) {
    const message =
      'Its pixels cannot be read. One from another site needs crossOrigin="anonymous", and that site\'s consent.';
    throw new FwglError('INVALID_IMAGE', message, { cause });
  }
  setPixels(image, pixels);
}

function hasArrived(source: PageImage): boolean {
  if ('decode' in source) return source.complete && source.naturalWidth > 0;
  return !isVideo(source) || source.readyState >= 2;
}

function arrival(source: HTMLImageElement | HTMLVideoElement, signal: AbortSignal): Promise<unknown> {
  if (!isVideo(source)) return source.decode();
  return new Promise((resolve, reject) => {
    const fail = () => reject(new FwglError('LOAD_FAILED', `${source.currentSrc}: The video cannot be played.`));
    source.addEventListener('loadeddata', resolve, { once: true, signal });
    // A <source>'s error does not bubble, and the video gives up just after its last source has failed.
    const onError = () =>
      setTimeout(() => (source.error || source.networkState === source.NETWORK_NO_SOURCE) && fail());
    source.addEventListener('error', onError, { capture: true, signal });
    if (source.error) fail();
  });
}

export function forgetPageImage(image: Handle): void {
  sources.delete(image);
  copiedFrames.delete(image);
}

export function forgetFreedPageImages(): void {
  isForgettingQueued = false;
  for (const image of sources.keys()) if (!isImageAlive(image)) forgetPageImage(image);
}

export function showPageImage(image: Handle, source: PageImage): void {
  if (!isForgettingQueued) queueMicrotask(forgetFreedPageImages);
  isForgettingQueued = true;
  sources.set(image, source);
  if (isVideo(source)) native.showVideo(image);
  if (hasArrived(source)) {
    copy(image, source);
    return;
  }
  const element = source as HTMLImageElement | HTMLVideoElement;
  const run = async (signal: AbortSignal) => {
    await arrival(element, signal);
    if (isImageAlive(image)) copy(image, source);
  };
  track(image, { name: element.src, subject: 'Texture', run });
}

/** False if the image is not one of these. */
export function copyPageImage(image: Handle): boolean {
  const source = sources.get(image);
  if (source) copy(image, source);
  return source !== undefined;
}

/** Straight from the decoder to the bound texture. The engine calls it, so it must not throw. */
export function uploadVideo(gl: WebGL2RenderingContext, image: Handle, since: number): number {
  const video = sources.get(image);
  const stamp = isVideo(video) ? frameStampOf(video) : 0;
  if (stamp === 0 || stamp === since) return since;
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  try {
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, video as HTMLVideoElement);
  } catch {
    // The video has moved on to a cross-origin file, so its last frame stays.
  }
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  return stamp;
}

/** A number that changes whenever any video has a new frame. */
export function videoClock(): number {
  let sum = 0;
  for (const source of sources.values()) if (isVideo(source)) sum += frameStampOf(source);
  return sum;
}

/** Copies each video's current frame for the software renderer, which needs the pixels themselves. */
export function refreshVideos(): void {
  for (const [image, source] of sources) {
    if (!isVideo(source) || !isImageAlive(image) || [0, copiedFrames.get(image)].includes(frameStampOf(source)))
      continue;
    copiedFrames.set(image, frameStampOf(source));
    copy(image, source);
  }
}
