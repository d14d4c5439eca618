// Scenes that are never disposed, in a program that never calls the garbage collector.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { init as initEngine, loadAnimation, Plane, Scene, SceneNode } from 'fwgl';
import { init as initAi, Learner } from 'fwgl/ai';
import { Emitter, init as initEffects } from 'fwgl/effects';
import { Agent, init as initNavigation, NavMesh } from 'fwgl/navigation';
import { init as initWave, Wave } from 'fwgl/wave';

await initEngine();
await loadAnimation();

/** Starts a system, and listens in for its module's memory. */
async function memoryOf(init, options) {
  const { instantiate } = WebAssembly;
  let memory;
  WebAssembly.instantiate = async (module, imports) => {
    const instance = await instantiate(module, imports);
    const things = [instance.exports, ...Object.values(imports)].flatMap(Object.values);
    memory = things.find((each) => each instanceof WebAssembly.Memory);
    return instance;
  };
  await init(options).finally(() => Object.assign(WebAssembly, { instantiate }));
  return memory;
}

async function drop(count, fill) {
  for (let i = 0; i < count; i++) {
    const scene = new Scene();
    await fill(scene);
    scene.update(1 / 60);
    assert.deepEqual(scene.warnings, []);
    await pause(5);
  }
}

function assertUnder(memory, megabytes) {
  const { byteLength } = memory.buffer;
  assert.ok(byteLength < megabytes * 2 ** 20, `${byteLength / 2 ** 20} MB`);
}

test('emitters of 3 MB each do not pile up', async () => {
  const memory = await memoryOf(initEffects, null);
  await drop(100, (scene) => new Emitter(scene.addObject(new SceneNode()), { limit: 50_000 }).emit(50_000));
  assertUnder(memory, 60);
});

test('waves of 3 MB each do not pile up', async () => {
  const memory = await memoryOf(initWave, null);
  const points = Array.from({ length: 128 }, (_, i) => `${i} 0`).join('\n');
  const src = `data:,${encodeURIComponent(`sequence ${'1 '.repeat(500)}\nframe\n${points}`)}`;
  await drop(100, async (scene) => scene.addObject(await new Wave({ src }).ready()).sample(0, 0));
  assertUnder(memory, 60);
});

test('learners of 2 MB each do not pile up', async () => {
  const memory = await memoryOf(initAi);
  const actions = Array.from({ length: 256 }, (_, i) => `a${i}`);
  await drop(100, () => {
    const learner = new Learner({ features: { place: 500 }, actions });
    for (let place = 0; place < 500; place++) learner.observe({ place }, 'a0', 1);
  });
  assertUnder(memory, 60);
});

test('navmeshes and their crowds do not pile up', async () => {
  const memory = await memoryOf(initNavigation, null);
  const { byteLength } = memory.buffer;
  await drop(400, (scene) => {
    scene.addObject(new Plane({ size: 4 }));
    new NavMesh(scene);
    new Agent(scene.addObject(new SceneNode()));
  });
  assert.equal(memory.buffer.byteLength, byteLength);
});
