// Bodies, their shapes, their events and searches for them. Expected values are those of school mechanics.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Capsule, Cone, Cube, Cylinder, Mesh, Plane, SceneNode, Sphere } from 'fwgl';
import { Body, init, overlaps, Physics, raycast } from 'fwgl/physics';
import { assertClose } from '../support/expect.js';
import { ball, box, emptyScene, g, logOf, play, step, wall, where, yard } from '../support/physics.js';

await init();
const down = [0, -1, 0];
const heightAt = (scene, x, z) => raycast(scene, [x, 20, z], down)?.point[1];

test('a body falls by half of g t squared, whatever its mass', (t) => {
  const scene = emptyScene(t);
  const bodies = [box(scene, [0, 100, 0]), ball(scene, [5, 100, 0], { mass: 500 })];
  play(scene, 2);
  for (const body of bodies) {
    assertClose(body.velocity, [0, -g * 2, 0], 1e-3);
    // Each step moves at the speed that it ends with, which adds g t dt / 2.
    assertClose(where(body)[1], 100 - (g * 2 * (2 + step)) / 2, 1e-3);
  }
});

test("gravity is the scene's, times the body's own scale", (t) => {
  const scene = emptyScene(t);
  const physics = new Physics(scene, { gravity: [2, 0, 0] });
  const bodies = [1, 0.5, 0].map((gravityScale, i) => ball(scene, [0, i * 3, 0], { gravityScale }));
  play(scene, 1);
  assertClose(
    bodies.map(({ velocity }) => velocity[0]),
    [2, 1, 0],
  );
  physics.dispose();
  play(scene, 1);
  assertClose(bodies[0].velocity, [2, -g, 0], 1e-3);
});

test('a stack of ten comes to rest where it was built, sleeps, and falls when its foot is taken away', (t) => {
  const scene = yard(t);
  const stack = Array.from({ length: 10 }, (_, i) => box(scene, [0, 0.5 + i, 0]));
  play(scene, 10);
  stack.forEach((body, i) => {
    // Each contact may overlap by 5 mm.
    assertClose(where(body)[1], 0.5 + i, 0.005 * (i + 1));
    assertClose([where(body)[0], where(body)[2]], [0, 0], 0.03);
    assert.ok(body.sleeping);
  });
  stack[0].node.dispose();
  play(scene, 0.25);
  assertClose(stack[9].velocity[1], -g * 0.25, 0.2);
});

test('a body that is sunk in the floor rises until only the allowed overlap is left', (t) => {
  const heights = [{}, { overlap: 0.05 }].map((options) => {
    const scene = yard(t);
    new Physics(scene, options);
    const body = box(scene, [0, 0.42, 0]);
    play(scene, 1);
    return where(body)[1];
  });
  assertClose(heights, [0.495, 0.45], 1e-3);
});

test('impulses and forces follow the mass', (t) => {
  const scene = emptyScene(t);
  const body = box(scene, [0, 0, 0], { mass: 4, gravityScale: 0 });
  assertClose(body.applyImpulse([8, 0, 0]).velocity, [2, 0, 0]);
  play(scene, 1, () => body.applyForce([0, 12, 0]));
  play(scene, 1);
  assertClose(body.velocity, [2, 3, 0], 1e-4);
  body.mass = 1;
  assertClose(body.applyImpulse([0, 0, 5]).velocity, [2, 3, 5], 1e-4);
});

test("twists follow a cube's moment of inertia, m a squared over 6", (t) => {
  const scene = emptyScene(t);
  const [twisted, turned, struck] = [0, 3, 6].map((x) =>
    box(scene, [x, 0, 0], { mass: 6, gravityScale: 0, angularDamping: 0 }),
  );
  const radian = 180 / Math.PI;
  assertClose(twisted.applyAngularImpulse([0, 2, 0]).angularVelocity, [0, 2 * radian, 0], 1e-3);
  struck.applyImpulse([0, 0, -6], [6.5, 0, 0]);
  assertClose([...struck.velocity, ...struck.angularVelocity], [0, 0, -1, 0, 3 * radian, 0], 1e-3);
  play(scene, 1, () => turned.applyTorque([0.5, 0, 0]));
  assertClose(turned.angularVelocity, [0.5 * radian, 0, 0], 1e-3);
});

test('damping, locks and a starting motion do what they say', (t) => {
  const scene = emptyScene(t);
  const slowed = ball(scene, [0, 0, 0], { gravityScale: 0, startVelocity: [10, 0, 0], damping: 0.5 });
  const spun = box(scene, [0, 5, 0], { gravityScale: 0, startSpin: [0, 45, 0], angularDamping: 0 });
  const locked = box(scene, [0, 10, 0], { lock: 'y rx ry rz' }).applyImpulse([1, 1, 0], [0, 10, 0.5]);
  play(scene, 1);
  assertClose(slowed.velocity[0], 10 * Math.exp(-0.5), 0.02);
  assertClose(spun.node.rotation, [0, 45, 0], 0.01);
  assertClose([...where(locked), ...locked.angularVelocity], [1, 10, 0, 0, 0, 0], 1e-4);
});

