// Large opaque images that the browser has decoded. They go from the decoder to the GPU with no copy in wasm memory,
// and their pixels are then dropped. Whatever needs them later reads them back from the GPU, and if every context that
// had them has been lost, the file is decoded again.
import { makeContext2D } from '../canvases.js';
import type { Handle } from '../native/api.js';
import { engine, glLayer, native } from '../native/engine.js';
import { addMemoryPressure } from '../native/pressure.js';
import { isImageAlive, isLoading, track } from './image-jobs.js';

interface HeldImage {
  name: string;
  width: number;
  height: number;
  decode(): Promise<ImageBitmap>;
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

/** Gives the engine's image its size, and takes over the bitmap. */
export function holdImage(handle: Handle, name: string, bitmap: ImageBitmap, decode: HeldImage['decode']): void {
  const { width, height } = bitmap;
  native.finishPageImage(handle, width, height);
  Object.assign(glLayer(), { uploadHeldImage, readHeldImage });
  forgetFreedHeldImages();
  held.set(handle, { name, width, height, decode, pixels: bitmap, copies: new Map() });
  addMemoryPressure(width * height * 4);
}

function readBack(gl: WebGL2RenderingContext, texture: WebGLTexture, { width, height }: HeldImage): ImageData {
  const pixels = new ImageData(width, height);
  const bound = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(pixels.data.buffer));
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
  gl.deleteFramebuffer(framebuffer);
  return pixels;
}

function pixelsOf(image: HeldImage): ImageBitmap | ImageData | undefined {
  if (image.pixels) return image.pixels;
  for (const [gl, texture] of image.copies) if (!gl.isContextLost()) return readBack(gl, texture, image);
  return undefined;
}

/** Uploads to the bound texture. The engine calls this and `readHeldImage`, so they must not throw or call it. */
export function uploadHeldImage(gl: WebGL2RenderingContext, handle: Handle, format: number): void {
  const image = held.get(handle);
  const pixels = image && pixelsOf(image);
  // It is grey until it has been decoded again.
  const source = pixels ?? new ImageData(Uint8ClampedArray.of(176, 176, 176, 255), 1);
  gl.texImage2D(gl.TEXTURE_2D, 0, format, gl.RGBA, gl.UNSIGNED_BYTE, source);
  if (!pixels || gl.isContextLost()) return;
  image.copies.set(gl, gl.getParameter(gl.TEXTURE_BINDING_2D));
  setPixels(image);
}

/** Writes its RGBA into the engine's memory. */
export function readHeldImage(handle: Handle, address: number, length: number): void {
  const image = held.get(handle);
  let pixels = image && pixelsOf(image);
  if (pixels && 'close' in pixels) {
    const context2d = makeContext2D(pixels.width, pixels.height);
    context2d.drawImage(pixels, 0, 0);
    pixels = context2d.getImageData(0, 0, pixels.width, pixels.height);
  }
  if (pixels) engine.bytesAt(address, length).set(pixels.data);
  else engine.bytesAt(address, length).fill(255);
}

function decodeAgain(handle: Handle, image: HeldImage): void {
  const run = async () => {
    const bitmap = await image.decode();
    if (isImageAlive(handle)) holdImage(handle, image.name, bitmap, image.decode);
    else bitmap.close();
  };
  track(handle, { name: image.name, subject: 'Texture', run });
}

/** Must come before a context's textures are deleted, and when it has been lost. */
export function rescueHeldImages(gl: WebGL2RenderingContext): void {
  forgetFreedHeldImages();
  for (const [handle, image] of held) {
    const texture = image.copies.get(gl);
    if (!image.copies.delete(gl) || image.copies.size > 0) continue;
    if (texture && !gl.isContextLost()) {
      image.pixels = readBack(gl, texture, image);
      addMemoryPressure(image.width * image.height * 4);
    } else if (!isLoading(handle)) decodeAgain(handle, image);
  }
}
