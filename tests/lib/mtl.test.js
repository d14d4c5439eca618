import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { init, loadScene } from 'fwgl';
import { assertClose, folderWith } from '../support/expect.js';
import { quartersPng, squareObj } from '../support/files.js';

await init();

/** `statements` are separated by semicolons. The images a.png, b.png and c.png are there. */
async function read(statements) {
  const images = Object.fromEntries(['a.png', 'b.png', 'c.png'].map((name) => [name, quartersPng]));
  const library = `newmtl m\n${statements.replaceAll('; ', '\n')}\n`;
  const folder = folderWith({ 'm.obj': squareObj('m.mtl', 'm'), 'm.mtl': library, ...images });
  const scene = await loadScene(join(folder, 'm.obj'));
  await scene.ready();
  const square = scene.find('square');
  return { square, material: square.material, warnings: scene.warnings.map(({ message }) => message) };
}

const fileOf = (texture) => texture?.source.split(/[/\\]/).at(-1);

test('a bump map has any of its spellings, and -bm scales it as heights and as normals', async () => {
  for (const statement of ['bump a.png -bm 0.5', 'map_Bump -bm 0.500000 a.png', 'MAP_BUMP -imfchan l -bm 0,5 a.png']) {
    const { material, warnings } = await read(statement);
    assert.deepEqual([fileOf(material.bumpMap), material.model, warnings], ['a.png', 'phong', []]);
    assertClose([material.bumpScale, material.normalScale], [0.005, 0.5]);
  }
  assertClose((await read('bump -mm 0.2 3 a.png')).material.bumpScale, 0.03);
  const { material } = await read('bump a.png; norm -bm 2 a.png');
  assert.deepEqual([material.bumpMap, fileOf(material.normalMap), material.normalScale], [null, 'a.png', 2]);
});

test('the PBR extension gives a PBR material', async () => {
  const { material: m, warnings } = await read(
    'Ni 1.45; Pr 0.2; Pm 0.3; Ps 0.4; Pc 0.5; Pcr 0.6; aniso 0.7; anisor 0.25; Tf 0.8 0.8 0.8; illum 2; map_Ks a.png',
  );
  assert.deepEqual([m.model, fileOf(m.specularColorMap), warnings], ['pbr', 'a.png', []]);
  assertClose([m.ior, m.roughness, m.metallic, m.sheenColor.r, m.transmission], [1.45, 0.2, 0.3, 0.4, 0.8]);
  assertClose([m.clearcoat, m.clearcoatRoughness, m.anisotropy, m.anisotropyRotation], [0.5, 0.6, 0.7, 90]);
});

test('maps of roughness and metalness are used where one image can serve', async () => {
  const summaryOf = async (statements) => {
    const { material, warnings } = await read(statements);
    const leftOut = warnings.map((message) => message.match(/without its (\w+)/)[1]);
    return [fileOf(material.metallicRoughnessMap), material.metallic, material.roughness, ...leftOut];
  };
  assert.deepEqual(await summaryOf('Pm 0; map_Pr a.png'), ['a.png', 0, 1]);
  assert.deepEqual(await summaryOf('map_Pr a.png; map_Pm a.png'), ['a.png', 1, 1]);
  assert.deepEqual(await summaryOf('map_ORM b.png'), ['b.png', 1, 1]);
  assert.deepEqual(await summaryOf('map_Pr a.png; map_Pm b.png'), ['a.png', 0, 1, 'map_Pm']);
  assert.deepEqual(await summaryOf('Pm 1; Pr 0.5; map_Pr a.png'), [undefined, 1, 0.5, 'map_Pr']);
});

test("glass, mirrors and Maya's transparency show, and exporters' placeholders change nothing", async () => {
  const glass = await read('Kd 0 0 0; illum 7; Ni 1.6; Tf 0.1 0.2 0.1; Ns 1000');
  assertClose(
    [glass.material.transmission, glass.material.ior, glass.square.color.r, glass.square.color.g],
    [1, 1.6, 0.5, 1],
  );
  const mirror = await read('Kd 0.01 0.01 0.01; Ks 0.9 0.9 0.9; illum 5');
  assertClose([mirror.material.metallic, mirror.square.color.r], [1, 0.9]);
  assertClose((await read('illum 4; Ni 1.00; Tf 0.25 0.25 0.25')).material.opacity, 0.25);
  for (const statements of [
    'illum 4; Ni 1.00; Tf 1 1 1',
    'illum 2; Ni 1.5; d 1; Tr 0; Tf 1 1 1',
    'illum 3; Kd 1 0 0',
  ]) {
    const { material, warnings } = await read(statements);
    assert.deepEqual([material.model, material.opacity, warnings], ['phong', 1, []]);
  }
});

test("a white Tf is glass in Blender's PBR export, and a placeholder in 3ds Max's", async () => {
  const transmissionOf = async (statements) => (await read(statements)).material.transmission;
  assert.equal(await transmissionOf('Ni 1.5; d 1; illum 2; Pm 0; Pc 0; Tf 1 1 1; map_Pr a.png'), 1);
  assert.equal(await transmissionOf('Ns 30; Ni 1.5; d 1; Tr 0; Tf 1 1 1; illum 2; Pr 0.4; Pm 0'), 0);
});

test('what is left out is named', async () => {
  const leftOutOf = async (statements) =>
    (await read(statements)).warnings.map((message) => message.match(/"m" is shown without its ([^.]+)/)[1]);
  assert.deepEqual(await leftOutOf('map_Kd a.png; map_Ka a.png; map_d a.png; map_aat on; illum 1; map_Ks b.png'), []);
  assert.deepEqual(
    await leftOutOf(
      'map_Kd -mm 0 2 a.png; MAP_KS b.png; map_Ns b.png; map_d c.png; disp c.png; refl -type sphere c.png',
    ),
    ['disp', 'map_Kd option -mm', 'map_Ns', 'map_d', 'refl'],
  );
  assert.deepEqual(await leftOutOf('d 0.5; Tf 1 0 0'), ['Tf']);
});
