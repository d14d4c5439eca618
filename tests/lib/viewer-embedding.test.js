// What the viewer puts inside a scene's text must load from there, with no other file.
import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { init, renderPixels, XMLReader } from 'fwgl';
import { root } from '../../scripts/lib/shell.mjs';
import { quartersPng, squareObj, squareX } from '../support/files.js';
import { importSources } from '../support/game-sources.js';
import { Gltf } from '../support/gltf.js';
import { gltfInPieces } from '../support/gltf-in-pieces.js';
import { serve } from '../support/server.js';

let server;
let embedFiles;
before(async () => {
  await init();
  server = await serve({ folders: { '/scenes/': join(root, 'scenes'), '/games/': join(root, 'web/games') } });
  // The viewer reads the page's address once, as its modules load.
  globalThis.document = { baseURI: server.url };
  ({ embedFiles } = await importSources({ entryPoints: [join(root, 'web/viewer/files/export/embedding.ts')] }));
  delete globalThis.document;
});
after(() => server.close());

function idsIn({ objects }) {
  return objects.map((node) => [node.id, node.animations.map(({ name }) => name), ...idsIn(node)]);
}

async function describe(scene) {
  await scene.ready();
  scene.update(0.01);
  const { data } = await renderPixels(scene, { width: 40, height: 30 });
  const description = {
    ids: idsIn(scene),
    warnings: scene.warnings.map(({ message }) => message),
    picture: hash('sha1', data),
  };
  scene.dispose();
  return description;
}

async function assertStandsAlone(text, address) {
  const seen = await describe(await new XMLReader().parseText(text, address));
  assert.deepEqual(seen.warnings, []);
  const packed = await embedFiles(text, address, () => true);
  const asked = server.requests.length;
  assert.deepEqual(await describe(await new XMLReader().parseText(packed, `${server.url}nowhere/`)), seen);
  assert.deepEqual(server.requests.slice(asked), []);
}

function glbWithImageBeside() {
  const gltf = new Gltf();
  const index = gltf.add('textures', { source: gltf.add('images', { uri: 'maps/q.png' }) });
  gltf.show(
    gltf.square({ material: gltf.add('materials', { pbrMetallicRoughness: { baseColorTexture: { index } } }) }),
  );
  return gltf.glb();
}

const obj = { 'sq.obj': squareObj('sq.mtl', 'x'), 'sq.mtl': 'newmtl x\nmap_Kd C:\\maps\\q.png', 'q.png': quartersPng };
const included = '<scene><cube id="maçã" size=".5" texture="../q.png"/><model src="../sq.obj"/></scene>';
const cases = {
  'a glTF with a buffer and an image': gltfInPieces(quartersPng),
  'a GLB with an image beside it': { 'a.glb': glbWithImageBeside(), 'maps/q.png': quartersPng },
  'an OBJ with an MTL and an image': obj,
  'a model that Assimp reads': { 'a.x': squareX('q.png'), 'q.png': quartersPng },
  'an included scene in Latin-1': { 'parts/a.xml': Buffer.from(included, 'latin1'), ...obj },
};

for (const [index, [name, files]] of Object.entries(cases).entries()) {
  test(`${name} goes inside with its files, and overrides reach the same parts`, async () => {
    for (const [path, body] of Object.entries(files)) server.routes[`/x/y/${index}/${path}`] = ['text/plain', body];
    const model = `<model src="${Object.keys(files)[0]}"><override part="#1" id="first" rotation="0 0 20"/></model>`;
    await assertStandsAlone(`<scene><camera position="0 0 4"/>${model}</scene>`, `${server.url}x/y/${index}/`);
  });
}

test('a model that Assimp reads keeps its clips, and plays them as before', async () => {
  const keys = '2; 0;3;0.0,0.0,0.0;;, 100;3;1.0,0.0,0.0;;;';
  const [header, ...mesh] = squareX('q.png').split('\n');
  const clip = `AnimationSet slide { Animation { { square } AnimationKey { 2; ${keys} } } }`;
  const text = `${header}\nAnimTicksPerSecond { 4800; }\nFrame square {\n${mesh.join('\n')}\n}\n${clip}`;
  Object.assign(server.routes, { '/x/y/z/a.x': ['text/plain', text], '/x/y/z/q.png': ['image/png', quartersPng] });
  const xml = '<scene><camera position="0 0 4"/><model src="a.x"><play clip="slide"/></model></scene>';
  await assertStandsAlone(xml, `${server.url}x/y/z/`);
});

test('the samples that name other files stand alone', async () => {
  for (const name of ['workshop', 'surfaces', 'dojo', 'workcell'])
    await assertStandsAlone(readFileSync(join(root, `scenes/${name}.xml`), 'utf8'), `${server.url}scenes/${name}.xml`);
  const level = 'games/stealth/levels/1.xml';
  await assertStandsAlone(readFileSync(join(root, 'web', level), 'utf8'), server.url + level);
});

test('the file of a <clips> is embedded too', () =>
  assertStandsAlone(
    `<scene><model src="models/humanoid.glb">
      <clips src="models/humanoid.glb" clip="kick" name="added"/><play clip="added" time=".4"/>
    </model></scene>`,
    `${server.url}scenes/clips.xml`,
  ));
