import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();

/** Runs in the page. Afterwards, `uploadsOf(work)` says what that sends to vertex and index buffers. */
function watchBuffers() {
  const gl = WebGL2RenderingContext.prototype;
  const { bufferData, bufferSubData } = gl;
  let counts = {};
  const isMesh = (target) => target === gl.ARRAY_BUFFER || target === gl.ELEMENT_ARRAY_BUFFER;
  gl.bufferData = function (target, ...rest) {
    if (isMesh(target)) counts.allocations++;
    bufferData.call(this, target, ...rest);
  };
  gl.bufferSubData = function (target, offset, data, from, length = data.length) {
    if (isMesh(target)) counts[target === gl.ARRAY_BUFFER ? 'vertexBytes' : 'indexBytes'] += length;
    bufferSubData.call(this, target, offset, data, from, length);
  };
  window.uploadsOf = (work) => {
    counts = { allocations: 0, vertexBytes: 0, indexBytes: 0 };
    work();
    return { ...counts };
  };
}

test('an update uploads only the blocks that changed, to each canvas, into the buffers that it has', async (t) => {
  const page = await browser.start(t);
  await page.evaluate(watchBuffers);
  const { one, none, all, late, count } = await page.evaluate(() => {
    const { positions, ...rest } = new Plane({ segments: 127 }).geometry();
    const mesh = new Mesh({ positions, ...rest, rotation: [90, 0, 0] }).update({ positions });
    const scene = flatScene(mesh);
    const canvases = [drawn(scene, 16), drawn(scene, 16)];
    const frame = (change) =>
      uploadsOf(() => {
        change();
        mesh.update({ positions });
        scene.draw(canvases[0]);
      });
    const one = frame(() => (positions[3 * 8000 + 1] = 0.1));
    const late = uploadsOf(() => scene.draw(canvases[1]));
    const all = frame(() => positions.set(positions.map((value) => value + 0.01)));
    return { one, late, all, none: frame(() => {}), count: positions.length / 3 };
  });
  assert.deepEqual(none, { allocations: 0, vertexBytes: 0, indexBytes: 0 });
  assert.deepEqual(all, { allocations: 0, vertexBytes: count * 36, indexBytes: 0 });
  assert.ok(one.vertexBytes > 0 && one.vertexBytes <= all.vertexBytes / 16, JSON.stringify(one));
  assert.deepEqual(late, one);
});

test('wide lines and wireframes also upload only what changed, into the buffers that they have', async (t) => {
  const page = await browser.start(t);
  await page.evaluate(watchBuffers);
  const uploads = await page.evaluate(() => {
    const { positions, indices } = new Plane({ segments: 63 }).geometry();
    const wireframe = new Mesh({ positions, indices, material: new Material({ wireframe: true }) });
    return [wireframe, new Lines({ positions, joined: true, width: 3 })].map((node) => {
      const scene = flatScene(node.update({ positions }));
      const canvas = drawn(scene, 16);
      const moved = positions.with(3 * 2000 + 1, 0.1);
      return uploadsOf(() => node.update({ positions: moved }) && scene.draw(canvas));
    });
  });
  for (const { allocations, indexBytes, vertexBytes } of uploads) {
    assert.deepEqual([allocations, indexBytes], [0, 0]);
    assert.ok(vertexBytes > 0 && vertexBytes <= 2 * 512 * 36, String(vertexBytes));
  }
});

test('after any updates, the picture and its shadows are those of a new node with the same lists', async (t) => {
  const differences = await browser.run(t, () => {
    const fan = (count, x, y) =>
      Array.from({ length: count }, (_, i) => [x + 0.5 * Math.sin(i * i), y + 0.5 * Math.cos(i * 2.4), 0.5]).flat();
    const stage = (node) => {
      const scene = flatScene(new Plane({ rotation: [90, 0, 0] }), node);
      scene.shadowResolution = 256;
      scene.addLight(new Light({ type: 'directional', position: [1, 1, 2], shadows: true }));
      return scene;
    };
    const [live, fresh] = [makeCanvas(48), makeCanvas(48)];
    const material = new Material({ doubleSided: true });
    return [
      [Mesh, { material }],
      [Lines, {}],
      [Lines, { width: 3 }],
      [Points, {}],
    ].map(([Kind, options]) => {
      // It starts out of view.
      const node = new Kind({ positions: fan(6, 50, 0), ...options });
      const scene = stage(node);
      scene.draw(live);
      let last = String(pixelsIn(live));
      return [
        { positions: fan(6, 0, 0) },
        { positions: fan(6, 0, 0).map((value, i) => (i % 3 === 0 ? -value : value)) },
        { colors: fan(6, 0.5, 0.5) },
        { positions: fan(1200, 0.3, 0.2) },
        { positions: [] },
        { positions: fan(12, -0.2, 0.3) },
        { indices: [0, 4, 8, 9, 2, 7] },
      ].map((update) => {
        node.update(update);
        scene.draw(live);
        const other = stage(new Kind({ ...node.geometry(), ...options }));
        other.draw(fresh);
        other.dispose();
        const [before, now, wanted] = [last, pixelsIn(live), pixelsIn(fresh)];
        last = String(now);
        return last === before ? 'unchanged' : now.filter((value, i) => Math.abs(value - wanted[i]) > 2).length;
      });
    });
  });
  assert.deepEqual(differences, new Array(4).fill(new Array(7).fill(0)));
});

test('a loop draws again when a mesh is updated or a frustum’s camera moves', async (t) => {
  const colors = await browser.run(t, async () => {
    const mesh = new Mesh({ ...new Cube().geometry(), material: new Material({ model: 'unlit' }) }).update({});
    const spy = new Camera({ position: [9, 0, 1.5], target: [9, 0, 0], projection: 'orthographic', viewHeight: 1 });
    const scene = flatScene(mesh, new Frustum(spy, { aspect: 1, depth: 1, width: 8, color: 'lime' }));
    const canvas = makeCanvas(32);
    scene.run(canvas);
    const seen = [];
    for (const change of [
      () => {},
      () => mesh.update({ colors: new Array(24).fill([1, 0, 0]) }),
      () => Object.assign(spy, { position: [0.5, 0, 1.5], target: [0.5, 0, 0] }),
    ]) {
      change();
      await scene.prepare(canvas);
      await frames(4);
      seen.push(colorAt(canvas));
    }
    return seen;
  });
  assert.deepEqual(colors, [
    [255, 255, 255],
    [255, 0, 0],
    [0, 255, 0],
  ]);
});
