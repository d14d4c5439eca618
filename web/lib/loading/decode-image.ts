// The browser decodes what it can, which is quick and costs no download. The formats module does the rest, does
// everything in Node, and says what is wrong with a file that nothing can read.
import { inPlace } from '../errors.js';
import { native } from '../native/engine.js';
import { startFormats } from '../native/formats.js';

export interface DecodedImage {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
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

async function decodeInBrowser(bytes: Uint8Array<ArrayBuffer>, name: string): Promise<DecodedImage | undefined> {
  if (typeof createImageBitmap === 'undefined' || typeof OffscreenCanvas === 'undefined') return undefined;
  readsBackExactly ??= probeReadback();
  if (!readsBackExactly) return undefined;
  const bitmap = await createImageBitmap(new Blob([bytes]), { colorSpaceConversion: 'none' }).catch(() => undefined);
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

async function decodeInWasm(bytes: Uint8Array, name: string): Promise<DecodedImage> {
  const formats = await startFormats();
  return inPlace(name, () => {
    formats.sendBytes(bytes);
    const address = formats.api.decodeImage();
    const [width, height] = formats.scratch;
    return { width, height, data: formats.bytesAt(address, width * height * 4) };
  });
}

export async function decodeImage(bytes: Uint8Array<ArrayBuffer>, name: string): Promise<DecodedImage> {
  return (await decodeInBrowser(bytes, name)) ?? decodeInWasm(bytes, name);
}
