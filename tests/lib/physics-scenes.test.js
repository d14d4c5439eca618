// Physics in whole scenes: files, replays, memory, water, debug drawing and bad input.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  Camera,
  Cone,
  Cube,
  init as initEngine,
  loadScene,
  Mesh,
  renderPixels,
  Scene,
  SceneNode,
  writeArchive,
  XMLReader,
  XMLWriter,
} from 'fwgl';
import { Body, Character, Cloth, Hinge, init, overlaps, Physics, physicsMemoryUse, raycast } from 'fwgl/physics';
import { init as initWaves, Wave } from 'fwgl/wave';
import { root } from '../../scripts/lib/shell.mjs';
import { assertClose, fwglError } from '../support/expect.js';
import {
  ball,
  bobbingError,
  box,
  emptyScene,
  g,
  logOf,
  play,
  wall,
  warningsOf,
  where,
  yard,
} from '../support/physics.js';
import { schemaErrors } from '../support/validate.js';

await initEngine();
assert.throws(() => new Body(new Cube()), fwglError('NOT_INITIALIZED', /await init\(\)/));
await assert.rejects(
  init({ wasm: new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]) }),
  fwglError('INVALID_WASM', /physics/),
);
await Promise.all([init(), initWaves()]);

const parse = (text) => new XMLReader().parseText(text);
const invalid = (message) => fwglError('INVALID_ARGUMENT', message);

/** Something of every kind, all in each other's way. */
function fill(scene, count = 30) {
  new Physics(scene).on('contact', () => {});
  wall(scene, [0, -0.5, 0], [60, 1, 60]);
  new Body(scene.addObject(new Cone({ radius: 2, height: 1, position: [0, 0.5, 0] })), { type: 'static' });
  for (let i = 0; i < count; i++)
    (i % 2 ? box : ball)(scene, [(i % 5) * 1.1 - 2, 2 + i * 0.25, Math.sin(i) * 2], { bounce: 0.3 }, { scale: 0.6 });
  new Body(scene.addObject(new Cone({ position: [3, 5, 0] })), { startSpin: [90, 0, 40] });
  box(scene, [0, 1, 0], { trigger: true }, { id: 'zone', size: 3 });
  new Hinge(box(scene, [0, 0.6, 3], { mass: 50 }, { scale: [4, 1, 0.2] }).node, { speed: 90, to: 'zone' });
  new Character(scene.addObject(new SceneNode({ position: [-4, 0, 0] }))).move([2, 0, 0.2]);
  new Cloth(scene.addObject(new SceneNode({ position: [0, 2, -1] })), { segments: 6, pin: 'top', wind: [1, 0, 4] });
  return scene;
}

const stateOf = (scene) => [scene.objects.map((node) => node.worldMatrix), Cloth.allIn(scene)[0].points()];

test('a scene replays to the last bit, at any frame rate, and whatever was played before', () => {
  const [first, ...others] = [60, 144, 7].map((rate) => {
    const scene = fill(new Scene());
    const log = logOf(Body.of(scene.find('zone')));
    for (let i = 0; i < rate * 3; i++) scene.update(1 / rate);
    const state = [stateOf(scene), log];
    scene.dispose();
    return state;
  });
  assert.ok(first[1].length > 10);
  for (const other of others) assert.deepEqual(other, first);
});

test('scenes do not disturb each other', (t) => {
  const [alone, beside, other] = [30, 30, 50].map((count) => fill(emptyScene(t), count));
  play(alone, 2);
  play(beside, 2, () => other.update(0.02));
  assert.deepEqual(stateOf(beside), stateOf(alone));
});

test("Jolt's memory is flat as scenes come and go", async () => {
  const cycle = async () => {
    const scene = fill(new Scene(), 150);
    play(scene, 0.2);
    raycast(scene, [0, 9, 0], [0, -1, 0]);
    overlaps(scene, [0, 0, 0], 5);
    Physics.of(scene).debug = true;
    await renderPixels(scene, { width: 2, height: 2 });
    const during = physicsMemoryUse().bytes;
    scene.dispose();
    await null;
    return [during, physicsMemoryUse().bytes];
  };
  for (let i = 0; i < 2; i++) await cycle();
  const [during, before] = await cycle();
  assert.ok(during > before + 1e6);
  for (let i = 0; i < 10; i++) await cycle();
  assertClose(physicsMemoryUse().bytes, before, 256);
});

test("Jolt's memory is flat as things come and go in one scene", (t) => {
  const scene = yard(t);
  const cycle = () => {
    const group = scene.addObject(new SceneNode());
    const crate = box(group, [0, 1, 0], { offset: [0, 0.1, 0] });
    new Hinge(crate.node);
    new Body(group.addObject(new Cone()), { shape: 'mesh' });
    new Body(group.addObject(new Cone({ position: [0, 4, 0] })));
    new Character(group.addObject(new SceneNode({ position: [3, 0, 0] })));
    new Cloth(group.addObject(new SceneNode()), { segments: 3 });
    scene.update(2 / 60);
    assert.ok(crate.touching.length > 0);
    group.dispose();
    scene.update(1 / 60);
  };
  for (let i = 0; i < 20; i++) cycle();
  const before = physicsMemoryUse().bytes;
  for (let i = 0; i < 300; i++) cycle();
  assertClose(physicsMemoryUse().bytes, before, 256);
});

