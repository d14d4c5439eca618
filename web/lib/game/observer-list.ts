/**
 * A list that is safe to modify during iteration, without copying: added items wait for the next pass, and removed
 * items are not visited.
 */
export class ObserverList<T> {
  readonly #items: (T | undefined)[] = [];
  readonly #indices = new Map<T, number>();
  #iterationDepth = 0;

  add(item: T): void {
    if (this.#indices.has(item)) return;
    if (this.#items.length > 2 * this.#indices.size) this.#compact();
    this.#indices.set(item, this.#items.push(item) - 1);
  }

  remove(item: T): void {
    const index = this.#indices.get(item);
    if (index !== undefined) this.#items[index] = undefined;
    this.#indices.delete(item);
  }

  clear(): void {
    this.#items.fill(undefined);
    this.#indices.clear();
  }

  /** @param before - Is called before each item, and may remove it. */
  forEach<A>(visit: (item: T, argument: A) => void, argument: A, before?: () => void): void {
    if (this.#items.length > 2 * this.#indices.size) this.#compact();
    const items = this.#items;
    this.#iterationDepth++;
    try {
      for (let i = 0, count = items.length; i < count; i++) {
        before?.();
        const item = items[i];
        if (item !== undefined) visit(item, argument);
      }
    } finally {
      this.#iterationDepth--;
    }
  }

  #compact(): void {
    if (this.#iterationDepth > 0) return;
    this.#items.length = 0;
    for (const item of this.#indices.keys()) this.#indices.set(item, this.#items.push(item) - 1);
  }
}
