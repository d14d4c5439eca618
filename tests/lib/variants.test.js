// KHR_materials_variants, in code and in each format.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { init, loadModel, loadScene, Material, Model, writeArchive, writeGlb, XMLReader, XMLWriter } from 'fwgl';
import { toSrgb } from '../support/color.js';
import { assertClose, folderWith, fwglError } from '../support/expect.js';
import { green, red } from '../support/files.js';
import { openGlb } from '../support/gltf.js';
import { pixelsOf } from '../support/pixels.js';
import { messagesOf, nodesOf } from '../support/same-scene.js';
import { serve } from '../support/server.js';
import { assertValidGlb } from '../support/validate.js';
import { chairGltf, chairImages } from '../support/variants.js';

await init();

const chair = chairGltf().glb();
const folder = folderWith({
  'chair.glb': chair,
  'pair.xml': '<scene><model id="a" src="chair.glb" variant="Oak"/><model id="b" src="chair.glb"/></scene>',
});
const read = (text) => new XMLReader().parseText(text, join(folder, 'scene.xml'));
const write = (scene) => new XMLWriter().write(scene);

/** Each material has a roughness of its own. */
const roughnessOf = (model) => ['seat', 'leg', 'tag'].map((id) => model.find(id).material.roughness);
const expected = new Map([
  [null, [0.1, 0.1, 0.1]],
  ['Oak', [0.2, 0.1, 0.1]],
  ['Walnut', [0.3, 0.4, 0.1]],
]);

async function assertHasVariants(model, names = [...expected.keys()]) {
  assert.deepEqual(model.variants, ['Oak', 'Walnut']);
  for (const name of names) {
    model.variant = name;
    assert.deepEqual([model.variant, roughnessOf(model)], [name, expected.get(name)]);
    const { texture } = model.find('seat');
    assert.deepEqual(
      texture && (await pixelsOf(await texture.ready())),
      name && [[[...(name === 'Oak' ? red : green), 255]]],
    );
    assertClose(model.find('leg').color.toArray(), name === 'Walnut' ? [1, 1, 0] : [0.2, 0.2, 0.2].map(toSrgb));
  }
}

test('a variant changes the parts that it names, in one copy of a model, and null changes them back', async () => {
  const model = await loadModel(chair);
  assert.equal(model.variant, null);
  await assertHasVariants(model, ['Walnut', 'Oak', null, 'Oak']);
  const copy = model.clone();
  assert.equal(copy.variant, 'Oak');
  copy.variant = 'Walnut';
  assert.deepEqual(roughnessOf(model), expected.get('Oak'));
  model.dispose();
  await assertHasVariants(copy);
});

test('a wrong name is an error that lists the right ones, and a warning in a scene file', async () => {
  const model = await loadModel(chair);
  model.variant = 'Oak';
  const choose = (variant) => () => Object.assign(model, { variant });
  assert.throws(choose('Pine'), fwglError('UNKNOWN_NAME', /no variant "Pine". It has "Oak", "Walnut"\./));
  assert.throws(choose(1), fwglError('INVALID_ARGUMENT', /variant must be/));
  assert.equal(model.variant, 'Oak');

  const text = '<scene><model src="chair.glb" variant="Pine"/></scene>';
  const scene = await read(text);
  assert.match(messagesOf(scene), /line 1: .*"Pine". It has "Oak", "Walnut"/);
  assert.equal(write(scene), text);

  const broken = chairGltf();
  broken.json.extensions.KHR_materials_variants.variants.pop();
  await assert.rejects(loadModel(broken.glb()), fwglError('INVALID_MODEL', /variant 1, which the file does not list/));
});

test('variants that share a name, or have none, can each be chosen', async () => {
  const file = chairGltf();
  file.json.extensions.KHR_materials_variants.variants = [{ name: 'Oak' }, { name: 'Oak' }, {}];
  const model = await loadModel(file.glb());
  assert.deepEqual(model.variants, ['Oak', 'Oak 2', 'variant3']);
  model.variant = 'Oak 2';
  assert.deepEqual(roughnessOf(model), expected.get('Walnut'));
});

