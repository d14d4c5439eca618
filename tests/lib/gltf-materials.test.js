// glTF's material extensions: read, written and animated. The names and defaults are those of their specifications.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { NodeIO } from '@gltf-transform/core';
import { Cube, init, loadModel, loadScene, Material, Scene, Texture, writeGlb } from 'fwgl';
import { PNG } from 'pngjs';
import { toSrgb } from '../support/color.js';
import { assertClose } from '../support/expect.js';
import { png, quartersPng } from '../support/files.js';
import { Gltf, openGlb } from '../support/gltf.js';
import { rowsOf } from '../support/pixels.js';
import { messagesOf } from '../support/same-scene.js';
import { assertValidGlb } from '../support/validate.js';

await init();

/** For each extension and member: a value, our property, and our value where that is another. */
const factors = {
  ior: { ior: [1.7, 'ior'] },
  specular: {
    specularFactor: [0.4, 'specularIntensity'],
    specularColorFactor: [[4, 0.5, 0], 'specularColor', [1.055 * 4 ** (1 / 2.4) - 0.055, toSrgb(0.5), 0]],
  },
  transmission: { transmissionFactor: [0.8, 'transmission'] },
  volume: {
    thicknessFactor: [2, 'thickness'],
    attenuationColor: [[0.1, 0.2, 0.3], 'attenuationColor', [0.1, 0.2, 0.3].map(toSrgb)],
    attenuationDistance: [0.05, 'attenuationDistance'],
  },
  dispersion: { dispersion: [0.36, 'dispersion'] },
  clearcoat: { clearcoatFactor: [0.9, 'clearcoat'], clearcoatRoughnessFactor: [0.2, 'clearcoatRoughness'] },
  sheen: {
    sheenColorFactor: [[0.5, 0.25, 1], 'sheenColor', [0.5, 0.25, 1].map(toSrgb)],
    sheenRoughnessFactor: [0.7, 'sheenRoughness'],
  },
  iridescence: {
    iridescenceFactor: [0.6, 'iridescence'],
    iridescenceIor: [1.8, 'iridescenceIOR'],
    iridescenceThicknessMinimum: [50, 'iridescenceThicknessRange', [50, 900]],
    iridescenceThicknessMaximum: [900, 'iridescenceThicknessRange', [50, 900]],
  },
  anisotropy: { anisotropyStrength: [0.3, 'anisotropy'], anisotropyRotation: [Math.PI / 6, 'anisotropyRotation', 30] },
};
const maps = {
  specular: { specularTexture: 'specularIntensityMap', specularColorTexture: 'specularColorMap' },
  transmission: { transmissionTexture: 'transmissionMap' },
  volume: { thicknessTexture: 'thicknessMap' },
  clearcoat: {
    clearcoatTexture: 'clearcoatMap',
    clearcoatRoughnessTexture: 'clearcoatRoughnessMap',
    clearcoatNormalTexture: 'clearcoatNormalMap',
  },
  sheen: { sheenColorTexture: 'sheenColorMap', sheenRoughnessTexture: 'sheenRoughnessMap' },
  iridescence: { iridescenceTexture: 'iridescenceMap', iridescenceThicknessTexture: 'iridescenceThicknessMap' },
  anisotropy: { anisotropyTexture: 'anisotropyMap' },
};
const rowsIn = (table) =>
  Object.entries(table).flatMap(([name, members]) =>
    Object.entries(members).map(([member, row]) => [`KHR_materials_${name}`, member, row]),
  );
const emptyExtensions = () => Object.fromEntries(rowsIn(factors).map(([extension]) => [extension, {}]));

function fileOf(describe) {
  const file = new Gltf();
  file.show(file.square({ material: file.add('materials', describe(file)) }), { name: 'square' });
  return file;
}

