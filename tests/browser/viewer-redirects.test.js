import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { unzipSync } from 'fflate';
import { folderWith } from '../support/expect.js';
import { factsOf, useViewer } from '../support/files-user.js';
import { Gltf } from '../support/gltf.js';

const { browser, onStaticHost } = useViewer();
const to = (location) => (response) => response.writeHead(302, { location }).end();

test('a scene and a model that were redirected are whole after an undo, and in a zip', async (t) => {
  const gltf = new Gltf();
  gltf.show(gltf.square());
  Object.assign(browser.server.routes, {
    '/latest.xml': to('/v2/scene.xml'),
    '/v2/scene.xml': ['text/xml', '<scene><cube id="box"/><model src="sq.gltf"/></scene>'],
    '/v2/sq.gltf': to('/v2/models/7/sq.gltf'),
    '/v2/models/7/sq.gltf': ['model/gltf+json', gltf.text('sq.bin')],
    '/v2/models/7/sq.bin': ['application/octet-stream', gltf.binary()],
  });
  const user = await onStaticHost(t, '?scene=/latest.xml');
  await user.nudges();
  await user.page.keyboard.press('Control+z');
  await user.page.waitForFunction(() => !document.title.startsWith('•'));
  const files = unzipSync(await user.downloads('Download zip with assets'));
  const scene = Object.keys(files).find((name) => name.endsWith('.xml'));
  const { triangles, warnings } = factsOf(join(folderWith(files), scene));
  assert.deepEqual([triangles, warnings], [12 + 2, []]);
});
