// These fill Jolt's memory, so they have a process of their own, and the last leaves that memory in pieces.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Mesh, SceneNode } from 'fwgl';
import { Cloth, init } from 'fwgl/physics';
import { assertClose, fwglError } from '../support/expect.js';
import { ball, box, play, step, wall, warningsOf, where, yard } from '../support/physics.js';
import { countWork } from '../support/work.js';

await init();

/** A crate that is about to fall, and that many static bodies out of its way. */
function crowd(t, count) {
  const scene = yard(t);
  const crate = box(scene, [0, 2, 0]);
  for (let i = 0; i < count; i++) wall(scene, [(i % 100) * 2, -9, Math.floor(i / 100) * 2], [1, 1, 1]);
  play(scene, 1);
  assertClose(where(crate), [0, 0.5, 0], 0.01);
  return scene;
}

/** Plays a device that has no more memory to give. The engine's own is grown first. */
function refuseMemory(t) {
  new Mesh({ positions: new Float32Array(1_800_000) }).dispose();
  t.mock.method(WebAssembly.Memory.prototype, 'grow', () => {
    throw new RangeError('Maximum memory size exceeded');
  });
}

test('contacts beyond all memory are an error, which leaves the scene as it was', (t) => {
  refuseMemory(t);
  const scene = yard(t);
  const crate = box(scene, [25, 9, 0]);
  const balls = Array.from({ length: 500 }, (_, i) => ball(scene, [0, 3 + i / 1e4, 0]));
  // Each of the 500 touches the other 499.
  assert.throws(() => scene.update(step), fwglError('OUT_OF_MEMORY', /no room for 124750 or more contacts/));
  assert.deepEqual([where(crate), crate.velocity[1]], [[25, 9, 0], 0]);
  for (const each of balls) each.node.dispose();
  play(scene, 2);
  assertClose(where(crate), [25, 0.5, 0], 0.01);
});

test('layers beyond 64 are a warning', (t) => {
  const scene = yard(t);
  for (let i = 0; i < 64; i++) box(scene, [i * 2, 9, 0], { layer: `layer${i}` });
  scene.update(0);
  assert.match(warningsOf(scene), /^[^\n]*64 combinations.*"layer63"[^\n]*$/);
});

test('running out of memory is a warning, and never stops the physics', (t) => {
  refuseMemory(t);
  // Small scenes would never fill it, since those that are idle give up their rooms.
  const scenes = [yard(t)];
  while (scenes.at(-1).warnings.length === 0) {
    scenes.push(yard(t));
    new Cloth(scenes.at(-1).addObject(new SceneNode()), { segments: 64 });
    scenes.at(-1).update(0);
  }
  assert.ok(scenes.length > 50);
  assert.equal(scenes.at(-1).warnings[0].code, 'OUT_OF_MEMORY');
  for (const scene of scenes.filter((_, i) => i % 2)) scene.dispose();
  // Each body that is refused must cost about what one that is taken does, and not a move of all the others.
  const [some, tooMany] = [1000, 4200].map((count) => {
    let scene;
    const work = countWork(() => {
      scene = crowd(t, count);
    });
    const warnings = warningsOf(scene);
    scene.dispose();
    return { workEach: work / count, warnings };
  });
  assert.match(tooMany.warnings, /no room/);
  assert.ok(tooMany.workEach < 4 * some.workEach, `${tooMany.workEach} against ${some.workEach}`);
});
