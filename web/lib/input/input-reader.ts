import { pointOnElement } from '../element-points.js';
import { wrongValue } from '../errors.js';
import { dispatchPointers, type PointerHandlers } from './pointer-dispatcher.js';

/**
 * The names in {@link InputReader.keys}.
 * @public
 */
export type KeyName =
  | 'A'
  | 'B'
  | 'C'
  | 'D'
  | 'E'
  | 'F'
  | 'G'
  | 'H'
  | 'I'
  | 'J'
  | 'K'
  | 'L'
  | 'M'
  | 'N'
  | 'O'
  | 'P'
  | 'Q'
  | 'R'
  | 'S'
  | 'T'
  | 'U'
  | 'V'
  | 'W'
  | 'X'
  | 'Y'
  | 'Z'
  | `DIGIT_${0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9}`
  | 'UP'
  | 'DOWN'
  | 'LEFT'
  | 'RIGHT'
  | 'PAGE_UP'
  | 'PAGE_DOWN'
  | 'HOME'
  | 'END'
  | 'SPACE'
  | 'ENTER'
  | 'ESCAPE'
  | 'TAB'
  | 'BACKSPACE'
  | 'DELETE'
  | 'SHIFT'
  | 'CONTROL'
  | 'ALT';

/**
 * The mouse, pen or first finger.
 * @public
 */
export interface PointerState {
  /** From the element's left edge, in its own CSS pixels, whatever its CSS transform. */
  readonly x: number;
  /** From the element's top edge, in the same units. */
  readonly y: number;
  /** The sum of 1 for the main button or a touch, 2 for the right button and 4 for the middle one. */
  readonly buttons: number;
}

function makeKeys(): Readonly<Record<KeyName, string>> {
  const codes =
    'ArrowUp ArrowDown ArrowLeft ArrowRight PageUp PageDown Home End Space Enter Escape Tab Backspace Delete Shift Control Alt';
  const nameOf = (code: string) =>
    code
      .replace('Arrow', '')
      .replace(/\B[A-Z]/, '_$&')
      .toUpperCase();
  return Object.freeze(
    Object.fromEntries([
      ...Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ', (letter) => [letter, `Key${letter}`]),
      ...Array.from('0123456789', (digit) => [`DIGIT_${digit}`, `Digit${digit}`]),
      ...codes.split(' ').map((code) => [nameOf(code), code]),
    ]),
  );
}

function checkTarget(element: EventTarget): void {
  if (typeof element?.addEventListener !== 'function')
    throw wrongValue("addListener's element", 'an element, the document or the window', element);
}

function listen<E extends Event>(element: EventTarget, event: string, listener: (event: E) => void): () => void {
  checkTarget(element);
  if (typeof event !== 'string') throw wrongValue("addListener's event", "a name such as 'keydown'", event);
  if (typeof listener !== 'function') throw wrongValue("addListener's listener", 'a function', listener);
  element.addEventListener(event, listener as EventListener, { passive: false });
  return () => element.removeEventListener(event, listener as EventListener);
}

function isTyping(event: Event): boolean {
  const target = event.composedPath()[0] as HTMLElement;
  return target.isContentEditable || /^(INPUT|TEXTAREA|SELECT)$/.test(target.tagName);
}

/** `Shift` stands for either of `ShiftLeft` and `ShiftRight`, and likewise for the other modifiers. */
function namesOf(key: string): string[] {
  if (typeof key !== 'string') throw wrongValue('A key', 'one of InputReader.keys, or a KeyboardEvent code', key);
  return /^(Shift|Control|Alt|Meta)$/.test(key) ? [`${key}Left`, `${key}Right`] : [key];
}

/**
 * Keyboard and pointer input, as events or as state to poll in each frame. Keys that are typed into a text field do not
 * count.
 * @public
 */
export class InputReader {
  /**
   * Keys by where they are on a US keyboard, so that W, A, S and D stay together on any other.
   * Each value is a `KeyboardEvent`'s `code`, and any other such code works too.
   */
  static readonly keys: Readonly<Record<KeyName, string>> = /* @__PURE__ */ makeKeys();

  readonly #down = new Set<string>();
  readonly #pressed = new Set<string>();
  readonly #removers = new Set<() => void>();
  #pointer: PointerState = { x: 0, y: 0, buttons: 0 };

  /** @param element - What the pointer is measured from: by default, the window. Keys count anywhere on the page. */
  constructor(element?: HTMLElement) {
    const page = element?.ownerDocument?.defaultView ?? globalThis.window;
    // With no page, as in Node, it can still add listeners.
    if (!page) return;
    this.addListener<KeyboardEvent>(page, 'keydown', (event) => {
      if (isTyping(event)) return;
      if (!this.#down.has(event.code)) this.#pressed.add(event.code);
      this.#down.add(event.code);
    });
    this.addListener<KeyboardEvent>(page, 'keyup', (event) => {
      // On macOS, keys that go up while Command is held send no event.
      if (event.key === 'Meta') this.#down.clear();
      this.#down.delete(event.code);
    });
    this.addListener(page, 'blur', () => this.#down.clear());

    const follow = (event: PointerEvent, buttons: number) => {
      if (!event.isPrimary) return;
      const [x, y] = element ? pointOnElement(element, event) : [event.clientX, event.clientY];
      this.#pointer = { x, y, buttons };
    };
    if (element != null) checkTarget(element);
    const listening = new AbortController();
    this.#removers.add(() => listening.abort());
    const handlers: PointerHandlers<never> = {
      press: (event) => void follow(event, event.buttons),
      // A press counts only if it began on the element, but it may end anywhere.
      observe: (event) => event.type !== 'pointerdown' && follow(event, this.#pointer.buttons ? event.buttons : 0),
    };
    dispatchPointers(element ?? page, handlers, listening.signal);
  }

  /**
   * Calls `listener` for each DOM event of this type, such as `'keydown'` or `'click'`.
   * @returns A function that removes the listener.
   */
  static addListener<E extends Event = Event>(
    element: EventTarget,
    event: string,
    listener: (event: E) => void,
  ): () => void {
    return listen(element, event, listener);
  }

  /** The same as the static `addListener`, but {@link InputReader.dispose} removes it too. */
  addListener<E extends Event = Event>(element: EventTarget, event: string, listener: (event: E) => void): () => void {
    const remove = listen(element, event, listener);
    this.#removers.add(remove);
    return () => {
      this.#removers.delete(remove);
      remove();
    };
  }

  /** Where the pointer is now. */
  get pointer(): PointerState {
    return this.#pointer;
  }

  /** Whether the key is held now. */
  isDown(key: string): boolean {
    return namesOf(key).some((name) => this.#down.has(name));
  }

  /** Whether the key has gone down since this was last asked of it, so a tap between two frames is not missed. */
  wasPressed(key: string): boolean {
    return namesOf(key).filter((name) => this.#pressed.delete(name)).length > 0;
  }

  /** Removes its event listeners. */
  dispose(): void {
    for (const remove of this.#removers) remove();
    this.#removers.clear();
    this.#down.clear();
    this.#pressed.clear();
  }
}
