import type { Translator } from 'fwgl/locale';
import { choices } from '../players/bot.js';
import type { LearningAi } from '../players/learning-ai.js';
import { distances, edges, type Situation, stances } from '../players/situation.js';
import { add, find } from './dom.js';

/** Each row adds up the situations in which one feature has one value. */
const rows: { name: string; feature: keyof Situation; value: number }[] = [
  ...distances.map((name, value) => ({ name, feature: 'distance' as const, value })),
  ...stances.map((name, value) => ({ name, feature: 'enemy' as const, value })).slice(1),
  { name: 'coming', feature: 'missile', value: 1 },
  { name: 'behind', feature: 'edge', value: edges.indexOf('behind') },
];

/** A heat map of the utility that the AI gives each choice. */
export class HeatMap {
  readonly #table = find<HTMLTableElement>('#heat');
  readonly #strings: Translator;
  readonly #heads: HTMLElement[];
  readonly #lines: { line: HTMLElement; cells: HTMLElement[] }[];

  constructor(strings: Translator) {
    this.#strings = strings;
    const top = this.#table.createTHead().insertRow();
    add(top, 'td');
    this.#heads = choices.map((choice) => {
      const head = Object.assign(add(top, 'th'), { scope: 'col' });
      strings.show(add(head, 'span'), choice);
      return head;
    });
    const body = this.#table.createTBody();
    this.#lines = rows.map(({ name, feature }) => {
      const line = body.insertRow();
      strings.show(Object.assign(add(line, 'th'), { scope: 'row' }), `${feature}-${name}`);
      return { line, cells: choices.map(() => line.insertCell()) };
    });
  }

  /** @param now - The AI's situation, whose rows are marked. */
  draw({ learner }: LearningAi, now: Situation): void {
    const [entries, known] = [learner.entries(), learner.known];
    this.#strings.show(find('#known'), 'known', { count: known.length, all: choices.length });
    for (const [i, head] of this.#heads.entries()) head.classList.toggle('unknown', !known.includes(choices[i]));
    for (const [row, { feature, value }] of rows.entries()) {
      const { line, cells } = this.#lines[row];
      const matching = entries.filter(({ state }) => state[feature] === value);
      const sums = choices.map((choice) => matching.reduce((sum, { utilities }) => sum + utilities[choice], 0));
      const largest = Math.max(...sums.map(Math.abs), 10);
      line.classList.toggle('now', now[feature] === value);
      for (const [i, cell] of cells.entries()) {
        const strength = Math.sqrt(Math.abs(sums[i]) / largest);
        cell.className = sums[i] > 0 ? 'good' : 'bad';
        cell.style.setProperty('--strength', `${Math.round(strength * 100)}%`);
        cell.textContent = strength < 0.4 ? '' : sums[i] > 0 ? '+' : '−';
        cell.title = sums[i].toFixed(1);
      }
    }
  }
}
