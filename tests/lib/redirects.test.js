// RFC 3986, 5.1.3: after a redirect, the base for a file's relative addresses is the last URL.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, loadModel, loadScene, Texture, writeArchive, XMLReader, XMLWriter } from 'fwgl';
import { quartersPng, squareObj, squareX } from '../support/files.js';
import { Gltf } from '../support/gltf.js';
import { messagesOf } from '../support/same-scene.js';
import { serve } from '../support/server.js';

await init();

const text = (body) => ['text/plain', body];
const to = (location) => (response) => response.writeHead(302, { location }).end();
const image = ['image/png', quartersPng];
const mtl = text('newmtl wood\nmap_Kd wood #1.png');
const obj = text(squareObj('sq.mtl', 'wood'));

async function serving(t, routes) {
  const server = await serve({ routes });
  t.after(server.close);
  return server;
}

function squareGltf() {
  const gltf = new Gltf();
  const material = gltf.add('materials', { pbrMetallicRoughness: { baseColorTexture: { index: 0 } } });
  gltf.add('textures', { source: gltf.add('images', { uri: 'wood.png' }) });
  gltf.show(gltf.square({ material }));
  return [text(gltf.text('sq.bin')), text(gltf.binary())];
}

const texturedIn = (node) => [node, ...node.objects.flatMap(texturedIn)].filter((each) => each.texture);

/** That it is whole, and has this many objects with the texture. */
async function assertWhole(scene, count = 1) {
  await scene.ready();
  assert.equal(messagesOf(scene), '');
  assert.deepEqual(
    texturedIn(scene).map(({ texture }) => texture.width),
    new Array(count).fill(2),
  );
}

test("a glTF's buffers and images are found from the end of its redirects, with no wasted request", async (t) => {
  const [gltf, bin] = squareGltf();
  const routes = { '/a.gltf': to('/hop'), '/hop': to('/v2/sq.gltf'), '/v2/sq.gltf': gltf };
  const server = await serving(t, { ...routes, '/v2/sq.bin': bin, '/v2/wood.png': image });
  await assertWhole(await loadScene(`${server.url}a.gltf`));
  assert.deepEqual(server.requests, Object.keys(server.routes));
});

test('a model whose host sends each file to a signed address still finds its files', async (t) => {
  const [gltf, bin] = squareGltf();
  const files = { 'sq.gltf': gltf, 'sq.bin': bin, 'wood.png': image };
  const store = await serving(t, Object.fromEntries(Object.values(files).map((file, i) => [`/${i}`, file])));
  store.routes['/sq.bin'] = (response) => response.writeHead(403).end();
  const host = await serving(
    t,
    Object.fromEntries(Object.keys(files).map((name, i) => [`/${name}`, to(`${store.url}${i}?signature=1`)])),
  );
  await assertWhole(await loadScene(`${host.url}sq.gltf`));
});

test("an OBJ's MTL, and that file's images, each follow their own file's redirect", async (t) => {
  const other = await serving(t, { '/lib/sq.mtl': text('newmtl wood\nmap_Kd wood.png'), '/lib/wood.png': image });
  for (const library of ['/lib/50%25/sq.mtl', `${other.url}lib/sq.mtl`]) {
    const routes = { '/a.obj': to('/v2/sq.obj'), '/v2/sq.obj': obj, '/v2/sq.mtl': to(library) };
    const server = await serving(t, { ...routes, '/lib/50%/sq.mtl': mtl, '/lib/50%/wood #1.png': image });
    await assertWhole(await loadScene(`${server.url}a.obj`));
  }
});

test("either end of a redirect may have the format's extension", async (t) => {
  const file = text(squareX('wood.png'));
  const routes = { '/latest': to('/v2/sq.x'), '/v2/sq.x': file, '/sq.x': to('/v2/3fa9'), '/v2/3fa9': file };
  const server = await serving(t, { ...routes, '/v2/wood.png': image });
  for (const name of ['latest', 'sq.x']) await assertWhole(await loadScene(server.url + name));
});

test("a glTF's chosen scene is kept through a redirect", async (t) => {
  const gltf = new Gltf();
  for (const name of ['day', 'night']) gltf.add('scenes', { name, nodes: [gltf.add('nodes', { name })] });
  const server = await serving(t, { '/a.gltf': to('/b.gltf'), '/b.gltf': text(JSON.stringify(gltf.json)) });
  const model = await loadModel(`${server.url}a.gltf`, { scene: 'night' });
  assert.deepEqual([model.find('day'), model.find('night').id], [null, 'night']);
});

const sceneRoutes = () => ({
  '/latest.xml': to('/v2/scene.xml'),
  '/v2/scene.xml': text('<scene><cube texture="wood.png"/><model src="room.xml"/><sound src="a.wav"/></scene>'),
  '/v2/wood.png': to('/signed/1'),
  '/signed/1': image,
  '/v2/a.wav': text('RIFF'),
  '/v2/room.xml': to('/rooms/7/room.xml'),
  '/rooms/7/room.xml': text('<scene><cube texture="wall.png"><sound src="b.wav"/></cube><model src="sq.obj"/></scene>'),
  '/rooms/7/wall.png': image,
  '/rooms/7/b.wav': text('RIFF'),
  '/rooms/7/sq.obj': obj,
  '/rooms/7/sq.mtl': mtl,
  '/rooms/7/wood #1.png': image,
});

test("a scene's textures, includes and components' files are found from the end of each redirect", async (t) => {
  for (const open of [loadScene, (url) => new XMLReader().parse(url)]) {
    const server = await serving(t, sceneRoutes());
    const scene = await open(`${server.url}latest.xml`);
    await assertWhole(scene, 3);
    assert.deepEqual(server.requests.toSorted(), Object.keys(server.routes).toSorted());
    assert.equal(scene.baseUrl, `${server.url}v2/scene.xml`);
  }
});

test('a scene that was redirected saves with addresses that work, in place and elsewhere', async (t) => {
  const server = await serving(t, sceneRoutes());
  const scene = await loadScene(`${server.url}latest.xml`);
  assert.equal(new XMLWriter().write(scene), server.routes['/v2/scene.xml'][1]);
  scene.addObject(await loadModel(`${server.url}v2/room.xml`));
  scene.sky = new Texture(`${server.url}v2/wood.png`);
  await scene.ready();
  for (const [path, options] of [
    ['/v2/scene.xml', {}],
    ['/copies/deep/copy.xml', { baseUrl: `${server.url}copies/deep/copy.xml` }],
  ]) {
    const saved = new XMLWriter().write(scene, options);
    // Where a redirect leads may change, or expire.
    assert.doesNotMatch(saved, /signed|rooms/);
    server.routes[path] = text(saved);
    await assertWhole(await loadScene(new URL(path, server.url)), 5);
  }
});

test("an archive's components find their files from the end of its redirect", async (t) => {
  const server = await serving(t, { '/a.fwgl': to('/v2/b.fwgl'), '/v2/a.wav': text('RIFF') });
  const scene = await new XMLReader().parseText('<scene><cube><sound src="a.wav"/></cube></scene>', `${server.url}v2/`);
  server.routes['/v2/b.fwgl'] = text(await writeArchive(scene, { onWarning() {} }));
  await assertWhole(await loadScene(`${server.url}a.fwgl`), 0);
});