/** The exported GLB, which must be valid, and the model that is read from it. */
async function roundTrip(top) {
  const warnings = [];
  const bytes = await writeGlb(top, { onWarning: ({ message }) => warnings.push(message) });
  await assertValidGlb(bytes);
  return { ...openGlb(bytes), bytes, warnings, again: await loadModel(bytes) };
}

function assertFactors(material) {
  for (const [, , [value, name, wanted = value]] of rowsIn(factors)) {
    const found = material[name].toArray?.().slice(0, wanted.length) ?? material[name];
    assertClose(found, wanted, 1e-4);
  }
}

function animate(file, channels) {
  const entries = Object.entries(channels);
  file.add('animations', {
    samplers: entries.map(([, { times = [0, 1], values, type = 'SCALAR', interpolation }]) => ({
      input: file.accessor(times, 'SCALAR'),
      output: file.accessor(values, type),
      interpolation,
    })),
    channels: entries.map(([pointer], sampler) => ({
      sampler,
      target: { path: 'pointer', extensions: { KHR_animation_pointer: { pointer } } },
    })),
  });
}

const pose = (model, time) => model.play('clip1', { time, loop: false, paused: true });

test('each factor and each map is a property, and is exported as it came', async () => {
  const extensions = emptyExtensions();
  const file = fileOf((each) => {
    for (const [extension, member, [value]] of rowsIn(factors)) extensions[extension][member] = value;
    // A map is told by its width.
    for (const [i, [extension, member]] of rowsIn(maps).entries())
      extensions[extension][member] = { index: each.texture(png([new Array(i + 1).fill([9, 9, 9, 99])])) };
    extensions.KHR_materials_clearcoat.clearcoatNormalTexture.scale = 0.25;
    return { extensions };
  });
  const scene = await loadScene(file.glb());
  const { json, view, again, warnings } = await roundTrip(scene);
  for (const { material } of [scene.find('square'), again.find('square')]) {
    assertFactors(material);
    assert.deepEqual([material.clearcoatNormalScale, material.normalMap], [0.25, null]);
    for (const [i, [, , name]] of rowsIn(maps).entries())
      assert.equal((await material[name].ready()).width, i + 1, name);
  }
  const written = json.materials[0].extensions;
  for (const [extension, member, [value]] of rowsIn(factors)) assertClose(written[extension][member], value, 1e-6);
  for (const [i, [extension, member]] of rowsIn(maps).entries()) {
    const { bufferView } = json.images[json.textures[written[extension][member].index].source];
    assert.deepEqual(rowsOf(PNG.sync.read(Buffer.from(view(bufferView)))), [new Array(i + 1).fill([9, 9, 9, 99])]);
  }
  assert.deepEqual([warnings, scene.warnings, json.extensionsUsed.sort()], [[], [], Object.keys(extensions).sort()]);
});

test("glTF's defaults apply where they differ from ours, and an IOR of 0 stays infinite", async () => {
  const file = fileOf(() => ({ extensions: { ...emptyExtensions(), KHR_materials_ior: { ior: 0 } } }));
  const model = await loadModel(file.glb());
  const { json, again } = await roundTrip(model);
  for (const { material } of [model.find('square'), again.find('square')]) {
    const { sheenRoughness, attenuationDistance, metallic, roughness, glossiness, ior } = material;
    assert.deepEqual([sheenRoughness, attenuationDistance, metallic, roughness, glossiness], [0, null, 1, 1, null]);
    assert.ok(((ior - 1) / (ior + 1)) ** 2 > 0.99);
  }
  assert.deepEqual(json.materials[0].extensions.KHR_materials_ior, { ior: 0 });

  const velvet = await roundTrip(new Cube({ material: new Material({ model: 'pbr', sheenColor: 'red' }) }));
  assert.deepEqual(velvet.json.materials[0].extensions, {
    KHR_materials_sheen: { sheenColorFactor: [1, 0, 0], sheenRoughnessFactor: 0.5 },
  });
  const phong = await roundTrip(new Cube({ material: new Material({ model: 'phong', clearcoat: 1 }) }));
  assert.equal(phong.json.extensionsUsed, undefined);
});