test('XML holds the choice as one attribute, and only real edits as overrides', async () => {
  const textOf = (variant, inside) =>
    `<scene><model src="chair.glb"${variant ? ` variant="${variant}"` : ''}${inside ? `>${inside}</model>` : '/>'}</scene>`;
  const scene = await read(textOf('Oak'));
  const [model] = scene.objects;
  assert.deepEqual([model.variant, roughnessOf(model), write(scene)], ['Oak', expected.get('Oak'), textOf('Oak')]);
  for (const name of ['Walnut', null]) {
    model.variant = name;
    assert.equal(write(scene), textOf(name));
  }

  const edits = '<override part="seat"><material roughness="0.9"/></override><override part="leg" color="red"/>';
  const edited = await read(textOf('Walnut', edits));
  const [other] = edited.objects;
  assert.deepEqual(
    [roughnessOf(other), write(edited), messagesOf(edited)],
    [[0.9, 0.4, 0.1], textOf('Walnut', edits), ''],
  );
  other.variant = 'Oak';
  assert.deepEqual([roughnessOf(other), other.find('leg').color.toArray()], [expected.get('Oak'), [1, 0, 0]]);
  const [again] = (await read(write(edited))).objects;
  assert.deepEqual([roughnessOf(again), again.find('leg').color.toArray()], [expected.get('Oak'), [1, 0, 0]]);
  assert.match(messagesOf(edited), /those to the other variants of "chair.glb" are left out/);
});

test("a material of the program's own stays through every variant, in each format", async () => {
  const scene = await read('<scene><model src="chair.glb"/></scene>');
  scene.find('leg').material = new Material({ model: 'pbr', roughness: 0.7 });
  const copies = [read(write(scene)), loadScene(await writeArchive(scene)), loadScene(await writeGlb(scene))];
  for (const each of [scene, ...(await Promise.all(copies))]) {
    each.objects[0].variant = 'Walnut';
    assert.deepEqual(roughnessOf(each), [0.3, 0.7, 0.1]);
  }
});

test('the models of an included scene keep their own variants, which overrides change', async () => {
  const text = '<scene><include src="pair.xml"/></scene>';
  const scene = await read(text);
  const chosen = (top) => ['a', 'b'].map((id) => top.find(id).variant);
  assert.deepEqual([chosen(scene), scene.objects[0].variant, write(scene)], [['Oak', null], null, text]);
  for (const wanted of [
    [null, 'Walnut'],
    ['Walnut', 'Walnut'],
    [null, null],
  ]) {
    [scene.find('a').variant, scene.find('b').variant] = wanted;
    assert.doesNotMatch(write(scene), /material|texture|color/);
    const again = await read(write(scene));
    assert.deepEqual([chosen(again), roughnessOf(again.find('b'))], [wanted, expected.get(wanted[1])]);
  }
});

test('an archive has every variant and the choice, whether it is loaded as a scene or as a model', async () => {
  const model = await loadModel(chair);
  model.variant = 'Walnut';
  const bytes = await writeArchive(model);
  const scene = await loadScene(bytes);
  for (const each of [scene.objects[0], await loadModel(bytes)]) {
    assert.deepEqual([each.variant, roughnessOf(each)], ['Walnut', expected.get('Walnut')]);
    await assertHasVariants(each);
  }
  const inline = await read(write(scene));
  assert.ok(!nodesOf(inline).some((node) => node instanceof Model));
  assert.match(messagesOf(scene), /written without its other variants/);
});