test('a box slides v squared over 2 mu g, and holds on a slope that is less than mu', (t) => {
  const scene = yard(t, { friction: 0.8 });
  const slider = box(scene, [0, 0.5, 0], { friction: 0.2, startVelocity: [6, 0, 0] });
  const riders = [20, 35].map((degrees, i) => {
    const [turn, z, angle] = [{ rotation: [0, 0, degrees] }, 10 + i * 10, (degrees * Math.PI) / 180];
    wall(scene, [0, 20, z], [40, 1, 4], turn);
    return box(scene, [-Math.sin(angle), 20 + Math.cos(angle), z], {}, turn);
  });
  play(scene, 2);
  assertClose(where(slider)[0], 6 ** 2 / (2 * Math.sqrt(0.8 * 0.2) * g), 0.08);
  const steep = (35 * Math.PI) / 180;
  assertClose(
    riders.map(({ velocity }) => Math.hypot(...velocity)),
    [0, 2 * g * (Math.sin(steep) - 0.5 * Math.cos(steep))],
    0.05,
  );
});

test('a ball bounces back to e squared of its height', (t) => {
  const scene = yard(t);
  const body = ball(scene, [0, 4.5, 0], { bounce: 0.7 });
  play(scene, 1);
  let peak = 0;
  play(scene, 1.2, () => {
    peak = Math.max(peak, where(body)[1] - 0.5);
  });
  assertClose(peak, 4 * 0.7 ** 2, 0.12);
});

test('a collision keeps momentum', (t) => {
  const scene = emptyScene(t);
  const light = ball(scene, [0, 0, 0], { gravityScale: 0, bounce: 1, startVelocity: [4, 0, 0] });
  const heavy = ball(scene, [3, 0, 0], { gravityScale: 0, mass: 3 });
  play(scene, 1);
  assertClose([light.velocity[0], heavy.velocity[0]], [-2, 2], 1e-3);
});

test('a bullet stops at a thin wall, unless it is not continuous', (t) => {
  const scene = emptyScene(t);
  wall(scene, [11, 0, 0], [0.05, 10, 10]);
  const [swept, unswept] = [true, false].map((continuous, y) =>
    ball(scene, [0, y, 0], { continuous, gravityScale: 0, startVelocity: [300, 0, 0] }, { radius: 0.05 }),
  );
  play(scene, 0.2);
  assertClose([where(swept)[0], where(unswept)[0]], [10.925, 60], 0.02);
});

test('a kinematic body follows its node and carries its load, or moves by its own velocity', (t) => {
  const scene = emptyScene(t);
  const lift = box(scene, [0, 0, 0], { type: 'kinematic' }, { scale: [4, 1, 4] });
  const load = box(scene, [0, 1, 0]);
  const drifter = box(scene, [10, 0, 0], { type: 'kinematic' });
  drifter.velocity = [0, 0, 2];
  play(scene, 2, (time) => lift.node.setPosition([time * 0.5, time, 0]));
  assertClose(load.velocity, [0.5, 1, 0], 0.01);
  assertClose(where(drifter), [10, 0, 4], 1e-4);
  play(scene, 2);
  assertClose([...lift.velocity, where(load)[1] - where(lift)[1]], [0, 0, 0, 1], 0.01);
});

test('moving a node keeps its velocity, and teleport does not', (t) => {
  const scene = emptyScene(t);
  const holder = scene.addObject(new SceneNode({ position: [5, 0, 0], rotation: [0, 90, 0], scale: 2 }));
  const body = new Body(holder.addObject(new Cube({ size: 1 })), { gravityScale: 0, startVelocity: [1, 0, 0] });
  play(scene, 1);
  assertClose(where(body), [6, 0, 0], 1e-4);
  body.node.setPosition([0, 1, 0]);
  play(scene, 1);
  assertClose(where(body), [6, 2, 0], 1e-4);
  body.teleport([0, 0, 9]);
  play(scene, 1);
  assertClose(where(body), [0, 0, 9], 1e-4);
});

test('a body inside another keeps its own place in the world', (t) => {
  const scene = yard(t);
  const parent = ball(scene, [0, 10, 0], { gravityScale: 0, startVelocity: [1, 0, 0] });
  const child = new Body(parent.node.addObject(new Cube({ size: 1, position: [0, -9.5, 0] })));
  play(scene, 3);
  assertClose([...where(parent), ...where(child)], [3, 10, 0, 0, 0.5, 0], 0.01);
});

