// Hover picking among 200,000 cubes, beside three.js's Raycaster over a Mesh for each, and over one InstancedMesh.
import { Camera, Cube, init, Scene } from 'fwgl';
import * as three from 'three';
import { seeded } from '../../../scripts/samples/synth.mjs';
import { figure, median, printTable } from '../report.js';

const [width, height, fov, eye] = [800, 600, 45, [0, 60, 330]];
const [rounds, theirPicks, ourPicks] = [9, 6, 600];

/** In no order, so that neighbours in memory are not neighbours in space. */
const placeBy = (chance) => [0, 0, 0].map(() => (chance() - 0.5) * 240);

function ours(places) {
  const scene = new Scene();
  scene.addCamera(new Camera({ position: eye, fovY: fov }));
  const cubes = places.map((position) => scene.addObject(new Cube({ size: 1, position })));
  scene.update(0);
  return { move: (i, place) => cubes[i].setPosition(place), pick: (x, y) => scene.pick(x, y)?.distance };
}

function theirs(places, isInstanced) {
  const camera = new three.PerspectiveCamera(fov, width / height, 0.1, 1000);
  camera.position.set(...eye);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  const [box, material, matrix] = [new three.BoxGeometry(), new three.MeshBasicMaterial(), new three.Matrix4()];
  const objects = isInstanced
    ? [new three.InstancedMesh(box, material, places.length)]
    : places.map(() => new three.Mesh(box, material));
  const move = (i, place) => {
    if (isInstanced) objects[0].setMatrixAt(i, matrix.makeTranslation(...place));
    else objects[i].matrixWorld.makeTranslation(...place);
  };
  for (const [i, place] of places.entries()) move(i, place);
  const [raycaster, pointer] = [new three.Raycaster(), new three.Vector2()];
  const pick = (x, y) => {
    raycaster.setFromCamera(pointer.set((x / width) * 2 - 1, 1 - (y / height) * 2), camera);
    return raycaster.intersectObjects(objects, false)[0]?.distance;
  };
  return { move, pick };
}

/** The mean, so that the time to build and mend a BVH counts. */
function timePicks({ move, pick }, steps) {
  const start = performance.now();
  const found = steps.map(({ moves, pixel }) => {
    for (const [i, place] of moves) move(i, place);
    return pick(...pixel);
  });
  return { found, time: (performance.now() - start) / steps.length };
}

export async function run({ brief } = {}) {
  await init();
  const count = brief ? 20_000 : 200_000;
  const chance = seeded(1);
  const places = Array.from({ length: count }, () => placeBy(chance));
  const entrants = [ours(places), theirs(places, false), theirs(places, true)];
  const stepsOf = (length, moving) =>
    Array.from({ length }, () => ({
      pixel: [chance() * width, chance() * height],
      moves: Array.from({ length: moving }, (_, i) => [(i * 1999) % count, placeBy(chance)]),
    }));

  console.log(`\nHover picking among ${figure(count)} cubes, in ms for each pick`);
  const rows = [['', 'FWGL', 'three.js', 'InstancedMesh', "the quicker / FWGL's"]];
  const cases = [
    [`the first ${ourPicks} picks, which build the BVH`, 0, 1],
    ['a still scene', 0, rounds],
    ['10 cubes move before each', 10, rounds],
    ['100 cubes move before each', 100, rounds],
  ];
  for (const [name, moving, roundCount] of cases) {
    const samples = entrants.map(() => []);
    for (let round = 0; round < roundCount; round++) {
      const steps = stepsOf(ourPicks, moving);
      // three.js takes only the last few steps, which leave its cubes where ours are.
      const results = entrants.map((each, i) => timePicks(each, i === 0 ? steps : steps.slice(-theirPicks)));
      for (const [i, { time, found }] of results.entries()) {
        samples[i].push(time);
        const wanted = results[0].found.slice(-found.length);
        if (found.every((distance, k) => Math.abs((distance ?? -1) - (wanted[k] ?? -1)) < 1e-2)) continue;
        console.log('  THE HITS DIFFER, so these times cannot be compared.');
        process.exitCode = 1;
      }
    }
    const times = samples.map(median);
    rows.push([name, ...times.map(figure), figure(Math.min(times[1], times[2]) / times[0])]);
  }
  printTable(rows);
}
