// `npm run bench`. docs/performance.md explains the method.
import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { driverNames, installMesa } from '../../scripts/lib/browser.mjs';
import { SetupError } from '../../scripts/lib/shell.mjs';
import { openArena } from './arena.js';
import { crowdOf } from './crowd.js';
import { crowdModel } from './crowd-models.js';
import { raceEffects } from './effects.js';
import { raceElements } from './element.js';
import { frameScenes } from './frame-scenes.js';
import { raceFrames } from './frames.js';
import { measureLabels } from './labels.js';
import { raceLoaders } from './loading.js';
import { raceLongTasks } from './long-tasks.js';
import { match, printSummary } from './match.js';
import { raceMillion } from './million.js';
import { contestants, contestantsFor, crowdContestants } from './race.js';
import { raceReact } from './react.js';
import { figure, median, printTable } from './report.js';
import { raceStarts } from './start.js';
import { raceSurface } from './surface.js';
import { softwareRenderers } from './timer.js';
import { workloads } from './workloads.js';

const system = (name) => [name, async (...args) => (await import(`./systems/${name}.js`)).run(...args)];

/** Each is given an arena and the options. */
const inBrowser = {
  frames: raceFrames,
  effects: raceEffects,
  tree,
  million: raceMillion,
  start: raceStarts,
  element: raceElements,
  ...Object.fromEntries(Object.keys(workloads).map((name) => [name, workload.bind(null, name)])),
  crowd,
  surface: raceSurface,
  churn,
  labels: measureLabels,
  loading,
  react: raceReact,
  ...Object.fromEntries(['particles', 'physics', 'wave'].map(system)),
};
const inNode = Object.fromEntries(['animation', 'learner', 'navigation', 'picking', 'translations'].map(system));
const allNames = Object.keys({ ...inBrowser, ...inNode });

const usage = `Usage: npm run bench -- [NAME...] [OPTION...]
  NAME            ${allNames.join(', ')}
  --driver LIST   ${driverNames.join(', ')}
  --scenes LIST   of frames: ${Object.keys(frameScenes).join(', ')}
  --cubes LIST    of tree, such as 2047,32767
  --size WIDTH    of the canvas in pixels, in place of each scene's own
  --brief         a few seconds a scene, against one peer`;

function checkAmong(kind, chosen, known) {
  const odd = chosen?.find((each) => !known.includes(each));
  if (odd !== undefined) throw new Error(`There is no ${kind} "${odd}".`);
  return chosen;
}

function readOptions() {
  try {
    const text = { type: 'string' };
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: { driver: text, scenes: text, cubes: text, size: text, brief: { type: 'boolean' } },
    });
    const counts = (values.cubes ?? (values.brief ? '32767' : '2047,32767,131071')).split(',').map(Number);
    if (!counts.every((count) => count > 0 && Number.isInteger(Math.log2(count + 1))))
      throw new Error('Each count of cubes must be one less than a power of 2.');
    const size = values.size === undefined ? undefined : Number(values.size);
    if (size !== undefined && !(Number.isInteger(size) && size > 0))
      throw new Error('The size must be a whole number above 0.');
    const scenes = Object.keys(frameScenes);
    return {
      names: positionals.length > 0 ? checkAmong('benchmark', positionals, allNames) : allNames,
      drivers: checkAmong('driver', (values.driver ?? (process.env.FWGL_DRIVER || undefined))?.split(','), driverNames),
      scenes: checkAmong('scene', values.scenes?.split(','), scenes) ?? scenes,
      counts,
      size,
      brief: values.brief,
    };
  } catch (error) {
    console.error(`${error.message}\n${usage}`);
    process.exit(2);
  }
}

/** How many frames there is time for, with this many objects. */
function paceOf(count) {
  const [warmUp, rounds, frames] = count > 100_000 ? [6, 3, 3] : count > 10_000 ? [10, 7, 3] : [60, 10, 6];
  return { warmUp, rounds, frames };
}

async function tree(arena, options) {
  const entrants = options.brief ? contestants : [...contestants, await arena.addBareSweep()];
  for (const cubes of options.counts)
    for (const everyCube of [false, 'rotate', 'setRotation'])
      await match(arena, options, {
        name: `tree ${cubes} ${everyCube || 'root'}`,
        title: `${figure(cubes)} cubes, ${everyCube ? `every cube turning by ${everyCube}` : 'the root turning'}`,
        // The bare sweep only multiplies quaternions.
        entrants: everyCube === 'setRotation' ? contestants : entrants,
        task: { cubes, everyCube },
        pace: paceOf(cubes),
      });
}

