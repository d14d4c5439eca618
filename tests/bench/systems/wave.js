// A breaking wave: its times beside three.js deforming and shading the same grid, and its triangles beside a uniform grid's.
import { Frustum, PerspectiveCamera, Vector3 } from 'three';
import { byMeanDifference } from '../likeness.js';
import { match } from '../match.js';
import { figure, median, printTable } from '../report.js';

const sea = {
  src: '/scenes/waves/reef.txt',
  start: 16,
  speed: 6,
  spacing: 2.5,
  swell: [0.36, 31, 8, 0.8, 0.2, 13.7, -27, 0.8, 0.11, 7.3, 38, 0.7, 0.06, 4.1, -58, 0.6],
  spray: 0,
};
/** Where the profile lies along z. Cells are six times narrower there. */
const band = [-14, 13];
/** With that band, it has as many cells across as along. */
const timedSea = { ...sea, size: [192, 57], length: 192, color: '#053d5c', glow: '#29d1b8' };
/** All of that sea is in the picture. */
const view = { size: 128, eye: [0, 150, 200], step: 1 / 60 };
/** The camera of scenes/wave.xml. */
const lens = { eye: [15, 2.2, 6], target: [0, 2, 1.5], fovY: 55, far: 2000, width: 1280, height: 720 };

export const wave = {
  name: 'wave',
  title: 'A breaking wave with four swells, on a uniform grid of 256 × 256 cells',
  entrants: [
    { name: 'FWGL', file: 'fwgl-wave', entry: 'build' },
    { name: 'three.js and a loop', file: 'three-wave', entry: 'build', tuned: true, isRival: true },
  ],
  task: { scene: { ...view, sea: timedSea, cells: 256 } },
  likeness: byMeanDifference(0.5),
};

/** The largest difference of a position or a normal between the peer's vertices and FWGL's. */
function differenceFrom(vertices) {
  runner.frame.wave.time = vertices[0].time;
  const differences = vertices.flatMap(({ rest, numbers }) => {
    const { position, normal } = runner.frame.wave.pointAt(...rest);
    return [...position, ...normal].map((value, i) => Math.abs(value - numbers[i]));
  });
  return Math.max(...differences);
}

async function compareScripts(arena) {
  console.log('\nThe script alone, with draw calls that have no triangles');
  const [ours, theirs] = wave.entrants;
  const runners = [];
  for (const [contestant, cells] of [
    [ours, 64],
    [ours, 256],
    [ours, 1024],
    [theirs, 256],
  ]) {
    const runner = await arena.enter(contestant, { scene: { ...wave.task.scene, cells } });
    await runner.timeScript(120);
    runners.push({ ...runner, name: `${contestant.name}, ${cells} × ${cells}`, samples: [] });
  }
  for (let round = 0; round < 5; round++)
    for (const { timeScript, samples } of runners) samples.push(...(await timeScript(12)));
  for (const each of runners) each.cpu = median(each.samples);
  printTable([['', 'CPU ms'], ...runners.map(({ name, cpu }) => [name, figure(cpu)])]);
  const [small, fwgl, large, three] = runners;
  console.log(`  At 256 × 256, three.js's CPU time is ${figure(three.cpu / fwgl.cpu)} times FWGL's.`);
  console.log(`  With 256 times the cells, FWGL's CPU time is ${figure(large.cpu / small.cpu)} times as much.`);
  const vertices = await three.page.evaluate(() => runner.frame.someVertices());
  const difference = await fwgl.page.evaluate(differenceFrom, vertices);
  const [drawn, drawnByPeer] = [await fwgl.countDraws(), await three.countDraws()];
  if (!(difference < 1e-3) || drawn.primitives < drawnByPeer.primitives) {
    console.log(`  THE WAVES DIFFER, by ${difference}, so these times cannot be compared.`);
    process.exitCode = 1;
  }
  for (const { page } of runners) await page.close();
}

/**
 * The triangles that the GPU draws, and how many pixels their edges' middles are from the true surface, along its normal:
 * at worst, and on average over the picture.
 */
