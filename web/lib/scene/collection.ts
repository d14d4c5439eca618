// Frees what a program can no longer reach.
//
// Nodes are linked both ways in JavaScript, so a tree becomes garbage all at once, and only its root needs a
// finalizer. Most new nodes get a parent straight away, so roots are looked for a moment later: a million
// cubes in a scene cost one finalizer.
import type { Handle } from '../native/api.js';
import { isRunning, native } from '../native/engine.js';

interface Root {
  readonly _handle: Handle;
  readonly _parent: object | null;
}

const finalizers = new FinalizationRegistry<Handle>((handle) => isRunning() && native.collectNode(handle));
const watched = new WeakSet<Root>();
let candidates: Root[] = [];

function watchRoots(): void {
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
  readonly #finalizers: FinalizationRegistry<Handle>;
  readonly #retain: (handle: Handle) => void;

  constructor(retain: (handle: Handle) => void, release: (handle: Handle) => void) {
    this.#retain = retain;
    this.#finalizers = new FinalizationRegistry((handle) => {
      if (!this.find(handle)) this.#byHandle.delete(handle);
      if (isRunning()) release(handle);
    });
  }

  /** For an object that already holds its reference. */
  add(wrapper: T): void {
    this.#byHandle.set(wrapper._handle, new WeakRef(wrapper));
    this.#finalizers.register(wrapper, wrapper._handle);
  }

  find(handle: Handle): T | undefined {
    return this.#byHandle.get(handle)?.deref();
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
