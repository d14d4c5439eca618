// Files of another release, as a cache or a half-finished upload leaves them.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser({
  routes: { '/square.obj': ['text/plain', 'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4'] },
});
const read = (name) => readFileSync(join(root, 'dist', name));
const wasmFiles = readdirSync(join(root, 'dist')).filter((name) => name.endsWith('.wasm'));

/** Each wasm file ends with the id of its build. */
const buildId = read('fwgl-core.wasm').subarray(-12).toString();
const ofAnotherBuild = (name) =>
  Buffer.from(read(name).toString('latin1').replaceAll(buildId, '0'.repeat(12)), 'latin1');

/** What comes of starting the engine, loading a model and starting two systems, while `answer` serves these files. */
async function outcomeWith(t, names, answer) {
  const { routes } = browser.server;
  for (const name of names) {
    const headers = { 'Content-Type': name.endsWith('.js') ? 'text/javascript' : 'application/wasm' };
    routes[`/fwgl/${name}`] = (response) => response.writeHead(200, headers).end(answer(name, response.req));
  }
  const page = await browser.open(t, '/');
  const outcome = await page.evaluate(async () => {
    try {
      const { init, loadModel } = await import('fwgl');
      await init();
      const model = await loadModel('square.obj');
      for (const system of ['effects', 'physics']) await (await import(`fwgl/${system}`)).init();
      return `${model.measure().triangles} triangles`;
    } catch (error) {
      return `${error.code}: ${error.message}`;
    }
  });
  for (const name of names) delete routes[`/fwgl/${name}`];
  return outcome;
}

test('wasm files that a cache has kept from another release are fetched anew', async (t) => {
  const cache = (name, request) => (request.url.includes('?') ? read(name) : ofAnotherBuild(name));
  assert.equal(await outcomeWith(t, wasmFiles, cache), '2 triangles');
});

test('a wasm file of another release on the server is refused by name', async (t) => {
  assert.match(await outcomeWith(t, wasmFiles, ofAnotherBuild), /^INVALID_WASM: .*\/fwgl\.wasm is not the one/);
  for (const name of ['fwgl-files.wasm', 'fwgl-formats.wasm', 'fwgl-effects.wasm', 'fwgl-physics.wasm'])
    assert.match(await outcomeWith(t, [name], ofAnotherBuild), new RegExp(`^INVALID_WASM: .*${name} is not the one`));
});

test('so is a script of another release that would run one', async (t) => {
  for (const name of ['fwgl-formats.js', 'fwgl-effects.js', 'fwgl-physics.js'])
    assert.match(await outcomeWith(t, [name], ofAnotherBuild), /^INVALID_WASM: .*scripts is of another release/, name);
});
