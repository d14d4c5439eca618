// Shape casts, and a character's jumps in the air.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Capsule, Cube, Scene, Sphere } from 'fwgl';
import { quat } from 'fwgl/math';
import { Body, Character, init, physicsMemoryUse, shapeCast } from 'fwgl/physics';
import { assertClose, fwglError } from '../support/expect.js';

await init();

function onFloor() {
  const scene = new Scene();
  const floor = scene.addObject(new Cube({ size: [40, 1, 40], position: [0, -0.5, 0] }));
  new Body(floor, { type: 'static' });
  return { scene, floor };
}

test('a sphere, a capsule and a turned box stop where they touch', () => {
  const { scene, floor } = onFloor();
  const shapes = [
    [{ radius: 0.5 }, 0.5],
    [{ radius: 0.5, height: 3 }, 1.5],
    [{ size: [2, 4, 6] }, 2],
    [{ size: [2, 4, 6], quaternion: quat.fromAxisAngle([1, 0, 0], 90) }, 3],
  ];
  for (const [shape, height] of shapes) {
    const { node, distance, position, normal, point } = shapeCast(scene, shape, [1, 10, 2], [0, -7, 0]);
    assert.equal(node, floor);
    assertClose([distance, ...position, ...normal, point[1]], [10 - height, 1, height, 2, 0, 1, 0, 0], 2e-3);
    assert.equal(shapeCast(scene, shape, [1, 10, 2], [0, -1, 0], { maxDistance: 9.9 - height }), null);
  }
  assert.equal(shapeCast(scene, { radius: 1 }, [0, 10, 0], [0, -1, 0], { ignore: floor }), null);
  assert.equal(shapeCast(scene, { radius: 1 }, [0, 0.5, 0], [0, -1, 0]).distance, 0);
  assert.equal(shapeCast(scene, { radius: 1 }, [0, 0.5, 0], [0, 1, 0]), null);
});

test('a sphere meets what a ray along its path would miss, and casts leak nothing', () => {
  const { scene } = onFloor();
  new Body(scene.addObject(new Sphere({ radius: 3, position: [10, 9, 3] })), { type: 'static' });
  const cast = () => shapeCast(scene, { radius: 2 }, [0, 9, 0], [1, 0, 0]);
  const hit = cast();
  assertClose([hit.distance, ...hit.normal, ...hit.point], [6, -0.8, 0, -0.6, 7.6, 9, 1.2], 0.02);
  const before = physicsMemoryUse();
  for (let i = 0; i < 500; i++) cast();
  assert.deepEqual(physicsMemoryUse(), before);
  for (const shape of [
    {},
    { radius: 0 },
    { radius: 1, size: 1 },
    { radius: 1, height: 1 },
    { size: 1, quaternion: [0] },
  ])
    assert.throws(() => shapeCast(scene, shape, [0, 9, 0], [1, 0, 0]), fwglError('INVALID_ARGUMENT', /must be/));
});

test('a jump in the air rises as far however fast the fall was, and landing gives it back', () => {
  const { scene } = onFloor();
  const hero = scene.addObject(new Capsule({ position: [0, 1, 0] }));
  const character = new Character(hero);
  const heights = (seconds) =>
    Array.from({ length: seconds * 60 }, () => {
      scene.update(1 / 60);
      return hero.position.y;
    });
  heights(0.2);
  assert.deepEqual([character.jump(6), character.jump(6)], [true, false]);
  character.airJumps = 1;
  for (let round = 0; round < 2; round++) {
    const from = heights(1).at(-1);
    assert.ok(character.velocity[1] < -3);
    assert.deepEqual([character.jump(6), character.jump(6)], [true, false]);
    assertClose(Math.max(...heights(3)) - from, 6 ** 2 / (2 * 9.81), 0.1);
    assert.ok(character.jump(6));
  }
  heights(0.1);
  assert.deepEqual([character.jump(6, { inAir: true }), character.jump(6), character.jump(6)], [true, true, false]);
});
