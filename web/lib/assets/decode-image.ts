// The browser decodes what it can, which is quick and costs no download. The formats module does the rest, does
// everything in Node, and says what is wrong with a file that nothing can read.
import { makeContext2D } from '../canvases.js';
import { withErrorContext, withErrorContextAsync } from '../errors.js';
import { runJob } from '../jobs/job-module.js';
import { formatsModule } from '../jobs/modules.js';
import { native } from '../native/engine.js';

export interface DecodedImage {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
  /** Of an HDR file, packed as the engine keeps it. */
  radiance?: Uint8Array;
}

/** The flags for reading an image, as in engine/scene/assets/assets.hpp. */
const ignoreAlpha = 1;
const ignoreOrientation = 2;
export const asShader = 4;

/** Clears the flags that mean nothing for this type of file, so that more of its uses can share one image. */
export function relevantFlags(name: string, flags: number): number {
  if (/\.jpe?g$/i.test(name)) return flags & ~ignoreAlpha;
  return /\.(png|gif|bmp|tga|hdr|webp)$/i.test(name) ? flags & ~ignoreOrientation : flags;
}

export function isWebp(bytes: Uint8Array): boolean {
  return /^RIFF.{4}WEBP$/s.test(String.fromCharCode(...bytes.subarray(0, 12)));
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

function isOpaque({ data }: DecodedImage): boolean {
  for (let i = 3; i < data.length; i += 4) if (data[i] < 255) return false;
  return true;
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

function readPixels(bitmap: ImageBitmap): DecodedImage {
  const context2d = makeContext2D(bitmap.width, bitmap.height);
  context2d.drawImage(bitmap, 0, 0);
  return context2d.getImageData(0, 0, bitmap.width, bitmap.height);
}

export interface ImageReceiver {
  /** The pixels are valid only while it runs. */
  takePixels(image: DecodedImage): void;
  /** For a large opaque image. It must close the bitmap or keep it. */
  takeBitmap(bitmap: ImageBitmap, decodeAgain: () => Promise<ImageBitmap>): void;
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
  return withErrorContext(name, () => {
    let isTaken = false;
    try {
      native.checkImageSize(bitmap.width, bitmap.height);
      const isLarge = bitmap.width * bitmap.height >= minHeldPixels;
      // A JPEG has no alpha to look for.
      const pixels = isLarge && bytes[0] === 0xff ? undefined : readPixels(bitmap);
      isTaken = !pixels || (isLarge && isOpaque(pixels));
      if (!pixels || isTaken) receiver.takeBitmap(bitmap, decode);
      // A canvas loses the colour of transparent pixels, which an opaque surface shows.
      else if (flags & ignoreAlpha && !isWebp(bytes) && !isOpaque(pixels)) return false;
      else receiver.takePixels(pixels);
      return true;
    } finally {
      if (!isTaken) bitmap.close();
    }
  });
}

function decoderOf(file: Blob): () => Promise<ImageBitmap> {
  return () => createImageBitmap(file, { colorSpaceConversion: 'none' });
}

export async function decodeImage(
  bytes: Uint8Array<ArrayBuffer>,
  name: string,
  flags: number,
  receiver: ImageReceiver,
): Promise<void> {
  if (await decodeInBrowser(bytes, name, flags, receiver)) return;
  await formatsModule();
  await withErrorContextAsync(name, async () =>
    receiver.takePixels(await runJob(formatsModule, 'decodeImage', { bytes, flags })),
  );
}
