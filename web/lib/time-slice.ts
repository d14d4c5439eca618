// Splits long work into tasks, so that the page can handle input and draw between them.
import { platform } from './platform.js';

const sliceMilliseconds = 8;

/** When the first step of this task began. All work shares it, since many loads may resume in one task. */
let sliceStart: number | undefined;

/** A message is used, because timers are slowed in a background tab. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

function isSliceOver(): boolean {
  if (sliceStart === undefined) {
    sliceStart = performance.now();
    nextTask().then(() => {
      sliceStart = undefined;
    });
  }
  return performance.now() - sliceStart > sliceMilliseconds;
}

/** Await it before each step of long work. It waits for a later task if this one has had its share of time. */
export async function yieldIfBusy(): Promise<void> {
  while (platform.isInteractive && isSliceOver()) await nextTask();
}

/** Copying this much into fresh memory takes a few milliseconds. */
const stepBytes = 2 ** 21;

/**
 * Copies the pieces one after another, in as many tasks as that takes.
 * @param write - Stores some bytes at an offset from the start of the whole.
 */
export async function copyInSteps(
  pieces: Uint8Array[],
  write: (bytes: Uint8Array, offset: number) => void,
): Promise<void> {
  let [offset, sinceYield] = [0, 0];
  for (const piece of pieces) {
    for (let at = 0; at < piece.length; at += stepBytes) {
      const bytes = piece.subarray(at, at + stepBytes);
      sinceYield += bytes.length;
      if (sinceYield >= stepBytes) {
        sinceYield = 0;
        await yieldIfBusy();
      }
      write(bytes, offset + at);
    }
    offset += piece.length;
  }
}

export async function joinInSteps(pieces: Uint8Array[]): Promise<Uint8Array<ArrayBuffer>> {
  const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  await copyInSteps(pieces, (bytes, offset) => whole.set(bytes, offset));
  return whole;
}
