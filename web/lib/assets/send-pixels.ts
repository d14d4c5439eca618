import type { Handle } from '../native/api.js';
import { engine, isRunning, native } from '../native/engine.js';
import { copyInSteps, yieldIfBusy } from '../time-slice.js';
import { noteLoadedBytes } from '../upload-budget.js';

/**
 * Gives a decoded image to the engine, over as many tasks as that takes.
 * @param goesOn - False once the image has been freed, or the engine lost.
 */
export async function sendPixels(
  image: Handle,
  { width, height, data }: { width: number; height: number; data: Uint8Array | Uint8ClampedArray },
  goesOn: () => boolean,
): Promise<void> {
  const own = engine;
  const staged = native.stagePixels(data.length);
  const [address] = engine.scratch;
  await copyInSteps([new Uint8Array(data.buffer, data.byteOffset, data.length)], (bytes, offset) => {
    if (goesOn()) engine.bytesAt(address + offset, bytes.length).set(bytes);
  });
  await yieldIfBusy();
  if (isRunning() && engine === own) native.finishStagedPixels(staged, goesOn() ? image : 0, width, height);
  // These are premultiplied as they are uploaded, so each step takes a sixteenth as many.
  noteLoadedBytes(data.length * 8);
}
