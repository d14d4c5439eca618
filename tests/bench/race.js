// Who races, how they take turns, and how their pictures are judged. `npm run bench` and the site's page share it.

export const contestants = [
  { name: 'FWGL, new Cube() each', file: 'fwgl', entry: 'plain' },
  { name: 'three.js, a Mesh each', file: 'three', entry: 'plain' },
  { name: 'three.js, InstancedMesh', file: 'three', entry: 'instanced', tuned: true },
  { name: 'Babylon.js, thin instances', file: 'babylon', entry: 'thinInstances', tuned: true },
  { name: 'PlayCanvas, instanced', file: 'playcanvas', entry: 'instanced', tuned: true },
];

export const crowdContestants = [
  { name: 'FWGL, clone() and play() each', file: 'fwgl', entry: 'crowd' },
  { name: 'three.js, an AnimationMixer each', file: 'three-crowd', entry: 'crowd', tuned: true },
  { name: 'Babylon.js, an AnimationGroup each', file: 'babylon-crowd', entry: 'crowd', tuned: true },
];

export function contestantsFor(workload) {
  const all = [
    { name: 'FWGL, new Mesh() each', file: 'fwgl', entry: 'workload' },
    { name: 'three.js, a Mesh each', file: 'three', entry: 'plainWorkload' },
    { name: 'three.js, BatchedMesh', file: 'three', entry: 'batchedWorkload', tuned: true },
    { name: 'three.js, InstancedMesh', file: 'three', entry: 'instancedWorkload', tuned: true },
    { name: 'Babylon.js, thin instances', file: 'babylon', entry: 'workload', tuned: true },
    {
      name: `PlayCanvas, ${{ mixed: 'batched', still: 'instanced', lights: 'clustered' }[workload]}`,
      file: 'playcanvas',
      entry: 'workload',
      tuned: true,
    },
  ];
  return all.filter(({ file }) => workload !== 'lights' || file !== 'babylon');
}

/**
 * Times runners that have `time(frames)` and `picture()`, and gives each its `samples` and its picture's `difference` from
 * the second's, which is three.js's.
 */
export async function takeTurns(runners, { warmUp, rounds, frames }, onRound = () => {}) {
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
    difference: difference(pictures[i], pictures[1]),
  }));
}

/**
 * The share of the reference's drawn pixels at which two pictures plainly differ. A lone pixel does not count:
 * whether a cube that is far smaller than a pixel covers one of its samples comes down to rounding.
 */
export function difference(picture, reference) {
  const side = Math.sqrt(reference.length / 4);
  const pixels = Array.from({ length: side * side }, (_, i) => i);
  const channels = (i) => [i * 4, i * 4 + 1, i * 4 + 2];
  const differs = pixels.map((i) => channels(i).some((at) => Math.abs(picture[at] - reference[at]) > 16));
  const different = pixels.filter((i) => differs[i] && [-1, 1, -side, side].some((step) => differs[i + step])).length;
  const drawn = pixels.filter((i) => channels(i).some((at) => reference[at] > 0)).length;
  return drawn > 0 ? different / drawn : 1;
}

export const mostDifference = 0.01;
