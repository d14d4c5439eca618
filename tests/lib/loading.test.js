import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Cube, init, Joint, loadModel, Model, memoryUse, Scene, Texture, XMLReader } from 'fwgl';
import { root } from '../../scripts/lib/shell.mjs';
import { folderWith, fwglError } from '../support/expect.js';
import { blue, gif, green, quartersPng, red, squareObj, yellow } from '../support/files.js';
import { messagesOf } from '../support/same-scene.js';
import { serve } from '../support/server.js';

await init();
const reader = new XMLReader();

test('every sample scene loads with no warning', async () => {
  const names = readdirSync(join(root, 'scenes')).filter((name) => name.endsWith('.xml'));
  assert.ok(names.length >= 4);
  for (const name of names) {
    const scene = await reader.parse(join(root, 'scenes', name));
    await scene.ready();
    assert.equal(messagesOf(scene), '');
    // A wave's triangles are made as it is drawn, and are not counted.
    assert.equal(scene.measure().triangles > 0, name !== 'wave.xml', name);
  }
});

test("a V-ART scene's joints keep their degrees of freedom", async () => {
  const elbow = (await reader.parse(join(root, 'scenes/lamp.xml'))).find('elbow');
  assert.ok(elbow instanceof Joint);
  const [{ pivot, axis, min, max }] = elbow.dofs;
  assert.deepEqual([pivot, axis, Math.round(min), max], [[0, 3.7, 0], [0, 0, 1], -138, 0]);
});

test('a scene reads the same in each encoding that people save', async () => {
  const xml = (declared) =>
    `<?xml version="1.0" encoding="${declared}"?>\n<scene><cube id="maçã" position="1 2 3"/></scene>`;
  const utf16 = Buffer.from(`\ufeff${xml('UTF-16')}`, 'utf16le');
  const files = {
    'bom.xml': `\ufeff${xml('UTF-8')}`,
    'little.xml': utf16,
    'big.xml': Buffer.from(utf16).swap16(),
    'no-bom.xml': utf16.subarray(2),
    'big-no-bom.xml': Buffer.from(utf16.subarray(2)).swap16(),
    'latin.xml': Buffer.from(xml('ISO-8859-1'), 'latin1'),
    'resaved.xml': xml('ISO-8859-1'),
    'notepad.xml': Buffer.from(xml('UTF-8'), 'latin1'),
  };
  const folder = folderWith(files);
  for (const name of Object.keys(files))
    assert.deepEqual([...(await reader.parse(join(folder, name))).find('maçã').position], [1, 2, 3], name);
});

test('text that is not Unicode is in its declared encoding, or else Windows-1252', async () => {
  const bytes = (declaration) => Buffer.from(`${declaration}<scene><cube id="\x80\xc4"/></scene>`, 'latin1');
  const declaring = (encoding) => bytes(`<?xml version="1.0" encoding="${encoding}"?>`);
  const folder = folderWith({
    'plain.xml': bytes(''),
    'cyrillic.xml': declaring('windows-1251'),
    'unknown.xml': declaring('klingon'),
    'wide.xml': Buffer.from([0xff, 0xfe, 0, 0, 0x3c, 0, 0, 0]),
  });
  const idIn = async (name) => (await reader.parse(join(folder, name))).objects[0].id;
  assert.equal(await idIn('plain.xml'), '€Ä');
  assert.equal(await idIn('cyrillic.xml'), 'ЂД');
  await assert.rejects(idIn('unknown.xml'), { code: 'UNSUPPORTED_FORMAT', message: /klingon/ });
  await assert.rejects(idIn('wide.xml'), { code: 'UNSUPPORTED_FORMAT', message: /utf-32/ });
});

test('models and their files are found from the file that names them, each fetched once', async (t) => {
  const server = await serve({
    routes: {
      '/a/scene.xml': [
        'text/xml',
        '<scene><model id="one" src="parts/sq.obj"/><model src="./parts/sq.obj" position="5 0 0"/><cube texture="maps/50%25%20%231.png"/></scene>',
      ],
      '/a/parts/sq.obj': ['text/plain', squareObj('../lib/my paint.mtl', 'wood')],
      '/a/lib/my paint.mtl': ['text/plain', 'newmtl wood\nmap_Kd ..\\maps\\50% #1.png'],
      '/a/maps/50% #1.png': ['image/png', quartersPng],
    },
  });
  t.after(server.close);
  const progress = [];
  const scene = await reader.parse(`${server.url}a/scene.xml`, { onProgress: (each) => progress.push(each) });
  await scene.ready();
  assert.equal(messagesOf(scene), '');
  assert.deepEqual(server.requests.toSorted(), Object.keys(server.routes).toSorted());
  assert.ok(scene.find('one') instanceof Model);
  assert.deepEqual([scene.find('square').texture.width, scene.measure().area, scene.bounds().max], [2, 32, [6, 1, 1]]);
  const bytes = Object.values(server.routes)
    .slice(0, 3)
    .reduce((sum, [, body]) => sum + body.length, 0);
  assert.deepEqual(progress.at(-1), { loaded: bytes, total: bytes });
});