function workload(name, arena, options) {
  const { title, objects } = workloads[name](1);
  const [entrants, pace] = [contestantsFor(name), paceOf(objects.length)];
  return match(arena, options, { name, title, entrants, task: { workload: name }, pace });
}

function crowd(arena, options) {
  const count = 500;
  const url = arena.serveModel('character', readFileSync(crowdModel.path));
  const asManyCubes = (count * crowdModel.triangles) / 12;
  return match(arena, options, {
    name: 'crowd',
    title: `${count} skinned ${crowdModel.name}, each at its own point of "${crowdModel.clip}"`,
    entrants: crowdContestants,
    task: { scene: crowdOf(count, { ...crowdModel, url }) },
    pace: paceOf(asManyCubes),
  });
}

async function churn(arena) {
  const count = 131071;
  console.log(
    `\n${figure(count)} cubes, with 100 spawns, 100 removals and 100 reparents in each frame, and the root turning`,
  );
  const runner = await arena.enter({ file: 'fwgl', entry: 'churn' }, { cubes: count });
  const start = await runner.time(10);
  const rows = [['frames', 'median CPU ms', 'worst CPU ms', 'engine MB', 'page MB']];
  const row = async (name, samples) => {
    const times = samples.map(({ cpu }) => cpu);
    const { wasm, script } = await runner.memory();
    rows.push([
      name,
      figure(median(times)),
      figure(Math.max(...times)),
      (wasm / 1e6).toFixed(2),
      (script / 1e6).toFixed(2),
    ]);
  };
  await row('1-10 (start-up)', start);
  for (let first = 11; first < 130; first += 40) await row(`${first}-${first + 39}`, await runner.time(40));
  printTable(rows);
  await runner.page.close();
}

async function loading(arena) {
  console.log('\nFrom bytes to a scene, and with the CPU time of its first frame added, in ms');
  const rows = [['', 'MB', 'FWGL', 'as .fwgl', 'three.js', "three.js / FWGL's"]];
  for await (const { name, bytes, fwgl, archive, three } of raceLoaders(arena)) {
    const times = [fwgl, archive, three].map((samples) => [
      median(samples.map(({ load }) => load)),
      median(samples.map(({ load, frame }) => load + frame)),
    ]);
    const ratios = times[2].map((time, i) => time / times[0][i]);
    rows.push([name, figure(bytes / 1e6), ...[...times, ratios].map((pair) => pair.map(figure).join(' / '))]);
    if (new Set([...fwgl, ...archive, ...three].map(({ triangles }) => triangles)).size > 1) {
      console.log(`  ${name}: THE TRIANGLES DRAWN DIFFER, so these times cannot be compared.`);
      process.exitCode = 1;
    }
  }
  printTable(rows);
  await longTasks(arena);
}

async function longTasks(arena) {
  console.log(
    "\nFrom a URL to the first frame in a new page: the longest task on the page's thread, the most CPU time in a task, and the whole time, in ms",
  );
  const rows = [['', 'MB', 'FWGL', 'three.js']];
  for await (const { name, bytes, fwgl, three } of raceLongTasks(arena)) {
    const cell = (samples) =>
      ['longest', 'longestCpu', 'total'].map((key) => figure(median(samples.map((each) => each[key])))).join(' / ');
    rows.push([name, figure(bytes / 1e6), cell(fwgl), cell(three)]);
  }
  printTable(rows);
}

/** Chromium falls back to another driver in silence, which would put the wrong name on the figures. */
async function checkDriver(arena) {
  const page = await arena.openPage();
  const renderer = await page.evaluate(async () => (await import('/bench/timer.js')).rendererName());
  await page.close();
  const { driver } = arena;
  if (driver === 'gpu' ? softwareRenderers.test(renderer) : !renderer.toLowerCase().includes(driver))
    throw new SetupError(`The driver "${driver}" was asked for, but Chromium draws with ${renderer}.`);
  console.log(`\nChromium ${arena.browser.version()} with ${renderer}, on ${cpus().length} x ${cpus()[0]?.model}.`);
}

const options = readOptions();
console.log('Times are medians.');
for (const driver of options.drivers ?? ['swiftshader', 'llvmpipe']) {
  const isWanted = (name) => options.drivers || driver === 'swiftshader' || name === 'frames' || name === 'effects';
  const names = options.names.filter((name) => name in inBrowser && isWanted(name));
  if (names.length === 0) continue;
  if (driver === 'llvmpipe') installMesa();
  const arena = await openArena(driver);
  try {
    await checkDriver(arena);
    for (const name of names) await inBrowser[name](arena, options);
  } finally {
    await arena.close();
  }
}
for (const name of options.names) await inNode[name]?.(options);
printSummary();
