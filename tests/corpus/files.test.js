import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { init, loadModel, Texture } from 'fwgl';
import { PNG } from 'pngjs';
import { Box3 } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { corpus, corpusFiles, needsCorpus } from '../support/corpus.js';
import { assertClose } from '../support/expect.js';

await init();

describe('OBJ files have the triangles and bounds that three.js finds', needsCorpus, () => {
  for (const name of corpusFiles('.', /\.obj$/i)) {
    test(name, async () => {
      const model = await loadModel(join(corpus, name));
      const theirs = new OBJLoader().parse(readFileSync(join(corpus, name), 'utf8'));
      const box = new Box3().setFromObject(theirs, true);
      const triangles = theirs.children.reduce(
        (sum, child) => sum + (child.isMesh ? child.geometry.attributes.position.count / 3 : 0),
        0,
      );
      const { bounds, ...ours } = model.measure();
      // three.js takes all of an object for lines if it has any. This file's faces are six quads.
      assert.equal(ours.triangles, name.endsWith('testmixed.obj') ? 12 : triangles);
      assertClose([...bounds.min, ...bounds.max], [...box.min, ...box.max], 1e-4);
    });
  }
});

test('every PNG, JPEG, GIF and TGA image loads, the PNGs at the size that pngjs finds', needsCorpus, async () => {
  const names = corpusFiles('images', /\.(png|jpg|gif|tga)$/);
  assert.ok(names.length > 100);
  for (const name of names) {
    const texture = await new Texture(join(corpus, name)).ready();
    const { width, height } = name.endsWith('.png') ? PNG.sync.read(readFileSync(join(corpus, name))) : texture;
    assert.ok(texture.width === width && texture.height === height && width > 0, name);
  }
});
