// The elements and labels bound to a translator. They are held weakly, so they need not be unbound.
import { _runtime, type Label } from 'fwgl';
import { wrongValue } from '../errors.js';
import { WeakList } from '../values/weak-list.js';
import { holdsCode, isElement } from './page.js';

type Target = Element | Label;

export const isLabel = (value: unknown): value is Label => value instanceof _runtime.TextBillboard;

function write(target: Target, text: string): void {
  if (isLabel(target)) {
    if (target.text !== text) target.text = text;
  } else if (target.textContent !== text) target.textContent = text;
}

export class TextBindings {
  readonly #texts = new WeakMap<Target, (() => string) | null>();
  readonly #targets = new WeakList<Target>();

  /** @param getText - Returns the target's text. Null unbinds the target. */
  set(target: Target, getText: (() => string) | null): void {
    if (!(isLabel(target) || (isElement(target) && !holdsCode(target))))
      throw wrongValue('What a text is shown on', 'an element of the page or a Label', target);
    if (getText) write(target, getText());
    this.#targets.add(target);
    this.#texts.set(target, getText);
  }

  refresh(): void {
    for (const target of this.#targets.items()) {
      const getText = this.#texts.get(target);
      if (getText && !(isLabel(target) && target.disposed)) write(target, getText());
    }
  }
}
