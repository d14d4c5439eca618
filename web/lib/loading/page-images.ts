// Textures whose pixels the page has: canvases, videos, image elements and bitmaps.
import { makePainter } from '../canvases.js';
import { FwglError } from '../errors.js';
import type { Handle } from '../native/api.js';
import { native } from '../native/engine.js';
import { isWanted, setPixels, track } from './images.js';

/**
 * A picture that the page has.
 * @public
 */
export type PageImage = HTMLCanvasElement | OffscreenCanvas | HTMLVideoElement | HTMLImageElement | ImageBitmap;

/** By image, for as long as that lives: the program may well have let go of its Texture. */
const sources = new Map<Handle, PageImage>();
const copiedPictures = new Map<Handle, number>();

export function isPageImage(source: unknown): source is PageImage {
  return /^\[object (HTML(Canvas|Video|Image)Element|OffscreenCanvas|ImageBitmap)]/.test(
    Object.prototype.toString.call(source),
  );
}

function isVideo(source: PageImage | undefined): source is HTMLVideoElement {
  return source !== undefined && 'videoWidth' in source;
}

/** It differs for each picture of a video, and is 0 while there is none. */
function pictureOf(video: HTMLVideoElement): number {
  return video.readyState < 2 || video.seeking ? 0 : video.currentTime + 1;
}

function copy(image: Handle, source: PageImage): void {
  const sizes = source as Partial<HTMLVideoElement & HTMLImageElement>;
  const width = sizes.videoWidth ?? sizes.naturalWidth ?? source.width;
  const height = sizes.videoHeight ?? sizes.naturalHeight ?? source.height;
  native.checkImageSize(width, height);
  const painter = makePainter(width, height);
  let pixels: ImageData;
  try {
    painter.drawImage(source, 0, 0, width, height);
    pixels = painter.getImageData(0, 0, width, height);
  } catch (cause) {
    const message =
      'Its pixels cannot be read. One from another site needs crossOrigin="anonymous", and that site\'s consent.';
    throw new FwglError('INVALID_IMAGE', message, { cause });
  }
  setPixels(image, pixels);
}

function arrival(source: PageImage): Promise<unknown> | undefined {
  if ('decode' in source) return source.complete && source.naturalWidth > 0 ? undefined : source.decode();
  if (!isVideo(source) || source.readyState >= 2) return undefined;
  return new Promise((resolve, reject) => {
    const fail = () => reject(new FwglError('LOAD_FAILED', `${source.currentSrc}: The video cannot be played.`));
    source.addEventListener('loadeddata', resolve, { once: true });
    source.addEventListener('error', fail, { once: true });
    if (source.error) fail();
  });
}

export function forgetFreedPageImages(): void {
  for (const map of [sources, copiedPictures]) for (const image of map.keys()) if (!isWanted(image)) map.delete(image);
}

export function showPageImage(image: Handle, source: PageImage): void {
  forgetFreedPageImages();
  sources.set(image, source);
  if (isVideo(source)) native.showVideo(image);
  const arrived = arrival(source);
  if (arrived)
    track(image, (source as HTMLImageElement).src, () =>
      arrived.then(() => void (isWanted(image) && copy(image, source))),
    );
  else copy(image, source);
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
  const picture = isVideo(video) ? pictureOf(video) : 0;
  if (picture === 0 || picture === since) return since;
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  try {
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, video as HTMLVideoElement);
  } catch {
    // It has gone on to another site's file, and its last picture stays.
  }
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  return picture;
}

/** For the CPU, which needs the pixels themselves. */
export function refreshVideos(): void {
  for (const [image, source] of sources) {
    if (!isVideo(source) || !isWanted(image) || [0, copiedPictures.get(image)].includes(pictureOf(source))) continue;
    copiedPictures.set(image, pictureOf(source));
    copy(image, source);
  }
}
