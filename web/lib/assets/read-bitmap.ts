import { makeContext2D } from '../canvases.js';
import { yieldIfBusy } from '../time-slice.js';

/** Reading this many takes a few milliseconds. */
const stripPixels = 2 ** 19;

/** Reads a bitmap's pixels in strips, over as many tasks as that takes. */
export async function readBitmap(bitmap: ImageBitmap): Promise<{ pixels: ImageData; isOpaque: boolean }> {
  const { width, height } = bitmap;
  const rows = Math.min(height, Math.ceil(stripPixels / width));
  const context2d = makeContext2D(width, rows);
  context2d.globalCompositeOperation = 'copy';
  const pixels = new ImageData(width, height);
  let isOpaque = true;
  for (let top = 0; top < height; top += rows) {
    await yieldIfBusy();
    context2d.drawImage(bitmap, 0, -top);
    const { data } = context2d.getImageData(0, 0, width, Math.min(rows, height - top));
    for (let i = 3; isOpaque && i < data.length; i += 4) isOpaque = data[i] === 255;
    pixels.data.set(data, top * width * 4);
  }
  return { pixels, isOpaque };
}
