// Opacity, tint, onTop, layers and clipping planes, as the software and SVG renderers draw them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Cube, init, loadModel, memoryUse, renderPixels, renderSvg, Scene, SceneNode, writeGlb, XMLReader } from 'fwgl';
import { assertClose, fwglError } from '../support/expect.js';
import { styleCases } from '../support/style-cases.js';

await init();
const read = (content) =>
  new XMLReader().parseText(
    `<scene background="black"><camera projection="orthographic" viewHeight="4" position="0 0 10"/>${content}</scene>`,
  );

/** The colour at a point of the plane z = 0. */
async function colorAt(scene, x, y = 0) {
  const { data } = await renderPixels(scene, { width: 40, height: 40 });
  const at = (Math.floor(20 - y * 10) * 40 + Math.floor(20 + x * 10)) * 4;
  return [...data.subarray(at, at + 3)];
}

for (const [name, { content, colors }] of Object.entries(styleCases)) {
  test(name, async () => {
    const scene = await read(content);
    for (const [x, y, expected] of colors) assertClose(await colorAt(scene, x, y), expected, 2);
  });
}

test('a node takes the opacity of its new parent, and follows a change of it', async () => {
  const scene = await read('<group id="faded" opacity="0.2"/><cube id="cube"/>');
  const [faded, cube] = [scene.find('faded'), scene.find('cube')];
  assert.deepEqual(await colorAt(scene, 0), [255, 255, 255]);
  faded.addObject(cube);
  assert.deepEqual(await colorAt(scene, 0), [51, 51, 51]);
  faded.tween({ opacity: 1 }, 2, { easing: 'linear' });
  scene.update(1);
  assertClose(await colorAt(scene, 0), [153, 153, 153], 1);
  assert.equal(cube.opacity, 1);
});

test('a clone has its own copy of each, and nothing is left when both are gone', () => {
  const planes = [{ point: [0.1, 2, 3], normal: [0, -2, 0] }];
  const round = (layer) => {
    const cube = new Cube({ opacity: 0.5, tint: 'red', onTop: true, layers: [layer, 'b'], clipPlanes: planes });
    const copy = cube.clone();
    Object.assign(cube, { opacity: 1, layers: ['c'], clipPlanes: [] }).dispose();
    assert.deepEqual(
      [copy.opacity, copy.tint.toArray(), copy.onTop, copy.layers, copy.clipPlanes],
      [0.5, [1, 0, 0], true, [layer, 'b'], planes],
    );
    copy.dispose();
  };
  round('first');
  const before = memoryUse().bytes;
  for (let i = 0; i < 2000; i++) round(`layer${i}`);
  assert.ok(memoryUse().bytes - before < 10_000);
});

test('bad values are refused, and change nothing', () => {
  const node = new SceneNode({ layers: ['a'], clipPlanes: [{ normal: [1, 0, 0] }] });
  const refuses = (name, value, pattern, code = 'INVALID_ARGUMENT') =>
    assert.throws(() => Object.assign(node, { [name]: value }), fwglError(code, pattern));
  refuses('opacity', 2, /from 0 to 1/);
  refuses('layers', 1, /a list such as \['guides'\]/);
  refuses('layers', ['two words'], /one word/);
  refuses('clipPlanes', [{ point: [0, 0, 0] }], /point, normal/);
  refuses('clipPlanes', [{ normal: [1, 0, 0], constant: 2 }], /point, normal/);
  refuses('clipPlanes', [{ normal: [0, 0, 0] }], /must have a direction/);
  refuses('clipPlanes', [{ normal: [Number.NaN, 0, 0] }], /NaN/);
  refuses('clipPlanes', Array(9).fill({ normal: [1, 0, 0] }), /up to 8/, 'LIMIT_EXCEEDED');
  assert.deepEqual([node.layers, node.clipPlanes], [['a'], [{ point: [0, 0, 0], normal: [1, 0, 0] }]]);
  assert.throws(() => node.layers.push('b'), TypeError);
});

test('SVG paints what is on top last, and cuts polygons at a plane', async () => {
  const scene = await read(
    '<cube color="red" onTop="true" position="0 0 -5" clipPlanes="0.5 0 0 -1 0 0"/><cube color="blue" size="3"/>',
  );
  const polygons = [...(await renderSvg(scene, { width: 40, height: 40 })).matchAll(/points="(.*?)" fill="(.*?)"/g)];
  assert.deepEqual([...new Set(polygons.map((each) => each[2]))], ['#0000ff', '#ff0000']);
  const xs = polygons.slice(1).flatMap((each) => each[1].split(' ').map(Number.parseFloat));
  assert.deepEqual([Math.min(...xs), Math.max(...xs)], [10, 25]);
});

test('a GLB has the tint and the inherited opacity in its materials', async () => {
  const scene = new Scene();
  scene.addObject(new SceneNode({ opacity: 0.5 })).addObject(new Cube({ color: 'yellow', tint: 'cyan', opacity: 0.5 }));
  const again = await read('');
  again.addObject(await loadModel(await writeGlb(scene)));
  assertClose(await colorAt(again, 0), [0, 64, 0], 1);
});

test('diagnose names layers and clipping planes', async () => {
  const scene = await read('<cube id="a" layers="guides"/><cube id="b" clipPlanes="5 0 0 1 0 0"/>');
  assert.match(scene.diagnose(scene.find('a'))[0], /"guides", but the camera's layers are "default"/);
  assert.match(scene.diagnose(scene.find('b'))[0], /cut away/);
});

test('rays pass through what is cut away, and meet what is left of it', async () => {
  const scene =
    await read(`<sphere id="bowl" clipPlanes="0 0 0 0 0 -1" segments="128" rings="64"><material doubleSided="true"/></sphere>
    <cube id="half" position="4 0 0" clipPlanes="0 0 0 1 0 0"/>`);
  assertClose(scene.raycast([0.01, 0.01, 5], [0, 0, -1]).distance, 6, 0.01);
  assert.equal(scene.raycast([3.5, 0, 5], [0, 0, -1]), null);
  assert.equal(scene.raycast([4.5, 0, 5], [0, 0, -1]).object.id, 'half');
});

test("picking follows the camera's layers, and prefers what is on top", async () => {
  const scene = await read(`<cube id="guide" layers="guides" position="0 0 3"/><cube id="plain"/>
    <cube id="handle" size="0.2" onTop="true" position="0.5 0 -5"/>`);
  // The picture is 800 by 600, so a unit is 150 pixels.
  const ids = () => [400, 475].map((x) => scene.pick(x, 300).object.id);
  assert.deepEqual(ids(), ['plain', 'handle']);
  scene.activeCamera.layers = ['default', 'guides'];
  assert.deepEqual(ids(), ['guide', 'handle']);
});

test('a point is picked within its own size', async () => {
  const scene = await read('<points positions="-1 0 0 1 0 0" sizes="60 4" shape="disc"/>');
  const indexAt = (x) => scene.pick(x, 300, { tolerance: 1 })?.index;
  assert.deepEqual([275, 290, 551, 560].map(indexAt), [0, undefined, 1, undefined]);
});
