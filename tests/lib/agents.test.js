// Agents of fwgl/navigation.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Cube, Plane, Scene, SceneNode } from 'fwgl';
import { Agent, init, NavMesh, Obstacle } from 'fwgl/navigation';
import { assertClose, fwglError } from '../support/expect.js';
import { distanceToWall, play, room, walker } from '../support/walking.js';

await init();

const wall = [0, 0, 8, 0.5];
const placeOf = (node) => node.worldMatrix.slice(12, 15);
const apart = (a, b) => Math.hypot(a.position.x - b.position.x, a.position.z - b.position.z);

test('an agent walks round a wall in the time that its speed gives, facing its way, and arrives once', () => {
  const { scene } = room([wall]);
  const { node, agent, events } = walker(scene, 0, 5, { speed: 4 });
  const { length } = agent.goTo([0, 0, -5]);
  const seconds = play(scene, 10, () => {
    assert.ok(distanceToWall(placeOf(node), wall) >= 0.399);
    return !agent.moving;
  });
  // Speeding up and braking each lose about half of speed / acceleration.
  assertClose(seconds, length / 4 + 4 / 20, 0.3);
  play(scene, 1);
  assert.deepEqual(events, ['arrive']);
  assertClose(placeOf(node), [0, 0.9, -5], 0.03);
  assertClose(agent.velocity, [0, 0, 0]);

  agent.goTo([8, 0, -5]);
  play(scene, 1);
  assertClose(node.worldMatrix.slice(8, 11), [1, 0, 0], 0.02);
  assertClose(agent.velocity, [4, 0, 0], 0.05);
  assertClose(agent.path.flat(), [node.position.x, 0, -5, 8, 0, -5], 0.05);
  agent.stop();
  agent.face([node.position.x + 0.4, 0, 9]);
  play(scene, 1);
  assertClose(node.worldMatrix.slice(8, 11), [0, 0, 1], 0.02);
  assert.deepEqual(events, ['arrive']);
});

test('it keeps its feet on a ramp, inside a turned and scaled parent', () => {
  const scene = new Scene();
  scene.addObject(new Plane({ size: 16, rotation: [25, 0, 0] }));
  new NavMesh(scene);
  const parent = scene.addObject(new SceneNode({ rotation: [0, 90, 0], scale: 2 }));
  const agent = new Agent(parent.addObject(new Cube({ size: 0.5, position: [0, 0.25, 0] })));
  agent.goTo([3, 5 * Math.tan((25 * Math.PI) / 180), -5]);
  play(scene, 5, () => {
    const [, y, z] = placeOf(agent.node);
    assertClose(y, 0.5 - z * Math.tan((25 * Math.PI) / 180), 0.005);
  });
  assertClose(placeOf(agent.node)[2], -5, 0.03);
});

test('it follows a drawn line closely, without slowing at its points', () => {
  const { scene } = room();
  const { node, agent, events } = walker(scene, 4, 0);
  const points = Array.from({ length: 60 }, (_, i) => [4 * Math.cos((i + 1) / 12), 0, 4 * Math.sin((i + 1) / 12)]);
  const path = agent.follow(points);
  assertClose(path.length, 20, 0.05);
  const seconds = play(scene, 10, () => {
    assertClose(Math.hypot(node.position.x, node.position.z), 4, 0.1);
    return !agent.moving;
  });
  assertClose(seconds, 20 / 3.5 + 3.5 / 20, 0.2);
  assert.deepEqual(events, [...points.keys(), 'arrive']);
});

test('points of a route that cannot be reached are passed over', () => {
  const { scene } = room([[0, 0, 22, 0.5]]);
  const { agent, events } = walker(scene, -4, 4);
  assertClose(agent.follow([-2, 0, 4, 0, 0, -4, 2, 0, 4]).length, 6);
  play(scene, 3);
  assert.deepEqual(events, [0, 2, 'arrive']);
  agent.follow(
    [
      [0, 0, -4],
      [4, 0, -4],
    ],
    { loop: true },
  );
  play(scene, 0.1);
  assert.deepEqual(events.slice(3), ['blocked']);
});

