// Every model of both corpora loads with no warning, or is listed here with the one that it must give.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { init, loadScene } from 'fwgl';
import { corpus, modelEndings, modernCorpus, needsModernCorpus } from '../support/corpus.js';

const expected = {
  // Assimp, which reads these, leaves something out.
  'RotatingCube.3DS': /no usable times/,
  'ninja.b3d': /no usable times/,
  'COLLADA.dae': /without its lights/,
  'duck.dae': /without its lights/,
  'skin_and_morph.dae': /bone weights after the four strongest/,
  'faerie.md2': /only the first of its 198 frames/,
  'sydney.md2': /only the first of its 198 frames/,
  // The files themselves lack their materials.
  'nav_test.obj': /materials are missing/,
  'cube_usemtl.obj': /No MTL file defines/,
  'testmixed.obj': /No MTL file defines/,
  // FWGL draws neither creases for subdivision nor splats.
  'catmark_torus_creases0.obj': /"t" is not a statement that is drawn/,
  'train-1000.ply': /splats, which are shown as points/,
};

test('each model loads with no warning, but for a short list', needsModernCorpus, async () => {
  await init();
  const paths = [corpus, modernCorpus].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).flatMap((name) => (modelEndings.test(name) ? join(folder, name) : [])),
  );
  const warned = [];
  for (const path of paths) {
    const scene = await loadScene(path, { waitForTextures: true });
    for (const { message } of scene.warnings) assert.match(message, expected[basename(path)] ?? /^$/);
    if (scene.warnings.length > 0) warned.push(basename(path));
    scene.dispose();
  }
  assert.deepEqual(warned.sort(), Object.keys(expected).sort());
});
