import type { ForwardedRef } from 'react';

/** Keeps a component's `ref` at a value that can change between renders, which `useImperativeHandle` cannot. */
export class RefSlot<T> {
  #ref: ForwardedRef<T> = null;
  #value: T | null = null;
  #release: (() => void) | undefined;

  setRef(ref: ForwardedRef<T>): void {
    this.#ref = ref;
    this.#assign();
  }

  setValue(value: T | null): void {
    if (value === this.#value) return;
    this.#value = value;
    this.#assign();
  }

  #assign(): void {
    this.#release?.();
    this.#release = undefined;
    const ref = this.#ref;
    if (!ref || this.#value === null) return;
    const set = typeof ref === 'function' ? ref : (current: T | null) => void Object.assign(ref, { current });
    // Since React 19, a callback may return its own cleanup.
    const cleanup: unknown = set(this.#value);
    this.#release = typeof cleanup === 'function' ? (cleanup as () => void) : () => set(null);
  }
}