test('specular-glossiness wins over its fallback, and its one image is exported once', async () => {
  const image = png([[[10, 20, 30, 40]]]);
  const file = fileOf((each) => ({
    pbrMetallicRoughness: {
      baseColorFactor: [0, 1, 0, 1],
      metallicRoughnessTexture: { index: each.texture(quartersPng) },
    },
    extensions: {
      KHR_materials_pbrSpecularGlossiness: {
        diffuseFactor: [0.5, 0, 0, 1],
        specularFactor: [1, 0.5, 0],
        glossinessFactor: 0.75,
        specularGlossinessTexture: { index: each.texture(image) },
      },
    },
  }));
  const model = await loadModel(file.glb());
  const { json, view, again } = await roundTrip(model);
  for (const { color, material } of [model.find('square'), again.find('square')]) {
    assertClose([...color.toArray(), ...material.specularColor.toArray()], [0.5, 0, 0, 1, 0.5, 0].map(toSrgb));
    assert.deepEqual([material.glossiness, material.metallicRoughnessMap], [0.75, null]);
    assert.ok(material.specularColorMap && material.glossinessMap);
  }
  assert.deepEqual(
    json.images.map(({ bufferView }) => Buffer.from(view(bufferView))),
    [Buffer.from(image)],
  );
  assert.deepEqual(json.extensionsUsed, ['KHR_materials_pbrSpecularGlossiness']);
});

const textureOf = (rows, options) =>
  new Texture({ width: rows[0].length, height: rows.length, data: rows.flat(2) }, options);

/** The pixels of one of the exported material's images, as glTF-Transform or the raw JSON finds it. */
async function exportedImage(options, findInfo) {
  const { json, view, bytes, warnings } = await roundTrip(
    new Cube({ material: new Material({ model: 'pbr', ...options }) }),
  );
  assert.deepEqual(warnings, []);
  const image = findInfo
    ? view(json.images[json.textures[findInfo(json.materials[0]).index].source].bufferView)
    : (await new NodeIO().readBinary(bytes)).getRoot().listMaterials()[0].getNormalTexture().getImage();
  return rowsOf(PNG.sync.read(Buffer.from(image)));
}

test('separate specular and glossiness maps become one image', async () => {
  const specularColorMap = textureOf([[[10, 20, 30, 128]]]);
  const glossinessMap = textureOf([[50, 200].map((alpha) => [1, 2, 3, alpha])]);
  const packed = (options) =>
    exportedImage(
      { glossiness: 1, ...options },
      ({ extensions }) => extensions.KHR_materials_pbrSpecularGlossiness.specularGlossinessTexture,
    );
  assert.deepEqual(await packed({ specularColorMap, glossinessMap }), [[50, 200].map((alpha) => [10, 20, 30, alpha])]);
  assert.deepEqual(await packed({ specularColorMap }), [[[10, 20, 30, 255]]]);
  assert.deepEqual(await packed({ glossinessMap }), [[50, 200].map((alpha) => [255, 255, 255, alpha])]);
});

test('a bump map becomes the normal map of its slopes, added to any that there is', async () => {
  // It rises by 40 a texel to the right, and by 20 a texel downward.
  const bumpMap = textureOf([0, 1, 2].map((y) => [0, 1, 2, 3].map((x) => [40 * x + 20 * y, 0, 0, 255])));
  const bumpScale = 0.5;
  const [right, up] = [40, -20].map((step) => (step / 255) * bumpScale * 4);
  const encoded = (...normal) => [...normal.map((each) => (each / Math.hypot(...normal) + 1) * 127.5), 255];
  assertClose((await exportedImage({ bumpMap, bumpScale }))[1][1], encoded(-right, -up, 1), 1);
  const normalMap = textureOf([[encoded(0.2, 0, 1).map(Math.round)]]);
  const both = await exportedImage({ bumpMap, bumpScale, normalMap, normalScale: 2 });
  assertClose(both[1][2], encoded(0.4 - right, -up, 1), 1.5);
  // A normal map in a bump map's place is drawn as one.
  assertClose((await exportedImage({ bumpMap: normalMap }))[0][0], encoded(0.2, 0, 1), 1);
});

