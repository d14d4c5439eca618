// Races the contestants on one scene, prints the result, and saves their pictures.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { root } from '../../scripts/lib/shell.mjs';
import { byPixels } from './likeness.js';
import { takeTurns } from './race.js';
import { figure, median, printTable } from './report.js';

const pictureFolder = 'build/bench';
const summary = [];

/** As many turns as fit in about `seconds`, each of one frame unless frames are short. */
async function paceFor(runners, seconds) {
  let roundTime = 0;
  // The first frame compiles and uploads.
  for (const runner of runners) roundTime += (await runner.time(2))[1].total;
  const frames = Math.min(Math.ceil(100 / roundTime), 5);
  const rounds = Math.max(3, Math.min(Math.round((seconds * 1000) / (roundTime * frames)), seconds * 5));
  return { warmUp: Math.floor((rounds * frames) / 6), rounds, frames };
}

function savePicture(name, { pixels, width }) {
  const png = new PNG({ width, height: pixels.length / 4 / width });
  // WebGL's rows go from the bottom up.
  for (let y = 0; y < png.height; y++)
    png.data.set(pixels.subarray(y * width * 4, (y + 1) * width * 4), (png.height - 1 - y) * width * 4);
  mkdirSync(join(root, pictureFolder), { recursive: true });
  const file = `${name.toLowerCase().replace(/[^a-z0-9]+/g, '-')}.png`;
  writeFileSync(join(root, pictureFolder, file), PNG.sync.write(png, { deflateLevel: 1, filterType: 1 }));
}

function printRatios(name, driver, runners) {
  const [ours, plain] = runners;
  const [byCpu, byTotal] = ['cpu', 'total'].map((kind) =>
    runners.filter(({ tuned }) => tuned).reduce((best, each) => (each[kind] < best[kind] ? each : best)),
  );
  const [total, cpu] = [(ours.total / byTotal.total).toFixed(2), figure(byCpu.cpu / ours.cpu)];
  const besidePlain = plain.tuned ? '' : `, and ${figure(plain.cpu / ours.cpu)} times plain three.js's`;
  console.log(`  FWGL's whole frame takes ${total} of the best tuned peer's time (${byTotal.name}).`);
  console.log(`  Its script has ${cpu} times the speed of the best tuned peer's${besidePlain}.`);
  summary.push([name, driver, total, (ours.cpu / byCpu.cpu).toFixed(2)]);
}

/**
 * The first entrant is FWGL, and the second's picture is the reference. A brief run keeps only FWGL and the one that
 * `isRival`. Without a `pace`, which `takeTurns` describes, it is chosen by the clock.
 */
export async function match(arena, { brief, size }, { name, title, entrants, task, pace, likeness = byPixels }) {
  console.log(`\n${name}: ${title}`);
  const entered = [];
  for (const contestant of entrants.filter(({ isRival }, i) => !brief || i === 0 || isRival))
    entered.push({ ...contestant, ...(await arena.enter(contestant, { ...task, size })) });
  const turns = pace && !brief ? pace : await paceFor(entered, brief ? 2 : 20);
  const runners = await takeTurns(entered, { ...turns, likeness });
  for (const runner of runners) {
    for (const kind of ['cpu', 'total']) runner[kind] = median(runner.samples.map((sample) => sample[kind]));
    Object.assign(runner, await runner.countDraws());
    savePicture(`${name} ${arena.driver} ${runner.name}`, runner);
    await runner.page.close();
  }

  printTable([
    [
      `${turns.rounds * turns.frames} frames each`,
      'CPU ms',
      'total ms',
      'build ms',
      'draws',
      'primitives',
      likeness.heading,
    ],
    ...runners.map((each) => [
      each.name,
      ...[each.cpu, each.total, each.built].map(figure),
      ...[each.draws, each.primitives].map((count) => count.toLocaleString('en')),
      likeness.format(each.difference),
    ]),
  ]);
  printRatios(name, arena.driver, runners);
  // The limits are for each scene's own size. A tiny picture is mostly aliasing.
  const differs = !size && runners.some(({ difference }) => !(difference <= likeness.most));
  if (differs || runners.some(({ primitives }) => primitives === 0)) {
    console.log(`  ${differs ? 'THE PICTURES DIFFER' : 'A FRAME DREW NOTHING'}, so these times cannot be compared.`);
    summary.at(-1)[0] += ' (FAILED)';
    process.exitCode = 1;
  }
}

export function printSummary() {
  if (summary.length === 0) return;
  console.log(`\nFWGL's time over the best tuned peer's. The pictures are in ${pictureFolder}.`);
  printTable([['', 'driver', 'whole frame', 'script'], ...summary]);
}
