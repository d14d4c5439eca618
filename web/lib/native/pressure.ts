// Makes the garbage collector feel wasm memory.
//
// It sees only the small object that stands for a mesh, so it has no reason to run, and finalizers never free the mesh.
// It does count ArrayBuffers. One that is never written takes address space but no physical memory, and as the target
// of a FinalizationRegistry it lasts until the next full collection, which is the kind that runs finalizers.

const ballast = new FinalizationRegistry<undefined>(() => {});

/** Browsers collect after about 64 MiB of buffers, so this leaves half as much garbage. */
const bufferBytesPerByte = 2;
const smallestBuffer = 2 ** 21;
const largestBuffer = 2 ** 27;

let owed = 0;

/** Call it when wasm memory that only a finalizer may free has grown by this many bytes. There is nothing to undo. */
export function addMemoryPressure(bytes: number): void {
  owed = Math.max(owed + bytes * bufferBytesPerByte, 0);
  if (owed < smallestBuffer) return;
  const length = Math.min(Math.floor(owed), largestBuffer);
  owed = 0;
  try {
    ballast.register(new ArrayBuffer(length), undefined);
  } catch {
    // The collector has run already, in trying to find room for it.
  }
}
