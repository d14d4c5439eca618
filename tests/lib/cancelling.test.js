// A load that fails, is aborted or is disposed leaves no request open, and no promise pending.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { Cube, init, loadModel, loadScene, Material, Scene, Texture, XMLReader } from 'fwgl';
import { Sound, Stage } from 'fwgl/game';
import { fwglError } from '../support/expect.js';
import { quartersPng, squareObj } from '../support/files.js';
import { serve } from '../support/server.js';

await init();

/** These tests fail by hanging. */
const mayHang = { timeout: 30_000 };
const image = ['image/png', quartersPng];
const obj = ['text/plain', squareObj('none.mtl', 'x')];
const xml = (content) => ['text/xml', `<scene>${content}</scene>`];

/** A server that never answers the first request for `path`, and answers later ones with `file`. */
async function stalling(t, path, file, routes = {}) {
  const server = await serve({ routes });
  t.after(server.close);
  const asked = new Promise((resolve) => {
    routes[path] = (response) => {
      routes[path] = file;
      resolve(response);
    };
  });
  return { ...server, asked, cancelled: asked.then((response) => once(response, 'close')) };
}

function failAfter(server, path) {
  server.routes[path] = (response) => server.asked.then(() => response.writeHead(500).end());
}

for (const [name, open] of Object.entries({
  loadScene,
  parse: (url) => new XMLReader().parse(url),
  parseText: async (url) => new XMLReader().parseText(await (await fetch(url)).text(), url),
})) {
  test(`${name} cancels its other fetches when one fails, and a later load starts afresh`, mayHang, async (t) => {
    const routes = { '/s.xml': xml('<model src="slow.obj"/><model src="bad.obj"/>') };
    const server = await stalling(t, '/slow.obj', obj, routes);
    failAfter(server, '/bad.obj');
    await assert.rejects(open(`${server.url}s.xml`), fwglError('LOAD_FAILED', /bad\.obj/));
    assert.equal((await loadModel(`${server.url}slow.obj`)).measure().area, 4);
    await server.cancelled;
  });
}

test('a model in memory cancels its other buffers when one fails', mayHang, async (t) => {
  const server = await stalling(t, '/slow.bin');
  failAfter(server, '/bad.bin');
  const accessors = [0, 1].map((bufferView) => ({ bufferView, componentType: 5126, count: 3, type: 'VEC3' }));
  const gltf = {
    asset: { version: '2.0' },
    buffers: ['slow.bin', 'bad.bin'].map((uri) => ({ uri, byteLength: 36 })),
    bufferViews: [0, 1].map((buffer) => ({ buffer, byteLength: 36 })),
    accessors,
    meshes: [{ primitives: [{ attributes: { POSITION: 0, NORMAL: 1 } }] }],
    nodes: [{ mesh: 0 }],
  };
  const loading = loadModel(new Blob([JSON.stringify(gltf)]), { url: `${server.url}a.gltf` });
  await assert.rejects(loading, fwglError('LOAD_FAILED', /bad\.bin/));
  await server.cancelled;
});

test('a load that fails cancels its textures', mayHang, async (t) => {
  const server = await stalling(t, '/a.png', image, { '/s.xml': xml('<cube texture="a.png"/><model src="bad.obj"/>') });
  failAfter(server, '/bad.obj');
  await assert.rejects(loadScene(`${server.url}s.xml`), { code: 'LOAD_FAILED' });
  await server.cancelled;
});

test('one load that fails leaves a shared fetch to the other', mayHang, async (t) => {
  const server = await stalling(t, '/a.obj', obj, { '/s.xml': xml('<model src="a.obj"/><model src="bad.obj"/>') });
  failAfter(server, '/bad.obj');
  const other = loadModel(`${server.url}a.obj`);
  await assert.rejects(loadScene(`${server.url}s.xml`), { code: 'LOAD_FAILED' });
  (await server.asked).end(obj[1]);
  assert.equal((await other).measure().area, 4);
});

const texturedScenes = {
  'a file': (url) => new XMLReader().parseText('<scene><cube texture="a.png"/></scene>', url),
  code(url) {
    const scene = new Scene();
    scene.addObject(new Cube({ texture: new Texture(`${url}a.png`) }));
    return scene;
  },
  'a material'(url) {
    const scene = new Scene();
    scene.addObject(new Cube({ material: new Material({ normalMap: new Texture(`${url}a.png`) }) }));
    return scene;
  },
};

for (const [name, make] of Object.entries(texturedScenes)) {
  test(`disposing a scene cancels a texture from ${name}, and settles ready()`, mayHang, async (t) => {
    const server = await stalling(t, '/a.png', image);
    const scene = await make(server.url);
    const ready = scene.ready();
    await server.asked;
    scene.dispose();
    const again = await make(server.url);
    await Promise.all([ready, server.cancelled, again.ready()]);
    assert.deepEqual([again.warnings, server.requests], [[], ['/a.png', '/a.png']]);
    again.dispose();
  });
}

