import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, loadScene, writeGlb } from 'fwgl';
import { assertClose } from '../support/expect.js';
import { Fbx } from '../support/fbx.js';
import { assertPoints, bytesOf, open, pointsOf, pose } from '../support/fbx-scenes.js';
import { assertValidGlb } from '../support/validate.js';

await init();

const triangle = { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], faces: [[0, 1, 2]] };
const slide = (node, to, times = [0, 1]) => [node, 'Lcl Translation', times, [[0, 0, 0], to]];
const limb = { type: 'LimbNode' };

test('a vertex follows eight bones, and one with no weights follows its mesh', async () => {
  const file = new Fbx();
  const shape = file.geometry(triangle);
  file.node('skin', { 'Lcl Translation': [0, 0, 7] }, { parts: [shape] });
  const bones = Array.from({ length: 8 }, (_, i) => file.node(`bone${i}`, {}, limb));
  file.skin(
    shape,
    bones.map((bone, i) => ({ bone, weights: { 0: i + 1, ...(i === 0 && { 1: 1 }) } })),
  );
  file.take(
    'rise',
    bones.map((bone, i) => slide(bone, [0, 0, i + 1])),
  );
  const { model } = await open(file);
  pose(model, 'rise', 1);
  // The sum of the squares of 1 to 8, over their sum.
  assertPoints(model, [
    [0, 0, 204 / 36],
    [1, 0, 1],
    [0, 1, 7],
  ]);
});

test("meshes keep their own bind poses, and a bone's geometric transform does not move them", async () => {
  const file = new Fbx();
  const bone = file.node('bone', { 'Lcl Translation': [0, 2, 0], GeometricTranslation: [9, 9, 9] }, limb);
  for (const [name, at] of [
    ['a', [0, 2, 0]],
    ['b', [0, -1, 0]],
  ]) {
    const shape = file.geometry(triangle);
    file.node(name, {}, { parts: [shape] });
    file.skin(shape, [{ bone, at, weights: { 0: 1, 1: 1, 2: 1 } }]);
  }
  file.take('turn', [
    [
      bone,
      'Lcl Rotation',
      [0, 1],
      [
        [0, 0, 0],
        [0, 0, 90],
      ],
    ],
  ]);
  const { scene, model } = await open(file);
  assertPoints(model.find('a'), [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, 0],
  ]);
  assertPoints(model.find('b'), [
    [0, 3, 0],
    [1, 3, 0],
    [0, 4, 0],
  ]);
  await assertValidGlb(await writeGlb(scene));
  pose(model, 'turn', 1);
  assertPoints(model.find('a'), [
    [2, 2, 0],
    [2, 3, 0],
    [1, 2, 0],
  ]);
});

test('blend shapes have their names and weights, and a clip passes through their in-betweens', async () => {
  const file = new Fbx();
  const shape = file.geometry(triangle);
  file.node('face', {}, { parts: [shape] });
  const [, blink] = file.blendShapes(shape, [
    { name: 'smile', percent: 50, shapes: [{ offsets: { 1: [2, 0, 0] } }] },
    { name: 'blink', shapes: [{ full: 25, offsets: { 0: [0, 0, 1] } }, { offsets: { 0: [-3, 0, 1] } }] },
  ]);
  file.take('wink', [[blink, 'DeformPercent', [0, 1], [0, 100]]]);
  const { model } = await open(file);
  assert.deepEqual(model.morphs, { smile: 0.5, 'blink 25%': 0, blink: 0 });
  // Scenes that were saved before FBX's targets had names give their indices.
  assert.equal(model.clone().setMorph('2', 0.75).morphs.blink, 0.75);
  for (const [time, corner] of [
    [0.125, [0, 0, 0.5]],
    [0.25, [0, 0, 1]],
    [0.5, [-1, 0, 1]],
    [1, [-3, 0, 1]],
  ]) {
    pose(model, 'wink', time);
    assertPoints(model, [corner, [2, 0, 0], [0, 1, 0]]);
  }
});

