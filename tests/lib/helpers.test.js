import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fwgl from 'fwgl';
import { assertClose, fwglError } from '../support/expect.js';
import { isWatertight, polygonArea, triples, volumeOf } from '../support/solids.js';

const { Arrow, Axes, Camera, Frustum, Grid, Scene, SceneNode, XMLReader, XMLWriter, memoryUse } = fwgl;
await fwgl.init();

const corners = (node) => Object.values(node.bounds()).flat();
const reread = (scene) => new XMLReader().parseText(new XMLWriter().write(scene));
const textsIn = async (scene) =>
  [...(await fwgl.renderSvg(scene)).matchAll(/<text.*?<\/text>/gs)].map(([text]) => text.replace(/<.*?>/gs, '').trim());

test('an arrow is a cylinder and a cone, from one point to the other', () => {
  const arrow = new Arrow({ from: [1, 2, 3], to: [3, 5, 9], radius: 0.1 });
  const geometry = arrow.geometry();
  assertClose(volumeOf(geometry), polygonArea(20, 0.1) * (7 - 0.9) + (polygonArea(20, 0.3) * 0.9) / 3, 1e-5);
  assert.ok(isWatertight(geometry));
  const along = triples(geometry.positions).map(([x, y, z]) => ((x - 1) * 2 + (y - 2) * 3 + (z - 3) * 6) / 7);
  assertClose([Math.min(...along), Math.max(...along)], [0, 7], 1e-5);
  arrow.to.z = 3;
  assertClose(arrow.bounds().max[1], 5, 1e-5);
  arrow.to = arrow.from;
  assert.equal(arrow.measure().triangles, 0);
});

test("labels are drawn, cloned and saved as their helper's attribute, and are never its children", async () => {
  const scene = new Scene();
  const arrow = scene.addObject(new Arrow({ to: [1, 1, 0], label: 'N', color: 'red' }));
  arrow.addObject(new SceneNode('own'));
  scene.addObject(arrow.clone()).label = 'L';
  scene.addObject(new Axes({ labels: 'time, , cost' }));
  scene.addCamera(new Camera([2, 2, 9]));
  for (const each of [scene, await reread(scene), await fwgl.loadScene(await fwgl.writeArchive(scene))]) {
    assert.deepEqual((await textsIn(each)).sort(), ['L', 'N', 'cost', 'time']);
    assert.deepEqual(
      each.objects.map((node) => node.objects.length),
      [1, 1, 0, 0],
    );
  }
  assert.doesNotMatch(new XMLWriter().write(scene), /<label/);
  const nodes = memoryUse().nodes;
  arrow.label = '';
  assert.ok(memoryUse().nodes < nodes);
});

test("a grid's lines are at the multiples of its spacing", () => {
  const linesOf = (grid) => triples(grid.geometry().positions).filter((_, i) => i % 2 === 0);
  assert.equal(linesOf(new Grid()).length, 22);
  assert.equal(linesOf(new Grid({ size: 0.6, spacing: 0.1 })).length, 14);
  const grid = new Grid({ size: [3, 1], center: [10.25, 0.75] });
  assert.deepEqual(linesOf(grid), [
    [9, 0, 0.25],
    [10, 0, 0.25],
    [11, 0, 0.25],
    [8.75, 0, 1],
  ]);
  assert.throws(() => Object.assign(grid, { spacing: 1e-9 }), fwglError('LIMIT_EXCEEDED', /larger spacing/));
  assert.equal(grid.spacing, 1);
});

test('a frustum follows its camera, wherever either is', () => {
  const scene = new Scene();
  const camera = scene.addCamera(
    new Camera({ position: [0, 0, 5], fovY: 90, nearPlaneDistance: 1, farPlaneDistance: 4 }),
  );
  const frustum = scene
    .addObject(new SceneNode({ position: [7, 8, 9], scale: 2 }))
    .addObject(new Frustum(camera, { aspect: 2 }));
  assert.equal(frustum.camera, camera);
  assertClose(corners(frustum), [-8, -4, 1, 8, 4, 5], 1e-5);
  camera.position = [5, 0, 0];
  frustum.depth = 3;
  assertClose(corners(frustum), [2, -3, -6, 5, 3, 6], 1e-5);
  Object.assign(camera, { projection: 'orthographic', viewHeight: 2 });
  assertClose(corners(frustum), [2, -1, -2, 4, 1.5, 2], 1e-5);
  camera.dispose();
  assert.deepEqual([frustum.camera, frustum.geometry().positions.length], [null, 0]);
});

test("a frustum's camera survives renaming, saving and cloning", async () => {
  const scene = await new XMLReader().parseText(
    '<scene><camera/><group><frustum camera="spy"/><camera id="spy"/></group></scene>',
  );
  const isBound = ({ objects: [frustum, camera] }) => frustum.camera === camera;
  const camera = scene.find('spy');
  for (const id of ['watcher', '']) {
    camera.id = id;
    assert.match(new XMLWriter().write(scene), new RegExp(`<frustum camera="${id || '#2'}"`));
    assert.ok(isBound((await reread(scene)).objects[1]));
    assert.ok(isBound((await fwgl.loadScene(await fwgl.writeArchive(scene))).objects[1]));
  }
  assert.ok(isBound(scene.objects[1].clone()));
});
