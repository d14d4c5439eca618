// The fighting game's own rules and players, with no scene: for its tests and its benchmark.
import { fileURLToPath } from 'node:url';
import { importSources } from './game-sources.js';

const files = [
  'rules/match',
  'rules/moves',
  'players/bot',
  'players/scripts',
  'players/learning-ai',
  'players/action-recorder',
];
export const game = await importSources({
  stdin: {
    contents: files.map((file) => `export * from './${file}.ts';`).join(''),
    resolveDir: fileURLToPath(new URL('../../web/games/fighter', import.meta.url)),
  },
});

/** Both faces of an Input, the driver's and the rules', without the scene that a real one needs. */
export class BarePad {
  #stick = { x: 0, y: 0 };
  #held = null;
  #pressed = null;

  constructor(driver) {
    this.driver = driver;
  }

  poll() {
    this.#stick.x = this.#stick.y = 0;
    this.#held = this.#pressed = null;
    this.driver(this);
  }

  set(_name, x, y) {
    this.#stick.x = x;
    this.#stick.y = y;
  }
  hold(button) {
    this.#held = button;
  }
  press(button) {
    this.#pressed = button;
  }
  stick() {
    return this.#stick;
  }
  isDown(button) {
    return this.#held === button || this.#pressed === button;
  }
  wasPressed(button) {
    return this.#pressed === button;
  }
}

/** Plays to the end, and gives the match. `watch(match)` may give a function to call after each step. */
export function playMatch(policies, random, watch) {
  const match = new game.Match();
  const pads = policies.map((policy, i) => new BarePad(game.driverFor(policy, match.fighters[i], match, random)));
  const afterStep = watch?.(match);
  while (!match.result) {
    for (const pad of pads) pad.poll();
    match.step(pads);
    afterStep?.();
  }
  return match;
}

/** As in the game, the student is on the right. */
export function spar(ai, opponent, random) {
  return playMatch([opponent, ai.policy], random, (match) => ai.watch(match, match.fighters[0]));
}