test('a route is walked from the start, with waits, and is taken up again at its nearest point', () => {
  const { scene } = room();
  const { agent, events } = walker(scene, -3, 0, { route: [0, 0, 0, 3, 0, 0, 3, 0, 3], loop: true, wait: 1 });
  play(scene, 9, () => events.length === 1);
  assertClose(
    play(scene, 9, () => events.length === 2),
    1 + 3 / 3.5 + 3.5 / 20,
    0.1,
  );
  play(scene, 9, () => events.length === 4);
  agent.goTo([4, 0, 6]);
  play(scene, 9, () => !agent.moving);
  agent.patrol();
  play(scene, 9, () => events.length === 7);
  assert.deepEqual(events, [0, 1, 2, 0, 'arrive', 2, 0]);
});

test('it catches a node that runs from it, and stops short when told to', () => {
  const { scene } = room([wall]);
  const [guard, thief] = [walker(scene, 0, 5, { speed: 4 }), walker(scene, -6, -4, { speed: 1.5 })];
  thief.agent.goTo([9, 0, -8]);
  guard.agent.goTo(thief.node);
  play(scene, 9, () => !guard.agent.moving);
  assert.deepEqual([guard.events, thief.events], [['arrive'], []]);
  assertClose(apart(guard.node, thief.node), 0.8, 0.15);

  const shy = walker(scene, -8, 8, { stopDistance: 2 });
  shy.agent.goTo([0, 0, 8]);
  play(scene, 4);
  assertClose(shy.node.position.x, -2, 0.05);
  guard.agent.goTo(shy.node);
  shy.node.dispose();
  play(scene, 0.1);
  assert.deepEqual([shy.events, guard.events], [['arrive'], ['arrive', 'blocked']]);
});

test('two agents that meet step aside before they touch, unless told not to', () => {
  const asideAtTwo = (avoids) => {
    const { scene } = room();
    const [a, b] = [walker(scene, -6, 0.1, { avoids }), walker(scene, 6, -0.1, { avoids })];
    a.agent.goTo([6, 0, 0.1]);
    b.agent.goTo([-6, 0, -0.1]);
    play(scene, 5, () => b.node.position.x - a.node.position.x < 2);
    const aside = Math.abs(a.node.position.z - b.node.position.z);
    if (avoids) play(scene, 3, () => assert.ok(apart(a.node, b.node) > 0.79));
    return aside;
  };
  assert.ok(asideAtTwo(true) > 0.25);
  assertClose(asideAtTwo(false), 0.2);
});

test('agents that jam in the middle of a circle are kept apart, all arrive, and do just the same again', () => {
  const cross = () => {
    const { scene } = room();
    const all = Array.from({ length: 20 }, (_, i) => {
      const [x, z] = [8 * Math.cos((i * Math.PI) / 10), 8 * Math.sin((i * Math.PI) / 10)];
      const each = walker(scene, x, z);
      each.agent.goTo([-x, 0, -z]);
      return each;
    });
    let least = Infinity;
    play(scene, 20, () => {
      const places = all.map(({ node }) => placeOf(node));
      for (const [i, a] of places.entries())
        for (const b of places.slice(i + 1)) least = Math.min(least, Math.hypot(a[0] - b[0], a[2] - b[2]));
      return all.every(({ agent }) => !agent.moving);
    });
    assert.deepEqual(
      all.flatMap(({ events }) => events),
      new Array(20).fill('arrive'),
    );
    assert.ok(least > 0.6, `${least}`);
    return all.map(({ node }) => node.worldMatrix);
  };
  assert.deepEqual(cross(), cross());
});

test('each of a crowd that is sent to one point ends its order', () => {
  const { scene } = room();
  const all = Array.from({ length: 24 }, (_, i) => walker(scene, (i % 6) * 2 - 5, 2 + Math.floor(i / 6) * 2));
  for (const { agent } of all) agent.goTo([0, 0, -5]);
  play(scene, 40, () => all.every(({ agent }) => !agent.moving));
  for (const { events, node } of all) {
    assert.equal(events.length, 1);
    assert.ok(Math.hypot(node.position.x, node.position.z + 5) < 5);
  }
});

