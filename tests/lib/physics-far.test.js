// Far from the origin, where 32-bit floats are 6 cm apart, physics must behave as it does at the origin.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Cone, Plane, SceneNode } from 'fwgl';
import { Body, Character, Cloth, Hinge, init, overlaps, raycast } from 'fwgl/physics';
import { assertClose } from '../support/expect.js';
import { ball, box, emptyScene, g, play, step, warningsOf, where, yard } from '../support/physics.js';

await init();

const far = [1_000_000.01, -2_000_000.02, 3_000_000.03];
const from = (origin, point) => point.map((each, axis) => each - origin[axis]);

/** Plays some of everything around a point, and gives where it all ends up relative to that. */
function playAround(scene, origin) {
  const at = (...point) => point.map((each, axis) => each + origin[axis]);
  new Body(scene.addObject(new Plane({ size: 50, position: origin })));
  const crate = box(scene, at(0, 1, 0), {}, { scale: 0.33 });
  const cone = new Body(scene.addObject(new Cone({ position: at(0, 1.2, 9), radius: 0.77 })));
  const spun = ball(scene, at(4, 9, 0), { gravityScale: 0 });
  const lift = box(scene, at(9, 1, 9), { type: 'kinematic' });
  const swing = box(scene, at(8, 5, 0));
  const hinge = new Hinge(swing.node, { anchor: [-1, 0, 0], axis: [0, 0, 1] });
  const hero = new Character(scene.addObject(new SceneNode({ position: at(-5, 0, 0) })));
  const cloth = new Cloth(scene.addObject(new SceneNode({ position: at(-9, 1.5, 9) })), { segments: 3, pin: 'top' });
  const points = [];
  crate.on('contact', ({ point }) => points.push(point));
  hero.move([0.5, 0, 0]);
  scene.update(step);
  spun.applyImpulse([0, 0, 0.1], at(4.2, 9, 0));
  play(scene, 1, () => lift.node.translate(0, 0.01, 0));
  const hits = [at(0, 9, 0), at(9, 9, 9)].map((start) => raycast(scene, start, [0, -1, 0]).point);
  points.push(...[crate, cone, spun, swing, hero].map(where), ...hits, ...cloth.points());
  assert.deepEqual([overlaps(scene, at(0, 0.35, 0), 0.05), scene.warnings], [[crate], []]);
  return [...points.flatMap((point) => from(origin, point)), hinge.angle / 90, spun.angularVelocity[1] / 90];
}

test('a scene a million units away plays as it does at the origin, even if its first body is not there', (t) => {
  const expected = playAround(emptyScene(t), [0, 0, 0]);
  assertClose(playAround(emptyScene(t), far), expected, 2e-3);
  assertClose(playAround(yard(t), far), expected, 2e-3);
});

test('a body that travels far is as precise when it stops, and what it left can still be queried', (t) => {
  const scene = yard(t);
  const rocket = ball(scene, [0, 9, 0], { gravityScale: 0 });
  rocket.velocity = [90_000, 0, 0];
  play(scene, 12);
  const start = where(rocket);
  assertClose(start, [12 * 90_000, 9, 0], 0.1);
  rocket.velocity = [0.1, 0, 0];
  play(scene, 1, () => assertClose(raycast(scene, [49.99, 5, 0], [0, -1, 0]).distance, 5, 1e-4));
  assertClose(from(start, where(rocket)), [0.1, 0, 0], 1e-4);
});

test('a body that is teleported far away takes its hinge along', (t) => {
  const scene = emptyScene(t);
  const swing = box(scene, [0, 0, 0]);
  new Hinge(swing.node, { anchor: [-1, 0, 0], axis: [0, 0, 1] });
  scene.update(step);
  swing.teleport(far);
  play(scene, 0.5);
  const [x, y] = from(far, where(swing));
  assertClose(Math.hypot(x + 1, y), 1, 0.01);
  assert.ok(y < -0.5);
});

test('a body that falls for ever spoils nothing, and slow bodies in two distant places are a warning', (t) => {
  const scene = yard(t);
  const stray = box(scene, [99, 0, 0]);
  const resting = box(scene, [5, 0.5, 0]);
  stray.velocity = [0, -50_000, 0];
  play(scene, 1);
  const dropped = ball(scene, [0, 9, 0]);
  play(scene, 0.5);
  // Semi-implicit Euler integration, over n steps.
  assertClose(where(dropped)[1], 9 - (g * step ** 2 * 30 * 31) / 2, 1e-4);
  assertClose(where(resting), [5, 0.5, 0], 0.01);
  assert.deepEqual(scene.warnings, []);
  ball(scene, [1e6, 0, 0], {}, { id: 'lonely' });
  scene.update(step);
  assert.match(warningsOf(scene), /"lonely" is 1000000 units from other moving bodies.*scenes of their own/);
});
