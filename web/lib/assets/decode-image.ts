// The browser decodes what it can, which is quick and costs no download. KTX2, EXR and WebP each have a wasm module. The
// formats module does the rest, and says what is wrong with a file that nothing can read.
import { makeContext2D } from '../canvases.js';
import { withErrorContextAsync } from '../errors.js';
import type { DecodedImage, ImageInput } from '../jobs/images/pixels.js';
import { runJob } from '../jobs/job-module.js';
import { exrModule, formatsModule, ktx2Module, webpModule } from '../jobs/modules.js';
import type { CompressedImage, script as ktx2Script } from '../jobs/scripts/ktx2.js';
import { native, usesCpu } from '../native/engine.js';
import { standalone } from '../native/standalone.js';
import { decodeBitmap } from './decode-bitmap.js';
import { readBitmap } from './read-bitmap.js';

/** The flags for reading an image, as in engine/scene/assets/assets.hpp. */
const ignoreAlpha = 1;
const ignoreOrientation = 2;
export const asShader = 4;

/** Clears the flags that mean nothing for this type of file, so that more of its uses can share one image. */
export function relevantFlags(name: string, flags: number): number {
  if (/\.jpe?g$/i.test(name)) return flags & ~ignoreAlpha;
  return /\.(png|gif|bmp|tga|hdr|exr|webp)$/i.test(name) ? flags & ~ignoreOrientation : flags;
}

/** Browsers cannot be told to ignore a JPEG's EXIF, so it is left out of what they are given. */
function withoutExif(bytes: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer>[] {
  for (let at = 2; bytes[0] === 0xff && bytes[at] === 0xff; ) {
    const end = at + 2 + bytes[at + 2] * 256 + bytes[at + 3];
    if (bytes[at + 1] === 0xe1 && bytes[at + 4] === 0x45) return [bytes.subarray(0, at), bytes.subarray(end)];
    at = end;
  }
  return [bytes];
}

let readsBackExactly: boolean | undefined;

/** Against fingerprinting, some browsers add noise to what is read from a canvas, or blank it. */
function probeReadback(): boolean {
  const side = 32;
  const pattern = Uint8ClampedArray.from({ length: side * side * 4 }, (_, i) => (i % 4 === 3 ? 255 : (i * 37) % 251));
  const context2d = makeContext2D(side, side);
  context2d.putImageData(new ImageData(pattern, side), 0, 0);
  return context2d.getImageData(0, 0, side, side).data.every((value, i) => value === pattern[i]);
}

/** A smaller image is not worth keeping out of wasm memory. */
const minHeldPixels = 512 * 512;

export interface ImageReceiver {
  takePixels(image: DecodedImage): Promise<void>;
  /** For a large opaque image. It must close the bitmap or keep it. */
  takeBitmap(bitmap: ImageBitmap, decodeAgain: () => Promise<ImageBitmap>): void;
  takeCompressed(image: CompressedImage): void;
}

/** False if the browser cannot decode it as the engine needs it. */
async function decodeInBrowser(
  bytes: Uint8Array<ArrayBuffer>,
  name: string,
  flags: number,
  receiver: ImageReceiver,
): Promise<boolean> {
  if (typeof createImageBitmap === 'undefined' || typeof OffscreenCanvas === 'undefined') return false;
  readsBackExactly ??= probeReadback();
  if (!readsBackExactly) return false;
  const decode = decoderOf(new Blob(flags & ignoreOrientation ? withoutExif(bytes) : [bytes]));
  const bitmap = await decode().catch(() => undefined);
  if (!bitmap) return false;
  return withErrorContextAsync(name, async () => {
    let isTaken = false;
    try {
      native.checkImageSize(bitmap.width, bitmap.height);
      const isLarge = bitmap.width * bitmap.height >= minHeldPixels;
      // A JPEG has no alpha to look for.
      const read = isLarge && bytes[0] === 0xff ? undefined : await readBitmap(bitmap);
      isTaken = !read || (isLarge && read.isOpaque);
      if (!read || isTaken) receiver.takeBitmap(bitmap, decode);
      // A canvas loses the colour of transparent pixels, which an opaque surface shows.
      else if (flags & ignoreAlpha && !read.isOpaque) return false;
      else await receiver.takePixels(read.pixels);
      return true;
    } finally {
      if (!isTaken) bitmap.close();
    }
  });
}

function decoderOf(file: Blob): () => Promise<ImageBitmap> {
  return () => decodeBitmap(file);
}

async function transcode(input: ImageInput, signal: AbortSignal, receiver: ImageReceiver): Promise<void> {
  const { script, wasm } = await ktx2Module();
  const { findDevice, holdLevels } = script as typeof ktx2Script;
  const device = usesCpu ? undefined : findDevice();
  const image = await runJob(ktx2Module, 'transcode', { ...input, device }, { signal, isLong: true });
  if (image.levels.length === 0) await receiver.takePixels(image);
  else receiver.takeCompressed(await holdLevels(input, image, { wasm, maxMemory: standalone.maxMemory }));
}

function formatOf(bytes: Uint8Array): { isKtx2?: string; isExr?: string; module: typeof exrModule } {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  const [, isKtx2, isExr, isWebp] = /^(?:(\xabKTX 20)|(v\/1)|(RIFF.{4}WEBP))/s.exec(start) ?? [];
  return { isKtx2, isExr, module: isExr ? exrModule : isWebp ? webpModule : formatsModule };
}

/** To exact pixels, which the browser's decoders do not give where there is alpha. */
export function decodeInWasm(input: ImageInput, signal?: AbortSignal): Promise<DecodedImage> {
  const { isKtx2, module } = formatOf(input.bytes);
  // A file of a few kilobytes can hold millions of pixels.
  const options = { signal, isLong: input.bytes.length > 2 ** 12 };
  return isKtx2 ? runJob(ktx2Module, 'transcode', input, options) : runJob(module, 'decodeImage', input, options);
}

export async function decodeImage(
  bytes: Uint8Array<ArrayBuffer>,
  name: string,
  flags: number,
  signal: AbortSignal,
  receiver: ImageReceiver,
): Promise<void> {
  const { isKtx2, isExr, module } = formatOf(bytes);
  // Safari decodes EXR, but to eight bits.
  if (!isKtx2 && !isExr && (await decodeInBrowser(bytes, name, flags, receiver))) return;
  // A failure to fetch the module is not about this file.
  await (isKtx2 ? ktx2Module : module)();
  const input = { bytes, flags };
  await withErrorContextAsync(name, async () =>
    isKtx2 ? transcode(input, signal, receiver) : receiver.takePixels(await decodeInWasm(input, signal)),
  );
}
