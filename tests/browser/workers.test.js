// Long jobs run in workers, and large uploads are spread over frames.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { useBrowser } from '../support/browser.js';
import { blue, green, quartersPng, red, squareObj, yellow } from '../support/files.js';
import { Gltf } from '../support/gltf.js';

/** Makes a text file large enough for a worker. */
const padded = (text) => `${text}\n${'#\n'.repeat(50_000)}`;

/** A square of 400 x 400 cells, with a 2048 x 2048 image of the four colours. */
function largeGlb(alpha) {
  const cells = 400;
  const [positions, uvs, indices] = [[], [], []];
  for (let i = 0; i < (cells + 1) ** 2; i++) {
    const [u, v] = [(i % (cells + 1)) / cells, Math.floor(i / (cells + 1)) / cells];
    positions.push(u * 2 - 1, v * 2 - 1, 0);
    uvs.push(u, 1 - v);
    if (u < 1 && v < 1) indices.push(i, i + 1, i + cells + 2, i, i + cells + 2, i + cells + 1);
  }
  const image = new PNG({ width: 2048, height: 2048 });
  const colors = [red, green, blue, yellow].map((color) => Buffer.from([...color, alpha]));
  for (let half = 0; half < 4096; half++)
    image.data.fill(colors[(half % 2) + (half < 2048 ? 0 : 2)], half * 4096, (half + 1) * 4096);
  const file = new Gltf();
  file.json.extensionsUsed = ['KHR_materials_unlit'];
  const material = file.add('materials', {
    pbrMetallicRoughness: { baseColorTexture: { index: file.texture(PNG.sync.write(image, { filterType: 0 })) } },
    alphaMode: alpha < 255 ? 'BLEND' : 'OPAQUE',
    extensions: { KHR_materials_unlit: {} },
  });
  const attributes = {
    POSITION: file.accessor(positions, 'VEC3'),
    NORMAL: file.accessor(
      positions.map((_, i) => (i % 3 === 2 ? 1 : 0)),
      'VEC3',
    ),
    TEXCOORD_0: file.accessor(uvs, 'VEC2'),
  };
  file.show({ attributes, indices: file.accessor(Uint32Array.from(indices), 'SCALAR'), material });
  return file.glb();
}

const browser = useBrowser({
  routes: {
    '/small.obj': ['text/plain', squareObj('sq.mtl', 'm')],
    '/large.obj': ['text/plain', padded(squareObj('sq.mtl', 'm'))],
    '/unlit.obj': ['text/plain', padded(squareObj('gone.mtl', 'm'))],
    '/broken.obj': ['text/plain', padded('v 0 0 0\nf 1 2 3')],
    '/stalled.obj': ['text/plain', padded(squareObj('stalled.mtl', 'm'))],
    '/stalled.mtl': () => {},
    '/sq.mtl': ['text/plain', 'newmtl m\nmap_Kd q.png'],
    '/q.png': ['image/png', quartersPng],
    '/opaque.glb': ['model/gltf-binary', largeGlb(255)],
    '/clear.glb': ['model/gltf-binary', largeGlb(128)],
  },
});

/** A page whose global `workers` lists each that is started, with the messages that it has sent. */
async function startWatching(t) {
  const page = await browser.start(t);
  await page.evaluate(() => {
    window.workers = [];
    window.Worker = class extends Worker {
      messages = [];
      ended = new Promise((resolve) => {
        this.onEnd = resolve;
      });
      constructor(...given) {
        super(...given);
        workers.push(this);
        this.addEventListener('message', ({ data }) => this.messages.push(data));
      }
      terminate() {
        super.terminate();
        this.isEnded = true;
        this.onEnd();
      }
    };
  });
  return page;
}

test('a large file is read by a worker, which then ends, and a small one is not', async (t) => {
  const page = await startWatching(t);
  browser.server.requests.length = 0;
  const { afterSmall, afterLarge, colors } = await page.evaluate(async () => {
    await loadModel('small.obj');
    const afterSmall = workers.length;
    const scene = flatScene(await loadModel('large.obj', { waitForTextures: true }));
    await workers[0].ended;
    const afterLarge = workers.map(({ messages }) => messages.some((each) => each.value?.pieces));
    return { afterSmall, afterLarge, colors: quarters(drawn(scene)) };
  });
  assert.deepEqual([afterSmall, afterLarge], [0, [true]]);
  assert.deepEqual(
    colors.map((color) => color.map((value) => (value > 127 ? 255 : 0))),
    [red, green, blue, yellow],
  );
  assert.equal(browser.server.requests.filter((path) => path.endsWith('fwgl-formats.wasm')).length, 1);
});

