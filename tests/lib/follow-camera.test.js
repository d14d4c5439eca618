import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Camera, Capsule, Cube, FollowCamera, init, Scene } from 'fwgl';
import { vec } from 'fwgl/math';
import { assertClose, fwglError } from '../support/expect.js';

await init();

function setUp(options) {
  const scene = new Scene();
  const camera = scene.addCamera(new Camera());
  const player = scene.addObject(new Capsule());
  const follow = new FollowCamera(camera, player, { offset: [0, 0, 0], pitch: 0, ...options });
  const play = (seconds, rate = 60, act = () => {}) => {
    for (let i = 0; i < seconds * rate; i++) {
      act(1 / rate);
      scene.update(1 / rate);
    }
  };
  return { scene, camera, player, follow, play };
}

test('it starts behind its target, at its distance and pitch, and looks at it', () => {
  const { camera, follow } = setUp({ distance: 10, pitch: 30, offset: [0, 1, 0] });
  assertClose(camera.worldPosition, [0, 6, -Math.sqrt(75)]);
  assertClose(camera.forward, [0, -0.5, Math.sqrt(0.75)]);
  assertClose(follow.moveDirection({ x: 0.5, y: 1 }), [-0.5, 0, 1]);
});

test('it lags a steady target by its damping, at any frame rate', () => {
  for (const rate of [15, 144]) {
    const { camera, player, play } = setUp({ damping: 0.2, turn: 'never' });
    play(4, rate, (seconds) => player.translate(3 * seconds, 0, 0));
    assertClose(camera.worldPosition, [12 - 3 * 0.2, 0, -5]);
  }
});

test("on a lead it follows a tractrix, and with 'behind' it follows the target's heading", () => {
  const led = setUp({ damping: 0 });
  led.play(5, 500, (seconds) => led.player.translate(seconds, 0, 0));
  assertClose(led.camera.worldPosition, [5 - 5 * Math.tanh(1), 0, -5 / Math.cosh(1)], 0.01);
  const { camera, player, play } = setUp({ turn: 'behind' });
  player.setRotation(0, 90, 0);
  play(6);
  assertClose(camera.worldPosition, [-5, 0, 0], 1e-3);
});

test('a wall brings it in at once, and it backs away smoothly when the wall has gone', () => {
  const { scene, camera, follow, play } = setUp();
  const wall = scene.addObject(new Cube({ size: [9, 9, 1], position: [0, 0, -2.5], pickable: false }));
  scene.update(1 / 60);
  assertClose(camera.worldPosition, [0, 0, -2 + 0.3]);
  wall.visible = false;
  scene.update(1 / 60);
  assert.ok(camera.position.z < -1.7 && camera.position.z > -2);
  wall.visible = true;
  follow.collide = (object) => object !== wall;
  play(6);
  assertClose(camera.worldPosition, [0, 0, -5], 1e-3);
});

test('in a small room it stays inside, and sees its target, however that moves', () => {
  const { scene, camera, player, follow, play } = setUp({ pitch: 25 });
  for (const axis of [0, 1, 2])
    for (const side of [-3.5, 3.5])
      scene.addObject(new Cube({ size: [9, 9, 9].with(axis, 1), position: [0, 0, 0].with(axis, side) }));
  scene.addObject(new Cube({ size: [1, 9, 1] }));
  let time = 0;
  player.setPosition(2.5, 0, 0);
  follow.snap();
  play(12, 30, (seconds) => {
    const eye = camera.worldPosition;
    assert.ok(Math.max(...eye.map(Math.abs)) < 2.9, `${eye} is in a wall`);
    assert.ok(Math.max(Math.abs(eye[0]), Math.abs(eye[2])) > 0.6, `${eye} is in the pillar`);
    assert.ok(vec.distance(eye, player.position) < 6);
    time += seconds;
    player.setPosition(2.5 * Math.cos(time), 0, 2.5 * Math.sin(time));
    follow.yaw += 100 * seconds;
  });
});

test('it stops when it or its target is disposed, and refuses bad options', () => {
  const { camera, player, follow, play } = setUp();
  assert.throws(() => new FollowCamera(camera, player, { distance: -1 }), fwglError('INVALID_ARGUMENT', /distance/));
  assert.throws(() => new FollowCamera(camera, camera), fwglError('INVALID_ARGUMENT', /other than its camera/));
  follow.dispose();
  play(1, 60, () => player.translate(1, 0, 0));
  assertClose(camera.worldPosition, [0, 0, -5]);
  new FollowCamera(camera, player);
  const before = camera.worldPosition;
  player.dispose();
  play(1);
  assert.deepEqual(camera.worldPosition, before);
});
