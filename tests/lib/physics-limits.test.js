// These fill Jolt's memory, so they have a process of their own, and the last leaves that memory in pieces.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SceneNode } from 'fwgl';
import { Cloth, init } from 'fwgl/physics';
import { assertClose } from '../support/expect.js';
import { box, play, wall, warningsOf, where, yard } from '../support/physics.js';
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

test('bodies beyond 10,000 are a warning, and the rest go on', (t) => {
  assert.match(warningsOf(crowd(t, 9999)), /^[^\n]*can have 10000 bodies[^\n]*$/);
});

test('layers beyond 64 are a warning', (t) => {
  const scene = yard(t);
  for (let i = 0; i < 64; i++) box(scene, [i * 2, 9, 0], { layer: `layer${i}` });
  scene.update(0);
  assert.match(warningsOf(scene), /^[^\n]*64 combinations.*"layer63"[^\n]*$/);
});

test('running out of memory is a warning, and never stops the physics', (t) => {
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
