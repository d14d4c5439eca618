import assert from 'node:assert/strict';
import { test } from 'node:test';
import { onlyChromium, useBrowser } from '../support/browser.js';
import { elementDownload, totalOf } from '../support/element-download.js';

const browser = useBrowser();

test('the element with a glTF model fetches only what reads and draws it, at most 400 kB', onlyChromium, async (t) => {
  const sizes = await elementDownload('fwgl-scene', browser.server, (url) => browser.open(t, url));
  t.diagnostic(`${totalOf(sizes)} bytes gzipped: ${JSON.stringify(sizes)}`);
  const modules = Object.keys(sizes).filter((name) => name.endsWith('.wasm'));
  assert.deepEqual(modules.sort(), ['fwgl-core.wasm', 'fwgl-files.wasm', 'fwgl-gltf.wasm']);
  assert.ok(totalOf(sizes) <= 400_000);
});
