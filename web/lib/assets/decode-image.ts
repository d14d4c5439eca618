// The browser decodes what it can, which is quick and costs no download. The formats module does the rest, does
// everything in Node, and says what is wrong with a file that nothing can read.
import { makeContext2D } from '../canvases.js';
import { withErrorContext } from '../errors.js';
import type { FormatsApi } from '../native/api.js';
import { native } from '../native/engine.js';
import type { Exchange } from '../native/exchange.js';
import { withSharedFormats } from '../native/formats.js';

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

async function decodeInBrowser(pieces: Uint8Array<ArrayBuffer>[], name: string): Promise<DecodedImage | undefined> {
  if (typeof createImageBitmap === 'undefined' || typeof OffscreenCanvas === 'undefined') return undefined;
  readsBackExactly ??= probeReadback();
  if (!readsBackExactly) return undefined;
  const bitmap = await createImageBitmap(new Blob(pieces), { colorSpaceConversion: 'none' }).catch(() => undefined);
  if (!bitmap) return undefined;
  try {
    const { width, height } = bitmap;
    withErrorContext(name, () => native.checkImageSize(width, height));
    const context2d = makeContext2D(width, height);
    context2d.drawImage(bitmap, 0, 0);
    return context2d.getImageData(0, 0, width, height);
  } finally {
    bitmap.close();
  }
}

function decodeInWasm(formats: Exchange<FormatsApi>, bytes: Uint8Array, flags: number): DecodedImage {
  formats.sendBytes(bytes);
  const address = formats.api.decodeImage(flags);
  const [width, height, radiance] = formats.scratch;
  const pixelsAt = (start: number) => formats.bytesAt(start, width * height * 4);
  return { width, height, data: pixelsAt(address), radiance: radiance ? pixelsAt(radiance) : undefined };
}

/** @param use - The pixels are valid only while it runs. */
export async function decodeImage(
  bytes: Uint8Array<ArrayBuffer>,
  name: string,
  flags: number,
  use: (image: DecodedImage) => void,
): Promise<void> {
  const decoded = await decodeInBrowser(flags & ignoreOrientation ? withoutExif(bytes) : [bytes], name);
  // A canvas loses the colour of transparent pixels, which an opaque surface shows.
  if (decoded && (!(flags & ignoreAlpha) || isWebp(bytes) || isOpaque(decoded)))
    withErrorContext(name, () => use(decoded));
  else await withSharedFormats((formats) => withErrorContext(name, () => use(decodeInWasm(formats, bytes, flags))));
}
