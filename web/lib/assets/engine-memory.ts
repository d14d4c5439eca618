import { isRunning, native } from '../native/engine.js';
import { addMemoryPressure } from '../native/pressure.js';

let reportedBytes = 0;

/** Tells the garbage collector how the engine's memory has changed, since any of it may wait for a finalizer. */
export function reportEngineMemory(): void {
  if (!isRunning()) return;
  const bytes = native.estimateMemory();
  addMemoryPressure(bytes - reportedBytes, bytes);
  reportedBytes = bytes;
}

/** The smallest growth within one task, in bytes, that is worth an eviction. */
const minGrowth = 2 ** 24;
/** The lowest use of memory since the task began, or since the last eviction or restoration. */
let baseline: number | undefined;
let evict = () => {};

/** Names the function that moves unused data out of the engine's memory. */
export function onMemoryGrowth(listener: () => void): void {
  evict = listener;
}

export function resetMemoryGrowth(): void {
  baseline = undefined;
}

/**
 * Call it wherever a loop may be about to add large data, or has just let go of some. The threshold grows with the
 * memory in use, so that evicting and restoring cost a constant share of the work.
 */
export function checkMemoryGrowth(): void {
  const bytes = native.estimateMemory();
  if (baseline === undefined) setTimeout(resetMemoryGrowth);
  baseline = Math.min(baseline ?? bytes, bytes);
  if (bytes - baseline < Math.max(minGrowth, baseline / 4)) return;
  baseline = bytes;
  evict();
}
