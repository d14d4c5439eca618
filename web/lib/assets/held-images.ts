// Images that the page holds, so that they take no wasm memory until something reads their pixels.
//
// A large opaque image goes from the browser's decoder to the GPU, and its pixels are then dropped. Whatever needs them
// later reads them back from the GPU, and if every context that had them has been lost, the file is decoded again. A KTX2
// image keeps its compressed levels for any context, and its file is transcoded again for pixels.
import { readPixels } from '../canvases.js';
import { withErrorContext } from '../errors.js';
import type { CompressedImage } from '../jobs/scripts/ktx2.js';
import type { Handle } from '../native/api.js';
import { engine, glLayer, native } from '../native/engine.js';
import { addMemoryPressure } from '../native/pressure.js';
import { noteLoadedBytes } from '../upload-budget.js';
import { isImageAlive, track } from './image-jobs.js';

interface HeldImage {
  name: string;
  width: number;
  height: number;
  /** It has either this or `decode`. */
  compressed?: CompressedImage;
  decode?(): Promise<ImageBitmap>;
  isDecoding?: boolean;
  /** Only while no context has a copy. */
  pixels?: ImageBitmap | ImageData;
  copies: Map<WebGL2RenderingContext, WebGLTexture>;
}

const held = new Map<Handle, HeldImage>();

function setPixels(image: HeldImage, pixels?: ImageBitmap | ImageData): void {
  if (image.pixels && 'close' in image.pixels) image.pixels.close();
  image.pixels = pixels;
}

export function forgetFreedHeldImages(): void {
  for (const [handle, image] of held) {
    if (isImageAlive(handle)) continue;
    setPixels(image);
    held.delete(handle);
  }
}

function hold(handle: Handle, image: HeldImage): void {
  native.finishHeldImage(handle, image.width, image.height, image.compressed?.alpha ?? -1);
  Object.assign(glLayer(), { uploadHeldImage, uploadHeldRows, readHeldImage });
  forgetFreedHeldImages();
  held.set(handle, image);
  noteLoadedBytes(image.width * image.height * 4);
  addMemoryPressure(image.width * image.height * (image.compressed ? 2 : 4));
}

/** Gives the engine's image its size, and takes over the bitmap. */
export function holdImage(handle: Handle, name: string, bitmap: ImageBitmap, decode: HeldImage['decode']): void {
  hold(handle, { name, width: bitmap.width, height: bitmap.height, decode, pixels: bitmap, copies: new Map() });
}

export function holdCompressed(handle: Handle, name: string, compressed: CompressedImage): void {
  hold(handle, { name, width: compressed.width, height: compressed.height, compressed, copies: new Map() });
}

/** Undefined if the context has been lost. */
function readBack(
  gl: WebGL2RenderingContext,
  texture: WebGLTexture,
  { width, height }: HeldImage,
): ImageData | undefined {
  if (gl.isContextLost()) return undefined;
  const pixels = new ImageData(width, height);
  const bound = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(pixels.data.buffer));
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
  gl.deleteFramebuffer(framebuffer);
  return gl.isContextLost() ? undefined : pixels;
}

/** The image counts as loading meanwhile, so whatever waits for images waits for it, and canvases are then redrawn. */
function decodeAgain(handle: Handle, image: HeldImage): void {
  const { name, decode } = image;
  if (!decode || image.isDecoding) return;
  image.isDecoding = true;
  const run = async () => {
    const bitmap = await decode();
    if (isImageAlive(handle)) holdImage(handle, name, bitmap, decode);
    else bitmap.close();
  };
  track(handle, { name, subject: 'Texture', run });
}

/** Undefined if it must be decoded again, which this starts, or if that is impossible, which fails the image. */
function pixelsOf(handle: Handle): ImageBitmap | ImageData | undefined {
  const image = held.get(handle) as HeldImage;
  const { name, width, compressed } = image;
  try {
    if (compressed)
      return withErrorContext(name, () => new ImageData(new Uint8ClampedArray(compressed.readPixels()), width));
    let { pixels } = image;
    for (const [gl, texture] of image.copies) pixels ??= readBack(gl, texture, image);
    if (!pixels) decodeAgain(handle, image);
    return pixels;
  } catch (error) {
    track(handle, { name, subject: 'Texture', run: () => Promise.reject(error) });
    return undefined;
  }
}

/** Uploads to the bound texture. The engine calls this and `readHeldImage`, so they must not throw or call it. */
export function uploadHeldImage(gl: WebGL2RenderingContext, handle: Handle, format: number): void {
  const image = held.get(handle) as HeldImage;
  if (gl.isContextLost() || image.compressed?.upload(gl, format === gl.SRGB8_ALPHA8)) return;
  const pixels = pixelsOf(handle);
  // It is grey until it has been decoded again.
  const source = pixels ?? new ImageData(Uint8ClampedArray.of(176, 176, 176, 255), 1);
  gl.texImage2D(gl.TEXTURE_2D, 0, format, gl.RGBA, gl.UNSIGNED_BYTE, source);
  gl.generateMipmap(gl.TEXTURE_2D);
  if (pixels && !image.compressed) keepOnlyOnGpu(gl, image);
}

/** The same for some rows, of a texture that has its size already. False if it has no bitmap to take them from. */
function uploadHeldRows(gl: WebGL2RenderingContext, handle: Handle, first: number, count: number): boolean {
  const image = held.get(handle) as HeldImage;
  if (!image.pixels || gl.isContextLost()) return false;
  gl.pixelStorei(gl.UNPACK_SKIP_ROWS, first);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, first, image.width, count, gl.RGBA, gl.UNSIGNED_BYTE, image.pixels);
  gl.pixelStorei(gl.UNPACK_SKIP_ROWS, 0);
  if (first + count === image.height) keepOnlyOnGpu(gl, image);
  return true;
}

function keepOnlyOnGpu(gl: WebGL2RenderingContext, image: HeldImage): void {
  if (gl.isContextLost()) return;
  image.copies.set(gl, gl.getParameter(gl.TEXTURE_BINDING_2D));
  setPixels(image);
}

/** Writes its RGBA into the engine's memory. False if the engine must do without for now. */
export function readHeldImage(handle: Handle, address: number, length: number): boolean {
  const pixels = pixelsOf(handle);
  if (pixels) engine.bytesAt(address, length).set(('close' in pixels ? readPixels(pixels) : pixels).data);
  return pixels !== undefined;
}

/** Starts to decode the images whose every context is lost. The browser's event for that comes only in a later task. */
export function recoverHeldImages(): void {
  for (const [handle, image] of held) {
    const contexts = [...image.copies.keys()];
    if (contexts.length === 0 || !contexts.every((gl) => gl.isContextLost())) continue;
    image.copies.clear();
    decodeAgain(handle, image);
  }
}

/** Must come before a context's textures are deleted, and when it has been lost. */
export function rescueHeldImages(gl: WebGL2RenderingContext): void {
  forgetFreedHeldImages();
  for (const [handle, image] of held) {
    const texture = image.copies.get(gl);
    image.copies.delete(gl);
    if (!texture || [...image.copies.keys()].some((other) => !other.isContextLost())) continue;
    image.pixels = readBack(gl, texture, image);
    if (image.pixels) addMemoryPressure(image.width * image.height * 4);
    else decodeAgain(handle, image);
  }
}
