// STL, PLY, the formats that Assimp reads, and what all models share.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { FwglError, init, Lines, loadModel, loadScene, Points, writeGlb } from 'fwgl';
import { init as initImport } from 'fwgl/import';
import { assertClose, folderWith, fwglError } from '../support/expect.js';
import { quartersPng, squareObj, squareX } from '../support/files.js';
import { openGlb } from '../support/gltf.js';
import { messagesOf } from '../support/same-scene.js';
import { serve } from '../support/server.js';

await init();
const load = (content, url) => loadModel(Buffer.from(content), { url });

/** Of its first mesh, by way of GLB. Colours of 0 and 1 are the same in linear light. */
async function attributeOf(model, name) {
  const { json, read } = openGlb(await writeGlb(model));
  const numbers = read(json.meshes[0].primitives[0].attributes[name]);
  return name === 'COLOR_0' ? numbers.map((each) => each / 65535) : numbers;
}

/** The forms in which an editor or another system may have saved a text file. */
function savedForms(text) {
  const wide = Buffer.from(`\ufeff${text}`, 'utf16le');
  return [
    text,
    `\ufeff${text}`,
    wide,
    Buffer.from(wide).swap16(),
    text.replaceAll('\n', '\r\n'),
    text.replaceAll('\n', '\r'),
    text.replaceAll(' ', ' \t'),
    text.replace('2.5', '2,5'),
    text.trimEnd(),
  ];
}

const textStl =
  'solid part\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 2.5 0 0\nvertex 0 2E+0 0\nendloop\nendfacet\nendsolid part\n';

function binaryStl(header, colors, count = colors.length) {
  const facet = (color) =>
    Buffer.concat([
      Buffer.from(Float32Array.of(0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 1, 0).buffer),
      Buffer.from(Uint16Array.of(color).buffer),
    ]);
  return Buffer.concat([
    Buffer.from(header.padEnd(80), 'latin1'),
    Buffer.from(Uint32Array.of(count).buffer),
    ...colors.map(facet),
  ]);
}

test('text STL reads the same however it was saved, and each solid is a node', async () => {
  for (const form of [...savedForms(textStl), textStl.toUpperCase()])
    assert.equal((await load(form)).measure().area, 2.5);
  assert.deepEqual(
    (await load(textStl + textStl.replace('part', 'other'))).objects.map(({ id }) => id),
    ['part', 'other'],
  );
  await assert.rejects(
    load(textStl.replace('vertex 0 0 0\n', '')),
    fwglError('INVALID_MODEL', /line 6: A facet must have three/),
  );
});

test('binary STL may start with "solid", and has the colours of Magics or of VisCAM', async () => {
  const colorsOf = async (...file) =>
    (await attributeOf(await load(binaryStl(...file)), 'COLOR_0')).filter((_, i) => i % 12 < 3);
  assert.deepEqual(await colorsOf('solid by SolidWorks', [0x801f, 0x001f]), [0, 0, 1, 1, 1, 1]);
  assert.deepEqual(await colorsOf('COLOR=\0\xff\0\xff', [0x001f, 0x801f]), [1, 0, 0, 0, 1, 0]);
  await assert.rejects(
    load(binaryStl('', [0], 4e9), 'a.stl'),
    fwglError('INVALID_MODEL', /4000000000 triangles, but there is room for only 1/),
  );
});

const plyHeader = (format, ...lines) =>
  ['ply', `format ${format} 1.0`, 'comment made by hand', ...lines, 'end_header', ''].join('\n');
const properties = (type, names) => names.split(' ').map((name) => `property ${type} ${name}`);
const colored = ['element vertex 4', ...properties('float', 'x y z'), ...properties('uchar', 'red green blue')];
const faces = ['element face 1', 'property list uchar int vertex_indices'];
/** An arrowhead, which a fan from its first corner would spill out of. */
const arrow = [
  [2.5, 0, 0, 255, 0, 0],
  [1, 1, 0, 0, 255, 0],
  [0, 4, 0, 0, 0, 255],
  [0, 0, 0, 255, 255, 255],
];
const textPly = `${plyHeader('ascii', ...colored, ...faces)}${arrow.map((vertex) => vertex.join(' ')).join('\n')}\n4 0 1 2 3\n`;

function binaryPly(end) {
  const number = (type, value) => {
    const bytes = Buffer.alloc(4);
    bytes[`write${type}${end}`](value);
    return bytes;
  };
  const vertices = arrow.flatMap((vertex) => [
    ...vertex.slice(0, 3).map((value) => number('Float', value)),
    Buffer.from(vertex.slice(3)),
  ]);
  const header = plyHeader(end === 'LE' ? 'binary_little_endian' : 'binary_big_endian', ...colored, ...faces);
  return Buffer.concat([
    Buffer.from(header),
    ...vertices,
    Buffer.of(4),
    ...[0, 1, 2, 3].map((index) => number('Int32', index)),
  ]);
}

test('PLY reads the same in text, however it was saved, and in either byte order', async () => {
  for (const form of [...savedForms(textPly), binaryPly('LE'), binaryPly('BE')]) {
    const model = await load(form);
    assert.equal(model.measure().area, 1.25 + 2);
    assert.deepEqual((await attributeOf(model, 'COLOR_0')).slice(0, 8), [1, 0, 0, 1, 0, 1, 0, 1]);
  }
});