test('a load that fails names the file, the line and the cause, and leaves nothing behind', async () => {
  const folder = folderWith({
    'broken.xml': '<scene>\n<cube>\n</scene>',
    'page.xml': '<!DOCTYPE html>\n<html><body>Not found</body></html>',
    'needs.xml': '<scene><cube/>\n<model src="gone.obj"/></scene>',
    'bad.obj': 'v 0 0 0\nf 1 2 3',
    'object.xml': '<scene><node><meshobject filename="sq.obj" type="obj" description="circle"/></node></scene>',
    'sq.obj': squareObj('none.mtl', 'x'),
  });
  const parse = (name) => reader.parse(join(folder, name));
  const { nodes } = memoryUse();
  await assert.rejects(parse('none.xml'), fwglError('FILE_NOT_FOUND', /none\.xml: There is no such file/));
  await assert.rejects(parse('broken.xml'), fwglError('MALFORMED_XML', /broken\.xml, line 2: .*not closed.*<cube>/));
  await assert.rejects(parse('page.xml'), fwglError('INVALID_SCENE', /web page/));
  await assert.rejects(parse('needs.xml'), fwglError('FILE_NOT_FOUND', /needs\.xml, line 2: .*gone\.obj/));
  await assert.rejects(parse('object.xml'), fwglError('INVALID_SCENE', /no object named "circle".*"square"/));
  await assert.rejects(
    loadModel(join(folder, 'bad.obj')),
    fwglError('INVALID_MODEL', /bad\.obj, line 2: It uses vertex 2/),
  );
  await assert.rejects(reader.parseText('<scene version="99"/>'), fwglError('UNSUPPORTED_VERSION', /Update/));
  await assert.rejects(reader.parse('<scene/>'), fwglError('INVALID_ARGUMENT', /parseText/));
  assert.ok(memoryUse().nodes <= nodes);
});

test('a missing MTL or texture, or a damaged image, is a warning', async () => {
  const folder = folderWith({
    'sq.obj': squareObj('none.mtl', 'x'),
    'cut.png': quartersPng.subarray(0, 40),
    'ok.gif': gif([red, green, blue, yellow]),
  });
  const plain = new Scene();
  plain.addObject(await loadModel(join(folder, 'sq.obj')));
  assert.match(messagesOf(plain), /sq\.obj: Its materials are missing.*none\.mtl/);

  const scene = await reader.parseText(
    '<scene><cube texture="gone.png"/><cube texture="cut.png"/><cube texture="ok.gif"/></scene>',
    folder,
  );
  const heard = [];
  scene.on('warning', (warning) => heard.push(warning.code));
  await scene.ready();
  assert.deepEqual(heard.toSorted(), ['FILE_NOT_FOUND', 'INVALID_IMAGE']);
  assert.match(messagesOf(scene), /gone\.png/);
  assert.deepEqual(
    scene.objects.map((cube) => cube.texture.state),
    ['failed', 'failed', 'ready'],
  );
  await assert.rejects(scene.objects[1].texture.ready(), fwglError('INVALID_IMAGE', /cut\.png.*damaged/));
});

test('a failure for something that has been replaced or disposed is dropped', async () => {
  const scene = new Scene();
  const texture = new Texture(join(folderWith({}), 'gone.png'));
  scene.on('warning', assert.fail);
  scene.addObject(new Cube({ texture })).setTexture(null);
  scene.addObject(new Cube({ texture })).dispose();
  await assert.rejects(texture.ready(), { code: 'FILE_NOT_FOUND' });
  assert.deepEqual(scene.warnings, []);
});

test('a load can be aborted while a server stalls', async (t) => {
  const controller = new AbortController();
  const server = await serve({
    routes: { '/s.xml': ['text/xml', '<scene><model src="slow.obj"/></scene>'], '/slow.obj': () => controller.abort() },
  });
  t.after(server.close);
  await assert.rejects(reader.parse(`${server.url}s.xml`, null, { signal: controller.signal }), {
    name: 'FwglError',
    code: 'ABORTED',
  });
});

test('a scene from the web cannot read the disk', async () => {
  const xml = `<scene><model src="file://${join(root, 'scenes/models/lamp.obj')}"/></scene>`;
  await assert.rejects(reader.parseText(xml, 'http://127.0.0.1/'), fwglError('LOAD_FAILED', /may not read/));
});