async function measureError(options, { eye, target, fovY, far, width, height }) {
  const { readWave } = await import('/support/wave-probe.js');
  const [{ Camera, Scene }, { init, Wave }] = await Promise.all([import('fwgl'), import('fwgl/wave')]);
  await init();
  window.canvas ??= Object.assign(document.createElement('canvas'), { width: width / 40, height: height / 40 });
  const scene = new Scene();
  const m = [...scene.addCamera(new Camera({ position: eye, target, fovY, farPlaneDistance: far })).worldMatrix];
  const wave = scene.addObject(await new Wave(options).ready());
  const { vertices, corners } = readWave(scene, canvas);

  const focal = height / 2 / Math.tan((fovY * Math.PI) / 360);
  const project = ([x, y, z]) => (z < -0.1 ? [(x * focal) / -z, (y * focal) / -z] : [Number.NaN, Number.NaN]);
  const middle = (a, b) => a.map((value, i) => (value + b[i]) / 2);
  function errorBetween(a, b) {
    const seen = middle(a.seen, b.seen);
    const [x, y] = project(seen);
    if (!(Math.abs(x) < width / 2 && Math.abs(y) < height / 2)) return null;
    const { position, normal } = wave.pointAt(...middle(a.rest, b.rest));
    const gap = middle(a.position, b.position).reduce((sum, value, i) => sum + (position[i] - value) * normal[i], 0);
    const along = (i) => m[i * 4] * normal[0] + m[i * 4 + 1] * normal[1] + m[i * 4 + 2] * normal[2];
    const [trueX, trueY] = project(seen.map((value, i) => value + gap * along(i)));
    return Math.hypot(trueX - x, trueY - y);
  }
  let [worst, sum, covered] = [0, 0, 0];
  for (let i = 0; i < corners.length; i += 3) {
    const [a, b, c] = [vertices[corners[i]], vertices[corners[i + 1]], vertices[corners[i + 2]]];
    const [p, q, r] = [project(a.seen), project(b.seen), project(c.seen)];
    const area = Math.abs((q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]));
    if (!(area > 0)) continue;
    for (const error of [errorBetween(a, b), errorBetween(b, c), errorBetween(c, a)]) {
      if (error === null) continue;
      worst = Math.max(worst, error);
      sum += error * area;
      covered += area;
    }
  }
  scene.dispose();
  return { triangles: corners.length / 3, worst, mean: sum / covered };
}

/** What a uniform grid would draw if it left out each cell whose middle, at rest, is out of the picture. */
function trianglesInView(size, cellSize, { eye, target, fovY, far, width, height }) {
  const camera = new PerspectiveCamera(fovY, width / height, 0.1, far);
  camera.position.set(...eye);
  camera.lookAt(...target);
  camera.updateMatrixWorld();
  const view = new Frustum().setFromProjectionMatrix(camera.projectionMatrix.multiply(camera.matrixWorldInverse));
  const middle = new Vector3();
  let cells = 0;
  for (let z = -size / 2; z < size / 2; z += z > band[0] && z < band[1] ? cellSize / 6 : cellSize)
    for (let x = -size / 2; x < size / 2; x += cellSize) cells += view.containsPoint(middle.set(x, 0, z));
  return cells * 2;
}

async function compareTriangles(arena) {
  console.log(`\nThe same wave, seen from its shoulder at ${lens.width} × ${lens.height}`);
  const page = await arena.openPage();
  const measure = (options) => page.evaluate(`(${measureError})(...${JSON.stringify([{ ...sea, ...options }, lens])})`);
  const [sizes, cellSize] = [[2000, 400], 1.2];
  // The smaller sea is the near part of the larger, where a uniform grid's error is.
  const uniform = await measure({ size: sizes[1], uniform: true, cellSize });
  const rows = [['', 'triangles', 'worst error, px', 'mean error, px']];
  const verdicts = [];
  const add = (name, { triangles, worst, mean }) => rows.push([name, ...[triangles, worst, mean].map(figure)]);
  for (const size of sizes) {
    const triangles = trianglesInView(size, cellSize, lens);
    add(`Sea of ${size}, uniform, cells of ${cellSize}`, { ...uniform, triangles });
    for (const detail of [32, 48, 64, 96]) {
      const graded = await measure({ size, detail, cellSize: 1 });
      add(`Sea of ${size}, detail ${detail}, cells from 1`, graded);
      if (graded.worst > uniform.worst || graded.mean > uniform.mean) continue;
      verdicts.push(
        `  On a sea of ${size}, a uniform grid with no less error has ${figure(triangles / graded.triangles)} times the triangles.`,
      );
      break;
    }
  }
  await page.close();
  printTable(rows);
  console.log(verdicts.join('\n'));
  if (verdicts.length === sizes.length) return;
  console.log("  NO DETAIL REACHED THE UNIFORM GRID'S ERROR, so the counts cannot be compared.");
  process.exitCode = 1;
}

export async function run(arena, options) {
  await match(arena, options, wave);
  if (options.brief) return;
  await compareScripts(arena);
  await compareTriangles(arena);
}
