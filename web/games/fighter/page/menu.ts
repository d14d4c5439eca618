import { type Input, mixer } from 'fwgl/game';
import type { Translator } from 'fwgl/locale';
import type { scripts } from '../players/scripts.js';
import { find } from './dom.js';

/** Who drives a fighter. Each is also its name's key in strings.xml. */
export type Player = 'you' | 'blue' | 'red' | 'ai' | keyof typeof scripts;

interface Handlers {
  resume(): void;
  start(): void;
  choose(): void;
  clear(): void;
}

/** One panel, for the title, the pause and the result. */
export class Menu {
  readonly #strings: Translator;
  readonly #panel = find('#menu');
  readonly #players = find<HTMLSelectElement>('#players');
  readonly #question = find<HTMLDialogElement>('#question');

  /** @param input - Has the buttons with which a gamepad works the menu. */
  constructor(strings: Translator, input: Input, handlers: Handlers) {
    this.#strings = strings;
    strings.bindSelect(find<HTMLSelectElement>('#language'));
    find('#resume').onclick = handlers.resume;
    find('#start').onclick = handlers.start;
    this.#players.onchange = handlers.choose;
    find('#clear').onclick = () => this.#ask();
    find('#keep').onclick = () => this.#question.close();
    find('#forget').onclick = ({ detail }) => {
      // The second half of a slow double click.
      if (detail > 1) return;
      this.#question.close();
      handlers.clear();
    };
    const sound = find<HTMLInputElement>('#sound');
    sound.onchange = () => {
      mixer.muted = !sound.checked;
    };
    input.onPress('previous', () => this.#moveFocus(-1));
    input.onPress('next', () => this.#moveFocus(1));
    input.onPress('accept', () => this.#accept());
  }

  get isOpen(): boolean {
    return !this.#panel.hidden;
  }

  /** Whether it is asking before it clears the memory. */
  get isAsking(): boolean {
    return this.#question.open;
  }

  /** The left fighter's, and the right one's. */
  get players(): Player[] {
    return this.#players.value.split(' ') as Player[];
  }

  /** `heading` and `text` are keys of strings.xml. */
  open(kind: 'title' | 'pause' | 'result', heading: string, text: string | null): void {
    const wasOpen = this.isOpen;
    this.#strings.show(find('#heading'), heading);
    find('#text').hidden = text === null;
    this.#strings.show(find('#text'), text);
    this.#strings.show(find('#start'), `start-${kind}`);
    this.#panel.hidden = false;
    find('#resume').hidden = kind !== 'pause';
    if (!wasOpen) find(kind === 'pause' ? '#resume' : '#start').focus({ preventScroll: true });
  }

  close(): void {
    this.#question.close();
    this.#panel.hidden = true;
    find('canvas').focus({ preventScroll: true });
  }

  /** The button that clears the memory may appear under the finger, so it is disabled until a double tap would be over. */
  #ask(): void {
    const forget = find<HTMLButtonElement>('#forget');
    forget.disabled = true;
    this.#question.showModal();
    setTimeout(() => {
      forget.disabled = false;
    }, 600);
  }

  get #front(): HTMLElement {
    return this.#question.open ? this.#question : this.#panel;
  }

  #moveFocus(by: number): void {
    if (!this.isOpen) return;
    const controls = [...this.#front.querySelectorAll<HTMLElement>('button:not([hidden]), select, input')];
    controls.at((controls.indexOf(document.activeElement as HTMLElement) + by) % controls.length)?.focus();
  }

  #accept(): void {
    const control = this.#front.querySelector<HTMLElement>(':focus');
    if (control instanceof HTMLSelectElement) {
      control.selectedIndex = (control.selectedIndex + 1) % control.length;
      control.dispatchEvent(new Event('change'));
    } else control?.click();
  }
}
