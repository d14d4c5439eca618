import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, test } from 'node:test';
import { init, loadScene, Texture, writeArchive, writeGlb, XMLReader, XMLWriter } from 'fwgl';
import { PNG } from 'pngjs';
import { corpus, corpusFiles, modelFiles, modernCorpus, needsCorpus, needsModernCorpus } from '../support/corpus.js';
import { assertClose } from '../support/expect.js';
import { pixelsOf, rowsOf } from '../support/pixels.js';
import { assertSameScene } from '../support/same-scene.js';
import { assertValidGlb } from '../support/validate.js';

await init();

describe('each model loads with its textures, and comes back from an archive, XML and a valid GLB', needsCorpus, () => {
  for (const name of modelFiles()) {
    test(name, async () => {
      const path = join(corpus, name);
      const scene = await loadScene(path);
      await scene.ready();
      assert.deepEqual(
        scene.warnings.filter(({ message }) => message.startsWith('Texture')),
        [],
      );
      const { triangles, area } = scene.measure();
      assert.ok(triangles > 0);
      const [archive, xml, glb] = [await writeArchive(scene), new XMLWriter().write(scene), await writeGlb(scene)];
      await assertValidGlb(glb);
      const copies = [await loadScene(archive), await new XMLReader().parseText(xml), await loadScene(glb)];
      for (const copy of copies.slice(0, 2)) await assertSameScene(copy, scene);
      assertClose([copies[2].measure().triangles, copies[2].measure().area / area], [triangles, 1], 1e-4);
      assert.deepEqual(copies[2].objects[0].animations, scene.objects[0].animations);
      for (const each of [scene, ...copies]) each.dispose();
    });
  }
});

test('COLLADA that Assimp refuses as it stands is repaired', needsModernCorpus, async () => {
  const [bending] = (await loadScene(join(corpus, 'legacy/dae/library_animation_clips.dae'))).objects;
  assert.deepEqual(
    bending.animations.map(({ name }) => name),
    ['bend', 'turn'],
  );
  // Thirty-six quads and two hexagons.
  assert.equal((await loadScene(join(modernCorpus, 'other/skin_and_morph.dae'))).measure().triangles, 80);
});

test("the 3MF Consortium's box is 10 by 20 by 30 mm", needsModernCorpus, async () => {
  const { area, bounds } = (await loadScene(join(modernCorpus, 'other/box.3mf'))).measure();
  assertClose([area, ...bounds.min, ...bounds.max], [2200, 0, 0, -20, 10, 30, 0]);
});

test('skins and clips come from FBX, and through Assimp', needsCorpus, async () => {
  const clips = { 'fbx/ufbx/blender_279_sausage_7400_binary.fbx': 3, 'x/Testwuson.X': 3, 'b3d/ninja/ninja.b3d': 1 };
  for (const [name, count] of Object.entries(clips)) {
    const scene = await loadScene(join(corpus, 'legacy', name));
    assert.equal(scene.objects[0].animations.length, count);
    assert.match(Buffer.from(await writeGlb(scene)).toString('latin1'), /"skin":0/);
  }
});

const textureAt = (name) => new Texture(join(corpus, 'images', name)).ready();

test('every image loads in Node, the PNGs at the size that pngjs finds', needsCorpus, async () => {
  const names = corpusFiles('images', /\.(png|jpg|gif|tga|bmp|hdr|webp|ktx2)$/);
  assert.ok(names.length > 200);
  for (const name of names) {
    const texture = await new Texture(join(corpus, name)).ready();
    const { width, height } = name.endsWith('.png') ? PNG.sync.read(readFileSync(join(corpus, name))) : texture;
    assert.ok(texture.width === width && texture.height === height && width > 0, name);
  }
});

test('images that the corpus has in two forms give the same pixels', needsCorpus, async () => {
  for (const name of corpusFiles('images/tga', /^200x32.*\.tga$/)) {
    const expected = PNG.sync.read(readFileSync(join(corpus, name.replace(/_[bt]l_.*/, '.png'))));
    assert.deepEqual(await pixelsOf(await textureAt(`tga/${basename(name)}`)), rowsOf(expected), name);
  }
  for (const name of ['pal4', 'pal8'])
    assert.deepEqual(
      await pixelsOf(await textureAt(`bmp/${name}rle.bmp`)),
      await pixelsOf(await textureAt(`bmp/${name}.bmp`)),
    );
  assert.equal(
    (await textureAt('jpeg/exif/Landscape_6.jpg')).width,
    (await textureAt('jpeg/exif/Landscape_1.jpg')).width,
  );
});
