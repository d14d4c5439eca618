// The HUD and the menus around the canvas.
import type { Translator } from 'fwgl/locale';
import type { LevelState } from '../rules/index.js';

export type Menu = 'title' | 'paused' | 'won' | 'finished' | 'caught' | 'failed';

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export class Screen {
  readonly #strings: Translator;
  readonly #dialog = element<HTMLDialogElement>('menu');

  constructor(strings: Translator) {
    this.#strings = strings;
    strings.translatePage();
    strings.bindSelect(element<HTMLSelectElement>('language'));
    // Escape is the game's own key for pausing.
    this.#dialog.addEventListener('keydown', (event) => event.key === 'Escape' && event.preventDefault());
    this.#dialog.addEventListener('cancel', (event) => event.preventDefault());
  }

  get menu(): Menu | null {
    return this.#dialog.open ? (this.#dialog.dataset.menu as Menu) : null;
  }

  showLevel(levelNumber: number, { cakes }: LevelState): void {
    this.#strings.show(element('level'), `level${levelNumber}`);
    element('cakes').replaceChildren(...Array.from({ length: cakes }, () => document.createElement('i')));
    for (const button of element('levels').querySelectorAll('button'))
      button.setAttribute('aria-current', String(Number(button.value) === levelNumber));
  }

  showProgress({ stolen, cakes, hint }: LevelState): void {
    for (const [i, icon] of [...element('cakes').children].entries()) icon.classList.toggle('stolen', i < stolen);
    this.#strings.show(element('count'), 'count', { stolen, cakes });
    this.#strings.show(element('hint'), hint ?? 'goal');
  }

  open(menu: Menu, text = `${menu}Text`, values?: Record<string, string | number>): void {
    this.#dialog.dataset.menu = menu;
    this.#strings.show(element('heading'), menu);
    this.#strings.show(element('message'), text, values);
    this.#strings.show(element('go'), `${menu}Button`);
    if (!this.#dialog.open) this.#dialog.showModal();
    element('go').focus();
  }

  close(): void {
    this.#dialog.close();
    // Otherwise Space, which pushes a crate, would press the pause button again.
    element('view').focus();
  }
}
