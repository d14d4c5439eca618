// Meshes, paths, obstacles and files of fwgl/navigation.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { crc32, deflateRawSync, gzipSync, inflateRawSync } from 'node:zlib';
import { Cube, init as initEngine, Plane, Scene, SceneNode, XMLReader, XMLWriter } from 'fwgl';
import { Agent, init, NavMesh, Obstacle } from 'fwgl/navigation';
import { root } from '../../scripts/lib/shell.mjs';
import { assertClose, folderWith, fwglError } from '../support/expect.js';
import { leastClearance, play, room, walker } from '../support/walking.js';

await initEngine();
assert.throws(() => new NavMesh(new Scene()), fwglError('NOT_INITIALIZED', /await init\(\)/));
await assert.rejects(
  init({ wasm: new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]) }),
  fwglError('INVALID_WASM', /navigation/),
);

// The module's memory is found by listening in on its start.
const { instantiate } = WebAssembly;
let memory;
WebAssembly.instantiate = async (...given) => {
  const instance = await instantiate(...given);
  memory ??= Object.values(instance.exports).find((each) => each instanceof WebAssembly.Memory);
  return instance;
};
await init();
WebAssembly.instantiate = instantiate;

const wall = [0, 0, 8, 0.5];
const [north, south] = [
  [0, 0, -5],
  [0, 0, 5],
];
const messagesOf = (scene) => scene.warnings.map(({ message }) => message).join('\n');

test('a path over open ground is one straight line, on the ground', () => {
  const path = room().navmesh.findPath([-8, 0, -7], [8, 0, 5]);
  assert.equal(path.status, 'complete');
  assertClose(path.points.flat(), [-8, 0, -7, 8, 0, 5]);
  assertClose(path.length, 20);
});

test('a path round a wall keeps its margin, and is nearly the shortest that does', () => {
  for (const radius of [0.25, 0.4, 1]) {
    const path = room([wall], { radius }).navmesh.findPath(north, south);
    // Two tangents, two arcs about the wall's corners, and the wall's thickness.
    const toCorner = Math.hypot(4, 4.75);
    const shortest =
      2 * (Math.sqrt(toCorner ** 2 - radius ** 2) + radius * (Math.atan2(4, 4.75) + Math.asin(radius / toCorner))) +
      0.5;
    assert.equal(path.status, 'complete');
    assert.ok(leastClearance(path, wall) >= radius * 0.999, `${leastClearance(path, wall)} for ${radius}`);
    assert.ok(path.length >= shortest && path.length < shortest * 1.08, `${path.length} against ${shortest}`);
  }
});

test('radius, height, climb and slope each decide what can be passed', () => {
  const reaches = (options, goal, ...nodes) => {
    const { scene, navmesh } = room([], options);
    for (const node of nodes) scene.addObject(node.clone());
    return navmesh.findPath(south, goal).status === 'complete';
  };
  const doorway = [-5.75, 5.75].map((x) => new Cube({ size: [10, 3, 0.5], position: [x, 1.5, 0] }));
  const beam = new Cube({ size: [22, 1, 1], position: [0, 2, 0] });
  const step = new Cube({ size: [22, 0.6, 10], position: [0, 0.3, -5] });
  const ramp = new Plane({ size: [22, 12], rotation: [30, 0, 0] });
  const upRamp = [0, 4 * Math.tan(Math.PI / 6), -4];
  assert.deepEqual(
    [0.4, 0.8].map((radius) => reaches({ radius }, north, ...doorway)),
    [true, false],
  );
  assert.deepEqual(
    [1.3, 1.8].map((height) => reaches({ height }, north, beam)),
    [true, false],
  );
  assert.deepEqual(
    [0.7, 0.4].map((climb) => reaches({ climb }, [0, 0.6, -5], step)),
    [true, false],
  );
  assert.deepEqual(
    [35, 25].map((slope) => reaches({ slope }, upRamp, ramp)),
    [true, false],
  );
});

