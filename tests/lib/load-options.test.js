// The options `resolve`, `waitForTextures` and `units`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, loadModel, loadScene, memoryUse, renderPixels, Scene, writeArchive, XMLReader, XMLWriter } from 'fwgl';
import { cornerMesh, modelPart, threeMf } from '../support/3mf.js';
import { assertClose, fwglError } from '../support/expect.js';
import { green, png, red, squareObj } from '../support/files.js';
import { Gltf } from '../support/gltf.js';
import { serve } from '../support/server.js';

await init();

const tile = new Gltf();
tile.add('images', { uri: 'green.png' });
tile.add('textures', { source: 0 });
tile.add('materials', { pbrMetallicRoughness: { baseColorTexture: { index: 0 } } });
tile.show(tile.square({ material: 0 }));

const files = {
  '/tile.gltf': tile.text('tile.bin'),
  '/tile.bin': Buffer.from(tile.binary()),
  '/green.png': png([[green]]),
  '/red.png': png([[red]]),
  '/sq.obj': squareObj('sq.mtl', 'm'),
  '/sq.mtl': 'newmtl m\nmap_Kd green.png',
  '/part.xml': '<scene><model src="sq.obj"/><sound src="hum.wav"/></scene>',
  '/hum.wav': 'RIFF',
  '/scene.xml': '<scene><include src="part.xml"/><cube texture="red.png"/></scene>',
};

/** A server that refuses any request without the token, in its query or in a header. */
async function guardedServer(t, more = {}) {
  const refused = [];
  const guard = (body) => (response) => {
    const { url, headers } = response.req;
    if (url.endsWith('?token=secret') || headers.authorization === 'secret') return response.end(body);
    refused.push(url);
    response.writeHead(403).end();
  };
  const routes = Object.fromEntries(Object.entries(files).map(([path, body]) => [path, guard(body)]));
  const server = await serve({ routes: { ...routes, ...more } });
  t.after(server.close);
  return { ...server, refused };
}

const signed = (address) => `${address}?token=secret`;

async function colorOf(model) {
  const scene = new Scene();
  scene.addObject(model);
  const { data } = await renderPixels(scene, { width: 9, height: 9 });
  return [...data.subarray(40 * 4, 40 * 4 + 3)];
}

for (const [name, resolve] of Object.entries({
  'an address': signed,
  'a promise of a URL': async (address) => new URL(signed(address)),
  'a Request': (address) => new Request(address, { headers: { authorization: 'secret' } }),
})) {
  test(`a glTF's buffer and texture load through a resolve that returns ${name}`, async (t) => {
    const { url, refused } = await guardedServer(t);
    assert.deepEqual(await colorOf(await loadModel(`${url}tile.gltf`, { resolve, scene: 0 })), green);
    assert.deepEqual(refused, []);
  });
}

test('resolve is given includes, models, MTL files, textures and sounds, and its token is never saved', async (t) => {
  const { url, refused } = await guardedServer(t);
  for (const load of [
    (options) => loadScene(`${url}scene.xml`, options),
    (options) => new XMLReader().parse(`${url}scene.xml`, options),
    (options) => new XMLReader().parseText(files['/scene.xml'], `${url}scene.xml`, options),
  ]) {
    const asked = new Set(['scene.xml']);
    const scene = await load({ resolve: (address) => asked.add(address.replace(url, '')) && signed(address) });
    await scene.ready();
    const expected = ['green.png', 'hum.wav', 'part.xml', 'red.png', 'scene.xml', 'sq.mtl', 'sq.obj'];
    assert.deepEqual([...asked].toSorted(), expected);
    assert.deepEqual(scene.warnings, []);
    assert.equal(new XMLWriter().write(scene), files['/scene.xml']);
    assert.equal(scene.baseUrl, `${url}scene.xml`);
    assert.ok(!Buffer.from(await writeArchive(scene, { onWarning() {} })).includes('secret'));
    scene.dispose();
  }
  assert.deepEqual(refused, []);
});

test('a texture that has failed or been redirected is named and saved without its token', async (t) => {
  const moved = (response) => response.writeHead(302, { Location: '/scene.xml?token=secret' }).end();
  const { url } = await guardedServer(t, { '/latest/scene.xml': moved });
  assert.equal((await loadScene(`${url}latest/scene.xml`, { resolve: signed })).baseUrl, `${url}scene.xml`);

  const scene = await new XMLReader().parseText('<scene><cube texture="gone.png"/></scene>', url, { resolve: signed });
  await scene.ready();
  assert.deepEqual(
    scene.warnings.map(({ message }) => message),
    [`Texture ${url}gone.png: The server has no such file (HTTP 404).`],
  );
  const other = new Scene();
  other.addObject(scene.objects[0]);
  assert.match(new XMLWriter().write(other, { baseUrl: url }), /"gone\.png"/);
});