test("a worker's errors and warnings are those of the page's thread, and the program keeps its bytes", async (t) => {
  const outcomes = [];
  for (const hasWorkers of [true, false]) {
    const page = await startWatching(t);
    const outcome = await page.evaluate(async (hasWorkers) => {
      if (!hasWorkers) window.Worker = undefined;
      const describe = (error) => [error instanceof FwglError, error.code, error.message];
      const bytes = await (await fetch('unlit.obj')).arrayBuffer();
      const scene = await loadScene(bytes, { url: 'unlit.obj' });
      const error = await loadModel('broken.obj').catch(describe);
      return { count: workers.length, kept: bytes.byteLength > 0, error, warnings: scene.warnings.map(describe) };
    }, hasWorkers);
    outcomes.push(outcome);
  }
  const [{ count, kept, error, warnings }, inline] = outcomes;
  assert.ok(count > 0 && kept);
  assert.deepEqual(
    [error.slice(0, 2), warnings[0].slice(0, 2)],
    [
      [true, 'INVALID_MODEL'],
      [true, 'FILE_NOT_FOUND'],
    ],
  );
  assert.deepEqual(inline, { count: 0, kept, error, warnings });
});

test('an abort ends the worker at once, and a stalled download holds up no other load', async (t) => {
  const page = await startWatching(t);
  const outcome = await page.evaluate(async () => {
    const controller = new AbortController();
    const stalled = loadModel('stalled.obj', { signal: controller.signal }).catch(({ code }) => code);
    while (!workers[0]?.messages.some((each) => each.name === 'find')) await frames(1);
    const other = await loadModel('large.obj');
    controller.abort();
    const code = await stalled;
    await new Promise((resolve) => setTimeout(resolve));
    return [code, workers[0].isEnded, other.measure().triangles];
  });
  assert.deepEqual(outcome, ['ABORTED', true, 2]);
});

test('maxMemory holds in a worker', async (t) => {
  const page = await browser.open(t, '/');
  const message = await page.evaluate(async () => {
    const { init, loadModel } = await import('fwgl');
    await init({ maxMemory: 2 ** 23 });
    // The model itself is tiny, so only its reader can run out.
    const text = `v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n${'#\n'.repeat(2 ** 23)}`;
    return loadModel(new File([text], 'a.obj')).catch(({ code }) => code);
  });
  assert.equal(message, 'OUT_OF_MEMORY');
});

test('a worker whose script is refused leaves the reading to the page', async (t) => {
  const page = await startWatching(t);
  await page.evaluate(() => loadModel('small.obj').then(() => {}));
  browser.server.routes['/fwgl/fwgl-formats.js'] = ['text/javascript', 'throw new Error("Refused")'];
  t.after(() => delete browser.server.routes['/fwgl/fwgl-formats.js']);
  const triangles = await page.evaluate(async () => (await loadModel('large.obj')).measure().triangles);
  assert.equal(triangles, 2);
});

for (const name of ['opaque.glb', 'clear.glb']) {
  test(`a loop uploads ${name} over several frames, keeps its last picture meanwhile, and then agrees with draw`, async (t) => {
    const { heldFrames, mostBytes, byLoop, byDraw } = await browser.run(
      t,
      async (name) => {
        const scene = flatScene();
        const canvas = makeCanvas();
        scene.run(canvas);
        await frames(2);
        const empty = String(quarters(canvas));
        const gl = canvas.getContext('webgl2');
        let [now, bytes, mostBytes, heldFrames] = [0, 0, 0, 0];
        gl.bufferSubData = (...given) => {
          bytes += given[4] ?? given[2].byteLength;
          WebGL2RenderingContext.prototype.bufferSubData.apply(gl, given);
        };
        const model = await loadModel(name, { waitForTextures: true });
        // With so slow a clock, a frame has time for only one step.
        performance.now = () => (now += 100);
        scene.addObject(model);
        for (; String(quarters(canvas)) === empty; heldFrames++) {
          bytes = 0;
          await frames(1);
          mostBytes = Math.max(mostBytes, bytes);
        }
        return { heldFrames, mostBytes, byLoop: [...pixelsIn(canvas)], byDraw: [...pixelsIn(drawn(scene))] };
      },
      name,
    );
    // Its 9.6 MB of geometry and 16.8 MB of texels take at least seven steps of 4.2 MB.
    assert.ok(heldFrames >= 7 && mostBytes < 4.3e6, `${heldFrames} frames, ${mostBytes} bytes`);
    assert.deepEqual(byLoop, byDraw);
  });
}

test('draw is complete even when a loop or prepare has uploaded only a part', async (t) => {
  const [interrupted, prepared] = await browser.run(t, async () => {
    const scene = flatScene(await loadModel('opaque.glb', { waitForTextures: true }));
    const [first, second] = [makeCanvas(), makeCanvas()];
    await scene.prepare(second);
    let now = 0;
    performance.now = () => (now += 100);
    const loop = scene.run(first);
    await frames(5);
    loop.stop();
    return [first, second].map((canvas) => scene.draw(canvas) ?? quarters(canvas));
  });
  assert.deepEqual(interrupted, [red, green, blue, yellow]);
  assert.deepEqual(prepared, interrupted);
});