test('a blend shape without normals is given those of its surface', async () => {
  const file = new Fbx();
  const shape = file.geometry(triangle);
  file.node('flap', {}, { parts: [shape] });
  file.blendShapes(shape, [{ name: 'lift', percent: 100, shapes: [{ offsets: { 2: [0, -1, 1] } }] }]);
  const { scene } = await open(file);
  assertClose(scene.raycast([0.2, -5, 0.2], [0, 1, 0]).normal, [0, -1, 0]);
});

test('every take is a clip that starts at 0, and has a name of its own', async () => {
  const file = new Fbx();
  const node = file.node('box', {}, { parts: [file.geometry(triangle)] });
  file.take('walk', [slide(node, [8, 0, 0], [1, 5])], [2, 4]);
  file.take('walk', [slide(node, [0, 1, 0])], [0, 10]);
  file.take('Take 001', [], [0, 1]);
  file.take('', [slide(node, [0, 0, 2], [-1, 1])], [-1, 1]);
  const { model } = await open(file);
  assert.deepEqual(model.animations, [
    { name: 'walk', duration: 2 },
    { name: 'walk 2', duration: 1 },
    { name: 'clip3', duration: 2 },
  ]);
  for (const [clip, time, position] of [
    ['walk', 0, [2, 0, 0]],
    ['walk', 2, [6, 0, 0]],
    ['clip3', 0.5, [0, 0, 0.5]],
  ]) {
    pose(model, clip, time);
    assertClose(pointsOf(model)[0], position);
  }
});

test('a whole turn between two keys is a whole turn, and stepped keys jump', async () => {
  const file = new Fbx();
  const node = file.node('box', {}, { parts: [file.geometry(triangle)] });
  file.take('spin', [
    [
      node,
      'Lcl Rotation',
      [0, 2],
      [
        [0, 0, 0],
        [0, 0, 360],
      ],
    ],
  ]);
  file.take('hop', [
    [
      node,
      'Lcl Translation',
      [0, 1, 2],
      [
        [0, 0, 0],
        [5, 0, 0],
        [6, 0, 0],
      ],
      true,
    ],
  ]);
  const { model } = await open(file);
  pose(model, 'spin', 0.5);
  assertPoints(model, [
    [0, 0, 0],
    [0, 1, 0],
    [-1, 0, 0],
  ]);
  const xAt = (time) => pose(model, 'hop', time) && pointsOf(model)[0].x;
  assertClose([xAt(0.99), xAt(1.01)], [0, 5]);
});

test('visibility, colours, lights and lenses are animated, and what cannot be is a warning', async () => {
  const file = new Fbx();
  const paint = file.material('paint', { DiffuseColor: [1, 0, 0], TransparencyFactor: 0, ShininessExponent: 20 });
  const box = file.node('box', { Visibility: 1 }, { parts: [file.geometry(triangle), paint] });
  const [light, lens] = [
    file.attribute('Light', { Intensity: 100 }),
    file.attribute('Camera', { ApertureMode: 2, FieldOfView: 40 }),
  ];
  file.node('lamp', {}, { type: 'Light', parts: [light] });
  file.node('eye', {}, { type: 'Camera', parts: [lens] });
  file.take('change', [
    [box, 'Visibility', [0, 0.25, 1], [1, 0, 0], true],
    [
      paint,
      'DiffuseColor',
      [0, 1],
      [
        [1, 0, 0],
        [0, 0, 1],
      ],
    ],
    [paint, 'TransparencyFactor', [0, 1], [0, 0.5]],
    [paint, 'ShininessExponent', [0, 1], [20, 50]],
    [light, 'Intensity', [0, 1], [100, 500]],
    [lens, 'FieldOfView', [0, 1], [40, 60]],
  ]);
  const scene = await loadScene(bytesOf(file));
  assert.equal(scene.warnings.length, 1);
  assert.match(scene.warnings[0].message, /"change" plays without moving the ShininessExponent of "paint"/);
  const [shown, lamp, eye] = ['box', 'lamp', 'eye'].map((id) => scene.find(id));
  pose(scene.objects[0], 'change', 0.2);
  assert.equal(shown.visible, true);
  pose(scene.objects[0], 'change', 0.5);
  assert.equal(shown.visible, false);
  assertClose([...shown.color, shown.material.opacity, lamp.intensity, eye.fovY], [0.5, 0, 0.5, 0.75, 3, 50], 0.005);
});
