// Particles with no canvas: where they are, when they come and go, and their files.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { burst, Emitter, init, scatter, Trail } from 'fwgl/effects';
import { Camera, Cube, renderPixels, renderSvg, Scene, SceneNode, XMLReader, XMLWriter } from 'fwgl/node';
import { assertClose, fwglError } from '../support/expect.js';

const early = (() => {
  try {
    burst(null, [0, 0, 0]);
  } catch (error) {
    return error;
  }
})();
await Promise.all([init(), init()]);

function setUp(options, nodeOptions) {
  const scene = new Scene();
  const node = scene.addObject(new SceneNode(nodeOptions));
  return { scene, node, emitter: new Emitter(node, options) };
}

const triples = (list) => Array.from({ length: list.length / 3 }, (_, i) => [...list.slice(i * 3, i * 3 + 3)]);
const along = (axis, emitter) => triples(emitter.positions()).map((point) => point[axis]);
const read = (xml) => new XMLReader().parseText(xml);

test('use before init says the mend', () => {
  assert.equal(early.code, 'NOT_INITIALIZED');
  assert.match(early.message, /fwgl\/effects.*await init\(\)/);
});

test('particles are born evenly in time, fly a parabola, and die', () => {
  const options = { rate: 4, life: 1, direction: [3, 4, 0], spread: 0, speed: 5, gravity: [0, -10, 0] };
  const { scene, emitter } = setUp(options, { position: [1, 2, 3] });
  scene.update(1.1);
  const expected = [0.85, 0.6, 0.35, 0.1].flatMap((t) => [1 + 3 * t, 2 + 4 * t - 5 * t * t, 3]);
  assertClose(emitter.positions(), expected);
  emitter.stop();
  scene.update(0.5);
  assert.deepEqual([emitter.count, emitter.playing], [2, false]);
});

test('drag brings them to a terminal speed, and a change of forces moves none', () => {
  const { scene, emitter } = setUp({ rate: 0, life: 100, speed: 0, gravity: [0, -6, 0], drag: 3 });
  emitter.emit(1);
  scene.update(10);
  assertClose(emitter.positions(), [0, -2 * (10 - 1 / 3), 0]);
  Object.assign(emitter, { gravity: [2, 0, 0], drag: 0 });
  scene.update(3);
  assertClose(emitter.positions(), [9, -2 * (13 - 1 / 3), 0]);
});

test('a seed gives the same particles at any frame rate, and another seed others', () => {
  const play = (seed, steps) => {
    const bursts = [{ time: 0.5, count: 7, every: 0.5 }];
    const options = { seed, rate: 30, perUnit: 4, bursts, shape: 'sphere', spread: 90, drag: 1, turbulence: 0.5 };
    const { scene, node, emitter } = setUp({ ...options, inherit: 0.5 });
    scene.update(0);
    for (const seconds of steps) {
      node.translate(seconds * 2, 0, 0);
      scene.update(seconds);
    }
    return triples(emitter.positions())
      .sort((a, b) => a[2] - b[2])
      .flat();
  };
  const once = play(5, [3]);
  assert.ok(once.length > 150);
  for (const rate of [7, 60, 144]) assertClose(play(5, new Array(rate * 3).fill(1 / rate)), once, 1e-4);
  assert.notDeepEqual(play(6, [3]), once);
});

test("they leave within the cone, in the node's axes, at a speed in the range", () => {
  const { scene, emitter } = setUp(
    { rate: 0, life: 9, spread: 30, speed: [2, 3] },
    { rotation: [0, 0, -90], scale: 5 },
  );
  emitter.emit(2000);
  scene.update(1);
  const points = triples(emitter.positions());
  const speeds = points.map((point) => Math.hypot(...point));
  const angles = points.map(([x], i) => (Math.acos(x / speeds[i]) * 180) / Math.PI);
  assertClose([Math.min(...speeds), Math.max(...speeds)], [2, 3], 0.01);
  assertClose(Math.max(...angles), 30, 0.1);
});

