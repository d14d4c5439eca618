import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { init, loadScene, writeGlb } from 'fwgl';
import { Color } from 'three';
import { modernCorpus, needsModernCorpus } from '../support/corpus.js';
import { assertClose } from '../support/expect.js';
import { openGlb } from '../support/gltf.js';
import { messagesOf } from '../support/same-scene.js';

test('a trained splat file shows a point in the base colour of each splat', needsModernCorpus, async () => {
  await init();
  const path = join(modernCorpus, 'other/train-1000.ply');
  const bytes = readFileSync(path);
  const start = bytes.indexOf('end_header\n') + 'end_header\n'.length;
  const names = [...bytes.toString('latin1', 0, start).matchAll(/property float (\w+)/g)].map(([, name]) => name);
  const columns = (...wanted) =>
    Array.from({ length: 1000 }, (_, i) =>
      wanted.map((name) => bytes.readFloatLE(start + (i * names.length + names.indexOf(name)) * 4)),
    );
  const colors = columns('f_dc_0', 'f_dc_1', 'f_dc_2').flatMap((harmonics) => {
    const channels = harmonics.map((each) => Math.min(Math.max(0.5 + 0.2820948 * each, 0), 1));
    return [...new Color().setRGB(...channels, 'srgb'), 1];
  });

  const scene = await loadScene(path);
  const { json, read } = openGlb(await writeGlb(scene));
  const { attributes, mode } = json.meshes[0].primitives[0];
  assert.equal(mode, 0);
  assertClose(read(attributes.POSITION), columns('x', 'y', 'z').flat());
  assertClose(
    read(attributes.COLOR_0).map((each) => each / 65535),
    colors,
    0.005,
  );
  assert.match(messagesOf(scene), /Gaussian splats/);
});
