// Water and cloth are drawn by game systems, and must be picked and exported as any other geometry is.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { Camera, Cube, loadScene, memoryUse, SceneNode, writeGlb } from 'fwgl';
import { Cloth, init as initPhysics } from 'fwgl/physics';
import { init as initWave, Wave } from 'fwgl/wave';
import { root } from '../../scripts/lib/shell.mjs';
import { assertClose } from '../support/expect.js';
import { emptyScene, play } from '../support/physics.js';
import { assertValidGlb } from '../support/validate.js';

await Promise.all([initPhysics(), initWave()]);

const reef = join(root, 'scenes/waves/reef.txt');
const [up, down] = [1, -1].map((y) => [0, y, 0]);
const quietly = { onWarning() {} };

test('a ray meets a sine swell where its formula says, from either side, unless something is nearer', (t) => {
  const scene = emptyScene(t);
  const wave = scene.addObject(new Wave({ swell: [2, 20, 90, 0], size: 100, position: [0, 5, 0], scale: [1, 3, 1] }));
  const [x, k] = [3, (2 * Math.PI) / 20];
  const [height, slope] = [5 + 3 * Math.cos(k * x), -3 * k * Math.sin(k * x)];
  const normal = [-slope, 1, 0].map((each) => each / Math.hypot(slope, 1));
  const hit = scene.raycast([x - 10, height + 20, 25], [1, -2, 0]);
  assert.equal(hit.object, wave);
  const expected = [x, height, 25, ...normal, Math.hypot(10, 20), 0.53, 0.25];
  assertClose([...hit.point, ...hit.normal, hit.distance, ...hit.uv], expected, 1e-6);
  assertClose(scene.raycast([x, -1e6, 0], up).normal[1], -normal[1], 1e-6);
  assert.deepEqual([scene.raycast([51, 99, 0], down), scene.raycast([x, 99, 0], down, 50)], [null, null]);

  const [buoy, wreck] = [20, -20].map((y) => scene.addObject(new Cube({ position: [y, y, 0] })));
  assert.ok(scene.raycast([20, 99, 0], down).object === buoy && scene.raycast([-20, 99, 0], down).object === wave);
  wave.visible = false;
  assert.equal(scene.raycast([-20, 99, 0], down).object, wreck);
});

test('a pixel picks the water under it', (t) => {
  const scene = emptyScene(t);
  const wave = scene.addObject(new Wave({ swell: [] }));
  scene.addCamera(new Camera({ position: [0, 10, 0], rotation: [0, 0, 0], fovY: 90 }));
  const hit = scene.pick(400, 450);
  assert.equal(hit.object, wave);
  assertClose(hit.point, [0, 0, -20], 1e-6);
  assert.equal(scene.pick(400, 150), null);
});

test('from inside a tube, rays meet the face below and the lip above', async (t) => {
  const scene = emptyScene(t);
  const wave = await scene.addObject(new Wave({ src: reef })).ready();
  const places = Array.from({ length: 3000 }, (_, i) => [(i % 100) - 50, Math.floor(i / 100) - 15]);
  const [x, z] = places.find((place) => wave.sample(...place).ceiling - wave.sample(...place).height > 2);
  const { height, ceiling } = wave.sample(x, z);
  const [face, lip] = [down, up].map((direction) => scene.raycast([x, height + 1, z], direction));
  assertClose([face.point[1], lip.point[1]], [height, ceiling], 1e-6);
  const slope = (dx, dz) => (wave.sample(x + dx, z + dz).ceiling - ceiling) / 1e-4;
  assertClose([lip.normal[0] / -lip.normal[1], lip.normal[2] / -lip.normal[1]], [slope(1e-4, 0), slope(0, 1e-4)], 0.02);
});

test('a GLB holds the sea as it stands, and writing it leaves the scene as it was', async (t) => {
  const scene = emptyScene(t);
  const wave = scene.addObject(new Wave({ src: reef, size: 120, position: [0, 1, 0] }));
  wave.time = 3;
  const { nodes } = memoryUse();
  const glb = await writeGlb(scene, quietly);
  assert.equal(memoryUse().nodes, nodes);
  await assertValidGlb(glb);
  const copy = await loadScene(glb);
  t.after(() => copy.dispose());
  for (const [x, z] of [
    [0, 25],
    [5, -12],
    [-9, 20],
  ])
    assertClose(copy.raycast([x, 99, z], down).point[1], wave.sample(x, z, 99).height, 0.05);
  assertClose([copy.bounds().min[0], copy.bounds().max[0]], [-60, 60], 1);
});

test('cloth is hit and exported where it has fallen to', async (t) => {
  const scene = emptyScene(t);
  const node = scene.addObject(new SceneNode({ position: [0, 9, 0], rotation: [-90, 0, 0] }));
  const cloth = new Cloth(node, { segments: 2 });
  play(scene, 0.5);
  const [, height] = cloth.points()[4];
  assert.ok(height < 8.9);
  const hit = scene.raycast([0.5, 20, 0.25], down);
  assert.equal(hit.object, node);
  assertClose([...hit.point, ...hit.normal, ...hit.uv], [0.5, height, 0.25, ...up, 0.75, 0.375], 1e-3);
  assertClose([...scene.raycast([0.5, -20, 0.25], up).normal], down, 1e-3);
  assert.equal(scene.raycast([1.1, 20, 0], down), null);
  const copy = await loadScene(await writeGlb(scene, quietly));
  t.after(() => copy.dispose());
  assertClose(copy.raycast([0.5, 20, 0.25], down).point, hit.point, 1e-4);
});
