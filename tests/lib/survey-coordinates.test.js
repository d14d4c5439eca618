// Geometry that is millions of units from the origin, where floats are half a unit apart.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { Cube, init, loadModel, loadScene, renderPixels, XMLReader, XMLWriter } from 'fwgl';
import { assertClose, folderWith } from '../support/expect.js';
import { Gltf } from '../support/gltf.js';
import { roundTrips } from '../support/saved.js';

await init();
const [low, high] = [
  [612345.1, 5412345.3, 41],
  [612345.4, 5412345.5, 41.2],
];
const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => [4, 2, 1].map((bit, k) => (bits & bit ? high : low)[k]));
const quads = ['0132', '4675', '0451', '2376', '0264', '1573'].map((digits) => [...digits].map(Number));
const triangles = quads.flatMap(([a, b, c, d]) => [
  [a, b, c],
  [a, c, d],
]);
const lines = (rows, format) => rows.map((row) => `${format(row)}\n`).join('');

const plyHeader = (format) => `ply\nformat ${format} 1.0\nelement vertex 8\nproperty double x\nproperty double y
property double z\nelement face 6\nproperty list uchar uchar vertex_indices\nend_header\n`;
const facet = (face) =>
  `facet normal 0 0 0\nouter loop\n${lines(face, (i) => `vertex ${corners[i].join(' ')}`)}endloop\nendfacet`;
const meshXml = (more = '', inside = '') =>
  `<mesh id="kerb" positions="${corners.flat().join(' ')}" indices="${triangles.flat().join(' ')}"${more}>${inside}</mesh>`;

function tileGltf(node) {
  const file = new Gltf();
  const offsets = corners.map((corner) => corner.map((value, k) => value - low[k]));
  const indices = file.accessor(Uint8Array.from(triangles.flat()), 'SCALAR');
  file.root({ name: 'nodes', extras: { translation: [1, 2, 3], note: ']"{' } });
  file.show({ attributes: { POSITION: file.accessor(offsets, 'VEC3') }, indices }, node);
  return file.glb();
}

const files = {
  'kerb.obj': `o kerb\n${lines(corners, (v) => `v ${v.join(' ')}`)}${lines(quads, (f) => `f ${f.map((i) => i + 1).join(' ')}`)}`,
  'text.ply': plyHeader('ascii') + lines(corners, (v) => v.join(' ')) + lines(quads, (f) => `4 ${f.join(' ')}`),
  'binary.ply': Buffer.concat([
    Buffer.from(plyHeader('binary_little_endian')),
    Buffer.from(Float64Array.from(corners.flat()).buffer),
    Buffer.from(quads.flatMap((face) => [4, ...face])),
  ]),
  'kerb.stl': `solid kerb\n${lines(triangles, facet)}endsolid\n`,
  'translation.glb': tileGltf({ translation: low }),
  'matrix.glb': tileGltf({ matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...low, 1] }),
  'inline.xml': `<scene>${meshXml()}</scene>`,
  'vart.xml': '<scene><node><meshobject filename="kerb.obj" description="kerb" type="obj"/></node></scene>',
};
const folder = folderWith(files);
const base = join(folder, 'scene.xml');
const parse = (xml) => new XMLReader().parseText(xml, base);
const boxOf = (node) => [...node.bounds().min, ...node.bounds().max];

function assertKerb(top) {
  assertClose(top.measure().area, 0.32);
  assertClose(boxOf(top), [...low, ...high]);
}

for (const name of Object.keys(files)) {
  test(`${name} keeps its shape and its place, when it is loaded and when it is saved`, async () => {
    const scene = await loadScene(join(folder, name));
    assertKerb(scene);
    for (const save of Object.values(roundTrips)) assertKerb(await save(scene, base));
  });
}

test('it is drawn in its true shape', async () => {
  const eye = '612345.25 5412345.4';
  const scene =
    await parse(`<scene background="black"><model src="kerb.obj"><override part="kerb"><material model="unlit"/>
    </override></model><camera projection="orthographic" viewHeight="0.4" position="${eye} 45" target="${eye} 0"/></scene>`);
  const { data } = await renderPixels(scene, { width: 40, height: 40 });
  assert.equal(data.filter((value, i) => i % 4 === 0 && value > 127).length, 30 * 20);
});

test('an ordinary model is not moved, and neighbours in a far one share an origin', async () => {
  const pair = (x) => `o a\nv ${x} 0 0\nv ${x + 1} 0 0\nv ${x} 1 0\nf 1 2 3\no b\nv ${x + 9} 9 0\nf 2 3 4\n`;
  const positionsAt = async (x) =>
    (await loadModel(Buffer.from(pair(x)), { url: 'a.obj' })).objects.map(({ position }) => [...position]);
  assert.deepEqual((await positionsAt(30000)).flat(), [0, 0, 0, 0, 0, 0]);
  const [a, b] = await positionsAt(3e6);
  assert.deepEqual([a, b], new Array(2).fill([3e6 + 0.5, 0.5, 0]));
});

const lamp = '<light id="lamp" type="spot" position="612345 5412345 50" target="612345 5412345 0"/>';
const placements = {
  override: (more, inside) => `<model src="kerb.obj"><override part="kerb"${more}>${inside}</override></model>`,
  'inline mesh': meshXml,
};
for (const [name, place] of Object.entries(placements)) {
  test(`the transform and the children of an ${name} are in the coordinates of its vertices`, async () => {
    const xml = `<scene>${place(' position="-1224690 -5412345 0.1" scale="2 1 1" color="red"', lamp)}</scene>`;
    const scene = await parse(xml);
    assertClose(boxOf(scene.find('kerb')), [0.2, 0.3, 41.1, 0.8, 0.5, 41.3]);
    const { worldMatrix } = scene.find('lamp');
    assertClose([...worldMatrix].slice(8, 15), [0, 0, 1, 0, 0, 0, 50.1]);
    assert.equal(new XMLWriter().write(scene), xml);
  });

  test(`an ${name} that is edited is saved where it is`, async () => {
    const scene = await parse(`<scene>${place('', lamp)}</scene>`);
    const kerb = scene.find('kerb');
    kerb.position = [kerb.position.x + 0.1, kerb.position.y, kerb.position.z];
    assert.match(new XMLWriter().write(scene), / position="0.1 0 0"/);
    kerb.rotate(10, 20, 30);
    kerb.addObject(new Cube({ id: 'marker', position: [0, 0, 2] }));
    scene.addObject(kerb.clone()).id = 'copy';
    const saved = await roundTrips.XML(scene, base);
    for (const id of ['kerb', 'marker', 'lamp', 'copy'])
      assertClose(saved.find(id).worldMatrix, scene.find(id).worldMatrix, 1e-4);
  });
}
