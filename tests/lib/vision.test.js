// Cones of vision, and their drawing on the floor.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Camera, Capsule, Cube, Material, Plane, renderPixels, Scene, SceneNode, XMLReader, XMLWriter } from 'fwgl';
import { init, Random, Vision } from 'fwgl/game';
import { Box3, Euler, MathUtils, Matrix4, Ray, Triangle, Vector3 } from 'three';
import { assertClose, fwglError } from '../support/expect.js';

await init();

/** A guard in the middle of a floor, who looks along +Z from a height of 1.5. */
function yard(options = {}) {
  const scene = new Scene();
  const floor = scene.addObject(new Plane({ size: 40 }));
  const guard = scene.addObject(new SceneNode());
  const vision = new Vision(guard, { eye: [0, 1.5, 0], angle: 90, distance: 10, ...options });
  return { scene, floor, guard, vision };
}

/** It reaches from x = -1 to 1, and from z = 4 to 5. */
const crateOf = (height) => new Cube({ id: 'crate', size: [2, height, 1], position: [0, height / 2, 4.5] });
const alienAt = (x, z) => new Capsule({ id: 'alien', radius: 0.4, height: 1.8, position: [x, 0.9, z] });

function paintOf(vision) {
  const numbers = vision.floor();
  const corner = (at) => new Vector3().fromArray(numbers, at);
  return Array.from(
    { length: numbers.length / 9 },
    (_, i) => new Triangle(...[0, 3, 6].map((at) => corner(i * 9 + at))),
  );
}

const areaOf = (triangles) => triangles.reduce((sum, each) => sum + each.getArea(), 0);
/** The rim is made of chords, which lose less than a thousandth of the area. */
const assertArea = (triangles, area) => assertClose(areaOf(triangles) / area, 1, 0.001);

test('a guard sees in the open, and not through a crate', () => {
  const { scene, vision } = yard();
  const alien = scene.addObject(alienAt(0, 7));
  assert.equal(vision.sees(alien), true);
  const crate = scene.addObject(crateOf(2));
  assert.deepEqual([vision.sees(alien), vision.sees(crate)], [false, true]);
  // The line past the crate's near corner has x = z / 4.
  assert.deepEqual(
    [1.74, 1.76].map((x) => vision.sees(alien.setPosition(x, 0.9, 7))),
    [false, true],
  );
  assert.equal(vision.sees(alien.setPosition(0, 0.9, 3)), true);
});

test('the cone ends at its angle and its distance, and turns with its node', () => {
  const { guard, vision } = yard({ angle: 60 });
  const at = (degrees, away) => [
    away * Math.sin(MathUtils.degToRad(degrees)),
    0,
    away * Math.cos(MathUtils.degToRad(degrees)),
  ];
  assert.deepEqual(
    [-30.1, -29.9, 29.9, 30.1, 180].map((turn) => vision.sees(at(turn, 5))),
    [false, true, true, false, false],
  );
  assert.deepEqual(
    [9.99, 10.01].map((away) => vision.sees(at(10, away))),
    [true, false],
  );
  guard.lookAt([5, 0, 0]);
  assert.deepEqual(
    [0, 59.9, 60.1, 119.9].map((turn) => vision.sees(at(turn, 5))),
    [false, false, true, true],
  );
  vision.angle = 360;
  assert.equal(vision.sees(at(270, 5)), true);
  vision.enabled = false;
  assert.deepEqual([vision.sees(at(90, 5)), vision.floor().length], [false, 0]);
});

test('aim says how much of one who stands behind a low crate must show', () => {
  const { scene, vision } = yard();
  const alien = scene.addObject(alienAt(0, 6));
  const crate = scene.addObject(crateOf(0.6));
  const sights = () => ['feet', 'middle', 'any'].map((aim) => Object.assign(vision, { aim }).sees(alien));
  assert.deepEqual(sights(), [false, true, true]);
  crate.size = [2, 2, 1];
  assert.deepEqual(sights(), [false, false, true]);
  crate.size = [2, 4, 1];
  assert.deepEqual(sights(), [false, false, false]);
});

