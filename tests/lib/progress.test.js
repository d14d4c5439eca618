import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { init, loadScene } from 'fwgl';
import { Gltf } from '../support/gltf.js';
import { serve } from '../support/server.js';

await init();

const pieceCount = 10;
const triangles = (count) => Array.from({ length: count * 9 }, (_, i) => Math.round(Math.sin(i * i) * 50));

const gltf = new Gltf();
gltf.show({ attributes: { POSITION: gltf.accessor(triangles(10_000), 'VEC3') } });
const glb = Buffer.from(gltf.glb());
const obj = Buffer.from(
  `${triangles(10_000).reduce((text, x, i) => `${text}${i % 3 ? ' ' : '\nv '}${x}`, '')}\nf 1 2 3\n`,
);

/** Sends it in pieces, with pauses so that each arrives by itself. */
function slowly(file, { gzip = false, chunked = false } = {}) {
  const body = gzip ? gzipSync(file) : file;
  return async (response) => {
    if (gzip) response.setHeader('Content-Encoding', 'gzip');
    if (!chunked) response.setHeader('Content-Length', body.length);
    const step = Math.max(Math.ceil(body.length / pieceCount), 32);
    for (let at = 0; at < body.length; at += step) {
      await new Promise((resolve) => response.write(body.subarray(at, at + step), resolve));
      await pause(3);
    }
    response.end();
  };
}

/** Loads the first route, checks what holds for every load, and gives the reports but the last. */
async function reportsOf(t, routes, bytes) {
  const server = await serve({ routes });
  t.after(server.close);
  const reports = [];
  const url = new URL(Object.keys(routes)[0], server.url);
  (await loadScene(url, { onProgress: (each) => reports.push(each) })).dispose();
  assert.deepEqual(reports.pop(), { loaded: bytes, total: bytes });
  assert.ok(reports.some(({ loaded }) => loaded > 0));
  reports.forEach(({ loaded, total }, i) => {
    const before = reports[i - 1] ?? { loaded: 0, total: 1 };
    const message = JSON.stringify([before, reports[i]]);
    assert.ok(Number.isInteger(total) && loaded < total, message);
    assert.ok(loaded >= before.loaded && loaded / total >= before.loaded / before.total, message);
  });
  return reports;
}

test("a file's size is the total, from its Content-Length or from a GLB's own header", async (t) => {
  for (const [name, file, how] of [
    ['/a.obj', obj, {}],
    ['/a.xml', Buffer.from('<scene><cube/></scene>'.padEnd(4000)), {}],
    ['/a.glb', glb, {}],
    ['/a.glb', glb, { gzip: true }],
    ['/a.glb', glb, { chunked: true }],
  ]) {
    const reports = await reportsOf(t, { [name]: slowly(file, how) }, file.length);
    for (const { loaded, total } of reports) if (loaded > 0) assert.equal(total, file.length);
  }
});

test('a gzipped or chunked file of unknown size does not read as nearly done at its middle', async (t) => {
  for (const how of [{ gzip: true }, { chunked: true }, { gzip: true, chunked: true }]) {
    const reports = await reportsOf(t, { '/a.obj': slowly(obj, how) }, obj.length);
    for (const { loaded, total } of reports) if (loaded <= obj.length / 2) assert.ok(loaded / total < 0.75);
  }
});

test('text from another origin, whose compression is hidden, does not read as nearly done early', async (t) => {
  const { fetch } = globalThis;
  t.mock.method(globalThis, 'fetch', async (...request) => {
    const { body, headers } = await fetch(...request);
    const visible = { 'content-length': headers.get('content-length'), 'content-type': 'text/plain' };
    // Small chunks, as on a slow network.
    const split = new TransformStream({
      transform(chunk, next) {
        for (let at = 0; at < chunk.length; at += 1000) next.enqueue(chunk.subarray(at, at + 1000));
      },
    });
    return Object.defineProperty(new Response(body.pipeThrough(split), { headers: visible }), 'type', {
      value: 'cors',
    });
  });
  const reports = await reportsOf(t, { '/a.obj': slowly(obj, { gzip: true }) }, obj.length);
  for (const { loaded, total } of reports) if (loaded <= obj.length / 2) assert.ok(loaded / total < 0.75);
});

test('progress does not go back when further files are found', async (t) => {
  const files = {
    '/s.xml': Buffer.from('<scene><model src="a.gltf"/><model src="a.obj"/></scene>'),
    '/a.gltf': Buffer.from(gltf.text('a.bin')),
    '/a.bin': Buffer.from(gltf.binary()),
    '/a.obj': obj,
  };
  for (const names of [Object.keys(files), ['/a.gltf', '/a.bin']]) {
    const bytes = names.reduce((sum, name) => sum + files[name].length, 0);
    const reports = await reportsOf(t, Object.fromEntries(names.map((name) => [name, slowly(files[name])])), bytes);
    // The small files that name the large ones are not most of the way.
    for (const { loaded, total } of reports) assert.ok(loaded / total < loaded / bytes + 0.25, `${loaded} of ${total}`);
  }
});
