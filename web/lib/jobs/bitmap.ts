// The one job with no wasm. Browsers decode off the calling thread, but Chromium then copies all the pixels on it.
import type { Job } from './job.js';
import { serve } from './serve.js';

/** Undefined if the browser cannot decode the file. */
function decode(_: Job, { file, options }: { file: Blob; options: ImageBitmapOptions }) {
  return createImageBitmap(file, options).catch(() => undefined);
}

export const script = serve({ decode });