test('anisotropy is exported with a tangent space, even for a mesh with no UVs', async () => {
  const file = fileOf(() => ({ extensions: { KHR_materials_anisotropy: { anisotropyStrength: 1 } } }));
  delete file.json.meshes[0].primitives[0].attributes.TEXCOORD_0;
  await roundTrip(await loadModel(file.glb()));
  const { json } = await roundTrip(new Cube({ material: new Material({ model: 'pbr', anisotropy: 1 }) }));
  assert.deepEqual(['TANGENT' in json.meshes[0].primitives[0].attributes, json.images], [true, undefined]);
});

test('a clip animates each factor, before and after an export', async () => {
  const file = fileOf(() => ({
    extensions: { ...emptyExtensions(), KHR_materials_volume: { attenuationDistance: 1 } },
  }));
  const channels = rowsIn(factors).map(([extension, member, [value]]) => [
    `/materials/0/extensions/${extension}/${member}`,
    {
      values: [0.9, 1].map((part) => [value].flat().map((each) => each * part)),
      type: value.length ? 'VEC3' : 'SCALAR',
    },
  ]);
  animate(file, Object.fromEntries(channels));
  const scene = await loadScene(file.glb());
  const { json, again, warnings } = await roundTrip(scene);
  for (const model of [scene.objects[0], again]) {
    pose(model, 1);
    assertFactors(model.find('square').material);
  }
  const pointers = json.animations[0].channels.map(({ target }) => target.extensions.KHR_animation_pointer.pointer);
  assert.deepEqual(
    [pointers.sort(), warnings, messagesOf(scene)],
    [channels.map(([pointer]) => pointer).sort(), [], ''],
  );
});

test("a clip moves, turns and scales any of a material's textures, and no other use of the same one", async () => {
  const info = () => ({ index: 0, extensions: { KHR_texture_transform: { offset: [0.1, 0.2], scale: [2, 3] } } });
  const file = fileOf((each) => {
    each.texture(quartersPng);
    return { pbrMetallicRoughness: { baseColorTexture: info() }, emissiveTexture: info(), occlusionTexture: info() };
  });
  const at = (path, member) => `/materials/0/${path}/extensions/KHR_texture_transform/${member}`;
  animate(file, {
    [at('pbrMetallicRoughness/baseColorTexture', 'offset')]: { values: [0, 0, 1, 2], type: 'VEC2' },
    [at('emissiveTexture', 'rotation')]: { values: [0, 4 * Math.PI] },
    [at('emissiveTexture', 'scale')]: { times: [0, 0.5], values: [1, 1, 4, 2], type: 'VEC2', interpolation: 'STEP' },
  });
  /** A texture's transform is that of a still file with these values. */
  const assertPlaced = async (texture, transform) => {
    const still = fileOf((each) => ({
      emissiveTexture: { index: each.texture(quartersPng), extensions: { KHR_texture_transform: transform } },
    }));
    const wanted = (await loadModel(still.glb())).find('square').material.emissiveMap;
    const numbers = ({ offset, tiling, rotation }) => [...offset, ...tiling, rotation];
    assertClose(numbers(texture), numbers(wanted), 2e-3);
    assert.ok(texture.tilesFirst || !wanted.tilesFirst);
  };
  const scene = await loadScene(file.glb());
  const { again, warnings } = await roundTrip(scene);
  for (const model of [scene.objects[0], again]) {
    const { texture, material } = model.find('square');
    for (const time of [0.1, 0.49, 0.5, 0.77]) {
      pose(model, time);
      await assertPlaced(texture, { offset: [time, 2 * time], scale: [2, 3] });
      const scale = time < 0.5 ? [1, 1] : [4, 2];
      await assertPlaced(material.emissiveMap, { offset: [0.1, 0.2], rotation: time * 4 * Math.PI, scale });
      await assertPlaced(material.occlusionMap, { offset: [0.1, 0.2], scale: [2, 3] });
    }
    model.stop();
    await assertPlaced(material.emissiveMap, { offset: [0.1, 0.2], scale: [2, 3] });
  }
  assert.deepEqual([warnings, scene.warnings], [[], []]);
});

