// These tests share one engine, and run in order: before init, failed starts, a memory cap, and a trap.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Cube, init, loadModel, Mesh, memoryUse, Scene, Sphere, Texture, XMLReader } from 'fwgl';
import { init as initWave, Wave } from 'fwgl/wave';
import { fwglError } from '../support/expect.js';
import { serve } from '../support/server.js';

const maxMemory = 16 * 2 ** 20;
const outOfMemory = fwglError('OUT_OF_MEMORY', /out of memory/);

/** Lets a test make the engine's next request for memory trap, as a bug inside it would. */
let trapOnGrowth = false;
const { instantiate } = WebAssembly;
WebAssembly.instantiate = (module, imports) => {
  const trapping =
    (value) =>
    (...args) => {
      if (trapOnGrowth) throw new WebAssembly.RuntimeError('unreachable');
      return value(...args);
    };
  const wrap = (functions) =>
    Object.fromEntries(
      Object.entries(functions).map(([name, value]) => [name, typeof value === 'function' ? trapping(value) : value]),
    );
  return instantiate(
    module,
    Object.fromEntries(
      Object.entries(imports).map(([name, functions]) => [name, name.startsWith('GOT.') ? functions : wrap(functions)]),
    ),
  );
};

test('use before init says what is missing', async () => {
  const notStarted = fwglError('NOT_INITIALIZED', /await init\(\)/);
  assert.throws(() => new Scene(), notStarted);
  assert.throws(() => new Cube(), notStarted);
  await assert.rejects(new XMLReader().parse('scene.xml'), notStarted);
  await assert.rejects(loadModel('model.obj'), notStarted);
});

test('a start that fails names the file and the cause', async (t) => {
  const page = '<!doctype html><title>App</title>';
  const server = await serve({
    routes: { '/page.wasm': ['text/html', page], '/lying.wasm': ['application/wasm', page] },
  });
  t.after(server.close);
  await assert.rejects(
    init({ wasm: `${server.url}page.wasm` }),
    fwglError('INVALID_WASM', /page\.wasm is not WebAssembly but an HTML page/),
  );
  await assert.rejects(init({ wasm: `${server.url}lying.wasm` }), fwglError('INVALID_WASM', /lying\.wasm.*HTML page/));
  await assert.rejects(init({ wasm: `${server.url}none.wasm` }), fwglError('FILE_NOT_FOUND', /none\.wasm.*404/));
  await assert.rejects(
    init({ wasm: new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]) }),
    fwglError('INVALID_WASM', /not the one/),
  );
  await assert.rejects(init({ maxMemory: 16 }), fwglError('INVALID_ARGUMENT', /maxMemory/));
});

test('it can then be started from bytes, once however often it is asked', async () => {
  const wasm = readFileSync(new URL('../../dist/fwgl.wasm', import.meta.url));
  await Promise.all([init({ wasm, maxMemory }), init()]);
  const cube = new Cube({ id: 'kept' });
  await init();
  assert.equal(cube.id, 'kept');
});

test('what is too large for the memory is refused, and the scene stays as it was', async () => {
  const scene = new Scene();
  const ball = scene.addObject(new Sphere({ segments: 1024, rings: 4 }));
  const [before, { nodes }] = [scene.measure(), memoryUse()];
  assert.throws(() => new Mesh({ positions: new Float32Array(9_000_000) }), outOfMemory);
  assert.throws(() => Object.assign(ball, { rings: 1024 }), outOfMemory);
  await assert.rejects(new XMLReader().parseText(`<scene>${'<cube id="a"/>'.repeat(200_000)}</scene>`), outOfMemory);
  const obj = `v 0 0 0\nv 1 0 0\nv 0 1 0\n${'f 1 2 3\n'.repeat(400_000)}`;
  await assert.rejects(loadModel(`data:,${encodeURIComponent(obj)}`), { code: 'OUT_OF_MEMORY' });
  assert.deepEqual([scene.measure(), ball.rings], [before, 4]);
  assert.ok(memoryUse().nodes <= nodes);
  scene.dispose();
});

test('after small things have filled the memory, the engine goes on', () => {
  for (const make of [() => new Cube(), (i) => new Sphere({ id: `${'long '.repeat(40)}${i}`, radius: i })]) {
    const scene = new Scene();
    let count = 0;
    assert.throws(() => {
      for (; ; count++) scene.addObject(make(count));
    }, outOfMemory);
    assert.ok(count > 1000 && memoryUse().heapBytes <= maxMemory);
    assert.equal(scene.objects.length, count);
    assert.equal(scene.objects[7].translate(1, 0, 0).position.x, 1);
    scene.dispose();
  }
  assert.equal(new Scene().addObject(new Cube()).measure().triangles, 12);
});

test('after a trap, calls throw ENGINE_LOST until init runs again, and old nodes stay dead', async () => {
  const old = new Cube().rotate(0, 1, 0);
  trapOnGrowth = true;
  assert.throws(() => new Mesh({ positions: new Float32Array(9_000_000) }), fwglError('ENGINE_LOST', /unreachable/));
  trapOnGrowth = false;
  assert.throws(() => old.rotate(0, 1, 0), fwglError('ENGINE_LOST', /init\(\) again/));
  await init();
  const fresh = Array.from({ length: 100 }, () => new Cube().rotate(0, 1, 0));
  assert.throws(() => old.rotate(0, 1, 0), fwglError('DISPOSED', /engine was lost/));
  assert.ok(fresh.every((cube) => cube.rotation.y === 1));
});

test('after a trap, all that was waiting settles', { timeout: 20_000 }, async (t) => {
  const stall = () => {};
  const server = await serve({ routes: { '/a.png': stall, '/a.obj': stall, '/a.txt': stall } });
  t.after(server.close);
  await initWave();
  const scene = new Scene();
  const texture = new Texture(`${server.url}a.png`);
  const cube = scene.addObject(new Cube({ texture }));
  scene.addObject(new Wave({ src: `${server.url}a.txt` }));
  // Past a thousand, a tween's promise is made lazily.
  const tweens = Array.from({ length: 1100 }, () => scene.addObject(new Cube()).tween({ position: [1, 0, 0] }));
  cube.addClip({ name: 'rise', tracks: [{ property: 'position', times: [0, 1], values: [0, 0, 0, 0, 1, 0] }] });
  const resolving = Promise.all([scene.ready(), cube.play('rise').finished, ...tweens.slice(0, 1050)]);
  const rejecting = [texture.ready(), loadModel(`${server.url}a.obj`)].map((promise) =>
    assert.rejects(promise, fwglError('ENGINE_LOST', /unreachable/)),
  );
  await new Promise(setImmediate);
  trapOnGrowth = true;
  assert.throws(() => new Mesh({ positions: new Float32Array(9_000_000) }), fwglError('ENGINE_LOST', /unreachable/));
  trapOnGrowth = false;
  await Promise.all([resolving, ...rejecting, ...tweens]);
});
