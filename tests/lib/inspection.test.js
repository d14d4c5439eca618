// Picking, and saying why something cannot be seen.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Cube, init, Label, Scene, Sphere, XMLReader } from 'fwgl';
import { assertClose, fwglError } from '../support/expect.js';

await init();
const read = (content, attributes = '') =>
  new XMLReader().parseText(`<scene ${attributes}><camera/>${content}</scene>`);

test('a ray gives the nearest object, and the point, normal, distance and UV there', async () => {
  const scene = await read(
    '<cube position="0 0 -9"/><group scale="-2 2 2" rotation="0 45 0"><cube id="near"/></group><cube position="0 0 6" visible="false"/>',
  );
  const hit = scene.raycast([1, 0.5, 10], [0, 0, -3]);
  assert.equal(hit.object, scene.find('near'));
  const z = 2 * Math.SQRT2 - 1;
  assertClose(
    [...hit.point, ...hit.normal, hit.distance, hit.uv[1]],
    [1, 0.5, z, Math.SQRT1_2, 0, Math.SQRT1_2, 10 - z, 0.625],
  );
  assert.equal(scene.raycast([1, 0.5, 10], [0, 0, -1], 8), null);
  assert.equal(scene.raycast([0, 9, 0], [0, 1, 0]), null);
  scene.find('near').translate(0, 5, 0);
  assertClose(scene.raycast([0, 0, 10], [0, 0, -1]).distance, 18);
  assert.throws(() => scene.raycast([0, 0, 0], [0, 0, 0]), fwglError('INVALID_ARGUMENT', /direction/));
  assert.throws(() => scene.raycast([0, Number.NaN, 0], [0, 0, 1]), fwglError('INVALID_ARGUMENT', /NaN/));
});

test('a ray meets backs only where they are drawn, and what is squashed flat', async () => {
  assert.equal((await read('<cube/>')).raycast([0, 0, 0], [1, 0, 0]), null);
  const inside = (await read('<cube><material doubleSided="true"/></cube>')).raycast([0, 0, 0], [1, 0, 0]);
  assertClose([inside.distance, ...inside.normal], [1, -1, 0, 0]);
  assertClose((await read('<cube scale="1 0 1"/>')).raycast([0.2, 3, 0], [0, -1, 0]).distance, 3);
});

test('a pixel picks through the camera, sprites too', async () => {
  const scene = await read(
    '<plane rotation="90 0 0" size="20"/><sprite id="dot" position="0 0 1" size="40" inPixels="true"/>',
  );
  const half = 5 * Math.tan(Math.PI / 8);
  assertClose(scene.pick(700, 0).point, [half, half, 0]);
  assert.deepEqual(
    [419, 421].map((x) => scene.pick(x, 300).object.id),
    ['dot', ''],
  );
  assert.equal(scene.pick(-1, 5), null);
});

test('diagnose names each object that cannot be seen, and why', async () => {
  const reasons = {
    '<cube id="a" position="0 0 9"/>': /^The cube "a" is behind the camera/,
    '<cube position="0 0 -2000"/>': /^The cube at \(0, 0, -2000\) is past the far plane.* 1000/,
    '<cube position="0 0 4.95" size=".01"/>': /near plane/,
    '<group scale="0"><sphere/></group>': /scaled to zero/,
    '<sphere radius="20"/>': /camera inside it/,
    '<plane rotation="-90 0 0"/>': /from behind/,
    '<plane/>': /edge-on/,
    '<cube position="-30 0 0"/>': /past its left edge/,
    '<cube size=".0001"/>': /smaller than a pixel/,
    '<cube color="#fff0"/>': /transparent/,
    '<cube color="#202428"/>': /same colour as the background/,
    '<group id="g" visible="false"><cube/></group>': /"g" is hidden/,
    '<cube/><light/>': /no light reaches/,
    '<cube/><light position="0 0 9" range="2"/>': /no light reaches/,
    '<cube/><light type="directional" position="0 0 -9"/>': /no light reaches/,
    '<cube/><light type="spot" position="0 0 9" target="9 0 9"/>': /no light reaches/,
    '<label/>': /empty/,
    '': /scene has no object/,
  };
  for (const [xml, reason] of Object.entries(reasons)) {
    const sentences = (await read(xml)).diagnose();
    assert.equal(sentences.length, 1, `${xml}: ${sentences}`);
    assert.match(sentences[0], reason);
  }
  for (const xml of [
    '<cube/>',
    '<plane rotation="90 0 0" size="900"/><light type="spot" position="1 0 1" target="1 0 0" range="2"/>',
    '<points positions="0 0 0"/><label text="a"/>',
  ])
    assert.deepEqual((await read(xml)).diagnose(), []);
});

test('diagnose can be asked about one node, and does not go on for ever', async () => {
  const scene = await read(
    '<cube id="wall"/><group visible="false"><cube id="in"/></group>',
    'fog="linear" fogFar="20"',
  );
  assert.match(scene.diagnose(new Cube())[0], /not in this scene/);
  assert.match(scene.diagnose(scene.find('in'))[0], /inside the hidden group/);
  assert.match(scene.diagnose(scene.addObject(new Sphere({ position: [0, 0, -4] })))[0], /behind the cube "wall"/);
  assert.match(scene.diagnose(scene.addObject(new Label({ text: 'a', position: [0, 0, -30] })))[0], /fog/);
  const crowded = new Scene();
  for (let i = 0; i < 100; i++) crowded.addObject(new Cube({ scale: 0 }));
  assert.deepEqual([crowded.diagnose().length, crowded.diagnose().at(-1)], [21, '80 more objects cannot be seen.']);
});
