// Khronos's sample models for glTF's extensions, against what their own JSON says.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { GraphicObject, init, loadScene, writeArchive, writeGlb } from 'fwgl';
import { modernCorpus, needsModernCorpus } from '../support/corpus.js';
import { openGlb } from '../support/gltf.js';
import { assertSameMaterial, assertSameScene, nodesOf } from '../support/same-scene.js';
import { assertValidGlb } from '../support/validate.js';

await init();

const folder = join(modernCorpus, 'gltf');
const names = needsModernCorpus.skip
  ? []
  : readdirSync(folder, { recursive: true }).filter((name) => /\.gl(tf|b)$/.test(name));
const objectsOf = (scene) => nodesOf(scene).filter((node) => node instanceof GraphicObject);

describe('each model loads with no warning, and comes back from an archive and a valid GLB', needsModernCorpus, () => {
  for (const name of names.sort()) {
    test(name, async () => {
      const path = join(folder, name);
      const source = name.endsWith('.glb') ? openGlb(readFileSync(path)).json : JSON.parse(readFileSync(path, 'utf8'));
      const scene = await loadScene(path);
      const glb = await writeGlb(scene);
      await assertValidGlb(glb);
      const [stored, exported] = [await loadScene(await writeArchive(scene)), await loadScene(glb)];
      await assertSameScene(stored, scene);
      const variants = source.extensions?.KHR_materials_variants?.variants.map((variant) => variant.name) ?? [];
      for (const variant of [null, ...variants]) {
        for (const each of [scene, exported]) each.objects[0].variant = variant;
        await Promise.all([scene.ready(), exported.ready()]);
        const found = objectsOf(exported);
        for (const [i, object] of objectsOf(scene).entries())
          assertSameMaterial(found[i], object, `${variant}: ${object.id}`);
      }
      const extensionsOf = ({ materials = [] }) => [
        ...new Set(materials.flatMap((each) => Object.keys(each.extensions ?? {}))),
      ];
      assert.deepEqual(extensionsOf(openGlb(glb).json).sort(), extensionsOf(source).sort());
      assert.deepEqual([scene.warnings, exported.warnings], [[], []]);
      for (const each of [scene, stored, exported]) each.dispose();
    });
  }
});
