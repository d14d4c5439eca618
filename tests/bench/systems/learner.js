// The fighting game's AI against its scripted opponents, under the game's own rules. docs/learning.md explains it.
import { writeFileSync } from 'node:fs';
import { init } from 'fwgl/ai';
import { seeded } from '../../../scripts/samples/synth.mjs';
import { game, playMatch, spar } from '../../support/fighter.js';
import { drawCurves } from '../learning-curves.js';
import { figure, printTable } from '../report.js';

/** The AI was tuned on seeds from 1001 up. */
const seeds = Array.from({ length: 40 }, (_, i) => i + 1);
const methods = ['sum', 'q-learning', 'sarsa'];
const names = Object.keys(game.scripts);
const pairs = names.map((name, i) => [name, names[(i + 1) % names.length]]);
const matchesEach = 30;

const shareOf = (wins) => wins.filter(Boolean).length / wins.length;
const percent = (share) => `${Math.round(share * 100)}%`;

/** Of the matches numbered `first` to `last`: the mean over seeds, and its standard error. */
function summarise(runs, first, last) {
  const shares = runs.map((wins) => shareOf(wins.slice(first - 1, last)));
  const mean = shares.reduce((sum, share) => sum + share) / shares.length;
  const variance = shares.reduce((sum, share) => sum + (share - mean) ** 2, 0) / (shares.length - 1);
  return `${percent(mean)} ± ${Math.round(100 * Math.sqrt(variance / shares.length))}`;
}

function againstRandom(name) {
  return seeds.flatMap((seed) => {
    const random = seeded(seed);
    return Array.from({ length: 10 }, () => {
      const { result, fighters } = playMatch([game.scripts[name], game.randomPlayer], random);
      return result.winner === fighters[0];
    });
  });
}

export async function run() {
  await init();
  console.log(`\nThe fighting game's AI, from an empty memory, over ${seeds.length} seeds. A draw is not a win.`);
  printTable([
    ['script', 'beats a random player'],
    ...names.map((name) => [name, percent(shareOf(againstRandom(name)))]),
  ]);

  let steps = 0;
  const career = (method, pair, seed) => {
    const [ai, random] = [new game.LearningAi(method, seed), seeded(seed)];
    return Array.from({ length: 2 * matchesEach }, (_, i) => {
      const match = spar(ai, game.scripts[pair[i < matchesEach ? 0 : 1]], random);
      steps += match.steps;
      return match.result.winner === match.fighters[1];
    });
  };
  const start = performance.now();
  const results = Object.fromEntries(
    methods.map((method) => [method, pairs.map((pair) => seeds.map((seed) => career(method, pair, seed)))]),
  );
  const otherPairs = pairs.map(([first, second]) => [second, first]);
  const otherResults = otherPairs.map((pair) => seeds.map((seed) => career('sum', pair, seed)));
  const seconds = (performance.now() - start) / 1000;

  console.log('');
  printTable([
    ['method', 'against', 'match 1', '21-30', 'seeds at 70%', 'then', '31-33', '51-60'],
    ...methods.flatMap((method) =>
      results[method].map((runs, i) => [
        method,
        pairs[i][0],
        percent(shareOf(runs.map((wins) => wins[0]))),
        summarise(runs, 21, 30),
        String(runs.filter((wins) => shareOf(wins.slice(20, 30)) >= 0.7).length),
        pairs[i][1],
        summarise(runs, 31, 33),
        summarise(runs, 51, 60),
      ]),
    ),
  ]);
  console.log('');
  printTable([
    ['method', 'after', 'then', '31-33', '51-60'],
    ...otherResults.map((runs, i) => ['sum', ...otherPairs[i], summarise(runs, 31, 33), summarise(runs, 51, 60)]),
  ]);
  const speed = figure((steps * game.stepSeconds) / seconds);
  console.log(`  ${figure(steps)} steps in ${figure(seconds)} s, learning included: ${speed} times real time.`);
  if (process.env.FWGL_DRAW_CURVES)
    writeFileSync(new URL('../../../docs/learning-curves.svg', import.meta.url), drawCurves(results, pairs));
}