test('an unreachable goal gives a partial path to the nearest place that can be reached', () => {
  const { navmesh } = room([[0, 0, 22, 0.5]]);
  const path = navmesh.findPath([-8, 0, 8], [3, 0, -5]);
  assert.equal(path.status, 'partial');
  assertClose(path.points.at(-1), [3, 0, 0.25 + 0.4], 0.3);
  assert.equal(navmesh.findPath(south, [0, 0, 0.25]).status, 'complete');
  assert.equal(navmesh.findPath(south, [1e20, 0, 5]).status, 'partial');
  assert.deepEqual(navmesh.findPath([50, 0, 0], south), { status: 'off-mesh', points: [], length: 0 });
  assert.throws(() => navmesh.findPath(south, [Number.NaN, 0, 0]), fwglError('INVALID_ARGUMENT', /goal.*finite/));
});

test('an empty mesh says so, and why', () => {
  const bare = new NavMesh(new Scene());
  const tight = room([], { radius: 11 }).navmesh;
  for (const navmesh of [bare, tight]) {
    assert.deepEqual(navmesh.findPath(north, south), { status: 'empty', points: [], length: 0 });
    assert.deepEqual([navmesh.isEmpty, navmesh.nearest(north), navmesh.isClear(north, south)], [true, null, false]);
    assert.equal(navmesh.load(navmesh.save()).triangles().length, 0);
  }
  assert.match(messagesOf(bare.node), /empty, since the scene has no ground/);
  assert.match(messagesOf(tight.node), /room for a radius of 11/);
});

test('a level that is too large for its cells is refused by bake, and is a warning otherwise', () => {
  const { scene, navmesh } = room([], { cellSize: 0.1 });
  navmesh.bake();
  scene.addObject(new Plane({ size: 1e4 }));
  assert.throws(() => navmesh.bake(), fwglError('LIMIT_EXCEEDED', /10000 by 10000.*cellSize/));
  assert.equal(navmesh.findPath(north, south).status, 'complete');
  navmesh.radius = 0.5;
  assert.equal(navmesh.findPath(north, south).status, 'empty');
  assert.match(messagesOf(scene), /too large/);
});

test('the triangles lie on the ground, where a floor runs onto a ramp too', () => {
  const { scene, navmesh } = room();
  scene.addObject(new Plane({ size: [20, 12], rotation: [20, 0, 0], position: [0, 0, -2] }));
  const numbers = navmesh.triangles();
  let highest = 0;
  for (let at = 0; at < numbers.length; at += 9) {
    const [y, z] = [1, 2].map((axis) => (numbers[at + axis] + numbers[at + 3 + axis] + numbers[at + 6 + axis]) / 3);
    // Beyond the ramp's top edge there is floor again, under it.
    if (z > -6) assertClose(y, Math.max((-2 - z) * Math.tan(Math.PI / 9), 0), 0.05);
    highest = Math.max(highest, y);
  }
  assert.ok(highest > 1);
});

test('nearest and isClear', () => {
  const { navmesh } = room([wall]);
  assertClose(navmesh.nearest([2, 0.7, 4]), [2, 0, 4]);
  assertClose(navmesh.nearest([40, 0, 3]), [9.6, 0, 3], 0.3);
  assert.equal(navmesh.nearest([40, 0, 3], 30), null);
  assert.deepEqual([navmesh.isClear(north, south), navmesh.isClear([7, 0, -5], [7, 0, 5])], [false, true]);
});

test('what moves, is hidden or is ignored is left out of the mesh', async () => {
  const lengthWith = async (attributes, inside) => {
    const xml = `<scene><navmesh ignore="mist"/><plane size="20"/><group ${attributes}>${inside}<cube size="8 3 .5"/></group></scene>`;
    const scene = await new XMLReader().parseText(xml);
    const { length } = NavMesh.of(scene).findPath(north, south);
    scene.dispose();
    return length;
  };
  for (const attributes of ['id="mist"', 'visible="false"']) assertClose(await lengthWith(attributes, ''), 10);
  for (const inside of [
    '<agent/>',
    '<body/>',
    '<body type="kinematic"/>',
    '<body trigger="true"/>',
    '<obstacle enabled="false"/>',
  ])
    assertClose(await lengthWith('', inside), 10);
  for (const inside of ['', '<body type="static"/>', '<body shape="mesh"/>'])
    assert.ok((await lengthWith('', inside)) > 13, inside);
});

