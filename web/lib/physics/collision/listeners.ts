import { wrongValue } from '../../errors.js';
import { checkFunction } from '../../values/checks.js';

/**
 * Collision events: `contact` and `separate` between solid colliders, and `enter` and `exit` if either is a trigger.
 * @public
 */
export type ContactEvent = 'contact' | 'separate' | 'enter' | 'exit';

export const events: readonly ContactEvent[] = ['contact', 'separate', 'enter', 'exit'];

/** It takes a `Contact`, whose type names the colliders that own these lists. */
type Listener = (contact: never) => void;

export class Listeners {
  #all: readonly { event: ContactEvent; listener: Listener }[] = [];

  get hasAny(): boolean {
    return this.#all.length > 0;
  }

  add(event: ContactEvent, listener: Listener, onChange: () => void): () => void {
    if (!events.includes(event)) throw wrongValue('The event', `one of ${events.join(', ')}`, event);
    checkFunction('The listener', listener);
    const entry = { event, listener };
    this.#all = [...this.#all, entry];
    onChange();
    return () => {
      this.#all = this.#all.filter((each) => each !== entry);
      onChange();
    };
  }

  emit(event: ContactEvent, contact: () => unknown): void {
    for (const entry of this.#all)
      if (entry.event === event && this.#all.includes(entry)) entry.listener(contact() as never);
  }
}
