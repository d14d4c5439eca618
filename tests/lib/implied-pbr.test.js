// A property that only PBR has selects that model, unless another has been chosen.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Cube, init, loadScene, Material, Scene, Texture, writeArchive, XMLReader, XMLWriter } from 'fwgl';
import { PNG } from 'pngjs';

await init();
const image = `data:image/png;base64,${PNG.sync.write(new PNG({ width: 1, height: 1 })).toString('base64')}`;
const parse = (text) => new XMLReader().parseText(text);
const sceneText = (attributes) => `<scene>\n  <cube><material ${attributes}/></cube>\n</scene>\n`;
const modelIn = (scene) => scene.objects[0].material.model;
const inCode = (value) => (value === image ? new Texture(image) : value);

// The first two are at their defaults, and count all the same.
const pbrOnly = {
  metallic: 0,
  roughness: 0.5,
  transmission: 1,
  thickness: 1,
  ior: 1.3,
  clearcoat: 1,
  sheenColor: 'white',
  iridescence: 1,
  anisotropy: 0.5,
  glossiness: 0.5,
  specularIntensity: 0.5,
  metallicRoughnessMap: image,
};

test('an option, a setter and an attribute each select PBR', async () => {
  for (const [name, value] of Object.entries(pbrOnly)) {
    assert.equal(new Material({ [name]: inCode(value) }).model, 'pbr', name);
    assert.equal(Object.assign(new Material(), { [name]: inCode(value) }).model, 'pbr', name);
    const text = sceneText(`${name}="${value}"`);
    const scene = await parse(text);
    assert.equal(modelIn(scene), 'pbr', name);
    assert.equal(new XMLWriter().write(scene), text);
  }
});

test('what every model has, and what is unset, selects nothing', () => {
  const shared = { shininess: 5, emissiveStrength: 2, normalMap: new Texture(image), glossiness: null };
  assert.equal(new Material({ ...shared, specularColorMap: new Texture(image), clearcoatMap: null }).model, 'phong');
});

test('a model that was chosen stays, in either order', async () => {
  for (const model of ['phong', 'toon']) {
    assert.equal(new Material({ metallicRoughnessMap: new Texture(image), metallic: 1, model }).model, model);
    assert.equal(Object.assign(new Material({ model }), { roughness: 0.1 }).model, model);
    for (const attributes of [`model="${model}" metallic="1"`, `metallic="1" model="${model}"`])
      assert.equal(modelIn(await parse(sceneText(attributes))), model);
  }
});

test('Phong with unused PBR properties is still Phong after it is saved', async () => {
  for (const [name, value] of Object.entries(pbrOnly)) {
    const scene = new Scene();
    scene.addObject(new Cube({ material: new Material({ model: 'phong', [name]: inCode(value) }) }));
    // An archive leaves out the default model, as those of earlier releases did.
    const stored = await loadScene(await writeArchive(scene));
    assert.equal(modelIn(stored), 'phong', name);
    assert.equal(modelIn(await parse(new XMLWriter().write(stored))), 'phong', name);

    const edited = await parse(sceneText(`${name}="${value}"`));
    edited.objects[0].material.model = 'phong';
    assert.equal(modelIn(await parse(new XMLWriter().write(edited))), 'phong', name);
  }
});

test("a loaded model's Phong material becomes PBR when it is made rough", async () => {
  const scene = new Scene();
  scene.addObject(new Cube({ material: new Material({ shininess: 5 }) }));
  const stored = await loadScene(await writeArchive(scene));
  stored.objects[0].material.roughness = 0.9;
  assert.equal(modelIn(stored), 'pbr');
});