test('a kept texture whose scene was disposed while it loaded arrives when it is next wanted', mayHang, async (t) => {
  const uses = {
    ready: (texture) => texture.ready(),
    async object(texture) {
      const scene = new Scene();
      scene.addObject(new Cube({ texture }));
      await scene.ready();
    },
  };
  for (const use of Object.values(uses)) {
    const server = await stalling(t, '/a.png', image);
    const scene = await texturedScenes['a file'](server.url);
    const { texture } = scene.objects[0];
    await server.asked;
    scene.dispose();
    await server.cancelled;
    await use(texture);
    assert.deepEqual([texture.state, texture.width], ['ready', 2]);
  }
});

test('a texture that is awaited, or is in another scene, goes on loading', mayHang, async (t) => {
  for (const isAwaited of [true, false]) {
    const server = await stalling(t, '/a.png', image);
    const [scene, other] = [texturedScenes.code(server.url), isAwaited ? null : texturedScenes.code(server.url)];
    const { texture } = scene.objects[0];
    const ready = (other ?? texture).ready();
    const response = await server.asked;
    scene.dispose();
    response.end(quartersPng);
    await ready;
    assert.deepEqual([texture.width, server.requests.length], [2, 1]);
  }
});

test('ready() stops waiting for a texture that has left the scene', mayHang, async (t) => {
  const removals = [
    (cube) => cube.dispose(),
    (cube, scene) => scene.removeObject(cube),
    (cube) => cube.setTexture(null),
    (cube) => cube.texture.dispose(),
  ];
  for (const remove of removals) {
    const server = await stalling(t, '/a.png');
    const scene = await texturedScenes['a file'](server.url);
    const ready = scene.ready();
    await server.asked;
    remove(scene.objects[0], scene);
    await ready;
    assert.deepEqual(scene.warnings, []);
  }
});

test('disposing a texture rejects its ready(), and cancels a fetch that no other shares', mayHang, async (t) => {
  const server = await stalling(t, '/a.png');
  const textures = [0, 1].map(() => new Texture(`${server.url}a.png`));
  const response = await server.asked;
  for (const texture of textures) {
    assert.equal(response.closed, false);
    const ready = texture.ready();
    texture.dispose();
    await assert.rejects(ready, { code: 'DISPOSED' });
  }
  await server.cancelled;
});

for (const content of [
  '<sound src="slow"/>',
  '<navmesh src="slow"/>',
  '<wave src="slow"/>',
  '<translations src="slow"/>',
  '<cube><emitter texture="slow"/></cube>',
]) {
  test(`a load that waits for ${content} can be aborted, which cancels that fetch`, mayHang, async (t) => {
    const server = await stalling(t, '/slow', undefined, { '/s.xml': xml(content) });
    const controller = new AbortController();
    const loading = loadScene(`${server.url}s.xml`, { signal: controller.signal });
    await server.asked;
    controller.abort();
    await assert.rejects(loading, { code: 'ABORTED' });
    await server.cancelled;
  });
}

test("disposing a component, or its scene, settles ready() and cancels the component's fetch", mayHang, async (t) => {
  await (await import('fwgl/game')).init();
  for (const disposesScene of [true, false]) {
    const server = await stalling(t, '/a.wav');
    const scene = new Scene();
    const sound = new Sound(scene, { src: `${server.url}a.wav` });
    const ready = scene.ready();
    await server.asked;
    (disposesScene ? scene : sound).dispose();
    await Promise.all([ready, server.cancelled]);
    if (!disposesScene) assert.deepEqual(scene.warnings, []);
  }
});

test('a stage cancels a load that it drops', mayHang, async (t) => {
  for (const content of ['<model src="slow"/>', '<cube texture="slow"/>']) {
    const server = await stalling(t, '/slow', undefined, { '/s.xml': xml(content) });
    const stage = new Stage();
    const first = stage.show(`${server.url}s.xml`);
    await server.asked;
    const second = await stage.show(() => new Scene());
    assert.deepEqual([await first, stage.scene === second], [null, true]);
    await server.cancelled;
  }
});

test('no more than 100 requests go to a server at once, and those that wait can be cancelled', mayHang, async (t) => {
  const routes = {};
  const responses = [];
  const full = new Promise((resolve) => {
    for (let i = 0; i < 150; i++) routes[`/${i}.png`] = (response) => responses.push(response) === 100 && resolve();
  });
  const server = await serve({ routes });
  t.after(server.close);
  const textures = Object.keys(routes).map((path) => new Texture(new URL(path, server.url)));
  await full;
  for (const texture of textures.splice(120)) texture.dispose();
  for (const path of Object.keys(routes)) routes[path] = image;
  await Promise.resolve();
  for (const response of responses) response.end(quartersPng);
  await Promise.all(textures.map((texture) => texture.ready()));
  assert.deepEqual([responses.length, server.requests.length], [100, 120]);
});