test('PLY may be points, edges or textured faces, and may not claim more than it has', async () => {
  const corners = ['element vertex 3', ...properties('double', 'x y z')];
  const cloud = await load(`${plyHeader('ascii', ...corners)}1 2 3 nan nan nan 4 5 6`);
  assert.ok(cloud.objects[0] instanceof Points);
  assert.deepEqual(cloud.bounds(), { min: [1, 2, 3], max: [4, 5, 6] });
  const triangle = '0 0 0 1 0 0 0 1 0';
  assert.ok(
    (
      await load(
        `${plyHeader('ascii', ...corners, 'element edge 1', ...properties('int', 'vertex1 vertex2'))}${triangle} 0 1`,
      )
    ).objects[0] instanceof Lines,
  );
  const scan = await load(
    `${plyHeader('ascii', 'comment TextureFile my skin.png', ...corners, ...faces, 'property list uchar float texcoord')}${triangle} 3 0 1 2 6 0 0 1 0 0 .5`,
  );
  assert.equal(scan.objects[0].texture.source, 'my skin.png');
  assertClose(await attributeOf(scan, 'TEXCOORD_0'), [0, 1, 1, 1, 0, 0.5]);

  await assert.rejects(
    load(textPly.replace('vertex 4', 'vertex 2000000000')),
    fwglError('INVALID_MODEL', /claims 2000000000 of "vertex"/),
  );
  await assert.rejects(
    load(textPly.replace('2 3\n', '2 4\n')),
    fwglError('INVALID_MODEL', /At "face" 1 of 1: it uses vertex 4/),
  );
});

test("a model's files are found in spite of how their author's computer named them", async (t) => {
  const written = {
    'Maps\\Old Oak.PNG': 'maps/old oak.png',
    'C:\\Users\\me\\Desktop\\a.png': 'a.png',
    'D:\\art\\maps\\b.png': 'maps/b.png',
    '/home/me/c.png': 'textures/c.png',
    'file:///C:/My%20Art/d.png': 'd.png',
    '\\\\nas\\share\\e.png': 'e.png',
    '..\\..\\gone\\f.JPG': 'f.jpg',
    '100%.png': '100%.png',
  };
  for (const [path, place] of Object.entries(written)) {
    // The pair has been renamed, too.
    const files = {
      'm/new.obj': squareObj('old.mtl', 'x'),
      'm/new.mtl': `newmtl x\nmap_Kd ${path}`,
      [`m/${place}`]: quartersPng,
    };
    const server = await serve({
      routes: Object.fromEntries(Object.entries(files).map(([name, body]) => [`/${name}`, ['text/plain', body]])),
    });
    t.after(server.close);
    for (const base of [`${folderWith(files)}/`, server.url]) {
      const scene = await loadScene(`${base}m/new.obj`);
      await scene.ready();
      assert.deepEqual([messagesOf(scene), scene.find('square').texture.width], ['', 2], path);
    }
  }
});

test('a texture is still looked for when the server answers for it with a page', async (t) => {
  const page = ['text/html', '<!DOCTYPE html><title>My app</title>'];
  const routes = {
    '/a.obj': ['text/plain', squareObj('a.mtl', 'x')],
    '/a.mtl': ['text/plain', 'newmtl x\nmap_Kd old/q.png'],
    '/old/q.png': page,
    '/q.png': ['image/png', quartersPng],
  };
  const server = await serve({ routes });
  t.after(server.close);
  assert.equal((await (await loadModel(`${server.url}a.obj`)).find('square').texture.ready()).width, 2);
});

test('loads of one file at the same time share one fetch, and aborting one leaves the others', async (t) => {
  const server = await serve({ routes: { '/a.stl': ['model/stl', textStl] } });
  t.after(server.close);
  const controller = new AbortController();
  const progress = [];
  const loads = [{ signal: controller.signal }, {}, { onProgress: (each) => progress.push(each) }].map((options) =>
    loadModel(`${server.url}a.stl`, options),
  );
  controller.abort();
  const [aborted, first, second] = await Promise.allSettled(loads);
  assert.deepEqual([aborted.reason.code, first.value.measure().area, server.requests], ['ABORTED', 2.5, ['/a.stl']]);
  assert.notEqual(first.value.objects[0].material, second.value.objects[0].material);
  assert.deepEqual(progress.at(-1), { loaded: textStl.length, total: textStl.length });
});

test('Assimp is fetched when a file needs it, and survives every truncation of one', async () => {
  const text = squareX('C:\\\\art\\\\Q.PNG');
  const scene = await loadScene(join(folderWith({ 'sq.x': text, 'q.png': quartersPng }), 'sq.x'));
  await scene.ready();
  assert.deepEqual([messagesOf(scene), scene.measure().area], ['', 4]);
  await initImport();
  let refusals = 0;
  for (let length = 1; length < text.length; length++) {
    await load(text.slice(0, length), 'cut.x').catch((error) => {
      assert.ok(error instanceof FwglError && error.code === 'INVALID_MODEL', error);
      refusals++;
    });
  }
  assert.ok(refusals > text.length / 2);
});

test('what is not a model that can be read is refused by name', async () => {
  await assert.rejects(loadModel('robot.blend'), fwglError('UNSUPPORTED_FORMAT', /\.blend files cannot be read/));
  await assert.rejects(
    loadModel(new File(['\0\x01'], 'robot.xyz')),
    fwglError('UNSUPPORTED_FORMAT', /^robot\.xyz: \.xyz files/),
  );
  await assert.rejects(load('<!DOCTYPE html><p>Not found', 'a.glb'), fwglError('INVALID_MODEL', /web page/));
  await assert.rejects(
    load('version https://git-lfs.github.com/spec/v1\n', 'a.glb'),
    fwglError('INVALID_MODEL', /git lfs pull/),
  );
  await assert.rejects(load('', 'a.glb'), fwglError('INVALID_MODEL', /empty/));
  await assert.rejects(loadModel(7), fwglError('INVALID_ARGUMENT', /a Blob or bytes/));
});