test('primitives are fitted exactly, at their scale in the world', (t) => {
  const scene = emptyScene(t);
  const nodes = [
    new Cube({ size: 1, scale: [1, 3, 1] }),
    new Sphere({ radius: 0.5, scale: 2 }),
    new Capsule({ radius: 0.5, height: 3 }),
    new Cylinder({ radius: 0.5, height: 3 }),
    new Plane({ size: 2 }),
  ];
  nodes.forEach((node, i) => {
    new Body(scene.addObject(node).setPosition([i * 5, 0, 0]), { gravityScale: 0 });
  });
  assertClose(
    nodes.map((_, i) => heightAt(scene, i * 5 + 0.3, 0)),
    [1.5, Math.sqrt(1 - 0.3 ** 2), 1 + Math.sqrt(0.5 ** 2 - 0.3 ** 2), 1.5, 0],
    1e-3,
  );
  assertClose(raycast(scene, [20, -5, 0], [0, 1, 0]).point[1], -0.1, 1e-4);
});

test('a shape, a size and an offset can be given', (t) => {
  const scene = emptyScene(t);
  const body = box(scene, [0, 0, 0], { type: 'static', shape: 'sphere' }, { scale: 2 });
  assertClose(heightAt(scene, 0.6, 0), 0.8, 1e-3);
  Object.assign(body, { shape: 'box', size: [1, 3, 1], offset: [0, 1, 0] });
  assertClose(heightAt(scene, 0.6, 0), 5, 1e-3);
  body.node.setScale(1);
  body.refit();
  assertClose(heightAt(scene, 0, 0), 2.5, 1e-3);
  assert.equal(heightAt(scene, 0.6, 0), undefined);
});

test('a mesh keeps its hollow, and a hull fills it', (t) => {
  const scene = emptyScene(t);
  const positions = [-2, 2, -2, -2, 2, 2, 0, 0, -2, 0, 0, 2, 2, 2, -2, 2, 2, 2];
  const node = scene.addObject(new Mesh({ positions, indices: [0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5] }));
  const trough = new Body(node, { shape: 'mesh' });
  const marble = ball(scene, [0.3, 3, 0], { damping: 1, angularDamping: 1 });
  play(scene, 6);
  assertClose(where(marble), [0, 0.5 * Math.SQRT2, 0], 0.02);
  marble.node.dispose();
  Object.assign(trough, { type: 'static', shape: 'hull' });
  assertClose(heightAt(scene, 0, 0), 2, 1e-3);
});

test('a group is a hull for each part, and turns about its centre of mass', (t) => {
  const scene = yard(t);
  const table = scene.addObject(new SceneNode({ position: [0, 1, 0] }));
  table.addObject(new Cube({ size: 1, scale: [3, 0.2, 2], position: [0, 1.6, 0] }));
  for (const x of [-1.3, 1.3]) table.addObject(new Cube({ size: 1, scale: [0.2, 1.5, 2], position: [x, 0.75, 0] }));
  const [body, under] = [new Body(table), ball(scene, [0, 0.5, 0])];
  const cone = new Body(scene.addObject(new Cone({ radius: 1, height: 2, position: [6, 3, 0] })));
  play(scene, 3);
  assertClose([...where(body), ...where(under), ...where(cone)], [0, 0, 0, 0, 0.5, 0, 6, 1, 0], 0.02);
});

test('layers that ignore each other pass through without events', (t) => {
  const scene = yard(t, { layer: 'ground' });
  const [solid, ghost] = [[], 'ground'].map((ignores, i) => box(scene, [i * 3, 1, 0], { ignores }));
  const log = logOf(ghost);
  play(scene, 1);
  assertClose(where(solid)[1], 0.5, 0.01);
  assert.ok(where(ghost)[1] < -3);
  assert.deepEqual(log, []);
  solid.layer = 'crates';
  Body.of(scene.find('floor')).ignores = 'crates';
  play(scene, 1);
  assert.ok(where(solid)[1] < -3);
});

test('a contact is told once, with its point, normal and speed, and outlasts sleep', (t) => {
  const scene = yard(t);
  const crate = box(scene, [2, 2.5, 3], {}, { id: 'crate' });
  const [log, everything, contacts] = [logOf(crate), logOf(new Physics(scene)), []];
  crate.on('contact', (contact) => contacts.push(contact));
  play(scene, 3);
  assert.ok(crate.sleeping);
  assert.deepEqual([log, everything], [['contact floor'], ['contact crate']]);
  const [{ self, other, point, normal, speed }] = contacts;
  assert.deepEqual([self, crate.touching], [crate, [other]]);
  assertClose([...point, ...normal], [2, 0, 3, 0, 1, 0], 0.03);
  assertClose(speed, Math.sqrt(2 * g * 2), 0.3);
  crate.applyImpulse([0, 5, 0]);
  play(scene, 0.3);
  assert.deepEqual([log, crate.touching], [['contact floor', 'separate floor'], []]);
});

