// Starting and stopping components must cost in proportion to how many there are.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Cube, Scene, SceneNode } from 'fwgl';
import { Body, Hinge, init as initPhysics } from 'fwgl/physics';
import { countWork } from '../support/work.js';

await initPhysics();

const spot = (i) => [(i % 30) * 3, 1, Math.floor(i / 30) * 3];
const cube = (parent, i, id = `n${i}`) => parent.addObject(new Cube({ id, size: 1, position: spot(i) }));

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
};

function lifeOf(add, count) {
  return countWork(() => {
    const scene = new Scene();
    for (let i = 0; i < count; i++) add(scene, i);
    scene.update(2 / 60);
    assert.deepEqual(scene.warnings, []);
    for (const node of scene.objects) node.dispose();
    scene.update(1 / 60);
    scene.dispose();
  });
}

for (const [name, add] of Object.entries(kinds)) {
  test(`four times as many ${name} are about four times the work`, () => {
    lifeOf(add, 10);
    const ratio = lifeOf(add, 600) / lifeOf(add, 150);
    assert.ok(ratio > 2 && ratio < 5, `${ratio} times`);
  });
}