test('a crate blocks it only while it is there, shown, and neither ignored nor a character', () => {
  const { scene, vision } = yard();
  const crate = scene.addObject(new SceneNode()).addObject(crateOf(2));
  const group = crate.parentNode;
  const changes = [
    [() => group.setPosition(30, 0, 0), () => group.setPosition(0, 0, 0)],
    [() => (group.visible = false), () => (group.visible = true)],
    [() => (vision.ignore = 'crate'), () => (vision.ignore = [])],
    [() => new Vision(group), () => Vision.of(group).dispose()],
    [() => crate.dispose(), () => scene.addObject(crateOf(2))],
  ];
  for (const [clear, block] of changes) {
    clear();
    assert.equal(vision.sees([0, 0, 7]), true, String(clear));
    block();
    assert.equal(vision.sees([0, 0, 7]), false, String(block));
  }
});

test('a far wall that grows across the cone blocks it at once, among many nodes', () => {
  const { scene, vision } = yard();
  const walls = Array.from({ length: 50 }, () =>
    scene.addObject(new Cube({ size: [1, 4, 1], position: [30, 2, 4.5] })),
  );
  const growths = [(by) => (walls[20].size = [by, 4, 1]), (by) => walls[30].setScale(by, 1, 1)];
  for (const grow of growths) {
    assert.equal(vision.sees([0, 0, 7]), true);
    grow(70);
    assert.equal(vision.sees([0, 0, 7]), false, String(grow));
    grow(1);
  }
});

test('targets are seen and lost once each, and their last place is kept', () => {
  const { scene, vision } = yard({ targets: 'alien' });
  const alien = scene.addObject(alienAt(-3, 7));
  scene.addObject(crateOf(2));
  const events = [];
  for (const name of ['seen', 'lost']) vision.on(name, (target) => events.push([name, target]));
  assert.equal(vision.lastSeen(alien), null);
  for (let x = -3; x <= 0; x += 0.5) {
    alien.setPosition(x, 0.9, 7);
    scene.update(1 / 60);
  }
  assert.deepEqual(events.splice(0), [
    ['seen', alien],
    ['lost', alien],
  ]);
  assertClose(vision.lastSeen(alien), [-2, 0.9, 7]);

  const cake = scene.addObject(new Cube({ id: 'cake', size: 0.3, position: [2, 0.15, 3] }));
  vision.watch(cake);
  scene.update(1 / 60);
  assert.deepEqual(vision.seen, [cake]);
  cake.dispose();
  scene.update(2 / 60);
  assert.deepEqual(
    [events, vision.seen],
    [
      [
        ['seen', cake],
        ['lost', cake],
      ],
      [],
    ],
  );
});

test('a listener may dispose of the guard, or of the scene', () => {
  for (const victim of ['guard', 'scene']) {
    const made = yard({ targets: 'alien', show: true });
    for (const x of [-1, 1]) made.scene.addObject(alienAt(x, 5));
    let calls = 0;
    made.vision.on('seen', () => {
      calls++;
      made[victim].dispose();
    });
    made.scene.update(3 / 60);
    assert.equal(calls, 1);
  }
});

test('on an open floor the paint is a sector, and that of a tilted camera is part of a ring', () => {
  for (const angle of [10, 90, 200, 360]) assertArea(paintOf(yard({ angle }).vision), (Math.PI * 100 * angle) / 360);
  const { guard, vision } = yard({ eye: [0, 0, 0], verticalAngle: 30 });
  guard.setPosition(0, 3, 0).lookAt([0, 0, 3]);
  const [near, far] = [60, 30].map((down) => 3 / Math.tan(MathUtils.degToRad(down)));
  assertArea(paintOf(vision), (Math.PI * (far ** 2 - near ** 2)) / 4);
});

test('a tall crate takes a wedge out of the paint, and a low one its shadow, while its top is painted', () => {
  const tall = yard();
  tall.scene.addObject(crateOf(2));
  // The sector between the near corners, less the triangle in front of them.
  assertArea(paintOf(tall.vision), 25 * Math.PI - (100 * Math.atan(1 / 4) - 4));

  const low = yard();
  low.scene.addObject(crateOf(0.5));
  const paint = paintOf(low.vision);
  const [ground, top] = [0, 0.5].map((height) => paint.filter(({ a }) => Math.abs(a.y - height) < 1e-4));
  // The top falls on the floor half as large again: a rectangle of 3 by 1.5 from z = 6, and a trapezium up to that.
  assertArea(ground, 25 * Math.PI - 3 * 1.5 - ((2 + 3) / 2) * 2);
  assertArea(top, 2);
  assert.equal(ground.length + top.length, paint.length);
});

