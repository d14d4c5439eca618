// Frees what a program can no longer reach.
//
// Nodes are linked both ways in JavaScript, so a tree becomes garbage all at once, and only its root needs a
// finalizer. Most new nodes get a parent straight away, so roots are looked for a moment later: a million
// cubes in a scene cost one finalizer.
import { noteRelease } from '../loading/image-jobs.js';
import type { Handle } from '../native/api.js';
import { isRunning, native } from '../native/engine.js';
import { addMemoryPressure } from '../native/pressure.js';

interface Root {
  readonly _handle: Handle;
  readonly _parent: object | null;
}

const finalizers = new FinalizationRegistry<Handle>((handle) => {
  if (isRunning()) native.collectNode(handle);
  noteRelease();
});
const watched = new WeakSet<Root>();
let candidates: Root[] = [];
let reportedBytes = 0;

/** Tells the garbage collector how the engine's memory has changed, since any of it may wait for a finalizer. */
export function reportEngineMemory(): void {
  if (!isRunning()) return;
  const bytes = native.estimateMemory();
  addMemoryPressure(bytes - reportedBytes);
  reportedBytes = bytes;
}

function watchRoots(): void {
  reportEngineMemory();
  for (const node of candidates) {
    if (node._parent || watched.has(node)) continue;
    watched.add(node);
    finalizers.register(node, node._handle);
  }
  candidates = [];
}

/** For each node that is made without a parent, or loses it. */
export function collectWhenUnreachable(node: Root): void {
  if (candidates.push(node) === 1) queueMicrotask(watchRoots);
}

/** The JavaScript objects for one type of shared asset. Each holds one reference in the engine until it is collected. */
export class Wrappers<T extends { readonly _handle: Handle }> {
  readonly #byHandle = new Map<Handle, WeakRef<T>>();
  /** A WeakRef keeps its target until the task ends and cannot be told otherwise, so it is made in a later one. */
  readonly #recent = new Map<Handle, T>();
  #isWeakeningQueued = false;
  readonly #finalizers: FinalizationRegistry<Handle>;
  readonly #retain: (handle: Handle) => void;

  constructor(retain: (handle: Handle) => void, release: (handle: Handle) => void) {
    this.#retain = retain;
    this.#finalizers = new FinalizationRegistry((handle) => {
      if (!this.find(handle)) this.#byHandle.delete(handle);
      if (isRunning()) release(handle);
      noteRelease();
    });
  }

  /** For an object that already holds its reference. */
  add(wrapper: T): void {
    this.remember(wrapper);
    this.#finalizers.register(wrapper, wrapper._handle);
  }

  /** Until it is remembered again, `find` and `of` do not know it, and it can be collected in this very task. */
  forget(wrapper: T): void {
    this.#recent.delete(wrapper._handle);
    this.#byHandle.delete(wrapper._handle);
  }

  remember(wrapper: T): void {
    this.#recent.set(wrapper._handle, wrapper);
    if (!this.#isWeakeningQueued) setTimeout(() => this.#weaken());
    this.#isWeakeningQueued = true;
  }

  #weaken(): void {
    for (const [handle, wrapper] of this.#recent) this.#byHandle.set(handle, new WeakRef(wrapper));
    this.#recent.clear();
    this.#isWeakeningQueued = false;
    reportEngineMemory();
  }

  find(handle: Handle): T | undefined {
    return this.#recent.get(handle) ?? this.#byHandle.get(handle)?.deref();
  }

  /** The same object for as long as the program can tell. */
  of(handle: Handle, prototype: T): T | null {
    if (handle === 0) return null;
    const known = this.find(handle);
    if (known) return known;
    const wrapper: T = Object.assign(Object.create(prototype), { _handle: handle });
    this.#retain(handle);
    this.add(wrapper);
    return wrapper;
  }
}