test('a GLB has every variant, and shows the chosen one', async () => {
  const scene = await loadScene(chair);
  const bytes = await writeGlb(scene);
  await assertValidGlb(bytes);
  const { json } = openGlb(bytes);
  const mappings = json.meshes.map(({ primitives: [{ extensions }] }) =>
    extensions?.KHR_materials_variants.mappings.map(({ material, variants }) => [
      json.materials[material].name,
      ...variants,
    ]),
  );
  assert.deepEqual(JSON.stringify(mappings), '[[["Oak",0],["Walnut",1]],[["Plain",0],["Brass",1]],null]');
  await assertHasVariants(await loadModel(bytes));
  assert.deepEqual(scene.warnings, []);

  scene.objects[0].variant = 'Walnut';
  const chosen = await loadModel(await writeGlb(scene));
  assert.deepEqual(roughnessOf(chosen), expected.get('Walnut'));
  await assertHasVariants(chosen, ['Oak', 'Walnut']);
  assert.match(messagesOf(scene), /"Walnut" is written in place of the model's default materials/);
});

test('in a GLB, a variant that leaves a part as it is keeps the material that a clip colours', async () => {
  const file = chairGltf();
  const pointer = '/materials/0/pbrMetallicRoughness/baseColorFactor';
  file.add('animations', {
    samplers: [{ input: file.accessor([0, 1], 'SCALAR'), output: file.accessor([1, 0, 0, 1, 0, 1, 0, 1], 'VEC4') }],
    channels: [{ sampler: 0, target: { path: 'pointer', extensions: { KHR_animation_pointer: { pointer } } } }],
  });
  const { json } = openGlb(await writeGlb(await loadModel(file.glb())));
  const [leg] = json.meshes[json.nodes.find(({ name }) => name === 'leg').mesh].primitives;
  const inOak = leg.extensions.KHR_materials_variants.mappings.find(({ variants }) => variants.includes(0));
  assert.equal(inOak.material, leg.material);
});

test('a variant that needs a third UV set is named in a warning', async () => {
  const file = chairGltf();
  file.json.materials[1].pbrMetallicRoughness.baseColorTexture.texCoord = 2;
  assert.match(messagesOf(await loadScene(file.glb())), /Material 1 is shown with the wrong UVs/);
});

test("thousands of instances share a mesh that gets no tangents for its variant's rotated normal map", async () => {
  const file = chairGltf();
  file.json.materials[1].normalTexture = { index: 0, extensions: { KHR_texture_transform: { rotation: 1 } } };
  const corners = Uint16Array.from({ length: 30000 }, (_, i) => i % 3);
  file.json.meshes[0].primitives[0].indices = file.accessor(corners, 'SCALAR');
  const attributes = { TRANSLATION: file.accessor(new Float32Array(3 * 2000), 'VEC3') };
  file.json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes } };
  assert.equal((await loadModel(file.glb())).find('seat').objects.length, 2000);
});

test("a variant's images are fetched when it is chosen, when another texture wants them, or for saving", async (t) => {
  const files = { ...chairImages, 'chair.glb': chairGltf({ embedsImages: false }).glb() };
  const routes = Object.entries(files).map(([name, bytes]) => [`/${name}`, ['application/octet-stream', bytes]]);
  const server = await serve({ routes: Object.fromEntries(routes) });
  t.after(() => server.close());
  const taken = () => server.requests.splice(0).sort();
  const scene = await loadScene(`${server.url}chair.glb`);
  await scene.ready();
  assert.deepEqual(taken(), ['/chair.glb']);
  scene.objects[0].variant = 'Oak';
  await scene.ready();
  assert.deepEqual([taken(), scene.find('seat').texture.width], [['/oak.png'], 1]);
  const bytes = await writeArchive(scene);
  assert.deepEqual([taken(), scene.warnings], [['/grain.png', '/walnut.png'], []]);
  scene.dispose();
  await assertHasVariants(await loadModel(bytes));

  // Each of these waits for the same image as the first model, which has yet to show it.
  const waiting = await loadModel(`${server.url}chair.glb`);
  const other = await new XMLReader().parseText('<scene><model src="chair.glb" variant="Walnut"/></scene>', server.url);
  await other.ready();
  assert.equal(other.find('seat').texture.width, 1);
  // The disposed scene's variants have let go of their images.
  assert.ok(taken().includes('/grain.png'));
  const text = '<scene><cube><texture src="oak.png" ignoreAlpha="true" ignoreOrientation="true"/></cube></scene>';
  const cube = await new XMLReader().parseText(text, server.url);
  assert.equal((await cube.objects[0].texture.ready()).width, 1);
  await assertHasVariants(waiting);
});
