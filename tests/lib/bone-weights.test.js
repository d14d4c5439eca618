import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, loadScene, writeGlb } from 'fwgl';
import { assertClose } from '../support/expect.js';
import { openGlb } from '../support/gltf.js';
import { manyBonesGltf } from '../support/many-bones.js';
import { messagesOf } from '../support/same-scene.js';
import { roundTrips } from '../support/saved.js';

await init();
const eight = [1, 2, 3, 4, 5, 6, 7, 8].map((each) => each / 36);

/** How far the square goes when each bone in turn moves by 1, which is that bone's weight. */
function weightsIn(top, count) {
  return Array.from({ length: count }, (_, i) => {
    const bone = top.find(`bone${i}`).setPosition(1, 0, 0);
    const moved = top.find('skin').bounds().min[0] + 1;
    bone.setPosition(0, 0, 0);
    return moved;
  });
}

test('eight bones move a vertex, for bounds and rays, together with a morph target', async () => {
  const scene = await loadScene(manyBonesGltf(eight));
  assertClose(weightsIn(scene, 8), eight);
  scene.find('bone0').setPosition(0, 0, 36);
  scene.find('skin').setMorph('0', 2);
  assertClose(scene.raycast([0.5, 2.25, 9], [0, 0, -1]).point, [0.5, 2.25, 1]);
  assert.equal(messagesOf(scene), '');
});

test('every format saves all eight weights', async () => {
  const scene = await loadScene(manyBonesGltf(eight));
  for (const save of Object.values(roundTrips)) assertClose(weightsIn(await save(scene, '/'), 8), eight);
});

test('of more weights the eight heaviest are kept, with a warning if the rest were heavy', async () => {
  const light = await loadScene(manyBonesGltf([0.001, ...eight, 0.002]));
  assertClose(weightsIn(light, 10), [0, ...eight, 0]);
  assert.equal(messagesOf(light), '');
  const heavy = await loadScene(manyBonesGltf(new Array(10).fill(0.1)));
  assert.match(messagesOf(heavy), /more than eight bone weights.* 20% /);
});

test('a mesh whose vertices need only four joints has no second set', async () => {
  const model = await loadScene(manyBonesGltf([0, 0.25, 0, 0.25, 0.25, 0, 0, 0.25]));
  assertClose(weightsIn(model, 8), [0, 0.25, 0, 0.25, 0.25, 0, 0, 0.25]);
  assert.equal(openGlb(await writeGlb(model)).json.meshes[0].primitives[0].attributes.JOINTS_1, undefined);
});
