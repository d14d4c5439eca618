import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SceneNode } from 'fwgl';
import { Hinge, init } from 'fwgl/physics';
import { assertClose } from '../support/expect.js';
import { ball, box, emptyScene, g, play, step, warningsOf, where } from '../support/physics.js';

await init();

/** 1 wide and 12 kg, so that its moment of inertia about its edge is about 4. */
function door(scene, options) {
  const body = box(scene, [0.5, 1, 0], { mass: 12, angularDamping: 0 }, { scale: [1, 2, 0.05] });
  return { body, hinge: new Hinge(body.node, { anchor: [-0.5, 0, 0], ...options }) };
}

test('a pendulum has the period 2 pi root of L over g, and keeps its length', (t) => {
  const scene = emptyScene(t);
  const bob = ball(scene, [0, -2, 0], { startVelocity: [0.5, 0, 0], angularDamping: 0 }, { radius: 0.1 });
  const hinge = new Hinge(bob.node, { anchor: [0, 2, 0], axis: [0, 0, 1] });
  const crossings = [];
  let last = 0;
  play(scene, 9, (time) => {
    if (last < 0 && hinge.angle >= 0) crossings.push(time - (step * hinge.angle) / (hinge.angle - last));
    last = hinge.angle;
    assertClose(Math.hypot(...where(bob)), 2, 0.002);
  });
  assertClose((crossings[2] - crossings[0]) / 2, 2 * Math.PI * Math.sqrt(2 / g), 0.01);
});

test('a door stops at its limits', (t) => {
  const scene = emptyScene(t);
  const { body, hinge } = door(scene, { min: -30, max: 90 });
  play(scene, 2, () => body.applyTorque([0, 10, 0]));
  assertClose(hinge.angle, 90, 0.5);
  assertClose(where(body), [0, 1, -0.5], 0.01);
  play(scene, 2, () => body.applyTorque([0, -10, 0]));
  assertClose(hinge.angle, -30, 0.5);
});

test('a motor turns at its speed, with no more than its torque, and friction stops it', (t) => {
  const scene = emptyScene(t);
  const { body, hinge } = door(scene, { speed: 90, torque: 2 });
  play(scene, 1);
  assertClose(body.angularVelocity[1], ((2 / 4) * 180) / Math.PI, 0.5);
  play(scene, 3);
  assertClose(body.angularVelocity[1], 90, 0.5);
  Object.assign(hinge, { speed: null, friction: Math.PI });
  play(scene, 1);
  assertClose(body.angularVelocity[1], 45, 1);
});

test('a hinge joins two bodies that overlap, in either order, and lets go when one is disposed', (t) => {
  const scene = emptyScene(t);
  const { body, hinge } = door(scene, { to: 'post', speed: 45 });
  const post = box(scene, [0, 1, 0], { type: 'kinematic' }, { id: 'post', scale: [0.4, 2, 0.4] });
  post.velocity = [0, 1, 0];
  play(scene, 2);
  assertClose([hinge.angle / 90, ...where(body)], [1, 0, 3, -0.5], 0.02);
  post.node.dispose();
  play(scene, 1);
  assertClose(body.velocity[1], 1 - g, 0.01);
  assert.equal(warningsOf(scene), 'The deleted node, "post", is still named by <hinge to> of a cube with no id.');
});

test('each copy of a hinged pair finds its own other half', (t) => {
  const scene = emptyScene(t);
  const gate = scene.addObject(new SceneNode());
  box(gate, [0, 1, 0], { type: 'static' }, { id: 'post', scale: 0.2 });
  door(gate, { to: 'post' });
  const copy = scene.addObject(gate.clone()).setPosition([5, 0, 0]);
  play(scene, 0.1);
  gate.dispose();
  play(scene, 1);
  assertClose(where(Hinge.allIn(copy)[0]), [5.5, 1, 0], 0.01);
});

test('a hinge keeps its angle when its body is changed, and goes along when that is teleported', (t) => {
  const scene = emptyScene(t);
  const { body, hinge } = door(scene, { speed: 60 });
  play(scene, 1);
  hinge.speed = 0;
  body.layer = 'doors';
  play(scene, 1);
  assertClose(hinge.angle, 60, 1);
  body.teleport([9, 9, 9]);
  play(scene, 1);
  assertClose(where(body), [9, 9, 9], 0.01);
});

test('a hinge that cannot be hung is a warning, and waits for what it lacks', (t) => {
  const scene = emptyScene(t);
  new Hinge(scene.addObject(new SceneNode()));
  new Hinge(box(scene, [5, 0, 0], { type: 'static' }).node);
  const { body } = door(scene, { to: 'post' });
  play(scene, step);
  assert.match(warningsOf(scene), /needs a body on its own node.*\n.*only swing a dynamic body.*\n.*the id "post"/);
  box(scene, [0, 1, 0], { type: 'static' }, { id: 'post', scale: 0.2 });
  play(scene, 1);
  assertClose(where(body), [0.5, 1, 0], 0.01);
});