test("among turned boxes, sight and the paint both agree with three.js's rays", () => {
  const { scene, vision } = yard({ angle: 360 });
  const random = new Random(3);
  const boxes = Array.from({ length: 25 }, (_, i) => {
    const size = [0, 1, 2].map(() => random.between(0.3, 1.6));
    const away = random.between(2.5, 9);
    const position = [away * Math.sin(i), random.between(0, 1.5), away * Math.cos(i)];
    const turn = [0, 0, 0].with(i % 3, random.between(0, 90));
    scene.addObject(new Cube({ size, position, rotation: turn }));
    const matrix = new Matrix4()
      .makeRotationFromEuler(new Euler(...turn.map(MathUtils.degToRad)))
      .setPosition(...position);
    return { box: new Box3().setFromCenterAndSize(new Vector3(), new Vector3(...size)), inverse: matrix.invert() };
  });
  const ground = paintOf(vision).filter(({ a, b, c }) => [a, b, c].every(({ y }) => Math.abs(y) < 1e-5));
  let hidden = 0;
  for (let i = 0; i < 600; i++) {
    const [away, turn] = [random.between(0, 9.9), random.between(0, 2 * Math.PI)];
    const point = new Vector3(away * Math.sin(turn), 0, away * Math.cos(turn));
    const isOpen = boxes.every(({ box, inverse }) => {
      const [from, to] = [new Vector3(0, 1.5, 0), point.clone()].map((each) => each.applyMatrix4(inverse));
      const hit = new Ray(from).lookAt(to).intersectBox(box, new Vector3());
      return !hit || hit.distanceTo(from) > to.distanceTo(from);
    });
    assert.equal(vision.sees(point.toArray()), isOpen, `at ${point.toArray()}`);
    assert.equal(ground.filter((each) => each.containsPoint(point)).length, Number(isOpen), `at ${point.toArray()}`);
    if (!isOpen) hidden++;
  }
  assert.ok(hidden > 100 && hidden < 500, `${hidden} are hidden`);
});

test('show puts the paint in the picture, where it follows the crate, and leaves the scene as it was', async () => {
  const { scene, floor, vision } = yard({ show: true, color: 'red' });
  floor.material = new Material({ model: 'unlit' });
  floor.color = 'blue';
  const crate = scene.addObject(crateOf(2));
  // Ten units above and below the middle of the floor fill the picture, with +Z down.
  scene.addCamera(new Camera([0, 10 / Math.tan(Math.PI / 8), 0], [0, 0, 0], [0, 0, -1]));
  const painted = async () => {
    const { data } = await renderPixels(scene, { width: 40, height: 40 });
    const places = [
      [0, 2],
      [0, 8],
      [4, 7],
      [6, 2],
      [0, -3],
    ];
    return places.map(([x, z]) => data[((z + 10) * 2 * 40 + (x + 10) * 2) * 4] > 200);
  };
  const { length } = scene.objects;
  assert.deepEqual(await painted(), [true, false, true, false, false]);
  crate.translate(2.5, 0, 0);
  assert.deepEqual(await painted(), [true, true, false, false, false]);
  assert.equal(scene.objects.length, length);
  assert.doesNotMatch(new XMLWriter().write(scene), /<mesh/);
  vision.show = false;
  assert.deepEqual(await painted(), [false, false, false, false, false]);
});

test('a file gives a guard its cone, and slips are named', async () => {
  const read = (attributes) =>
    new XMLReader().parseText(
      `<scene>\n<group id="guard"><vision ${attributes}/></group><cube id="alien" position="0 1 5"/></scene>`,
    );
  const scene = await read('angle="80" eye="0 1.6 0" targets="alien"');
  const vision = Vision.of(scene.find('guard'));
  scene.update(1 / 60);
  assert.deepEqual([vision.seen, scene.warnings], [[scene.find('alien')], []]);
  assert.match(new XMLWriter().write(scene), /<vision angle="80" eye="0 1.6 0" targets="alien"\/>/);

  assert.match((await read('targets="alein"')).warnings[0].message, /line 2.*"alein"/);
  await assert.rejects(read('angle="0"'), fwglError('INVALID_SCENE', /line 2.*angle/));
  assert.throws(() => vision.sees('alien'), fwglError('INVALID_ARGUMENT', /node/));
  assert.throws(() => vision.on('see', () => {}), fwglError('INVALID_ARGUMENT', /'seen' or 'lost'/));
  assert.equal(vision.sees(alienAt(0, 3)), false);
});
