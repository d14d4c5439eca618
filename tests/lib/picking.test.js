// The scene's BVH against a search of every object, the filters of rays, and picking lines and points.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Camera, Cube, init, Lines, Points, Scene, SceneNode } from 'fwgl';
import { assertClose, fwglError } from '../support/expect.js';

await init();

function seeded(seed) {
  return () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return seed / 2 ** 32;
  };
}

/** The slab test, on an upright cube of size 1. Infinity for a miss, or from inside. */
function distanceTo(center, origin, direction) {
  let [enter, leave] = [-Infinity, Infinity];
  for (let axis = 0; axis < 3; axis++) {
    const [a, b] = [-0.5, 0.5].map((side) => (center[axis] + side - origin[axis]) / direction[axis]);
    [enter, leave] = [Math.max(enter, Math.min(a, b)), Math.min(leave, Math.max(a, b))];
  }
  return enter <= leave && enter >= 0 ? enter : Infinity;
}

test('rays find what a search of every object does, while objects move, hide, come and go', () => {
  const random = seeded(7);
  const place = () => [0, 0, 0].map(() => random() * 30 - 15);
  const scene = new Scene();
  const group = scene.addObject(new SceneNode());
  const all = [];
  const add = () => all.push((random() < 0.7 ? group : scene).addObject(new Cube({ size: 1, position: place() })));
  const any = () => Math.floor(random() * all.length);
  const edits = [
    () => all[any()].setPosition(place()),
    () => Object.assign(all[any()], { visible: random() < 0.5 }),
    () => all.splice(any(), 1)[0].dispose(),
    () => scene.addObject(all[any()]),
    add,
  ];
  let hits = 0;
  for (let round = 0; round < 60; round++) {
    // Large rounds compact the rows and merge trees. The group's moves give it a space of its own.
    while (round % 20 === 0 && all.length < 3000) add();
    while (round % 20 === 13 && all.length > 600) edits[2]();
    for (let i = [0, 3, 100, 400][round % 4]; i > 0; i--) edits[Math.floor(random() * edits.length)]();
    if (round % 10 > 5) group.translate(0.7, 0, -0.3);
    const shown = all.filter(({ visible }) => visible).map((cube) => ({ cube, center: cube.worldPosition }));
    for (let ray = round % 3 === 0 ? 2 : 120; ray > 0; ray--) {
      const [origin, toward] = [place(), place()];
      const direction = toward.map((each) => each / Math.hypot(...toward));
      let nearest = Infinity;
      for (const { center } of shown) nearest = Math.min(nearest, distanceTo(center, origin, direction));
      const hit = scene.raycast(origin, direction);
      assert.equal(hit === null, nearest === Infinity, `round ${round}`);
      if (!hit) continue;
      assertClose(hit.distance, nearest, 1e-3);
      hits++;
    }
  }
  assert.ok(hits > 1500);
});

test('a ray passes through what is hidden, not pickable, ignored, or not within the given node', () => {
  const scene = new Scene();
  const groups = [3, 0, -3].map((z) => scene.addObject(new SceneNode({ position: [0, 0, z] })));
  const cubes = groups.map((group) => group.addObject(new Cube()));
  const met = (options) => cubes.indexOf(scene.raycast([0, 0, 9], [0, 0, -1], options)?.object);
  assert.deepEqual([met(), met({ within: groups[2] }), met({ ignore: groups[0] })], [0, 2, 1]);
  assert.deepEqual([met(4), met({ maxDistance: 4 }), met({ maxDistance: 6 })], [-1, -1, 0]);
  groups[0].pickable = false;
  assert.equal(met(), 1);
  groups[1].visible = false;
  assert.deepEqual([met(), met({ within: groups[1] })], [2, -1]);
  assert.throws(() => met({ within: 'cube' }), fwglError('INVALID_ARGUMENT', /within must be a node/));
  assert.throws(() => scene.pick(1, 1, { tolerance: -1 }), fwglError('INVALID_ARGUMENT', /tolerance/));
});

/** Before any draw the picture is 800 by 600, so at a depth of 3 a unit is 100 pixels. */
function sceneFor(projection) {
  const scene = new Scene();
  scene.addCamera(new Camera({ position: [0, 0, 3], fovY: 90, viewHeight: 6, projection }));
  return scene;
}

for (const projection of ['perspective', 'orthographic']) {
  test(`lines and points are picked within the tolerance of their edges, in ${projection}`, () => {
    const scene = sceneFor(projection);
    const grid = Array.from({ length: 400 }, (_, i) => [(i % 20) / 10, Math.floor(i / 20) / 10, 0]);
    const points = scene.addObject(new Points({ positions: grid.flat(), size: 4, scale: [2, 1, 1] }));
    const lines = scene.addObject(new Lines({ positions: [-3, 2, 0, -3, -2, 0, -2, -1, 0, 2, -1, 0] }));
    const at = (x, y, options) => {
      const hit = scene.pick(400 + x, 300 - y, options);
      return hit && [hit.object, hit.index];
    };
    assert.equal(at(60, 50), null);
    assert.deepEqual(at(65.9, 50, {}), [points, 103]);
    assert.equal(at(66.1, 50, {}), null);
    assert.deepEqual(at(71, 54, { tolerance: 30 }), [points, 104]);
    assert.deepEqual(at(-120, -102.4, { tolerance: 2 }), [lines, 1]);
    assert.equal(at(-120, -102.6, { tolerance: 2 }), null);
    assert.equal(at(-120, -100, { within: points }), null);
    assertClose(scene.pick(280, 402, {}).point, [-1.2, -1, 0]);

    const cube = scene.addObject(new Cube({ size: [9, 9, 1], position: [0, 0, -0.5] }));
    assert.deepEqual(at(-120, -101, {}), [lines, 1]);
    cube.position.z = 0;
    assert.equal(at(-120, -101, {})[0], cube);
  });
}

test('a line that runs behind the camera is picked at the point that is seen under the pointer', () => {
  const scene = sceneFor('perspective');
  scene.addObject(new Lines({ positions: [1, 0, 50, 1, 0, -50] }));
  assertClose(scene.pick(450, 301, {}).point, [1, 0, -3]);
  assert.equal(scene.pick(350, 300, {}), null);
});

test('a point is picked at its own size, and what is on top is picked first', () => {
  const scene = sceneFor('perspective');
  const points = scene.addObject(new Points({ positions: [0, 0, 0, 2, 0, 0], sizes: [80, 4] }));
  assert.deepEqual(
    [439, 441, 601, 603].map((x) => scene.pick(x, 300, { tolerance: 0 })?.index),
    [0, undefined, 1, undefined],
  );
  const wall = scene.addObject(new Cube({ size: [9, 9, 1], position: [0, 0, 1] }));
  const handle = scene.addObject(new Cube({ size: 0.5, position: [-1, 0, -1] }));
  const picked = () => [400, 325].map((x) => scene.pick(x, 300, {}).object);
  assert.ok(picked().every((object) => object === wall));
  points.onTop = handle.onTop = true;
  assert.ok(picked()[0] === points && picked()[1] === handle);
});
