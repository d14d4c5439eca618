// What scanners and sculpting programs put in PLY, OBJ and STL files beyond plain triangles.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { init, Lines, loadScene, Points, writeGlb } from 'fwgl';
import { assertClose, folderWith, fwglError } from '../support/expect.js';
import { quartersPng } from '../support/files.js';
import { openGlb } from '../support/gltf.js';
import { messagesOf } from '../support/same-scene.js';

await init();
const load = (content, url) => loadScene(Buffer.from(content), { url });
const partOf = (scene) => scene.objects[0].objects[0];

/** Each element is its name, its properties, and a list of numbers for each item. */
function ply(elements, comments = '') {
  const header = elements.map(
    ([name, properties, items]) =>
      `element ${name} ${items.length}\n${properties.map((each) => `property ${each}\n`).join('')}`,
  );
  const rows = elements.flatMap(([, , items]) => items.map((item) => `${item.join(' ')}\n`));
  return `ply\nformat ascii 1.0\n${comments}${header.join('')}end_header\n${rows.join('')}`;
}
const typed = (type, names) => names.split(' ').map((name) => `${type} ${name}`);
const square = ['vertex', typed('float', 'x y z'), ['0 0 0', '1 0 0', '1 1 0', '0 1 0'].map((row) => [row])];
const corners = 'list uchar int vertex_indices';

/** The positions and sRGB colours of its first mesh, by way of GLB. */
async function verticesOf(model) {
  const { json, read } = openGlb(await writeGlb(model));
  const { POSITION, COLOR_0 } = json.meshes[0].primitives[0].attributes;
  const toSrgb = (linear) => (linear <= 0.0031308 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055);
  const colors = read(COLOR_0).filter((_, i) => i % 4 < 3);
  return { positions: read(POSITION), colors: colors.map((each) => toSrgb(each / 65535)) };
}

test('splats are points in their base colours, with a warning', async () => {
  const model = await load(
    ply([['vertex', typed('float', 'x y z f_dc_0 f_dc_1 f_dc_2 opacity'), [[1, 2, 3, 1, -0.5, 9, 4]]]]),
  );
  assert.ok(partOf(model) instanceof Points);
  assertClose((await verticesOf(model)).colors, [0.5 + 0.2821, 0.5 - 0.2821 / 2, 1], 1 / 255);
  assert.match(messagesOf(model), /Gaussian splats, which are shown as points/);
});

test('compressed splats are unpacked within the ranges of their chunks', async () => {
  const ranges = typed('float', 'min_x min_y min_z max_x max_y max_z min_r min_g min_b max_r max_g max_b');
  const chunks = [0, 10].map((x) => [x, 0, 0, x + 2, 4, 6, 0, 0.5, 0, 0.5, 1, 1]);
  // 11, 10 and 11 bits of position, and a byte for each of red, green, blue and alpha.
  const splat = [2047 * 2 ** 21 + 341 * 2 ** 11, 0, 0, 0xff0033ff];
  const vertices = [
    'vertex',
    typed('uint', 'packed_position packed_rotation packed_scale packed_color'),
    new Array(257).fill(splat),
  ];
  const model = await load(ply([['chunk', ranges, chunks], vertices]));
  const { positions, colors } = await verticesOf(model);
  assertClose(positions.slice(-6), [2, 4 / 3, 0, 12, 4 / 3, 0]);
  assertClose(colors.slice(-3), [0.5, 0.5, 0.2], 1 / 255);
  assert.equal(model.warnings.length, 1);
  await assert.rejects(
    load(ply([['chunk', ranges, chunks.slice(1)], vertices])),
    fwglError('INVALID_MODEL', /257 .*no chunk/),
  );
});

test('each face of a PLY has the texture that its texnumber names', async () => {
  const faces = ['3 0 1 2 6 0 0 1 0 1 1 1', '4 0 1 2 3 8 0 0 1 0 1 1 0 1 0'].map((row) => [row]);
  const text = ply(
    [square, ['face', [corners, 'list uchar float texcoord', 'int texnumber'], faces]],
    'comment TextureFile a.png\ncomment TextureFile b.png\n',
  );
  const scene = await loadScene(
    join(folderWith({ 's.ply': text, 'a.png': quartersPng, 'b.png': quartersPng }), 's.ply'),
  );
  await scene.ready();
  const first = partOf(scene);
  const [second] = first.objects;
  assert.deepEqual([first.texture.source.slice(-5), second.texture.source.slice(-5)], ['a.png', 'b.png']);
  assert.deepEqual([first.measure().area, second.measure().area, messagesOf(scene)], [1.5, 0.5, '']);
});

test('edges have their own colours, and a face of two corners is an edge', async () => {
  const edge = ['edge', [...typed('int', 'vertex1 vertex2'), ...typed('uchar', 'red green blue')], [[0, 1, 255, 0, 0]]];
  const model = await load(ply([square, edge, ['face', [corners], [[2, 2, 3]]]]));
  assert.ok(partOf(model) instanceof Lines);
  assertClose((await verticesOf(model)).colors, [1, 0, 0, 1, 0, 0, 1, 1, 1, 1, 1, 1]);
});

test("a PLY's elements that are left out are named, except for a scanner's own", async () => {
  const warningsOf = async (...more) => messagesOf(await load(ply([square, ...more])));
  assert.match(await warningsOf(['material', ['uchar diffuse_red'], [[9]]]), /element "material" is left out/);
  assert.match(await warningsOf(['face', ['list uchar int ids'], [[3, 0, 1, 2]]]), /"face" .* no vertex_indices/);
  assert.equal(await warningsOf(['camera', ['float view_px'], [[0]]], ['face', ['int n'], []]), '');
});

test("an OBJ's polypaint colours its vertices, and with no faces they are points", async () => {
  const model = await load(
    '# The #MRGB block follows.\nv 0 0 0\nv 1 0 0\nv 0 1 0\n#MRGB ffff0000ff00ff00\n#MRGB 000000FF\n',
    'a.obj',
  );
  assert.ok(partOf(model) instanceof Points);
  assertClose((await verticesOf(model)).colors, [1, 0, 0, 0, 1, 0, 0, 0, 1]);
  assert.match(messagesOf(model), /no faces or lines, so its vertices are shown as points/);
});

test('a text STL may have a colour, and a binary one a count that is too low', async () => {
  const facet = 'facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n';
  const colored = await load(`solid a\ncolor 0 1 0 1\n${facet}endsolid\n`);
  assertClose((await verticesOf(colored)).colors.slice(0, 3), [0, 1, 0]);

  const triangle = Buffer.concat([
    Buffer.from(Float32Array.of(0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 1, 0).buffer),
    Buffer.alloc(2),
  ]);
  const counted = (count) =>
    load(Buffer.concat([Buffer.alloc(80), Buffer.of(count, 0, 0, 0), triangle, triangle]), 'a.stl');
  assert.equal((await counted(0)).measure().area, 2);
  assert.match(messagesOf(await counted(1)), /the 1 that follow them are left out/);
});