test('a scene that grows past a thousand bodies keeps its motion, hinges, characters and cloth', (t) => {
  const scene = yard(t);
  const [falling, resting, hung] = [box(scene, [0, 100, 0]), box(scene, [3, 0.5, 0]), box(scene, [6, 3, 0])];
  const hinge = new Hinge(hung.node, { speed: 30 });
  const walker = new Character(scene.addObject(new SceneNode({ position: [0, 0, 5] }))).move([1, 0, 0]);
  const cloth = new Cloth(scene.addObject(new SceneNode({ position: [9, 5, 0] })), { segments: 2, pin: 'top' });
  const log = logOf(resting);
  play(scene, 1);
  for (let i = 0; i < 1100; i++) wall(scene, [i * 2, -9, 0], [1, 1, 1]);
  play(scene, 1);
  assertClose([falling.velocity[1], hinge.angle], [-2 * g, 60], 0.6);
  assertClose([...where(resting), ...where(walker), ...cloth.points()[8]], [3, 0.5, 0, 2, 0, 5, 10, 4, 0], 0.03);
  assert.deepEqual([log, scene.warnings], [['contact floor'], []]);
});

test('a stored scene with every attribute is read, played, and written back as it was', async () => {
  const text = readFileSync(join(root, 'tests/stored/with-physics.xml'), 'utf8');
  const scene = await parse(text);
  assert.equal(new XMLWriter().write(scene), text);
  assert.deepEqual(await schemaErrors([text]), []);
  for (const each of [await loadScene(await writeArchive(scene)), scene]) {
    play(each, 2);
    assert.equal(warningsOf(each), '');
    assertClose(Hinge.of(each.find('door')).angle, 80, 1);
    assertClose(each.find('hero').position, [5, 1, 0], 0.025);
    assert.equal(Cloth.of(each.find('flag')).points().length, 45);
    each.dispose();
  }
});

test('a scene that was made in code plays the same from its XML', async (t) => {
  const scene = fill(emptyScene(t));
  const copy = await parse(new XMLWriter().write(scene));
  t.after(() => copy.dispose());
  Character.allIn(copy)[0].move([2, 0, 0.2]);
  for (const each of [scene, copy]) play(each, 1);
  assertClose(stateOf(copy).flat(2), stateOf(scene).flat(2), 1e-3);
});

test('a body floats as deep as its buoyancy says, or sinks', (t) => {
  const scene = emptyScene(t);
  scene.addObject(new Wave({ swell: [], position: [0, 3, 0] }));
  const rafts = [2, 4, 1.25].map((buoyancy, i) => box(scene, [i * 9, 5, 0], { buoyancy }, { scale: [3, 1, 3] }));
  const [stone, dry] = [0.5, 0].map((buoyancy, i) => ball(scene, [i * 9, 5, 20], { buoyancy }));
  play(scene, 15);
  assertClose(
    rafts.map((raft) => where(raft)[1]),
    [2, 4, 1.25].map((buoyancy) => 3.5 - 1 / buoyancy),
    0.003,
  );
  assert.ok(where(stone)[1] < -10 && stone.velocity[1] > -10);
  assertClose(dry.velocity[1], -g * 15, 0.01);
});

test('a float rides the swell, and falls when the water has gone', (t) => {
  const scene = emptyScene(t);
  const wave = scene.addObject(new Wave({ swell: [1.6, 40, 0, 0.5] }));
  const buoy = ball(scene, [0, 0, 0]);
  play(scene, 5);
  // Half a sphere displaces 2r / 3 times the area of its equator.
  const error = bobbingError(0.8, 40, 1 / 3);
  const heights = [];
  play(scene, 10, () => {
    const [x, y, z] = where(buoy);
    heights.push(y);
    assertClose(y, wave.sample(x, z).height, error);
  });
  assertClose(Math.max(...heights) - Math.min(...heights), 1.6, 2 * error);
  wave.dispose();
  play(scene, 2);
  assert.ok(where(buoy)[1] < -10);
});

