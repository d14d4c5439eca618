import type { Progress } from 'fwgl';
import styles from './ui.css';

function part<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, name: string): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.part.add(name);
  return element;
}

/** The element's shadow DOM: the canvas, its messages and its button. */
export class ElementUi {
  readonly canvas = part('canvas', 'canvas');
  readonly #progress = part('p', 'progress');
  readonly #failure = part('p', 'error');
  readonly #pause = part('button', 'pause');

  constructor(host: HTMLElement, togglePause: () => void) {
    const root = host.attachShadow({ mode: 'open' });
    root.append(Object.assign(document.createElement('style'), { textContent: styles }));
    root.append(this.canvas, this.#progress, this.#failure, this.#pause);
    this.canvas.setAttribute('role', 'img');
    this.canvas.hidden = true;
    this.#progress.setAttribute('role', 'status');
    this.#failure.setAttribute('role', 'alert');
    this.#pause.hidden = true;
    this.#pause.addEventListener('click', togglePause);
    this.describe('', false);
  }

  describe(alt: string, paused: boolean): void {
    this.canvas.setAttribute('aria-label', alt || 'A 3D scene');
    this.#pause.textContent = paused ? 'Play' : 'Pause';
  }

  offerPause(offered: boolean): void {
    if (this.#pause.hidden === offered) this.#pause.hidden = !offered;
  }

  showProgress({ loaded, total }: Progress = { loaded: 0, total: 0 }): void {
    // More files may yet be found after the known ones have loaded, so 100% is never shown.
    this.#setMessages(loaded < total ? `Loading… ${Math.floor((100 * loaded) / total)}%` : 'Loading…', '');
  }

  showFailure(message: string): void {
    this.#setMessages('', message);
  }

  showNoMessage(): void {
    this.#setMessages('', '');
  }

  #setMessages(progress: string, failure: string): void {
    this.#progress.textContent = progress;
    this.#failure.textContent = failure;
    // A long message scrolls, which keys can do only to what has the focus.
    if (failure) this.#failure.tabIndex = 0;
    else this.#failure.removeAttribute('tabindex');
  }
}
