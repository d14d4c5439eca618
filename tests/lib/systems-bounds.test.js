// The sizes and shapes of what the systems add to a scene.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { Camera, Cube, loadModel, Plane, renderPixels, Scene, SceneNode } from 'fwgl';
import { init as initGame, Vision } from 'fwgl/game';
import { Cloth, init as initPhysics } from 'fwgl/physics';
import { init as initWave, Wave } from 'fwgl/wave';
import { root } from '../../scripts/lib/shell.mjs';
import { assertClose } from '../support/expect.js';
import { Gltf } from '../support/gltf.js';

await Promise.all([initGame(), initPhysics(), initWave()]);

const corners = (top) => [...top.bounds().min, ...top.bounds().max];

async function draw(scene) {
  scene.addCamera(new Camera([0, 5, 20]));
  await renderPixels(scene, { width: 8, height: 8 });
}

test('open water reaches as far as its size and its swell, drawn or not', async () => {
  const scene = new Scene();
  // A sine wave 3 m from trough to crest, on a sea that is turned a quarter round.
  const options = { size: [40, 20], swell: [3, 30, 0, 0], position: [100, 10, 0], rotation: [0, 90, 0], cellSize: 4 };
  const wave = new Wave(options);
  const expected = [90, 8.5, -20, 110, 11.5, 20];
  assertClose(corners(wave), expected, 1e-5);
  scene.addObject(wave);
  await draw(scene);
  assertClose(corners(scene), expected, 1e-5);
});

test("a breaking wave's bounds hold all of its water, and little more", async () => {
  const wave = await new Wave({ src: join(root, 'scenes/waves/reef.txt'), swell: [], size: [300, 200] }).ready();
  const heights = Array.from({ length: 400 }, (_, i) => wave.profileAt(i / 2 - 100).map(([, y]) => y)).flat();
  const [lowest, highest] = [Math.min(...heights), Math.max(...heights)];
  const { min, max } = wave.bounds();
  assert.ok(min[1] <= lowest && max[1] >= highest && highest > 2);
  assertClose([...min, ...max], [-150, lowest, -100, 150, highest, 100], highest / 20);
});

test('cloth counts in bounds, and the drawing of a cone does not', async () => {
  const scene = new Scene();
  new Cloth(scene.addObject(new SceneNode({ position: [5, 5, 5] })), { size: [2, 4] });
  assertClose(corners(scene), [4, 3, 5, 6, 7, 5], 1e-5);
  scene.addObject(new Plane({ size: 4, position: [0, 0, 5] }));
  new Vision(scene.addObject(new Cube({ position: [0, 1, 4] })), { show: true });
  const before = scene.measure();
  await draw(scene);
  assert.deepEqual(scene.measure(), { ...before, nodes: before.nodes + 1 });
});

test('a morphed mesh blocks sight as it is posed', async () => {
  const file = new Gltf();
  const aside = file.accessor(Array(4).fill([50, 0, 0]).flat(), 'VEC3');
  file.show(file.square({ targets: [{ POSITION: aside }] }), { weights: [0] });
  const scene = new Scene();
  const screen = scene.addObject(await loadModel(file.glb()));
  const { min, max } = screen.bounds();
  const [x, y] = [0, 1].map((axis) => min[axis] * 0.4 + max[axis] * 0.6);
  const vision = new Vision(scene.addObject(new SceneNode({ position: [x, y, -2] })));
  const seen = [1, 0, 1].map((weight) => screen.setMorph(0, weight) && vision.sees([x, y, 2]));
  assert.deepEqual(seen, [true, false, true]);
});
