// `npm run bench`. docs/performance.md explains the method.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { openArena } from './arena.js';
import { crowdModel } from './crowd-models.js';
import { raceLoaders } from './loading.js';
import { raceMillion } from './million.js';
import { contestants, contestantsFor, crowdContestants, mostDifference, takeTurns } from './race.js';
import { figure, median, printTable } from './report.js';
import { raceStarts } from './start.js';
import { workloads } from './workloads.js';

/** Each exports `run`, and opens what it needs. */
const systems = readdirSync(new URL('systems', import.meta.url))
  .filter((name) => name.endsWith('.js'))
  .map((name) => name.slice(0, -3));
const names = ['tree', 'million', 'start', ...Object.keys(workloads), 'crowd', 'churn', 'load', ...systems];
const usage = `Usage: npm run bench -- [--cubes 2047,32767,131071] [--only ${names.join('|')}]`;

function readOptions() {
  try {
    const { values } = parseArgs({
      options: { cubes: { type: 'string', default: '2047,32767,131071' }, only: { type: 'string' } },
    });
    const counts = values.cubes.split(',').map(Number);
    if (!counts.every((count) => count > 0 && Number.isInteger(Math.log2(count + 1))))
      throw new Error('Each count of cubes must be one less than a power of 2.');
    if (![undefined, ...names].includes(values.only)) throw new Error(`There is no benchmark "${values.only}".`);
    return { counts, only: values.only };
  } catch (error) {
    console.error(`${error.message}\n${usage}`);
    process.exit(2);
  }
}

/** `count` is of the objects, which says how many frames there is time for. */
async function race(title, count, entrants, enter) {
  console.log(`\n${title}`);
  const [warmUp, rounds, frames] = count > 100_000 ? [6, 3, 3] : count > 10_000 ? [10, 7, 3] : [60, 10, 6];
  const entered = [];
  for (const contestant of entrants) entered.push({ ...contestant, ...(await enter(contestant)) });
  const runners = await takeTurns(entered, { warmUp, rounds, frames });
  for (const runner of runners) {
    runner.cpu = median(runner.samples.map(({ cpu }) => cpu));
    runner.total = median(runner.samples.map(({ total }) => total));
    await runner.page.close();
  }

  const [ours, three] = runners;
  printTable([
    ['', 'CPU ms', 'total ms', "CPU / FWGL's", 'build ms', 'pixels differing'],
    ...runners.map((each) => [
      each.name,
      figure(each.cpu),
      figure(each.total),
      figure(each.cpu / ours.cpu),
      figure(each.built),
      `${(each.difference * 100).toFixed(2)}%`,
    ]),
  ]);
  const best = Math.min(...runners.filter(({ tuned }) => tuned).map(({ cpu }) => cpu));
  const besidePlain = three.tuned ? '' : `, and ${figure(three.cpu / ours.cpu)} times lower than plain three.js's`;
  console.log(`  FWGL's CPU time is ${figure(best / ours.cpu)} times lower than the best tuned peer's${besidePlain}.`);
  console.log(
    `  Its total time is ${(ours.total / three.total).toFixed(2)} of ${three.tuned ? '' : 'plain '}three.js's.`,
  );
  if (runners.some((runner) => runner.difference > mostDifference)) {
    console.log('  THE PICTURES DIFFER, so these times cannot be compared.');
    process.exitCode = 1;
  }
}

function crowd(arena) {
  const count = 500;
  const title = `${count} skinned ${crowdModel.name}, each at its own point of "${crowdModel.clip}"`;
  const asManyCubes = (count * crowdModel.triangles) / 12;
  return race(title, asManyCubes, crowdContestants, (contestant) => arena.enterCrowd(contestant, count, crowdModel));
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
}

const { counts, only } = readOptions();
const arena = await openArena();
try {
  const bare = await arena.addBareSweep();
  console.log(`Chromium ${arena.browser.version()}, ${cpus().length} x ${cpus()[0]?.model}. Times are medians.`);
  for (const count of !only || only === 'tree' ? counts : [])
    for (const everyCube of [false, true])
      await race(
        `${figure(count)} cubes, ${everyCube ? 'every cube' : 'the root'} turning`,
        count,
        [...contestants, bare],
        (contestant) => arena.enter(contestant, { cubes: count, everyCube }),
      );
  if (!only || only === 'million') await raceMillion(arena);
  if (!only || only === 'start') await raceStarts(arena);
  for (const name of Object.keys(workloads).filter((each) => !only || only === each)) {
    const { title, objects } = workloads[name](1);
    await race(title, objects.length, contestantsFor(name), (contestant) =>
      arena.enter(contestant, { workload: name }),
    );
  }
  if (!only || only === 'crowd') await crowd(arena);
  if (!only || only === 'churn') await churn(arena);
  if (!only || only === 'load') await loading(arena);
} finally {
  await arena.close();
}
for (const name of systems.filter((each) => !only || only === each)) await (await import(`./systems/${name}.js`)).run();
