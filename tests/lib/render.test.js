// Pictures with no browser, and what a scene file says of the renderer.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  Camera,
  Cube,
  init,
  loadScene,
  Material,
  renderPixels,
  renderPng,
  renderSvg,
  Scene,
  Shader,
  Texture,
  XMLReader,
  XMLWriter,
} from 'fwgl/node';
import { PNG } from 'pngjs';
import { validateXML } from 'xmllint-wasm';
import { fwgl } from '../support/command.js';
import { assertClose, folderWith, fwglError } from '../support/expect.js';
import { png, red } from '../support/files.js';
import { riggedGltf } from '../support/rigged.js';
import { messagesOf } from '../support/same-scene.js';

await init();
const read = (xml, base) => new XMLReader().parseText(xml, base);
const front = '<camera projection="orthographic" viewHeight="4"/>';
const pixelOf = ({ data, width }, x, y) => [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
const paint = 'uniform vec3 color; uniform sampler2D map; void surface(inout Surface s) { s.color.rgb = color; }';

test('a PNG has the pixels, upright, and keeps a clear background', async () => {
  const scene = await read(
    `<scene background="none">${front}<cube position="-1 1 0" color="#336699"/><cube position="1 1 0" color="#ff000080"/></scene>`,
  );
  const picture = PNG.sync.read(Buffer.from(await renderPng(scene, { width: 20, height: 20 })));
  assert.deepEqual(
    [
      [5, 5],
      [15, 5],
      [5, 15],
    ].map(([x, y]) => pixelOf(picture, x, y)),
    [
      [0x33, 0x66, 0x99, 255],
      [255, 0, 0, 128],
      [0, 0, 0, 0],
    ],
  );
  assert.deepEqual([...(await renderPixels(scene, { width: 20, height: 20 })).data], [...picture.data]);
  assert.equal(PNG.sync.read(Buffer.from(await (await scene.snapshot()).arrayBuffer())).width, 800);
  await assert.rejects(renderPixels(scene, { width: 0 }), fwglError('INVALID_ARGUMENT', /width/));
  await assert.rejects(renderPixels(scene, { widht: 1 }), fwglError('INVALID_ARGUMENT', /Did you mean "width"/));
  await assert.rejects(renderPixels(scene, { width: 16384, height: 16384 }), fwglError('OUT_OF_MEMORY', /memory/));
});

test('a texture keeps its perspective, and a floor under the camera is clipped', async () => {
  const scene = await read(
    '<scene><camera position="0 1 0" target="0 1 -1" fov="90"/><plane id="floor" size="8"/></scene>',
  );
  // Blue from z = -4 to -2, which is 1/4 to 1/2 of the way from the horizon to the bottom.
  const stripes = [[0, 0, 255], red, red, red].flatMap((color) => [...color, 255]);
  scene.find('floor').texture = new Texture(
    { width: 1, height: 4, data: stripes },
    { filter: 'nearest', mipmaps: false },
  );
  const picture = await renderPixels(scene, { width: 80, height: 80 });
  assert.deepEqual(
    [49, 50, 59, 60, 79].map((y) => pixelOf(picture, 40, y)[2]),
    [0x28, 255, 255, 0, 0],
  );
});

test("a label is lettered in the engine's own font", async () => {
  const inkOf = async (text) => {
    const { data } = await renderPixels(
      await read(`<scene background="black">${front}<label text="${text}" size="1"/></scene>`),
      { width: 200, height: 200 },
    );
    return data.filter((_, i) => i % 4 === 0).reduce((sum, value) => sum + value / 255, 0);
  };
  assertClose((await inkOf('HHH')) / (await inkOf('H')), 3, 0.1);
  assert.ok((await inkOf('é')) > (await inkOf('e')) && (await inkOf('語')) > 0 && (await inkOf(' ')) === 0);
});

test('SVG has a polygon for each face that shows, back to front, though a floor is nearer than what stands on it', async () => {
  const scene = await read(`<scene background="none"><camera position="0 4 10" target="0 0 -4"/>
    <cube position="0 1 -9" color="red"/><plane size="24" color="lime"/><cube position="0 -3 2" color="blue"/></scene>`);
  const fills = (await renderSvg(scene)).match(/(?<=<polygon[^>]* fill=")#\w+/g);
  assert.deepEqual(
    [...new Set(fills)].filter((fill) => fill !== '#0000ff'),
    ['#00ff00', '#ff0000'],
  );
  assert.ok(fills.lastIndexOf('#0000ff') < fills.indexOf('#00ff00'));
  const square = await renderSvg(
    await read(`<scene>${front}<light type="directional" position="4 0 3" specular="black"/><cube/></scene>`),
    { width: 40, height: 40 },
  );
  const [[, points, fill], ...others] = square.matchAll(/<polygon points="(.*?)" fill="(.*?)"/g);
  assert.deepEqual([points.split(' ').toSorted(), fill, others], [['10,10', '10,30', '30,10', '30,30'], '#999999', []]);
});

test("in SVG a label's text stays text", async () => {
  const label =
    '<label text="&lt;script&gt;&amp;&#10;é" font="bold a&quot; onload=&quot;b"/><lines positions="0 0 0 1 1 0" width="3"/>';
  const svg = await renderSvg(await read(`<scene>${front}${label}</scene>`));
  const anything =
    '<schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="http://www.w3.org/2000/svg"><element name="svg"/></schema>';
  assert.deepEqual((await validateXML({ xml: svg, schema: anything })).errors, []);
  assert.match(svg, /font-weight="bold" font-family="a&quot; onload=&quot;b".*>&lt;script&gt;&amp;<.*>é</);
  assert.match(svg, /<polyline points="400,300 550,150"[^>]* stroke-width="3"/);
});

test('fwgl render writes PNG and SVG, lights a bare model, and leaves nothing when it fails', () => {
  const folder = folderWith({
    'plain.xml': '<scene><cube color="#336699"/></scene>',
    'rig.glb': riggedGltf().glb(),
    'bad.xml': '<scene>',
  });
  const render = (...args) => fwgl('render', ...args.map((each) => (each.includes('.') ? join(folder, each) : each)));
  const picture = (name) => PNG.sync.read(readFileSync(join(folder, name)));
  for (const args of [
    ['plain.xml', '-o', 'a.png', '--size', '30x20'],
    ['plain.xml', '-o', 'a.svg'],
    ['rig.glb', '-o', 'rig.png'],
  ])
    assert.deepEqual((({ status, stderr }) => [status, stderr])(render(...args)), [0, '']);
  assert.deepEqual([picture('a.png').height, pixelOf(picture('a.png'), 15, 10)], [20, [0x33, 0x66, 0x99, 255]]);
  assert.match(readFileSync(join(folder, 'a.svg'), 'utf8'), /^<svg .*width="800"/);
  assert.ok(Math.max(...pixelOf(picture('rig.png'), 400, 300).slice(0, 3)) > 80);
  const failures = [
    [['plain.xml'], /-o/],
    [['plain.xml', '-o', 'b.jpg'], /not \.jpg/],
    [['plain.xml', '-o', 'b.png', '--size', 'big'], /800x600/],
    [['bad.xml', '-o', 'b.png'], /bad\.xml/],
  ];
  for (const [args, message] of failures) {
    const { status, stderr } = render(...args);
    assert.ok(status > 0 && message.test(stderr) && !stderr.includes('    at '), stderr);
  }
  assert.deepEqual(
    readdirSync(folder).filter((name) => name.startsWith('b.')),
    [],
  );
});

test('maps and skies are written as they were typed, move with the file, and follow edits', async () => {
  const xml = `<scene sky="a.png">
  <material id="m" normalMap="a.png" layer1="#t" shader="paint.glsl" uniforms="color: red"/>
  <texture id="t" src="a.png" tiling="2"/>
  <cube id="c" material="m" texture="camera:eye"/>
</scene>`;
  const folder = folderWith({ 'a.xml': xml, 'a.png': png([[red]]), 'paint.glsl': paint });
  const scene = await loadScene(join(folder, 'a.xml'));
  await scene.ready();
  const write = (options) => new XMLWriter().write(scene, options);
  assert.equal(write(), xml);
  assert.equal(write({ baseUrl: join(folder, 'out/b.xml') }), xml.replace(/"(?=a\.png|paint)/g, '"../'));
  const { material } = scene.find('c');
  material.emissiveMap = material.layer1;
  material.normalMap = scene.sky = null;
  material.setUniform('map', material.layer1);
  assert.equal(
    write(),
    xml
      .replace(' sky="a.png"', '')
      .replace(' normalMap="a.png"', '')
      .replace('red"', 'red" emissiveMap="#t" shaderMap1="#t"'),
  );
  assert.equal(messagesOf(scene), '');
});

test('a texture names a camera that has no id by its number', () => {
  const scene = new Scene();
  const camera = scene.addCamera(new Camera());
  scene.addObject(new Cube({ texture: new Texture(camera) }));
  assert.match(new XMLWriter().write(scene), /texture="camera:#1"/);
  assert.equal(messagesOf(scene), '');
  camera.id = 'eye';
  assert.match(new XMLWriter().write(scene), /texture="camera:eye"/);
});

test('a uniform must suit its declaration, and a shader must have a function', async () => {
  const material = new Material({ shader: new Shader(paint), uniforms: { color: [1, 2, 3] } });
  assert.throws(
    () => material.setUniform('color', 1),
    fwglError('INVALID_ARGUMENT', /vec3 color takes 3 numbers, not 1 number/),
  );
  assert.throws(() => material.setUniform('map', 1), fwglError('INVALID_ARGUMENT', /takes a texture/));
  assert.throws(
    () => material.setUniform('colour', 1),
    fwglError('INVALID_ARGUMENT', /no uniform "colour"\. It has color map/),
  );
  assert.throws(() => material.setUniform('color', [1, Number.NaN, 3]), fwglError('INVALID_ARGUMENT', /NaN/));
  assert.deepEqual(
    [material.getUniform('color'), material.getUniform('map'), material.getUniform('other')],
    [[1, 2, 3], null, null],
  );
  assert.throws(() => new Shader('void main() {}'), fwglError('INVALID_SHADER', /needs void vertex/));
  assert.throws(() => new Shader(`\nuniform float a[3];${paint}`), fwglError('INVALID_SHADER', /line 2.*array/));
  await assert.rejects(
    Shader.load(join(folderWith({}), 'none.glsl')),
    fwglError('FILE_NOT_FOUND', /^Shader .*none\.glsl/),
  );
});

test('a clip fades a material that only its node holds', async () => {
  const scene = await read(`<scene background="black">
    ${front}<cube id="b" color="white"><material model="unlit"/></cube>
    <clip name="fade"><track target="b" property="material.opacity" times="0 4" values="1 0"/></clip><play clip="fade"/>
  </scene>`);
  const brightness = async () => pixelOf(await renderPixels(scene, { width: 20, height: 20 }), 10, 10)[0];
  assert.equal(await brightness(), 255);
  scene.update(3);
  assert.equal(await brightness(), Math.round(255 / 4));
});
