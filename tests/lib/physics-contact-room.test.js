// However many things touch in one place, those elsewhere must behave as if they were alone.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SceneNode } from 'fwgl';
import { Character, Cloth, init } from 'fwgl/physics';
import { assertClose } from '../support/expect.js';
import { ball, box, g, logOf, play, step, wall, where, yard } from '../support/physics.js';

await init();

/** Each of them overlaps every other. */
function debris(scene, count) {
  const near = (i) => [-25 + (i % 10) / 100, 3 + (Math.floor(i / 10) % 10) / 100, Math.floor(i / 100) / 100];
  return Array.from({ length: count }, (_, i) => ball(scene, near(i)));
}

const stack = (scene) => [0.5, 1.5, 2.5].map((height) => box(scene, [25, height, 0]));

function assertStands(crates, tolerance) {
  assertClose(
    crates.map((crate) => where(crate)[1]),
    [0.5, 1.5, 2.5],
    tolerance,
  );
}

test('crates 50 m from a burst of debris do not sink', (t) => {
  const scene = yard(t);
  debris(scene, 120);
  const crates = stack(scene);
  const log = logOf(crates[0]);
  scene.update(step);
  // With no contact, a crate would fall by g times the square of a step: 2.7 mm.
  assertStands(crates, 0.001);
  play(scene, 0.5, () => assertStands(crates, 0.01));
  assert.deepEqual([log.sort(), scene.warnings], [['contact ', 'contact floor'], []]);
});

test('a step that is taken again in a larger room moves everything once', (t) => {
  const [crowded, alone] = [120, 0].map((count) => {
    const scene = yard(t);
    const pushed = ball(scene, [25, 9, 0], { startSpin: [0, 90, 0], angularDamping: 0 });
    const lift = box(scene, [30, 5, 0], { type: 'kinematic' });
    const cloth = new Cloth(scene.addObject(new SceneNode({ position: [35, 9, 0] })), { segments: 2 });
    const hero = new Character(scene.addObject(new SceneNode({ position: [40, 0, 0] })));
    hero.move([1, 0, 0]);
    scene.update(step);
    debris(scene, count);
    pushed.applyForce([60, 0, 0]).applyTorque([1, 0, 0]);
    lift.node.translate(0, 1, 0);
    scene.update(step * 2);
    assertClose(pushed.velocity, [1, -3 * g * step, 0], 1e-5);
    return [pushed.node.worldMatrix, pushed.angularVelocity, where(lift), where(hero), ...cloth.points()].flat();
  });
  assertClose(crowded, alone, 1e-5);
});

test('over 100,000 contacts are all solved', (t) => {
  const scene = yard(t);
  // Each of 450 touches all the others.
  const balls = debris(scene, 450);
  const crates = stack(scene);
  const log = logOf(balls[225]);
  scene.update(step);
  assertStands(crates, 0.001);
  assert.deepEqual([log.length, scene.warnings], [449, []]);
});

test('a scene can have over 10,000 bodies', (t) => {
  const scene = yard(t);
  for (let i = 0; i < 10_000; i++) wall(scene, [(i % 100) * 2, -9, Math.floor(i / 100) * 2], [1, 1, 1]);
  const crate = box(scene, [0, 0.6, 0]);
  play(scene, 0.5);
  assertClose(where(crate), [0, 0.5, 0], 0.01);
});

test('a bullet keeps its speed, and a marble rolls without slipping', (t) => {
  const scene = yard(t);
  const bullet = ball(scene, [0, 9, 0], { gravityScale: 0 });
  bullet.velocity = [900, 0, 0];
  const marble = ball(scene, [0, 0.02, 0], { startVelocity: [3.5, 0, 0], angularDamping: 0 }, { radius: 0.02 });
  play(scene, 1);
  assertClose(where(bullet), [900, 9, 0], 0.01);
  // A solid ball that is set sliding rolls on at five sevenths of its speed.
  assertClose(marble.velocity, [2.5, 0, 0], 0.05);
});
