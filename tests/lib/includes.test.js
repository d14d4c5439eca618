import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { Cube, init, loadModel, loadScene, memoryUse, writeArchive, XMLReader } from 'fwgl';
import { folderWith, fwglError } from '../support/expect.js';
import { quartersPng } from '../support/files.js';
import { messagesOf } from '../support/same-scene.js';
import { serve } from '../support/server.js';

await init();
const including = (...names) => `<scene>${names.map((name) => `\n<include src="${name}"/>`).join('')}</scene>`;

test('a scene or an archive serves as a model, with addresses from its own file, and is fetched once', async (t) => {
  const files = {
    '/top.xml': including('a/left.xml', 'a/room.xml', 'cube.fwgl'),
    '/a/left.xml': including('room.xml'),
    '/a/room.xml': '<scene background="red"><camera/><cube texture="q.png" odd="1"/></scene>',
    '/a/q.png': quartersPng,
    '/cube.fwgl': await writeArchive(new Cube()),
  };
  const server = await serve({
    routes: Object.fromEntries(Object.entries(files).map(([path, body]) => [path, ['text/plain', body]])),
  });
  t.after(server.close);
  const scene = await loadScene(`${server.url}top.xml`);
  await scene.ready();
  assert.deepEqual(server.requests.toSorted(), Object.keys(files).toSorted());
  assert.deepEqual(
    [scene.measure().triangles, scene.activeCamera, scene.objects[1].objects[1].texture.width],
    [36, null, 2],
  );
  assert.match(messagesOf(scene), /^\S*room\.xml, line 1: <cube> has no attribute "odd"[^\n]*$/);
});

test('a scene that includes itself is an error that shows the way round, and leaves nothing behind', async () => {
  const folder = folderWith({
    'self.xml': including('self.xml'),
    'top.xml': including('b.xml', 'c.xml'),
    'b.xml': including('c.xml'),
    'c.xml': including('./b.xml'),
  });
  const { nodes } = memoryUse();
  await assert.rejects(
    loadModel(join(folder, 'self.xml')),
    fwglError('CYCLE', /self\.xml, line 2: \S*self\.xml includes itself/),
  );
  await assert.rejects(
    loadScene(join(folder, 'top.xml')),
    fwglError('CYCLE', /top\.xml, line 2: \S*b\.xml, line 2: \S*c\.xml, line 2: \S*b\.xml includes/),
  );
  assert.ok(memoryUse().nodes <= nodes);
});

test('includes that go too deep or multiply too far, and an element with too many attributes, are refused', async () => {
  const chain = (length, times) =>
    join(
      folderWith(
        Object.fromEntries(
          Array.from({ length }, (_, i) => [
            `${i}.xml`,
            including(...new Array(i + 1 < length ? times : 0).fill(`${i + 1}.xml`)),
          ]),
        ),
      ),
      '0.xml',
    );
  assert.equal((await loadScene(chain(33, 1))).measure().nodes, 32);
  await assert.rejects(loadScene(chain(34, 1)), fwglError('LIMIT_EXCEEDED', /32 deep/));
  const { heapBytes } = memoryUse();
  await assert.rejects(loadScene(chain(12, 10)), fwglError('LIMIT_EXCEEDED', /more than 4194304 nodes/));
  assert.ok(memoryUse().heapBytes < heapBytes + 2 ** 22);
  const crowded = `<scene>\n<cube ${Array.from({ length: 257 }, (_, i) => `a${i}="<"`).join(' ')}/></scene>`;
  await assert.rejects(new XMLReader().parseText(crowded), fwglError('LIMIT_EXCEEDED', /line 2: .*256 attributes/));
});
