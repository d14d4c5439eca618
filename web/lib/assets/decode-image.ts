// The browser decodes what it can, which is quick and costs no download. The formats module does the rest, does
// everything in Node, and says what is wrong with a file that nothing can read.
import { inPlace } from '../errors.js';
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

/** The bits of `reading` in engine/scene/assets.hpp. */
const ignoreAlpha = 1;
const ignoreOrientation = 2;
export const asShader = 4;

/** Without the bits that such a file gives no meaning to, so that more of its uses can share one image. */
export function readingFor(name: string, reading: number): number {
  if (/\.jpe?g$/i.test(name)) return reading & ~ignoreAlpha;
  return /\.(png|gif|bmp|tga|hdr|webp)$/i.test(name) ? reading & ~ignoreOrientation : reading;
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

function painterOf(width: number, height: number): OffscreenCanvasRenderingContext2D | null {
  return new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
}

/** Against fingerprinting, some browsers add noise to what is read from a canvas, or blank it. */
function probeReadback(): boolean {
  const side = 32;
  const pattern = Uint8ClampedArray.from({ length: side * side * 4 }, (_, i) => (i % 4 === 3 ? 255 : (i * 37) % 251));
  const painter = painterOf(side, side);
  painter?.putImageData(new ImageData(pattern, side), 0, 0);
  return painter?.getImageData(0, 0, side, side).data.every((value, i) => value === pattern[i]) ?? false;
}

async function decodeInBrowser(pieces: Uint8Array<ArrayBuffer>[], name: string): Promise<DecodedImage | undefined> {
  if (typeof createImageBitmap === 'undefined' || typeof OffscreenCanvas === 'undefined') return undefined;
  readsBackExactly ??= probeReadback();
  if (!readsBackExactly) return undefined;
  const bitmap = await createImageBitmap(new Blob(pieces), { colorSpaceConversion: 'none' }).catch(() => undefined);
  if (!bitmap) return undefined;
  try {
    const { width, height } = bitmap;
    inPlace(name, () => native.checkImageSize(width, height));
    const painter = painterOf(width, height);
    painter?.drawImage(bitmap, 0, 0);
    return painter?.getImageData(0, 0, width, height);
  } finally {
    bitmap.close();
  }
}

function decodeInWasm(formats: Exchange<FormatsApi>, bytes: Uint8Array, reading: number): DecodedImage {
  formats.sendBytes(bytes);
  const address = formats.api.decodeImage(reading);
  const [width, height, radiance] = formats.scratch;
  const pixelsAt = (start: number) => formats.bytesAt(start, width * height * 4);
  return { width, height, data: pixelsAt(address), radiance: radiance ? pixelsAt(radiance) : undefined };
}

/** @param use - The pixels are good only while it runs. */
export async function decodeImage(
  bytes: Uint8Array<ArrayBuffer>,
  name: string,
  reading: number,
  use: (image: DecodedImage) => void,
): Promise<void> {
  const decoded = await decodeInBrowser(reading & ignoreOrientation ? withoutExif(bytes) : [bytes], name);
  // A canvas loses the colour of transparent pixels, which an opaque surface shows.
  if (decoded && (!(reading & ignoreAlpha) || isWebp(bytes) || isOpaque(decoded))) inPlace(name, () => use(decoded));
  else await withSharedFormats((formats) => inPlace(name, () => use(decodeInWasm(formats, bytes, reading))));
}
