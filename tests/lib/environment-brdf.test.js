import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { directionalAlbedo, fitEnvironmentBrdf } from '../../scripts/fit-environment-brdf.mjs';
import { root } from '../../scripts/lib/shell.mjs';
import { assertClose } from '../support/expect.js';

test("a mirror's albedo is Schlick's Fresnel term for black, and 1 for white", () => {
  for (const NdotV of [0.3, 0.6, 1]) assertClose(directionalAlbedo(NdotV, 0.01), [(1 - NdotV) ** 5, 1], 1e-3);
});

test('both renderers have the constants that the script fits', () => {
  const fits = Object.values(fitEnvironmentBrdf());
  for (const files of [
    ['shaders/environment.glsl', 'shaders/physical/sheen.glsl'],
    ['engine/render/software/brdf.cpp'],
  ]) {
    const text = files.map((file) => readFileSync(join(root, file), 'utf8').replace(/\s/g, '')).join();
    for (const numbers of fits) assert.ok(text.includes(`(${numbers.join()})`), files[0]);
  }
});
