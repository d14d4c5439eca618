import type { Outline } from '../../model/outline.js';

/** Hands out ids that no node has: cube, cube2, cube3… */
export class UniqueIds {
  readonly #taken: Set<string>;
  /** The next number for each stem, so that naming many copies takes one pass. */
  readonly #next = new Map<string, number>();

  constructor(outline: Outline) {
    this.#taken = new Set(outline.nodes.peek().map((node) => node.id));
  }

  basedOn(wanted: string): string {
    let id = wanted;
    if (this.#taken.has(id)) {
      const digits = wanted.match(/\d{1,9}$/)?.[0] ?? '';
      const stem = wanted.slice(0, wanted.length - digits.length);
      let number = Math.max(Number(digits || 1) + 1, this.#next.get(stem) ?? 0);
      do id = stem + String(number++).padStart(digits.length, '0');
      while (this.#taken.has(id));
      this.#next.set(stem, number);
    }
    this.#taken.add(id);
    return id;
  }
}