test('it finds a new way when a crate is pushed into the old, and is blocked when there is none', () => {
  const { scene } = room([
    [-6, 0, 9, 0.5],
    [4, 0, 5, 0.5],
  ]);
  const crate = new Obstacle(scene.addObject(new Cube({ size: [3, 1, 1], position: [-6, 0.5, -3] }))).node;
  const { node, agent, events } = walker(scene, 0, 8);
  assertClose(agent.goTo([0, 0, -8]).length, 16);
  play(scene, 0.5);
  crate.setPosition(0, 0.5, 0);
  let farthest = 0;
  play(scene, 12, () => {
    farthest = Math.max(farthest, node.position.x);
    return !agent.moving;
  });
  assert.ok(farthest > 6.5 + 0.4, "it goes round the wall's end, at its own radius");
  new Obstacle(scene.addObject(new Cube({ size: [4, 1, 1], position: [8, 0.5, 0] })));
  assert.equal(agent.goTo([0, 0, 8]).status, 'partial');
  play(scene, 6);
  assert.deepEqual(events, ['arrive', 'blocked']);
  assertClose(node.position.z, -0.8, 0.25);
});

test('a crate that is pushed at it shoves it along, and one that is dropped on it puts it aside', () => {
  const { scene } = room();
  const crate = new Obstacle(scene.addObject(new Cube({ position: [-3, 1, 0] }))).node;
  const { node } = walker(scene, 0, 0);
  const clearance = () => distanceToWall(placeOf(node), [crate.position.x, crate.position.z, 2, 2]);
  play(scene, 2, () => {
    // Its radius, less a cell, by which the carved hole may lag.
    assert.ok(clearance() > 0.4 - 0.1);
    crate.translate(0.03, 0, 0);
  });
  crate.setPosition(node.position.x, 1, node.position.z + 0.2);
  play(scene, 0.1);
  assertClose(clearance(), 0.5, 0.1);
});

test('move slides along a wall, and setting the position puts it elsewhere', () => {
  const { scene } = room([[0, 0, 22, 0.5]]);
  const { node, agent, events } = walker(scene, -5, 2);
  agent.move([3, 0, -3]);
  play(scene, 2);
  assertClose(node.position.z, 0.75, 0.11);
  assertClose(node.position.x, -5 + (3.5 * (2 - 3.5 / 40)) / Math.SQRT2, 0.1);
  agent.goTo([0, 0, -5]);
  node.setPosition(5, 0.9, -5);
  play(scene, 3);
  assertClose(placeOf(node), [0, 0.9, -5], 0.03);
  assert.deepEqual(events, ['arrive']);
});

test('it walks on when the mesh is baked again, and a listener may give the next order or dispose of the scene', () => {
  const { scene, navmesh } = room();
  const { agent, events } = walker(scene, 0, 0);
  const stop = agent.on('waypoint', () => {
    stop();
    agent.goTo([0, 0, 3]);
  });
  agent.on('arrive', () => scene.dispose());
  walker(scene, -5, -5).agent.move([0.1, 0, 0]);
  agent.follow([[3, 0, 0]]);
  play(scene, 0.3);
  navmesh.radius = 0.6;
  play(scene, 5, () => scene.disposed);
  assert.deepEqual(events, [0, 'arrive']);
  assert.throws(() => agent.goTo([0, 0, 0]), fwglError('DISPOSED', /agent/));
});

test('with no mesh, an empty one, or none near, an order is blocked and the scene says why', () => {
  const empty = new NavMesh(new Scene()).node;
  for (const [scene, status, message] of [
    [new Scene(), 'empty', /no navmesh/],
    [empty, 'empty', /no ground/],
    [room().scene, 'off-mesh', /nowhere near/],
  ]) {
    const { node, agent, events } = walker(scene, 30, 0);
    assert.equal(agent.goTo([0, 0, 0]).status, status);
    play(scene, 0.2);
    assert.deepEqual(events, ['blocked']);
    assertClose(placeOf(node), [30, 0.9, 0]);
    assert.equal(scene.warnings.length, 1);
    assert.match(scene.warnings[0].message, message);
  }
});

test('a refused order leaves the old one', () => {
  const { agent } = walker(room().scene, 0, 0);
  agent.goTo([1, 0, 2]);
  const calls = [
    () => agent.goTo([1, 2]),
    () => agent.follow([]),
    () => agent.follow([[0, 0, 0]], { wait: -1 }),
    () => agent.follow([[0, 0, 0]], { lop: true }),
    () => agent.move('left'),
    () => agent.on('arrived', () => {}),
    () => {
      agent.route = [1];
    },
  ];
  for (const call of calls) assert.throws(call, fwglError('INVALID_ARGUMENT', /must be/));
  assert.deepEqual(agent.destination, [1, 0, 2]);
});
