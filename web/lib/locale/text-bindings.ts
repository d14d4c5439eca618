// The elements and labels bound to a translator. They are held weakly, so they need not be unbound.
import { Label } from 'fwgl';
import { wrongValue } from '../errors.js';
import { holdsCode, isElement } from './page.js';

type Target = Element | Label;

function write(target: Target, text: string): void {
  if (target instanceof Label) {
    if (target.text !== text) target.text = text;
  } else if (target.textContent !== text) target.textContent = text;
}

export class TextBindings {
  readonly #texts = new WeakMap<Target, { ref: WeakRef<Target>; getText: () => string }>();
  readonly #refs = new Set<WeakRef<Target>>();
  readonly #collected = new FinalizationRegistry<WeakRef<Target>>((ref) => this.#refs.delete(ref));

  /** @param getText - Returns the target's text. Null unbinds the target. */
  set(target: Target, getText: (() => string) | null): void {
    if (!(target instanceof Label || (isElement(target) && !holdsCode(target))))
      throw wrongValue('What a text is shown on', 'an element of the page or a Label', target);
    let ref = this.#texts.get(target)?.ref;
    if (!getText) {
      if (ref) this.#refs.delete(ref);
      return;
    }
    write(target, getText());
    if (!ref) {
      ref = new WeakRef(target);
      this.#collected.register(target, ref);
    }
    this.#refs.add(ref);
    this.#texts.set(target, { ref, getText });
  }

  refresh(): void {
    for (const ref of this.#refs) {
      const target = ref.deref();
      const binding = target && this.#texts.get(target);
      if (!binding || (target instanceof Label && target.disposed)) this.#refs.delete(ref);
      else write(target, binding.getText());
    }
  }
}
