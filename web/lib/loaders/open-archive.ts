import { engine, isRunning, native } from '../native/engine.js';
import { copyInSteps, yieldIfBusy } from '../time-slice.js';
import { noteLoadedBytes } from '../upload-budget.js';
import type { Content } from './contents.js';
import { type Loaded, receiveLoaded } from './loaded.js';

/**
 * Copies an archive into the engine and opens it, in as many tasks as that takes.
 * @param checkGoesOn - Throws if the load has ended meanwhile.
 * @param onStep - Must start the step's images at once, since another load may come to share them.
 */
export async function openArchive(
  { type, pieces }: Content,
  forVart: boolean,
  checkGoesOn: () => void,
  onStep: (loaded: Loaded) => void,
): Promise<Loaded> {
  const own = engine;
  const size = pieces.reduce((sum, piece) => sum + piece.length, 0);
  const loader = native.startArchive(size, Number(type === 'archive'), Number(forVart));
  const [address] = engine.scratch;
  try {
    await copyInSteps(pieces, (bytes, offset) => {
      checkGoesOn();
      engine.bytesAt(address + offset, bytes.length).set(bytes);
    });
    for (;;) {
      await yieldIfBusy();
      checkGoesOn();
      native.continueArchive(loader);
      const loaded = receiveLoaded();
      onStep(loaded);
      if (!loaded.root) continue;
      noteLoadedBytes(size);
      return loaded;
    }
  } finally {
    if (isRunning() && engine === own) native.endArchive(loader);
  }
}
