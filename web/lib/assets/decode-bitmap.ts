import { defineModule, runJob } from '../jobs/job-module.js';
import { emptyWasm } from '../jobs/messages.js';

const bitmapModule = /* @__PURE__ */ defineModule(
  () => import('#job/bitmap'),
  () => new URL('./fwgl-bitmap.js', import.meta.url),
  () => WebAssembly.compile(emptyWasm()),
);

const options: ImageBitmapOptions = { colorSpaceConversion: 'none' };
/** A smaller file is seldom more than 2,048 pixels a side. */
const longBytes = 2 ** 18;

/** Decodes with the browser's own decoder, in a worker if the file is large. */
export async function decodeBitmap(file: Blob): Promise<ImageBitmap> {
  const isLong = file.size >= longBytes;
  const bitmap = isLong && (await runJob(bitmapModule, 'decode', { file, options }, { isLong }).catch(() => undefined));
  return bitmap || createImageBitmap(file, options);
}
