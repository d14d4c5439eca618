import type { Translator } from 'fwgl/locale';
import type { Match } from '../rules/match.js';
import { matchSteps, stepSeconds } from '../rules/moves.js';
import { find } from './dom.js';

/** The heads-up display: the bars, the clock and the messages over the ring. */
export class Hud {
  readonly #strings: Translator;
  readonly #clock = find('#clock');
  readonly #sides = ['#left', '#right'].map((side) => ({
    name: find(`${side} .name`),
    wins: find(`${side} .wins`),
    health: find<HTMLMeterElement>(`${side} .health meter`),
    energy: find<HTMLMeterElement>(`${side} .energy meter`),
  }));
  #hintTimer = 0;

  constructor(strings: Translator) {
    this.#strings = strings;
  }

  /** @param names - Keys of strings.xml. */
  label(names: string[], wins: number[]): void {
    for (const [i, side] of this.#sides.entries()) {
      this.#strings.show(side.name, names[i]);
      this.#strings.show(side.wins, 'wins', { count: wins[i] });
    }
  }

  draw({ fighters, steps }: Match): void {
    const seconds = String(Math.ceil((matchSteps - steps) * stepSeconds));
    if (this.#clock.textContent !== seconds) this.#clock.textContent = seconds;
    for (const [i, side] of this.#sides.entries())
      for (const bar of ['health', 'energy'] as const) {
        const value = Math.ceil(fighters[i][bar]);
        if (side[bar].value === value) continue;
        side[bar].value = value;
        side[bar].parentElement?.style.setProperty('--full', `${value}%`);
      }
  }

  /** Shows a banner, until the next call. */
  announce(key: string | null): void {
    const banner = find('#banner');
    banner.hidden = key === null;
    this.#strings.show(banner, key);
  }

  /** Shows a small message for a moment. */
  hint(key: string, values?: Record<string, string>): void {
    const hint = find('#hint');
    hint.hidden = false;
    this.#strings.show(hint, key, values);
    clearTimeout(this.#hintTimer);
    this.#hintTimer = window.setTimeout(() => {
      hint.hidden = true;
    }, 2500);
  }
}