test('an obstacle is cut out with the margin, follows its node, and leaves no trace', () => {
  const { scene, navmesh } = room();
  const before = navmesh.triangles();
  const crate = scene.addObject(new Cube({ size: [3, 1, 1], position: [0, 0.5, 0] }));
  const obstacle = new Obstacle(crate);
  const across = () => navmesh.findPath(north, south);
  assert.ok(leastClearance(across(), [0, 0, 3, 1]) >= 0.4);
  crate.setRotation(0, 90, 0);
  assertClose(leastClearance(across(), [0, 0, 1, 3]), 0.5, 0.1);
  crate.setPosition(5, 0.5, 0);
  assertClose(across().length, 10);
  crate.setPosition(0, 3, 0);
  assertClose(across().length, 10);
  crate.setPosition(0, 0.5, 0);
  obstacle.size = [1, 1, 30];
  assert.equal(across().status, 'partial');
  crate.visible = false;
  assert.equal(across().status, 'complete');
  crate.visible = true;
  assert.equal(across().status, 'partial');
  crate.dispose();
  assert.deepEqual(navmesh.triangles().toSorted(), before.toSorted());

  new Obstacle(scene.addObject(new SceneNode('ghost')));
  assertClose(across().length, 10);
  assert.match(messagesOf(scene), /"ghost".*Give it a size/);
});

test('a saved mesh gives the same paths without the level, and still takes obstacles', async () => {
  const { navmesh } = room([wall], { radius: 0.6 });
  const folder = folderWith({ 'a.navmesh': navmesh.save(), 'a.xml': '<scene><navmesh src="a.navmesh"/></scene>' });
  const scene = await new XMLReader().parse(join(folder, 'a.xml'));
  const loaded = NavMesh.of(scene);
  assert.deepEqual(loaded.findPath(north, south), navmesh.findPath(north, south));
  new Obstacle(scene.addObject(new Cube({ size: [30, 1, 1], position: [0, 0.5, 3] })));
  assert.equal(loaded.findPath(north, south).status, 'partial');
  assert.deepEqual(loaded.save(), navmesh.save());
  assert.deepEqual(scene.warnings, []);
});

test('a file of version 1 opens', () => {
  // It is of a floor of 20 by 20 with this wall.
  const navmesh = new NavMesh(new Scene()).load(readFileSync(join(root, 'tests/stored/version-1.navmesh')));
  const path = navmesh.findPath(north, south);
  assert.equal(path.status, 'complete');
  assertClose(leastClearance(path, wall), 0.5, 0.1);
});

test('a damaged file is refused, and the mesh stays', () => {
  const { navmesh } = room([wall]);
  const good = Buffer.from(navmesh.save());
  const refuses = (bytes, code, message) => assert.throws(() => navmesh.load(bytes), fwglError(code, message));
  const changed = (change) => {
    const bytes = Buffer.from(good);
    change(bytes);
    return bytes;
  };
  const sealed = (bytes) => {
    bytes.writeUInt32LE(crc32(bytes.subarray(16)), 12);
    return bytes;
  };
  const withCells = (change) => {
    const cells = inflateRawSync(good.subarray(92));
    return sealed(Buffer.concat([good.subarray(0, 92), deflateRawSync(change(cells) ?? cells)]));
  };
  assert.deepEqual(sealed(Buffer.from(good)), good);
  for (let at = 12; at < good.length; at += 37)
    refuses(
      changed((bytes) => {
        bytes[at] ^= 4;
      }),
      'INVALID_ARCHIVE',
      /checksum/,
    );
  for (const length of [8, 50, good.length - 1]) refuses(good.subarray(0, length), 'INVALID_ARCHIVE', /cut short/);
  refuses(
    changed((bytes) => bytes.writeUInt32LE(2, 8)),
    'UNSUPPORTED_VERSION',
    /version 2/,
  );
  refuses(Buffer.from(good.toString('latin1').replaceAll('\n', '\r\n'), 'latin1'), 'INVALID_ARCHIVE', /as text/);
  refuses(new Uint8Array(0), 'UNSUPPORTED_FORMAT', /empty/);
  refuses(gzipSync(good), 'UNSUPPORTED_FORMAT', /gzip/);
  refuses(Buffer.from('<!doctype html>'), 'UNSUPPORTED_FORMAT', /HTML/);
  refuses('level.navmesh', 'INVALID_ARGUMENT', /set src/);
  refuses(sealed(changed((bytes) => bytes.writeDoubleLE(0, 40))), 'INVALID_ARCHIVE', /measures/);
  refuses(
    withCells((cells) => cells.subarray(1)),
    'INVALID_ARCHIVE',
    /number of cells/,
  );
  refuses(
    withCells((cells) => Buffer.concat([cells, cells])),
    'INVALID_ARCHIVE',
    /cells/,
  );
  refuses(
    withCells((cells) => void cells.writeUInt32LE(99, 0)),
    'INVALID_ARCHIVE',
    /impossible/,
  );
  refuses(
    withCells((cells) => void cells.writeUInt8(1, 12 + 2 * 48 * 48)),
    'INVALID_ARCHIVE',
    /impossible/,
  );
  assert.ok(navmesh.findPath(north, south).length > 13);
});