test('debug drawing outlines a hidden collider, in the colour of its state', async (t) => {
  const scene = emptyScene(t);
  scene.background = 'black';
  scene.addCamera(new Camera({ position: [0, 0, 5], projection: 'orthographic', viewHeight: 4 }));
  const physics = new Physics(scene, { gravity: [0, 0, 0] });
  box(scene, [0, 0, 0], {}, { size: 2, visible: false });
  /** Which of red, green and blue leads at the left edge, and in the middle. */
  const seen = async () => {
    const { data } = await renderPixels(scene, { width: 40, height: 40 });
    return [9, 20].map((x) => {
      const color = [...data.slice((20 * 40 + x) * 4).slice(0, 3)];
      return Math.max(...color) > 0 ? ['red', 'green', 'blue'][color.indexOf(Math.max(...color))] : 'black';
    });
  };
  assert.deepEqual(await seen(), ['black', 'black']);
  physics.debug = true;
  assert.deepEqual(await seen(), ['green', 'black']);
  play(scene, 1);
  assert.deepEqual(await seen(), ['blue', 'black']);
  assert.doesNotMatch(new XMLWriter().write(scene), /<lines/);
  physics.debug = false;
  assert.deepEqual(await seen(), ['black', 'black']);
});

test('a collider of no size is a warning, the rest go on, and it starts once it is mended', (t) => {
  const scene = yard(t);
  const flat = box(scene, [0, 5, 0], {}, { id: 'speck', scale: 0 });
  new Body(scene.addObject(new SceneNode({ id: 'empty' })));
  new Body(scene.addObject(new Mesh({ id: 'line', positions: [0, 0, 0, 1, 0, 0, 2, 0, 0] })), { shape: 'mesh' });
  new Character(scene.addObject(new SceneNode({ id: 'nobody', scale: 0 })));
  new Cloth(scene.addObject(new SceneNode({ id: 'rag', scale: 0 })));
  box(scene, [1e20, 0, 0], {}, { id: 'lost' });
  const sound = box(scene, [3, 5, 0]);
  play(scene, 2);
  const causes = { speck: 'no size', empty: 'no triangles', line: 'no size', nobody: 'no size', rag: 'no size' };
  for (const [id, cause] of Object.entries({ ...causes, lost: 'too far' }))
    assert.match(warningsOf(scene), new RegExp(`"${id}".*${cause}`));
  assertClose([where(flat)[1], where(sound)[1]], [5, 0.5], 0.01);
  flat.node.setScale(1);
  flat.refit();
  play(scene, 2);
  assertClose(where(flat)[1], 0.5, 0.01);
});

test('a body on a disposed node is an error, and the game goes on', (t) => {
  const scene = yard(t);
  const [gone, kept] = [box(scene, [0, 5, 0]), box(scene, [3, 5, 0])];
  play(scene, 0.1);
  gone.node.dispose();
  for (const use of [
    () => new Body(gone.node),
    () => gone.applyImpulse([1, 0, 0]),
    () => gone.velocity,
    () => gone.refit(),
    () => gone.on('contact', () => {}),
    () => Object.assign(gone, { mass: 2 }),
  ])
    assert.throws(use, fwglError('DISPOSED', /disposed/));
  play(scene, 2);
  assertClose(where(kept), [3, 0.5, 0], 0.01);
});

test('a wrong argument is refused by name, and changes nothing', (t) => {
  const scene = yard(t);
  const body = box(scene, [0, 0.5, 0], { mass: 3 });
  const { node } = body;
  for (const [use, message] of [
    [() => new Body(node, { size: 0 }), /size must be/],
    [() => new Body(node, { type: 'dynamic', shape: 'mesh' }), /no inside/],
    [() => new Body(node, { lock: 'x up' }), /lock.*"up"/],
    [() => new Body(node, { lock: 'x y z rx ry rz' }), /static/],
    [() => new Body(node, { layer: 'two words' }), /one name/],
    [() => new Body(scene), /a node/],
    [() => new Hinge(node, { axis: [0, 0, 0] }), /axis/],
    [() => new Cloth(node, { segments: 2.5 }), /whole/],
    [() => new Cloth(node, { pin: 'middle' }), /pin.*"middle"/],
    [() => body.applyImpulse([Number.NaN, 0, 0]), /impulse/],
    [() => body.applyForce([1e30, 0, 0]), /force/],
    [() => body.on('hit', () => {}), /contact, separate, enter, exit/],
    [() => Object.assign(Body.of(scene.find('floor')), { velocity: [1, 0, 0] }), /static/],
    [() => raycast(scene, [0, 0, 0], [0, 0, 0]), /direction/],
    [() => raycast(scene, [0, 0, 0], [0, 1, 0], { far: 1 }), /no option "far"/],
    [() => overlaps(scene, [0, 0, 0], -1), /radius/],
  ])
    assert.throws(use, invalid(message));
  play(scene, 1);
  assert.deepEqual([node.components, body.mass], [[body], 3]);
  assertClose(where(body), [0, 0.5, 0], 0.01);
});

test('a wrong element is an error with its line', async () => {
  for (const [element, message] of [
    ['<body size="0"/>', /line 2.*size/],
    ['<body type="dynamic" shape="mesh"/>', /line 2.*no inside/],
    ['<cloth pin="middle"/>', /line 2.*"middle"/],
  ])
    await assert.rejects(parse(`<scene>\n<cube>${element}</cube></scene>`), fwglError('INVALID_SCENE', message));
});
