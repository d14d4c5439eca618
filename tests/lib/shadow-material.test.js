// What files keep of a shadow catcher.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, loadModel, loadScene, writeArchive, writeGlb, XMLReader, XMLWriter } from 'fwgl';

await init();
const xml = '<scene><plane id="floor"><material model="shadow" opacity=".4"/></plane></scene>';

test('XML and archives keep a shadow material, and a GLB gets an invisible one with a warning', async () => {
  const scene = await new XMLReader().parseText(xml);
  const fromXml = await new XMLReader().parseText(new XMLWriter().write(scene));
  for (const copy of [fromXml, await loadScene(await writeArchive(scene))]) {
    const { model, opacity } = copy.find('floor').material;
    assert.deepEqual([model, opacity], ['shadow', 0.4]);
  }
  const warnings = [];
  const model = await loadModel(await writeGlb(scene, { onWarning: (warning) => warnings.push(warning.message) }));
  assert.match(warnings.join(), /'shadow' material is written as invisible/);
  const { material } = model.find('floor');
  assert.deepEqual([material.model, material.opacity * material.tint.a], ['unlit', 0]);
});
