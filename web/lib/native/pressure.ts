// Makes the garbage collector feel wasm memory.
//
// It sees only the small object that stands for a mesh, so it has no reason to run, and finalizers never free the mesh.
// It does count ArrayBuffers, and a large one starts a full collection, which is the kind that runs finalizers. Ballast
// that is never written takes address space but no physical memory, and lasts until that collection as the target of a
// FinalizationRegistry.

/** The least growth that is worth a collection. */
const minStep = 2 ** 24;
/** The collector lets buffers grow by 64 MiB, or by a multiple of what is alive, so the ballast must be well over that. */
const ballastPerByte = 16;
const maxBallast = 2 ** 29;
const sentinelCount = 16;

/** Since the last ballast. */
let growth = 0;
/** They die in a full collection. Looking at one during a collection saves it, so each is looked at only once. */
let sentinels: WeakRef<object>[] = [];

let pause: Promise<void> | undefined;

const untilCollection = new FinalizationRegistry<undefined>(() => {});
const listeners: (() => void)[] = [];

/** A browser that is busy with frames can put finalizers off for seconds, so a listener may look for the dead itself. */
export function afterCollection(listener: () => void): void {
  listeners.push(listener);
}

/**
 * Nothing is freed until a task ends, and a loop that awaits only work in memory never ends one. So such work awaits
 * this, which is there only just after a collection has been asked for.
 */
export function pauseForCollection(): Promise<void> | undefined {
  return pause;
}

function addBallast(length: number): void {
  pause ??= new Promise((resolve) => setTimeout(resolve)).then(() => {
    pause = undefined;
  });
  try {
    untilCollection.register(new ArrayBuffer(length), undefined);
  } catch {
    // The collector has run already, in trying to find room for it.
  }
}

/**
 * Call it when wasm memory that only a finalizer may free has grown by this many bytes. There is nothing to undo.
 * @param total - Of that memory, if known. A large scene that is being built is not worth a collection at every step.
 */
export function addMemoryPressure(bytes: number, total = 0): void {
  const step = Math.max(minStep, total / 8);
  growth = Math.max(growth + bytes, 0);
  // A collection runs in the background, and more ballast hurries it.
  if (growth < (sentinels.length > 0 ? step / 4 : step)) return;
  const sentinel = sentinels.pop();
  if (sentinel && !sentinel.deref()) {
    sentinels = [];
    for (const listener of listeners) queueMicrotask(listener);
    return;
  }
  if (sentinels.length === 0) sentinels = Array.from({ length: sentinelCount }, () => new WeakRef({}));
  addBallast(Math.min(Math.floor(growth * ballastPerByte), maxBallast));
  growth = 0;
}
