import type { OrbitView, Progress } from 'fwgl';
import type { SceneElementStrings } from './types.js';
import styles from './ui.css';

export const defaultStrings: SceneElementStrings = {
  scene: 'A 3D scene',
  instructions: 'The arrow keys turn it, plus and minus zoom, and Home resets the view.',
  view: 'Turned {yaw} degrees, tilted {pitch} degrees',
  loading: 'Loading…',
  start: 'View in 3D',
  prompt: 'Drag to turn',
  play: 'Play',
  pause: 'Pause',
  reset: 'Reset view',
};

export interface UiActions {
  start(): void;
  togglePause(): void;
  resetView(): void;
}

export interface UiState {
  alt: string;
  poster: string;
  paused: boolean;
  controls: boolean;
  prompts: boolean;
  strings: SceneElementStrings;
}

function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string>,
  ...children: Node[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Writing the same text again would make a screen reader repeat it. */
function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

let sheet: CSSStyleSheet | undefined;

/** The element's shadow DOM: the canvas, and the poster, hotspots, messages and buttons over it. */
export class ElementUi {
  readonly canvas = make('canvas', { part: 'canvas', role: 'img', hidden: '' });
  readonly #host: HTMLElement;
  readonly #image = make('img', { part: 'poster', alt: '', hidden: '' });
  readonly #poster = make('slot', { name: 'poster', id: 'poster' }, this.#image);
  readonly #hotspots = make('div', { id: 'hotspots' });
  readonly #bar = make('div', { part: 'progress-bar', hidden: '' });
  readonly #progress = make('p', { part: 'progress', role: 'status' });
  readonly #failure = make('p', { part: 'error', role: 'alert' });
  readonly #prompt = make('p', { part: 'prompt', 'aria-hidden': 'true', hidden: '' });
  readonly #instructions = make('span', { id: 'instructions', hidden: '' });
  readonly #announcement = make('span', { id: 'announcement', 'aria-live': 'polite' });
  readonly #start = make('button', { part: 'start', hidden: '' });
  readonly #reset = make('button', { part: 'reset', hidden: '' });
  readonly #pause = make('button', { part: 'pause', hidden: '' });
  #state: UiState | undefined;
  #isRevealed = false;
  #hasInteracted = false;
  #isLoading = false;
  #usesKeys = false;
  /** The start button had the focus, and the canvas was not yet there to take it. */
  #owesFocus = false;
  #announceTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(host: HTMLElement, actions: UiActions) {
    this.#host = host;
    const root = host.attachShadow({ mode: 'open' });
    // Unlike a <style>, it is parsed once for all elements, and a strict Content Security Policy allows it.
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(styles);
    }
    root.adoptedStyleSheets = [sheet];
    const buttons = make('div', { id: 'buttons' }, this.#reset, this.#pause);
    root.append(this.canvas, this.#hotspots, this.#poster, this.#bar, this.#progress, this.#failure, this.#prompt);
    root.append(this.#start, buttons, this.#instructions, this.#announcement);
    this.#start.addEventListener('click', actions.start);
    this.#pause.addEventListener('click', actions.togglePause);
    this.#reset.addEventListener('click', actions.resetView);
    this.#prompt.addEventListener('animationend', () => this.noteInteraction());
    this.canvas.addEventListener('pointerdown', () => {
      this.#usesKeys = false;
    });
    this.canvas.addEventListener('keydown', (event) => {
      this.#usesKeys = true;
      if (event.key !== 'Home' || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      actions.resetView();
    });
  }

  /** The element's width divided by its height. Before it is laid out, that of its default style. */
  get aspectRatio(): number {
    const { clientWidth, clientHeight } = this.#host;
    return clientWidth * clientHeight > 0 ? clientWidth / clientHeight : 1.6;
  }

  update(state: UiState): void {
    const { alt, poster, paused, controls, prompts, strings } = state;
    this.#state = state;
    this.canvas.setAttribute('aria-label', alt || strings.scene);
    if (controls) this.canvas.setAttribute('aria-describedby', 'instructions');
    else this.canvas.removeAttribute('aria-describedby');
    // It stands in for the canvas only while that is not there.
    this.#image.alt = this.canvas.hidden ? alt : '';
    this.#image.hidden = !poster;
    if (poster && this.#image.getAttribute('src') !== poster) this.#image.src = poster;
    this.#prompt.hidden = !(controls && prompts && this.#isRevealed) || this.#hasInteracted;
    setText(this.#instructions, strings.instructions);
    setText(this.#prompt, strings.prompt);
    setText(this.#start, strings.start);
    setText(this.#reset, strings.reset);
    setText(this.#pause, paused ? strings.play : strings.pause);
  }

  /** Whether the picture shows in place of the poster. */
  reveal(isRevealed: boolean): void {
    this.#isRevealed = isRevealed;
    this.#poster.classList.toggle('gone', isRevealed);
    if (this.#state) this.update(this.#state);
    if (!isRevealed) return;
    const page = this.#host.ownerDocument;
    if (this.#owesFocus && page.activeElement === page.body) this.canvas.focus({ preventScroll: true });
    this.#owesFocus = false;
  }

  /** A slot for each name, since hotspots may have names of their own, such as `hotspot-visor`. */
  offerSlots(names: string[]): void {
    const missing = new Set(names);
    for (const slot of this.#hotspots.querySelectorAll('slot')) if (!missing.delete(slot.name)) slot.remove();
    for (const name of missing) this.#hotspots.append(make('slot', { name }));
  }

  offerStart(isOffered: boolean): void {
    this.#offer(this.#start, isOffered);
  }

  offerButtons(pause: boolean, reset: boolean): void {
    this.#offer(this.#pause, pause);
    this.#offer(this.#reset, reset);
  }

  /** The visitor has moved the camera, and needs no more prompting. If keys did that, the new view is announced. */
  noteInteraction(getView?: () => OrbitView | undefined): void {
    this.#hasInteracted = true;
    this.#prompt.hidden = true;
    clearTimeout(this.#announceTimer);
    if (!this.#usesKeys || !getView) return;
    this.#announceTimer = setTimeout(() => {
      const view = getView();
      const degrees = (_: string, name: 'yaw' | 'pitch') => String(Math.round(view?.[name] ?? 0));
      if (view) setText(this.#announcement, this.#state?.strings.view.replace(/\{(yaw|pitch)\}/g, degrees) ?? '');
    }, 400);
  }

  showProgress({ loaded, total }: Progress = { loaded: 0, total: 0 }): void {
    // More files may yet be found after the known ones have loaded, so 100% is never shown.
    const percentage = loaded < total ? ` ${Math.floor((100 * loaded) / total)}%` : '';
    this.#setMessages((this.#state?.strings ?? defaultStrings).loading + percentage, '');
    this.#bar.style.scale = `${total > 0 ? Math.min(loaded / total, 1) : 0} 1`;
  }

  showFailure(message: string): void {
    this.#setMessages('', message);
  }

  showWarnings(messages: string[]): void {
    if (!this.#isLoading) this.#setMessages('', messages.join('\n\n'));
  }

  showNoMessage(): void {
    this.#setMessages('', '');
  }

  /** A button that goes while it has the focus hands that to the canvas, so that the visitor keeps their place. */
  #offer(button: HTMLButtonElement, isOffered: boolean): void {
    if (button.hidden !== isOffered) return;
    if (!isOffered && button.matches(':focus')) {
      this.#owesFocus = this.canvas.hidden === true;
      this.canvas.focus({ preventScroll: true });
    }
    button.hidden = !isOffered;
  }

  #setMessages(progress: string, failure: string): void {
    this.#isLoading = progress !== '';
    this.#bar.hidden = !progress;
    setText(this.#progress, progress);
    setText(this.#failure, failure);
    // A long message scrolls, which keys can do only to what has the focus.
    if (failure) this.#failure.tabIndex = 0;
    else this.#failure.removeAttribute('tabindex');
  }
}