test('a trigger tells of what passes through it, and does not slow it', (t) => {
  const scene = emptyScene(t);
  const zone = box(scene, [0, -3, 0], { trigger: true }, { id: 'zone', size: 2 });
  const stone = ball(scene, [0, 0, 0], {}, { id: 'stone' });
  const logs = [logOf(zone), logOf(stone)];
  play(scene, 0.8);
  assert.deepEqual(zone.touching, [stone]);
  play(scene, 0.7);
  assert.deepEqual(logs, [
    ['enter stone', 'exit stone'],
    ['enter zone', 'exit zone'],
  ]);
  assertClose(stone.velocity[1], -g * 1.5, 1e-3);
});

test('a trigger keeps what falls asleep in it, and hears when that is disposed', (t) => {
  const scene = yard(t);
  const zone = box(scene, [0, 1, 0], { trigger: true }, { size: 3 });
  const crate = box(scene, [0, 0.6, 0], {}, { id: 'crate' });
  const log = logOf(zone);
  play(scene, 3);
  assert.deepEqual([crate.sleeping, log], [true, ['enter crate']]);
  crate.node.dispose();
  play(scene, 0.1);
  assert.deepEqual(log, ['enter crate', 'exit crate']);
});

test('a trigger finds a kinematic body, and one that was asleep before the trigger came', (t) => {
  const scene = yard(t);
  box(scene, [0, 0.5, 0], {}, { id: 'sleeper' });
  const pushed = box(scene, [9, 0.5, 0], { type: 'kinematic' }, { id: 'pushed' });
  play(scene, 2);
  const log = logOf(box(scene, [0, 1, 0], { trigger: true }, { size: 4 }));
  play(scene, 2);
  pushed.node.setPosition([1.5, 0.5, 0]);
  play(scene, 2);
  assert.deepEqual(log, ['enter sleeper', 'enter pushed']);
});

test('a listener may dispose of things, and a coin is taken once', (t) => {
  const scene = emptyScene(t);
  const coin = box(scene, [0, -2, 0], { trigger: true }, { size: 3 });
  for (const x of [-1, 1]) ball(scene, [x, 1, 0]);
  let taken = 0;
  coin.on('enter', () => {
    taken++;
    coin.node.dispose();
  });
  play(scene, 1);
  assert.equal(taken, 1);
});

test('a listener can be stopped, and can dispose of the whole scene', (t) => {
  const scene = yard(t);
  const crate = box(scene, [0, 1, 0]);
  crate.on('contact', () => assert.fail('It was stopped.'))();
  crate.on('contact', () => scene.dispose());
  scene.update(2);
  assert.ok(scene.disposed);
});

test('a ray finds the nearest collider that its options allow', (t) => {
  const scene = emptyScene(t);
  const near = ball(scene, [3, 0, 0], { layer: 'balls' });
  const far = wall(scene, [8, 0, 0], [2, 2, 2]);
  const zone = box(scene, [1.5, 0, 0], { trigger: true });
  const cast = (options, from = [0, 0.3, 0]) => raycast(scene, from, [7, 0, 0], options);
  const { collider, node, point, normal, distance } = cast();
  assert.deepEqual([collider, node], [near, near.node]);
  assertClose([...point, ...normal, distance], [2.6, 0.3, 0, -0.8, 0.6, 0, 2.6], 1e-3);
  for (const options of [{ ignore: near }, { ignore: [near.node] }, { layers: 'default' }])
    assert.equal(cast(options).collider, far);
  assert.equal(cast({ triggers: true }).collider, zone);
  assert.equal(cast({ maxDistance: 2.5 }), null);
  assert.equal(cast({}, [3, 0, 0]).collider, far);
  assertClose(cast({}, [-5000, 0.9, 0]).distance, 5007, 0.01);
  assert.equal(raycast(emptyScene(t), [0, 0, 0], down), null);
});

test('overlaps lists what touches a sphere', (t) => {
  const scene = emptyScene(t);
  const bodies = [2, 3.4, 3.6].map((x, i) => ball(scene, [x, 0, 0], { layer: `layer${i}` }));
  assert.deepEqual(overlaps(scene, [0, 0, 0], 3), bodies.slice(0, 2));
  assert.deepEqual(overlaps(scene, [0, 0, 0], 3, { layers: 'layer1 layer2' }), [bodies[1]]);
});
