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
