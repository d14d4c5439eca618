// Mounts cubes in React and draws them, beside react-three-fiber. Both use React's production build.
import { byMeanDifference } from './likeness.js';
import { figure, median, printTable } from './report.js';

const entrants = [
  { name: 'FWGL, a <Cube> each', file: 'fwgl-react', entry: 'cubes' },
  {
    name: 'react-three-fiber, a <mesh> each, sharing geometry and materials',
    file: 'react-three-fiber',
    entry: 'shared',
  },
  { name: 'react-three-fiber, a <mesh> each, as its manual has it', file: 'react-three-fiber', entry: 'plain' },
  { name: 'react-three-fiber, one <instancedMesh>', file: 'react-three-fiber', entry: 'instanced' },
];
const likeness = byMeanDifference(2, 8);

/** Each mount is in a new page. */
async function mountOnce(arena, { file, entry }, count, frames) {
  const page = await arena.openPage(file);
  const result = await page.evaluate(
    async ([file, entry, count, frames]) => (await import(`/${file}.js`))[entry](count, frames),
    [file, entry, count, frames],
  );
  await page.close();
  return result;
}

export async function raceReact(arena, { brief }) {
  const [count, rounds, frames] = brief ? [10_000, 1, 3] : [10_000, 5, 10];
  console.log(`\nreact: ${figure(count)} cubes, from root.render to their first picture, and then turning as a group`);
  const entered = entrants.slice(0, brief ? 2 : undefined).map((entrant) => ({ ...entrant, runs: [] }));
  for (let round = 0; round < rounds; round++)
    for (const entrant of entered) entrant.runs.push(await mountOnce(arena, entrant, count, frames));

  const rows = entered.map(({ name, runs }) => {
    const samples = runs.flatMap((run) => run.samples);
    const times = [
      runs.map(({ mount }) => mount),
      ...['cpu', 'total'].map((kind) => samples.map((each) => each[kind])),
    ];
    const difference = likeness.measure(runs[0].pixels, entered[1].runs[0].pixels, 512);
    return { ...runs[0], name, difference, times: times.map(median) };
  });
  printTable([
    ['', 'mount ms', 'frame CPU ms', 'frame total ms', 'draws', likeness.heading],
    ...rows.map(({ name, times, draws, difference }) => [
      name,
      ...times.map(figure),
      draws.toLocaleString('en'),
      likeness.format(difference),
    ]),
  ]);
  for (const { name, times } of rows.slice(1)) {
    const [mount, cpu, total] = times.map((time, i) => (rows[0].times[i] / time).toPrecision(2));
    console.log(`  Over ${name}: ${mount} to mount, ${cpu} for a frame's script, ${total} for a whole frame.`);
  }
  if (rows.some(({ difference, primitives }) => !(difference <= likeness.most) || primitives < count * 11)) {
    console.log('  THE PICTURES DIFFER, so these times cannot be compared.');
    process.exitCode = 1;
  }
}
