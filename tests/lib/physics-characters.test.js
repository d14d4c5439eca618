import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Capsule, SceneNode } from 'fwgl';
import { Body, Character, Cloth, Hinge, init, raycast } from 'fwgl/physics';
import { assertClose } from '../support/expect.js';
import { ball, box, emptyScene, g, logOf, play, wall, where, yard } from '../support/physics.js';

await init();

/** 0.3 by 1.8, with its feet at the node. */
function person(scene, position = [0, 0, 0], options = {}, id = 'person') {
  return new Character(scene.addObject(new SceneNode({ id, position })), options);
}

test('a character lands on its feet, wherever its node has them', (t) => {
  const scene = yard(t);
  const bare = person(scene, [0, 2, 0]);
  const fitted = new Character(scene.addObject(new Capsule({ radius: 0.4, height: 2, position: [3, 3, 0] })));
  assert.deepEqual([bare.grounded, bare.ground, bare.groundNormal], [false, null, null]);
  play(scene, 1.5);
  assertClose([...where(bare), ...where(fitted)], [0, 0, 0, 3, 1, 0], 0.025);
  assert.deepEqual([bare.grounded, bare.ground], [true, Body.of(scene.find('floor'))]);
  assertClose(bare.groundNormal, [0, 1, 0]);
  assertClose(raycast(scene, [9, 1, 0], [-1, 0, 0]).point[0], 3.4, 0.01);
});

test('it walks at its velocity, and slides along a wall', (t) => {
  const scene = yard(t);
  wall(scene, [3.5, 1, 0], [1, 2, 40]);
  const walker = person(scene).move([2, 0, 1]);
  const log = logOf(walker);
  play(scene, 1);
  assertClose(where(walker), [2, 0, 1], 0.025);
  play(scene, 2);
  assertClose([...where(walker), ...walker.velocity], [2.7, 0, 3, 0, 0, 1], 0.03);
  assert.deepEqual(log, ['contact floor', 'contact ']);
});

test('it jumps v squared over 2 g, only from the ground, and no higher than a ceiling', (t) => {
  const scene = yard(t);
  wall(scene, [10, 2.7, 0], [2, 1, 2]);
  const [free, cramped] = [person(scene), person(scene, [10, 0, 0])];
  assert.deepEqual([free.jump(5), free.jump(5), cramped.jump(5)], [true, false, true]);
  const peaks = [0, 0];
  play(scene, 0.6, () => [free, cramped].map((each, i) => (peaks[i] = Math.max(peaks[i], where(each)[1]))));
  assertClose(peaks, [5 ** 2 / (2 * g), 0.4], 0.06);
  assert.deepEqual([free.jump(5), cramped.grounded], [false, true]);
  play(scene, 0.6);
  assert.ok(free.grounded);
});

test('it climbs low steps and gentle slopes, and no others', (t) => {
  const scene = yard(t);
  const onSteps = [0.25, 0.6].map((height, i) => {
    wall(scene, [6, height / 2, i * 5], [10, height, 3]);
    return person(scene, [0, 0, i * 5]).move([2, 0, 0]);
  });
  const onSlopes = [30, 60].map((degrees, i) => {
    wall(scene, [1, 0, 10 + i * 5], [20, 0.01, 3], { rotation: [0, 0, degrees] });
    return person(scene, [0, 0, 10 + i * 5]).move([2, 0, 0]);
  });
  play(scene, 2);
  assertClose(
    onSteps.flatMap((each) => where(each).slice(0, 2)),
    [4, 0.25, 0.7, 0],
    0.12,
  );
  const [x, y] = where(onSlopes[0]);
  assert.ok(x > 3);
  assertClose(y, (x - 1) * Math.tan(Math.PI / 6), 0.09);
  assert.ok(where(onSlopes[1])[1] < 0.1);
  const stopped = where(onSlopes[0].move([0, 0, 0]));
  play(scene, 2);
  assertClose(where(onSlopes[0]), stopped, 0.01);
});