test('a clip colours thousands of instances of one material', async () => {
  const file = fileOf(() => ({}));
  const attributes = { TRANSLATION: file.accessor(new Float32Array(3 * 5000), 'VEC3') };
  file.json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes } };
  const times = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
  const values = times.map((time) => [time % 2, 0, 1 - (time % 2), 1]);
  animate(file, { '/materials/0/pbrMetallicRoughness/baseColorFactor': { times, values, type: 'VEC4' } });
  const model = await loadModel(file.glb());
  pose(model, 1);
  const { objects } = model.find('square');
  for (const instance of [objects[0], objects[4999]]) assertClose(instance.color.toArray(), [1, 0, 0], 1e-3);
});

test("a classic material's specular map is left out of a GLB with a warning", async () => {
  const material = new Material({ specularColorMap: textureOf([[[10, 20, 30, 255]]]) });
  const { json, warnings } = await roundTrip(new Cube({ material }));
  assert.equal(json.images, undefined);
  assert.match(warnings.join(), /specular maps are left out/);
});

test("a tween reaches a material's map by its name", () => {
  const scene = new Scene();
  const material = new Material({ normalMap: textureOf([[[128, 128, 255, 255]]]) });
  const cube = scene.addObject(new Cube({ material }));
  cube.tween({ 'material.normalMap.offset': [1, 2] }, 1);
  scene.update(1);
  assertClose([material.normalMap.offset.x, material.normalMap.offset.y], [1, 2]);
});

test("a clip changes a spot light's two cones apart", async () => {
  const file = new Gltf();
  file.root({ name: 'lamp', extensions: { KHR_lights_punctual: { light: 0 } } });
  file.json.extensions = { KHR_lights_punctual: { lights: [{ type: 'spot', spot: { innerConeAngle: 0.2 } }] } };
  animate(file, {
    '/extensions/KHR_lights_punctual/lights/0/spot/innerConeAngle': { values: [0.2, 0.4] },
    '/extensions/KHR_lights_punctual/lights/0/spot/outerConeAngle': { values: [0.5, 1.5] },
  });
  const first = await loadModel(file.glb());
  for (const model of [first, (await roundTrip(first)).again]) {
    pose(model, 0.5);
    assertClose([model.find('lamp').angle, model.find('lamp').softness], [180 / Math.PI, 0.7], 1e-3);
  }
});

test('a hidden node is read, shown by a clip, and exported whole', async () => {
  const file = fileOf(() => ({}));
  file.json.nodes[0].extensions = { KHR_node_visibility: { visible: false } };
  const pointer = '/nodes/0/extensions/KHR_node_visibility/visible';
  animate(file, { [pointer]: { times: [0, 1, 2], values: Uint8Array.of(0, 7, 0), interpolation: 'STEP' } });
  const scene = await loadScene(file.glb());
  const { json, read, again, warnings } = await roundTrip(scene);
  for (const model of [scene.objects[0], again]) {
    const square = model.find('square');
    const shown = [square.visible, ...[0.9, 1.5, 2].map((time) => pose(model, time) && square.visible)];
    assert.deepEqual([shown, square.vertexPositions().length], [[false, false, true, false], 12]);
  }
  const [{ output, interpolation }] = json.animations[0].samplers;
  assert.deepEqual([json.accessors[output].componentType, read(output), interpolation], [5121, [0, 1, 0], 'STEP']);
  assert.deepEqual([warnings, scene.warnings], [[], []]);
});
