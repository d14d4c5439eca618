// Who races, and how they take turns. `npm run bench` and the site's page share it. The peer that `isRival` is usually the
// quickest for a whole frame, and the only one in a brief run.
import { byPixels } from './likeness.js';

export const contestants = [
  { name: 'FWGL, new Cube() each', file: 'fwgl', entry: 'plain' },
  { name: 'three.js, a Mesh each', file: 'three', entry: 'plain' },
  { name: 'three.js, InstancedMesh', file: 'three', entry: 'instanced', tuned: true, isRival: true },
  { name: 'Babylon.js, thin instances', file: 'babylon', entry: 'thinInstances', tuned: true },
  { name: 'PlayCanvas, instanced', file: 'playcanvas', entry: 'instanced', tuned: true },
];

export const crowdContestants = [
  { name: 'FWGL, clone() and play() each', file: 'fwgl', entry: 'crowd' },
  { name: 'three.js, an AnimationMixer each', file: 'three-crowd', entry: 'crowd', tuned: true, isRival: true },
  { name: 'Babylon.js, an AnimationGroup each', file: 'babylon-crowd', entry: 'crowd', tuned: true },
];

export function contestantsFor(workload) {
  const all = [
    { name: 'FWGL, new Mesh() each', file: 'fwgl', entry: 'workload' },
    { name: 'three.js, a Mesh each', file: 'three', entry: 'plainWorkload' },
    { name: 'three.js, BatchedMesh', file: 'three', entry: 'batchedWorkload', tuned: true },
    {
      name: 'three.js, InstancedMesh',
      file: 'three',
      entry: 'instancedWorkload',
      tuned: true,
      isRival: workload === 'still',
    },
    { name: 'Babylon.js, thin instances', file: 'babylon', entry: 'workload', tuned: true },
    {
      name: `PlayCanvas, ${{ mixed: 'batched', still: 'instanced', lights: 'clustered' }[workload]}`,
      file: 'playcanvas',
      entry: 'workload',
      tuned: true,
      isRival: workload !== 'still',
    },
  ];
  return all.filter(({ file }) => workload !== 'lights' || file !== 'babylon');
}

/**
 * After `warmUp` frames, times each runner for `rounds` turns of `frames` frames. Gives each its `samples`, its `pixels`,
 * and their `difference` from the second runner's.
 */
export async function takeTurns(runners, { warmUp, rounds, frames, likeness = byPixels }, onRound = () => {}) {
  for (const runner of runners) await runner.time(warmUp);
  const samples = runners.map(() => []);
  // Taking turns spreads the machine's moods evenly.
  for (let round = 0; round < rounds; round++) {
    onRound(round);
    for (const [i, runner] of runners.entries()) samples[i].push(...(await runner.time(frames)));
  }
  const pictures = [];
  for (const runner of runners) pictures.push(await runner.picture());
  return runners.map((runner, i) => ({
    ...runner,
    samples: samples[i],
    pixels: pictures[i],
    difference: likeness.measure(pictures[i], pictures[1], runner.width),
  }));
}
