// Starting and stopping components must cost in proportion to how many there are.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Cube, Plane, Scene, SceneNode } from 'fwgl';
import { Emitter, init as initEffects } from 'fwgl/effects';
import { Input, init as initGame, Machine, Vision, World } from 'fwgl/game';
import { Agent, init as initNavigation, NavMesh, Obstacle } from 'fwgl/navigation';
import { Body, Character, Hinge, init as initPhysics } from 'fwgl/physics';
import { countWork } from '../support/work.js';

await Promise.all([initPhysics(), initNavigation(), initGame(), initEffects()]);

const spot = (i) => [(i % 30) * 3, 1, Math.floor(i / 30) * 3];
const cube = (parent, i, id = `n${i}`) => parent.addObject(new Cube({ id, size: 1, position: spot(i) }));

function withNavMesh(scene) {
  if (NavMesh.of(scene)) return scene;
  scene.addObject(new Plane({ size: [96, 66], position: [45, 0.5, 30] }));
  new NavMesh(scene, { cellSize: 0.4 });
  return scene;
}

/** Each adds the i-th of its kind to a scene. */
const kinds = {
  'hinges in a chain'(scene, i) {
    const node = cube(scene, i);
    new Body(node);
    if (i > 0) new Hinge(node, { to: `n${i - 1}` });
  },
  'doors whose frames share an id'(scene, i) {
    const group = scene.addObject(new SceneNode());
    new Body(cube(group, i, 'frame'), { type: 'static' });
    new Hinge(new Body(cube(group, i, 'door')).node, { to: 'frame' });
  },
  'bodies that listen': (scene, i) => new Body(cube(scene, i)).on('contact', () => {}),
  characters: (scene, i) => new Character(cube(scene, i)),
  'bodies that are pushed as they are made': (scene, i) => new Body(cube(scene, i)).applyImpulse([0, 1, 0]),
  'bodies that cannot start': (scene, i) => new Body(scene.addObject(new SceneNode({ id: `n${i}` }))),
  agents: (scene, i) => new Agent(cube(withNavMesh(scene), i)).goTo(spot(i + 1)),
  obstacles: (scene, i) => new Obstacle(cube(withNavMesh(scene), i)),
  'cones of vision': (scene, i) => new Vision(cube(scene, i), { targets: 'n0' }),
  emitters: (scene, i) => new Emitter(cube(scene, i)),
  'emitters on one node': (scene) => new Emitter(scene.find('n0') ?? cube(scene, 0)),
  'machines and inputs': (scene, i) => new Input(new Machine(cube(scene, i), { states: ['idle'] }).node),
  timers: (scene, i) => World.for(scene).after(i / 1e4, () => {}),
};

function lifeOf(add, count) {
  return countWork(() => {
    const scene = new Scene();
    for (let i = 0; i < count; i++) add(scene, i);
    scene.update(2 / 60);
    NavMesh.of(scene)?.nearest([0, 0, 0]);
    for (const node of scene.objects) node.dispose();
    scene.update(1 / 60);
    scene.dispose();
  });
}

for (const [name, add] of Object.entries(kinds)) {
  test(`four times as many ${name} are at most about four times the work`, () => {
    lifeOf(add, 10);
    const ratio = lifeOf(add, 600) / lifeOf(add, 150);
    assert.ok(ratio > 1 && ratio < 5.5, `${ratio} times`);
  });
}
