// What a property goes back to, and is saved as, when several things have moved it.
import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { Camera, Cube, init, Material, Scene, SceneNode, Sprite, XMLWriter } from 'fwgl';

before(() => init());

const clipOf = (property, values, target) => ({ name: 'c', tracks: [{ property, target, times: [0, 1], values }] });
const slide = (target) => clipOf('position', [0, 0, 0, 10, 0, 0], target);
const write = (scene) => new XMLWriter().write(scene);

test("a parent's clip and its child's leave the child as it was authored, whichever stops first", () => {
  for (const order of [
    [0, 1],
    [1, 0],
  ]) {
    const scene = new Scene();
    const group = scene.addObject(new SceneNode());
    const cube = group.addObject(new Cube({ id: 'cube', position: [1, 2, 3] })).addClip(slide());
    group.addClip(slide('cube'));
    const authored = write(scene);
    const players = [group, cube].map((node) => {
      const player = node.play();
      scene.update(0.3);
      return player;
    });
    assert.equal(write(scene), authored);
    for (const i of order) players[i].stop();
    assert.deepEqual(cube.position.toArray(), [1, 2, 3]);
  }
});

test('a shared material gets its value back when the last node that fades it stops or goes', () => {
  const scene = new Scene();
  const material = new Material();
  const groups = [0, 1].map(() => {
    const group = scene.addObject(new SceneNode());
    group.addObject(new Cube({ id: 'cube', material }));
    group.addClip(clipOf('material.opacity', [1, 0], 'cube')).play();
    scene.update(0.25);
    return group;
  });
  groups[0].stop();
  scene.update(0.25);
  assert.equal(material.opacity, 0.5);
  groups[1].dispose();
  assert.equal(material.opacity, 1);
});

test('an edit after a clip has ended is kept, and its last pose is not', () => {
  const scene = new Scene();
  const cube = scene.addObject(new Cube()).addClip(slide());
  const authored = write(scene);
  cube.play('c', { loop: false });
  scene.update(2);
  assert.equal(write(scene), authored);
  cube.position = [1, 1, 1];
  scene.update(1);
  assert.match(write(scene), /<cube position="1 1 1">/);
  cube.stop();
  assert.deepEqual(cube.position.toArray(), [1, 1, 1]);
});

test('a tween that goes back, started twice, ends where the first began', () => {
  const scene = new Scene();
  const cube = scene.addObject(new Cube());
  for (const seconds of [0.4, 0.2, 2]) {
    cube.tween({ scale: 2 }, 0.5, { back: true });
    scene.update(seconds);
  }
  assert.deepEqual(cube.scaling.toArray(), [1, 1, 1]);
});

test("a tween takes every name and form of value that a property's setter does", async () => {
  const scene = new Scene();
  const camera = scene.addCamera(new Camera());
  const sprite = scene.addObject(new Sprite({ size: [2, 3] }));
  const tweens = [camera.tween({ location: [5, 0, 0] }), sprite.tween({ anchor: sprite.size, size: { x: 4, y: 5 } })];
  scene.update(1);
  await Promise.all(tweens);
  assert.deepEqual([camera.location.x, sprite.anchor.y, sprite.size.y], [5, 3, 5]);
  await assert.rejects(camera.tween({ x: 1 }), /no property "x".*position/);
});