test('a moving node leaves them along its way, with its velocity if they inherit it, but not across a jump', () => {
  const { scene, node, emitter } = setUp({ perUnit: 1, speed: 0, life: 9, inherit: 1 });
  scene.update(1);
  node.translate(3, 0, 0);
  scene.update(1);
  assertClose(along(0, emitter), [3, 3, 3]);
  emitter.inherit = 0;
  emitter.clear();
  node.translate(100, 0, 0);
  scene.update(1);
  node.translate(2, 0, 0);
  scene.update(1);
  assertClose(along(0, emitter), [103.5, 104.5]);
});

test('bursts come on time, and an emitter stops after its last or its duration, and plays again', () => {
  const { scene, node, emitter } = setUp({ life: 9, bursts: [{ count: 5 }, { time: 1, count: 20 }] });
  const timed = new Emitter(node, { life: 9, rate: 10, duration: 0.75 });
  const after = (seconds) => {
    scene.update(seconds);
    return [emitter.count, emitter.playing, timed.count, timed.playing];
  };
  assert.deepEqual(after(0.5), [5, true, 5, true]);
  emitter.play();
  assert.deepEqual(after(1), [25, false, 8, false]);
  emitter.play();
  assert.deepEqual(after(0.5), [30, true, 8, false]);
});

test('the limit keeps the latest, and an update of any length ends', () => {
  const { scene, emitter } = setUp({ rate: 10, limit: 3, life: 9, speed: 1, spread: 0 });
  scene.update(1);
  assertClose(along(1, emitter), [0.3, 0.2, 0.1]);
  Object.assign(emitter, { rate: 1e7, limit: 1000, bursts: [{ count: 10, every: 0.001 }] });
  scene.update(1e20);
  assert.equal(emitter.count, 1000);
});

test('after hours they are still placed to a millimetre', () => {
  const { scene, emitter } = setUp({ rate: 1, life: 2, speed: 10, spread: 0 });
  scene.update(80_000);
  for (let i = 0; i < 1000; i++) scene.update(0.2563);
  assertClose(along(1, emitter), [13, 3], 1e-3);
});

test('emitAt takes flat lists and points, and a refused one makes none', () => {
  const { scene, emitter } = setUp({ autoplay: false, life: 9, speed: 2, spread: 0 }, { position: [50, 0, 0] });
  emitter.emitAt(Float32Array.of(1, 2, 3, 4, 5, 6), [1, 0, 0, 0, 0, -1]).emitAt([[7, 8, 9]]);
  for (const [lists, message] of [
    [[[1, 2, 3, 4]], /positions must have x, y and z.* 4 numbers/],
    [[[1, 2, 3, 4, Number.NaN, 6]], /positions\[4\] must be a finite/],
    [[new Float32Array(6), new Float32Array(3)], /2 positions but 1 velocities/],
    [['here'], /positions must be an array/],
  ])
    assert.throws(() => emitter.emitAt(...lists), fwglError('INVALID_ARGUMENT', message));
  scene.update(1);
  assertClose(emitter.positions(), [2, 2, 3, 4, 5, 5, 7, 10, 9]);
});

test('clones differ, and yet a scene plays the same each time', () => {
  const play = () => {
    const { scene, node, emitter } = setUp({});
    const twin = Emitter.of(scene.addObject(node.clone()));
    scene.update(1);
    return [emitter.positions(), twin.positions()];
  };
  const [first, twin] = play();
  assert.equal(twin.length, 60);
  assert.notDeepEqual(first, twin);
  assert.deepEqual(play(), [first, twin]);
});

