/** A collection that does not keep its members alive. */
export class WeakList<T extends object> {
  readonly #members = new Set<WeakRef<T>>();
  readonly #known = new WeakSet<T>();
  readonly #collected = new FinalizationRegistry<WeakRef<T>>((member) => this.#members.delete(member));

  add(item: T): void {
    if (this.#known.has(item)) return;
    const member = new WeakRef(item);
    this.#known.add(item);
    this.#members.add(member);
    this.#collected.register(item, member);
  }

  items(): T[] {
    return [...this.#members].flatMap((member) => member.deref() ?? []);
  }
}
