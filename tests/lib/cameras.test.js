// A camera's matrices, framing, and projecting points to the screen.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Camera, Cube, init, Mesh, renderPixels, Scene, SceneNode, Sphere } from 'fwgl';
import { PNG } from 'pngjs';
import { OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { assertClose, fwglError } from '../support/expect.js';

await init();

function aimed(camera) {
  camera.position.set(3, 2, 5);
  camera.lookAt(1, 0, -1);
  camera.updateMatrixWorld();
  return camera;
}

const lenses = [
  [{ fovY: 60 }, aimed(new PerspectiveCamera(60, 4 / 3, 0.1, 1000))],
  [{ projection: 'orthographic', viewHeight: 6 }, aimed(new OrthographicCamera(-4, 4, 3, -3, 0.1, 1000))],
];

test("the matrices and the projected points are three.js's", () => {
  for (const [lens, peer] of lenses) {
    const scene = new Scene();
    const camera = scene.addCamera(new Camera({ position: [3, 2, 5], target: [1, 0, -1], ...lens }));
    assertClose(camera.viewMatrix, peer.matrixWorldInverse.elements);
    assertClose(camera.projectionMatrix, peer.projectionMatrix.elements);
    const { x, y, depth, inView } = scene.toScreen([0.5, 1, 0]);
    const ndc = new Vector3(0.5, 1, 0).project(peer);
    const eye = new Vector3(0.5, 1, 0).applyMatrix4(peer.matrixWorldInverse);
    assertClose([x, y, depth], [400 * (1 + ndc.x), 300 * (1 - ndc.y), -eye.z], 1e-3);
    assert.equal(inView, true);
    const behind = scene.toScreen([4, 3, 8]);
    assert.deepEqual([behind.inView, behind.depth < 0, scene.toScreen([40, 0, 0]).inView], [false, true, false]);
  }
});

test('a scene with no camera projects through the view that frames it', () => {
  const scene = new Scene();
  scene.addObject(new Cube({ position: [50, 20, 0] }));
  const { x, y, inView } = scene.toScreen([50, 20, 0]);
  assertClose([x, y], [400, 300], 1e-2);
  assert.equal(inView, true);
  assert.throws(() => scene.toScreen('middle'), fwglError('INVALID_ARGUMENT', /point/));
});

/** The largest share of the picture's half width or half height that any of the points reaches. */
function reachOf(scene, points) {
  const shares = points.map((point) => scene.toScreen(point)).flatMap(({ x, y }) => [x / 400 - 1, y / 300 - 1]);
  return Math.max(...shares.map(Math.abs));
}

const points = [
  [9, 0, 1],
  [13, 1, 0],
  [10, 2, -3],
  [11, 0.5, 2],
  [9, 1.5, -1],
  [12, 0, 1],
];

test('frame leaves exactly the margin, from any side and under any parent', () => {
  for (const [lens] of lenses) {
    for (const from of [
      [0, 0, 1],
      [3, 2, 5],
      [-1, 6, 0.2],
    ]) {
      const scene = new Scene();
      const mesh = scene.addObject(new Mesh({ positions: points.flat() }));
      const rig = scene.addObject(new SceneNode({ position: [1, 2, 3], rotation: [0, 40, 0], scale: 2 }));
      const camera = rig.addObject(new Camera(lens));
      scene.activeCamera = camera;
      camera.frame(mesh, { from, margin: 0.25 });
      assertClose(reachOf(scene, points), 0.75, 1e-4);
      const { x, y } = scene.toScreen([11, 1, -0.5]);
      assertClose([x, y], [400, 300], 1e-2);
    }
  }
});

test('recentred, it leaves equal margins on opposite sides', () => {
  for (const [lens] of lenses) {
    const scene = new Scene();
    scene.addObject(new Mesh({ positions: points.flat() }));
    scene.addCamera(new Camera({ ...lens, aspectRatio: 4 })).frame(scene, { from: [1, 2, 2], recenter: true });
    const heights = points.map((point) => scene.toScreen(point).y);
    assertClose([Math.min(...heights), Math.max(...heights)], [30, 570], 1e-2);
  }
});

test('on a turntable it touches the margin at one angle, and never crosses it', () => {
  for (const [lens] of lenses) {
    for (const aspectRatio of [null, 0.4]) {
      const scene = new Scene();
      const mesh = scene.addObject(new Mesh({ positions: points.flat() }));
      const camera = scene.addCamera(new Camera({ ...lens, aspectRatio }));
      camera.frame(mesh, { from: [0, 1, 2], turntable: true });
      const turned = Array.from({ length: 720 }, (_, i) => (i * Math.PI) / 360).flatMap((angle) =>
        points.map((point) =>
          new Vector3(point[0] - 11, point[1], point[2] + 0.5)
            .applyAxisAngle(new Vector3(0, 1, 0), angle)
            .add(new Vector3(11, 0, -0.5))
            .toArray(),
        ),
      );
      assertClose(reachOf(scene, turned), 0.9, 1e-3);
    }
  }
});

test('hidden nodes, and what the camera carries, are not framed', () => {
  const scene = new Scene();
  scene.addObject(new Cube({ size: 2 }));
  const hidden = scene.addObject(new SceneNode({ visible: false }));
  hidden.addObject(new Cube({ position: [100, 0, 0] }));
  const camera = scene.addCamera(new Camera({ fovY: 90 }));
  camera.addObject(new Cube({ position: [0, 9, -3] }));
  camera.frame(scene, { margin: 0 });
  assertClose([...camera.position.toArray(), ...camera.target.toArray()], [0, 0, 2, 0, 0, 0]);
});

test('the planes move for what is tiny or huge, and an empty node is only looked at', () => {
  for (const size of [1e-4, 1e5]) {
    const scene = new Scene();
    scene.addCamera(new Camera()).frame(scene.addObject(new Cube({ size })));
    for (const z of [-1, 1]) assert.ok(scene.toScreen([0, 0, (z * size) / 2]).inView);
  }
  const camera = new Camera([0, 0, 5]).frame(new SceneNode({ position: [0, 0, 1] }));
  assertClose([...camera.position.toArray(), ...camera.target.toArray()], [0, 0, 5, 0, 0, 1]);
});

test('the first picture corrects the fit for its shape, unless the camera has moved since', async () => {
  const scene = new Scene();
  const camera = scene.addCamera(new Camera({ fovY: 90 }));
  scene.addObject(new Cube({ size: 2 }));
  camera.frame(scene, { margin: 0 });
  await renderPixels(scene, { width: 4, height: 16 });
  assertClose(camera.position.z, 1 + 4);
  camera.frame(scene).translate(0, 0, 1);
  const { z } = camera.position;
  await renderPixels(scene, { width: 4, height: 16 });
  assert.equal(camera.position.z, z);
});

test('bad arguments to frame change nothing', () => {
  const [camera, ball] = [new Camera(), new Sphere()];
  for (const [options, message] of [
    [{ margin: 1 }, /margin/],
    [{ from: [0, 0, 0] }, /from/],
    [{ from: [0, Number.NaN, 1] }, /from/],
    [{ aspectRatio: 0 }, /aspectRatio/],
    [{ margins: 0 }, /Did you mean "margin"/],
  ])
    assert.throws(() => camera.frame(ball, options), fwglError('INVALID_ARGUMENT', message));
  assert.throws(() => camera.frame(null), fwglError('INVALID_ARGUMENT', /a node or a scene/));
  assert.deepEqual(camera.position.toArray(), [0, 0, 5]);
});

test('a snapshot has the size that is asked for', async () => {
  const scene = new Scene();
  const sizeOf = async (options) => {
    const { width, height } = PNG.sync.read(Buffer.from(await (await scene.snapshot(options)).arrayBuffer()));
    return [width, height];
  };
  assert.deepEqual(await sizeOf({ width: 30, height: 50 }), [30, 50]);
  assert.deepEqual(await sizeOf({ width: 40 }), [40, 30]);
  assert.deepEqual(await sizeOf({ height: 15 }), [20, 15]);
  await assert.rejects(scene.snapshot({ width: 1.5 }), fwglError('INVALID_ARGUMENT', /width.*whole number/));
  await assert.rejects(scene.snapshot({ height: 16000 }), fwglError('INVALID_ARGUMENT', /width.*16384/));
});
