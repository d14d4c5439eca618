import type { Handle } from '../native/api.js';
import { isRunning, onEngineLost } from '../native/engine.js';
import { afterCollection } from '../native/pressure.js';
import { reportEngineMemory } from './engine-memory.js';
import { checkImageUseSoon } from './image-jobs.js';

/**
 * The JavaScript objects for one type of shared asset. Each holds one reference in the engine until it is collected.
 */
export class WrapperCache<T extends { readonly _handle: Handle }> {
  readonly #byHandle = new Map<Handle, WeakRef<T>>();
  /** Strong references. A WeakRef keeps its target alive until the task ends, so it is made in a later task. */
  readonly #recent = new Map<Handle, T>();
  #isWeakeningQueued = false;
  /** How many finalizers of each handle are still to run for references that have been released. */
  readonly #releasedEarly = new Map<Handle, number>();
  readonly #finalizers: FinalizationRegistry<Handle>;
  readonly #retain: (handle: Handle) => void;

  constructor(retain: (handle: Handle) => void, release: (handle: Handle) => void) {
    this.#retain = retain;
    const drop = (handle: Handle) => {
      if (isRunning()) release(handle);
      checkImageUseSoon();
    };
    this.#finalizers = new FinalizationRegistry((handle) => {
      const early = this.#releasedEarly.get(handle) ?? 0;
      if (early > 1) this.#releasedEarly.set(handle, early - 1);
      else this.#releasedEarly.delete(handle);
      if (early > 0) return;
      if (!this.find(handle)) this.#byHandle.delete(handle);
      drop(handle);
    });
    onEngineLost(() => this.#weaken());
    afterCollection(() => {
      this.#weaken();
      for (const [handle, wrapper] of this.#byHandle) {
        if (wrapper.deref()) continue;
        this.#byHandle.delete(handle);
        this.#releasedEarly.set(handle, (this.#releasedEarly.get(handle) ?? 0) + 1);
        drop(handle);
      }
    });
  }

  /** For an object that already holds its reference. */
  add(wrapper: T): void {
    this.remember(wrapper);
    this.#finalizers.register(wrapper, wrapper._handle);
  }

  /** Until `remember`, `find` and `of` do not know it, and it can be collected even in the current task. */
  forget(wrapper: T): void {
    this.#recent.delete(wrapper._handle);
    this.#byHandle.delete(wrapper._handle);
  }

  remember(wrapper: T): void {
    this.#recent.set(wrapper._handle, wrapper);
    if (this.#isWeakeningQueued) return;
    this.#isWeakeningQueued = true;
    setTimeout(() => {
      this.#isWeakeningQueued = false;
      this.#weaken();
      reportEngineMemory();
    });
  }

  #weaken(): void {
    for (const [handle, wrapper] of this.#recent) this.#byHandle.set(handle, new WeakRef(wrapper));
    this.#recent.clear();
  }

  /** Those that have been made or used in this task. */
  get recent(): T[] {
    return [...this.#recent.values()];
  }

  get all(): T[] {
    return [...this.recent, ...[...this.#byHandle.values()].flatMap((wrapper) => wrapper.deref() ?? [])];
  }

  find(handle: Handle): T | undefined {
    return this.#recent.get(handle) ?? this.#byHandle.get(handle)?.deref();
  }

  /** The handle's object, which is the same one for as long as the program holds it. */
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
