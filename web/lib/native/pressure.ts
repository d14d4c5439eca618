// Triggers garbage collection when wasm memory grows.
//
// The collector sees only the small JavaScript object that wraps a mesh, so it has no reason to run, and the finalizer
// that frees the mesh is never called. It does count ArrayBuffers, and allocating a large one starts a full collection,
// which runs finalizers. Such a buffer, the ballast, is never written, so it takes address space but no physical
// memory. Registering it with a FinalizationRegistry keeps minor collections from freeing it.

/** The smallest growth, in bytes, that is worth a collection. */
const minStep = 2 ** 24;
/**
 * The collector ignores growth of up to 64 MiB, or a multiple of the live size, so the ballast must far exceed that.
 */
const ballastPerByte = 16;
const maxBallast = 2 ** 29;
const sentinelCount = 16;

/** Bytes of growth since the last ballast was allocated. */
let growth = 0;
/** A cleared one shows that a full collection has run. `deref` keeps its target alive, so each is tested only once. */
let sentinels: WeakRef<object>[] = [];

let pause: Promise<void> | undefined;

const untilCollection = new FinalizationRegistry<undefined>(() => {});
const listeners: (() => void)[] = [];

/** A busy browser can delay finalizers for seconds, so a listener can check its own WeakRefs after a collection. */
export function afterCollection(listener: () => void): void {
  listeners.push(listener);
}

/**
 * Yields to the event loop if a collection has just been requested, and otherwise returns undefined. Nothing is freed
 * until the current task ends, and a loop that awaits only microtasks would never end it.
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
    // The failed allocation has already forced a collection.
  }
}

/**
 * Reports growth in wasm memory that only a finalizer may free. Freeing it need not be reported.
 * @param total - All such memory in bytes, if known. The threshold grows with it, so that building a large scene does
 * not cause a collection every 16 MiB.
 */
export function addMemoryPressure(bytes: number, total = 0): void {
  const step = Math.max(minStep, total / 8);
  growth = Math.max(growth + bytes, 0);
  // A collection is incremental, and more ballast makes it finish sooner.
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
