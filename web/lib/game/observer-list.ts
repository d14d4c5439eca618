/**
 * A list that can change while it is gone through, with no copies: what is added waits for the next round, and what is
 * removed is not visited.
 */
export class Roster<T> {
  readonly #items: (T | undefined)[] = [];
  readonly #places = new Map<T, number>();
  #rounds = 0;

  add(item: T): void {
    if (this.#places.has(item)) return;
    if (this.#items.length > 2 * this.#places.size) this.#closeGaps();
    this.#places.set(item, this.#items.push(item) - 1);
  }

  remove(item: T): void {
    const place = this.#places.get(item);
    if (place !== undefined) this.#items[place] = undefined;
    this.#places.delete(item);
  }

  clear(): void {
    this.#items.fill(undefined);
    this.#places.clear();
  }

  /** @param before - Is called before each item, and may remove it. */
  each<A>(visit: (item: T, argument: A) => void, argument: A, before?: () => void): void {
    if (this.#items.length > 2 * this.#places.size) this.#closeGaps();
    const items = this.#items;
    this.#rounds++;
    try {
      for (let i = 0, count = items.length; i < count; i++) {
        before?.();
        const item = items[i];
        if (item !== undefined) visit(item, argument);
      }
    } finally {
      this.#rounds--;
    }
  }

  #closeGaps(): void {
    if (this.#rounds > 0) return;
    this.#items.length = 0;
    for (const item of this.#places.keys()) this.#places.set(item, this.#items.push(item) - 1);
  }
}