test('loads with different resolvers share no file, even at the same time', async (t) => {
  const { url } = await guardedServer(t);
  const swapped = (address) => signed(address.replace('green', 'red'));
  const [first, second, third] = await Promise.allSettled(
    [signed, swapped, undefined].map((resolve) => loadModel(`${url}tile.gltf`, { resolve })),
  );
  assert.deepEqual([await colorOf(first.value), await colorOf(second.value)], [green, red]);
  assert.match(third.reason.message, /HTTP 403/);
});

test('a resolve that fails, returns nonsense or never returns ends the load clearly', async (t) => {
  const address = `${(await guardedServer(t)).url}tile.gltf`;
  const refuse = () => Promise.reject(new Error('Signed out'));
  await assert.rejects(loadModel(address, { resolve: refuse }), fwglError('LOAD_FAILED', /tile\.gltf.*Signed out/));
  await assert.rejects(loadModel(address, { resolve() {} }), fwglError('INVALID_ARGUMENT', /resolve must return/));
  const controller = new AbortController();
  const resolve = () => new Promise(() => controller.abort());
  await assert.rejects(loadModel(address, { resolve, signal: controller.signal }), fwglError('ABORTED', /aborted/));
  for (const options of [{ resolve: 'x' }, { units: 'feet' }, { waitForTextures: 1 }])
    await assert.rejects(loadModel(address, options), fwglError('INVALID_ARGUMENT', /must be/));
});

test('with waitForTextures, progress rises once over all the bytes, and the textures are ready', async (t) => {
  const padded = Buffer.concat([files['/green.png'], Buffer.alloc(300_000)]);
  const { url } = await guardedServer(t, { '/green.png': ['image/png', padded] });
  const reports = [];
  const options = { resolve: signed, waitForTextures: true, onProgress: (each) => reports.push(each) };
  const model = await loadModel(`${url}tile.gltf`, options);
  assert.equal(model.objects[0].texture.state, 'ready');
  const ofModel = files['/tile.gltf'].length + files['/tile.bin'].length;
  assert.deepEqual(reports.at(-1), { loaded: ofModel + padded.length, total: ofModel + padded.length });
  const ratios = reports.map(({ loaded, total }) => loaded / total);
  assert.deepEqual(
    ratios,
    ratios.toSorted((a, b) => a - b),
  );
  assert.equal(ratios.indexOf(1), ratios.length - 1);
  for (const { loaded, total } of reports) if (loaded <= ofModel) assert.ok(loaded / total < 0.6);
  model.dispose();
});

test('with waitForTextures, an abort stops a texture, and leaves nothing in the engine', async (t) => {
  const controller = new AbortController();
  let onClose;
  const closed = new Promise((resolve) => {
    onClose = resolve;
  });
  const stall = (response) => {
    response.on('close', onClose);
    controller.abort();
  };
  const { url } = await guardedServer(t, { '/green.png': stall });
  const before = memoryUse();
  const options = { resolve: signed, waitForTextures: true, signal: controller.signal };
  await assert.rejects(loadScene(`${url}tile.gltf`, options), fwglError('ABORTED', /aborted/));
  await closed;
  const after = memoryUse();
  assert.ok(after.nodes <= before.nodes && after.images <= before.images);
});

test('units are chosen for each model, never mixed in a cache, and are cloned and saved', async (t) => {
  // It is 3 mm high.
  const part = threeMf(modelPart(`<object id="1">${cornerMesh}</object>`));
  const { url } = await guardedServer(t, { '/part.3mf': ['model/3mf', part] });
  const heightsIn = (scene) => scene.objects.map((each) => each.bounds().max[1]);
  const models = ['', ' units="metres"', ' units="file"'].map((units) => `<model src="part.3mf"${units}/>`);
  const read = (xml, options) => new XMLReader().parseText(xml, url, options);
  const [plain, metric] = await Promise.all(
    [{}, { units: 'metres' }].map((options) => read(`<scene>${models.join('')}</scene>`, options)),
  );
  assertClose([...heightsIn(plain), ...heightsIn(metric)], [3, 0.003, 3, 0.003, 0.003, 3]);

  const scene = new Scene();
  for (const each of plain.objects) scene.addObject(each.clone());
  assertClose(heightsIn(await read(new XMLWriter().write(scene))), [3, 0.003, 3]);
  await assert.rejects(
    read('<scene><model src="part.3mf" units="feet"/></scene>'),
    fwglError('INVALID_SCENE', /units="feet".*file or metres/),
  );
});