test('bad values are refused by name, and change nothing', () => {
  const { scene, node, emitter } = setUp({ size: 2 });
  for (const [work, message] of [
    [() => new Emitter(node, { rate: -1 }), /rate must be .*at least 0/],
    [() => new Emitter(node, { life: [0, 1] }), /life must be .*more than 0/],
    [() => new Emitter(node, { size: [] }), /size must be 1 to 16 numbers/],
    [() => new Emitter(node, { sheet: [1.5, 2] }), /sheet must be two whole numbers/],
    [() => new Emitter(node, { colour: 'red' }), /no option "colour".*"color"/],
    [() => new Trail(scene), /must be a node/],
    [() => Object.assign(emitter, { size: new Array(17).fill(1) }), /size must be 1 to 16/],
    [() => emitter.emit(1.5), /count must be a whole number/],
    [() => emitter.setTexture('spark.png'), /a Texture or null/],
    [() => new Emitter(new Cube({ id: 'loose' })).emit(1), /"loose" is in no scene/],
    [() => burst(node, [0, 0, 0]), /must be a Scene/],
    [() => burst(scene, [0, Number.NaN, 0]), /The point must be/],
    [() => burst(scene, [0, 0, 0], { rate: 5 }), /no option "rate".*count/],
    [() => scatter(scene, [0, 0]), /x, y and z/],
  ])
    assert.throws(work, fwglError('INVALID_ARGUMENT', message));
  assert.deepEqual([Emitter.allIn(scene), emitter.size], [[emitter], [2]]);
  node.dispose();
  assert.deepEqual([emitter.count, emitter.playing], [0, false]);
  assert.throws(() => emitter.emit(1), fwglError('DISPOSED', /emitter/));
  scene.update(1);
  scene.dispose();
  assert.throws(() => burst(scene, [0, 0, 0]), fwglError('DISPOSED', /scene/));
});

test('a stored file opens with every attribute, plays, and is saved as it was', async () => {
  const text = readFileSync(new URL('../stored/with-effects.xml', import.meta.url), 'utf8');
  const scene = await read(text);
  const [emitter, trail] = [Emitter, Trail].map((type) => type.of(scene.find('torch')));
  assert.deepEqual(scene.warnings, []);
  assert.deepEqual(
    [trail.span, trail.width, trail.color],
    [
      [0, 0.9, 0],
      [0.3, 0],
      [0, 0, 1, 1],
    ],
  );
  // Half a second's worth, on a ring of radius 1 at its offset, in its node's own coordinates.
  const radii = triples(emitter.positions()).map(([x, y, z], i) => Math.hypot(x, y - 1, z - 2 * (0.5 - i / 10)));
  assertClose(radii, [1, 1, 1, 1, 1]);
  scene.update(1);
  assert.equal(emitter.count, 15 + 40);
  burst(scene, [0, 0, 0]);
  await renderPixels(scene, { width: 8, height: 8 });
  assert.equal(new XMLWriter().write(scene), text);
  emitter.rate = 25;
  assert.equal(new XMLWriter().write(scene), text.replace('rate="10"', 'rate="25"'));
});

test('a bad file gives its line, and a missing bone or texture is a warning', async () => {
  await assert.rejects(read('<scene><cube>\n<emitter spread="200"/></cube></scene>'), /line 2.*spread.*at most 180/);
  await assert.rejects(read('<scene><cube>\n\n<trail width=""/></cube></scene>'), /line 3.*width/);
  const scene = await read('<scene><cube>\n<trail bone="paw"/>\n<emitter texture="no-such.png"/></cube></scene>');
  await scene.ready();
  assert.deepEqual(
    scene.warnings.map(({ message }) => message.match(/line (\d).*(paw|no-such)/)?.slice(1)),
    [
      ['2', 'paw'],
      ['3', 'no-such'],
    ],
  );
  scene.update(0.5);
  assert.equal(Emitter.allIn(scene)[0].count, 10);
});

test('the CPU renderer and SVG show the scene without its effects', async () => {
  const scene = new Scene();
  scene.addCamera(new Camera([3, 3, 5]));
  const cube = scene.addObject(new Cube({ size: 1 }));
  const size = { width: 32, height: 32 };
  const pictures = async () => [(await renderPixels(scene, size)).data, await renderSvg(scene, size)];
  const plain = await pictures();
  new Emitter(cube, { size: 2, warmUp: 1 });
  burst(scene, [0, 1, 0]);
  scene.update(0.1);
  assert.deepEqual(await pictures(), plain);
  assert.equal(scene.objects.length, 2);
});