test('it rides a platform', (t) => {
  const scene = emptyScene(t);
  const platform = box(scene, [0, -0.5, 0], { type: 'kinematic' }, { scale: [3, 1, 3] });
  platform.velocity = [1, 0.5, 0];
  const rider = person(scene);
  play(scene, 4);
  assertClose(where(rider), [4, 2, 0], 0.05);
  assert.equal(rider.ground, platform);
});

test('it pushes what its strength can, and a pebble does not push it', (t) => {
  const scene = yard(t);
  const crates = [20, 500].map((mass, i) => box(scene, [1.5, 0.5, i * 5], { mass }));
  for (const z of [0, 5]) person(scene, [0, 0, z]).move([1, 0, 0]);
  const target = person(scene, [0, 0, 10]);
  ball(scene, [-2, 1, 10], { mass: 0.05, startVelocity: [15, 0, 0] }, { radius: 0.1 });
  play(scene, 3);
  // The light crate is against the capsule, of radius 0.3, which has walked for 3 s.
  assertClose([where(crates[0])[0], where(crates[1])[0]], [3 + 0.3 + 0.5, 1.5], 0.2);
  assertClose(where(target), [0, 0, 10], 0.05);
});

test('a knock-back carries it v squared over twice its braking', (t) => {
  const scene = yard(t);
  const struck = person(scene, [0, 0, 0], { mass: 50, braking: 9 }).applyImpulse([300, 0, 0]);
  play(scene, 2);
  assertClose(where(struck)[0], 6 ** 2 / (2 * 9), 0.06);
});

test('characters block each other, unless their layers say not to', (t) => {
  const scene = yard(t);
  const walkers = [[], 'crowd'].map((ignores, z) => {
    person(scene, [2, 0, z * 5], { layer: 'crowd' });
    return person(scene, [0, 0, z * 5], { ignores }).move([2, 0, 0]);
  });
  play(scene, 2);
  assertClose([where(walkers[0])[0], where(walkers[1])[0]], [1.4, 4], 0.05);
});

test('a trigger hears a character come, stand and go', (t) => {
  const scene = yard(t);
  const log = logOf(box(scene, [3, 1, 0], { trigger: true }, { size: 2 }));
  const walker = person(scene).move([3, 0, 0]);
  play(scene, 1);
  walker.move([0, 0, 0]);
  play(scene, 3);
  assert.deepEqual(log, ['enter person']);
  walker.teleport([20, 0, 0]);
  play(scene, 0.1);
  assert.deepEqual(log, ['enter person', 'exit person']);
  walker.node.setPosition([3, 0, 0]);
  play(scene, 0.1);
  assert.deepEqual(log, ['enter person', 'exit person', 'enter person']);
});

test('with no gravity it flies, and its facing is left alone', (t) => {
  const scene = emptyScene(t);
  const flier = person(scene, [0, 0, 0], { gravityScale: 0 }).move([0, 2, 1]);
  flier.node.setRotation([0, 135, 0]);
  play(scene, 1);
  assertClose([...where(flier), ...flier.node.rotation], [0, 2, 1, 0, 135, 0], 1e-3);
});

test('it pushes a door open, and a curtain aside', (t) => {
  const scene = yard(t);
  const door = box(scene, [0, 1.1, 0], { mass: 15 }, { scale: [1.4, 2, 0.08] });
  const hinge = new Hinge(door.node, { anchor: [0.45, 0, 0], min: -85, max: 85, friction: 4 });
  const curtain = new Cloth(scene.addObject(new SceneNode({ position: [5, 1.25, 0] })), { pin: 'top' });
  const walkers = [0, 5].map((x) => person(scene, [x, 0, 2]).move([0, 0, -2]));
  play(scene, 1.2);
  // It has walked 2.4, and the curtain is ahead of its radius.
  assert.ok(curtain.points().some(([, , z]) => z < 2 - 2.4 - 0.3));
  play(scene, 1.8);
  assertClose([where(walkers[0])[2], where(walkers[1])[2]], [-4, -4], 0.3);
  assertClose(hinge.angle, -85, 5);
});