test('a src that fails is a warning, and the mesh is baked instead', async () => {
  const xml = (name) => `<scene>\n<navmesh src="${name}"/><plane size="20"/></scene>`;
  const folder = folderWith({ 'a.xml': xml('gone.navmesh'), 'b.xml': xml('b.xml') });
  for (const [file, code] of [
    ['a.xml', 'FILE_NOT_FOUND'],
    ['b.xml', 'UNSUPPORTED_FORMAT'],
  ]) {
    const scene = await new XMLReader().parse(join(folder, file));
    assert.equal(NavMesh.of(scene).findPath(north, south).status, 'complete');
    assert.deepEqual(
      scene.warnings.map((warning) => warning.code),
      [code],
    );
    assert.match(messagesOf(scene), /line 2/);
  }
});

test('the elements are saved as they were given, without the debug drawing', async () => {
  const { scene } = room([], { radius: 0.5, debug: true });
  walker(scene, 0, 0, { route: [north, south], loop: true });
  new Obstacle(scene.addObject(new Cube({ position: [5, 1, 5] })), { size: 3 });
  const { renderPixels } = await import('fwgl');
  await renderPixels(scene, { width: 8, height: 8 });
  const xml = new XMLWriter().write(scene);
  for (const element of [
    '<navmesh radius="0.5" debug="true"/>',
    '<agent route="0 0 -5 0 0 5" loop="true"/>',
    '<obstacle size="3"/>',
  ])
    assert.ok(xml.includes(element), xml);
  assert.doesNotMatch(xml, /<lines|<mesh/);
  assert.deepEqual(Agent.allIn(await new XMLReader().parseText(xml))[0].route, [...north, ...south]);
  await assert.rejects(
    new XMLReader().parseText('<scene><cube><agent route="1 2"/></cube></scene>'),
    fwglError('INVALID_SCENE', /line 1.*three numbers for each/),
  );
});

test('nothing is left in the module by baking, searching, walking and moving obstacles', async () => {
  const round = async () => {
    const { scene, navmesh } = room([wall], { radius: 0.8 });
    const crate = new Obstacle(scene.addObject(new Cube({ position: [5, 1, 5] }))).node;
    const { agent } = walker(scene, 0, 5);
    navmesh.load(navmesh.save());
    for (let i = 0; i < 10; i++) {
      crate.translate(-0.2, 0, 0);
      agent.goTo(i % 2 ? north : [0, 9, 0]);
      play(scene, 1 / 60);
    }
    scene.dispose();
    await null;
  };
  // The heap only grows upward, so a leak would write ever higher in it.
  const highestWritten = () => new Int32Array(memory.buffer).findLastIndex((word) => word !== 0) * 4;
  for (let i = 0; i < 4; i++) await round();
  const before = highestWritten();
  for (let i = 0; i < 30; i++) await round();
  assert.ok(highestWritten() - before < 2000, `${highestWritten() - before} bytes`);
});
