import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { Camera, init, Light, Lines, loadModel, loadScene, Mesh, Points, Scene, writeGlb } from 'fwgl';
import { dracoGltf, meshoptGltf } from '../support/compressed.js';
import { assertClose, folderWith, fwglError } from '../support/expect.js';
import { quartersPng } from '../support/files.js';
import { Gltf, openGlb } from '../support/gltf.js';
import { riggedGltf } from '../support/rigged.js';
import { messagesOf } from '../support/same-scene.js';

await init();

function gltf(fill) {
  const file = new Gltf();
  fill(file);
  return file;
}

const load = (fill, options) => loadModel(gltf(fill).glb(), options);
const boxOf = (node) => Object.values(node.bounds()).flat();

test('text, embedded and binary glTF give the same model, however an editor saved the text', async () => {
  const file = gltf((each) => each.show(each.square(), { name: 'maçã "1"', translation: [5, 0, 0] }));
  const text = file.text('my%20data.bin');
  const files = {
    'plain.gltf': text,
    'bom.gltf': `\ufeff${text.replaceAll('\n', '\r\n')}`,
    'wide.gltf': Buffer.from(`\ufeff${text}`, 'utf16le'),
    'escaped.gltf': file
      .text(`data:application/gltf-buffer;base64,${Buffer.from(file.binary()).toString('base64')}`)
      .replaceAll('/', '\\/')
      .replace('ç', '\\u00e7'),
    'whole.glb': file.glb(),
    'misnamed.gltf': file.glb(),
  };
  const folder = folderWith({ ...files, 'My Data.BIN': file.binary() });
  for (const name of Object.keys(files)) {
    const node = (await loadModel(join(folder, name))).find('maçã "1"');
    assert.deepEqual([node instanceof Mesh, node.measure().area, boxOf(node)], [true, 4, [4, -1, 0, 6, 1, 0]], name);
  }
});

test('accessors may be interleaved, quantised, sparse, or have no view', async () => {
  const boxWith = async (accessor) =>
    boxOf(await load((file) => file.show({ attributes: { POSITION: accessor(file) } })));
  const triangle = { type: 'VEC3', count: 3 };
  const interleaved = (file) =>
    file.add('accessors', {
      ...triangle,
      componentType: 5120,
      byteOffset: 4,
      bufferView: file.view(Int8Array.of(9, 9, 9, 9, -2, 0, 0, 9, 9, 9, 9, 9, 3, 0, 0, 9, 9, 9, 9, 9, 0, 4, 1, 9), {
        byteStride: 8,
      }),
    });
  assert.deepEqual(await boxWith(interleaved), [-2, 0, 0, 3, 4, 1]);
  const normalized = (file) =>
    file.accessor(Int16Array.of(-32768, 0, 0, 32767, 0, 0, 0, 16384, 0), 'VEC3', { normalized: true });
  assertClose(await boxWith(normalized), [-1, 0, 0, 1, 16384 / 32767, 0]);
  const sparse = (file) => ({
    count: 2,
    indices: { bufferView: file.view(Uint8Array.of(0, 2)), componentType: 5121 },
    values: { bufferView: file.view(Float32Array.of(7, 0, 0, 0, 8, 0)) },
  });
  assert.deepEqual(
    await boxWith((file) => file.add('accessors', { ...triangle, componentType: 5126, sparse: sparse(file) })),
    [0, 0, 0, 7, 8, 0],
  );
  assert.deepEqual(
    await boxWith((file) => file.accessor([1, 1, 1, 2, 2, 2, 3, 3, 3], 'VEC3', { sparse: sparse(file) })),
    [0, 0, 0, 7, 8, 2],
  );
});

test('each primitive mode gives the corners that the specification does, and no normals means flat ones', async () => {
  const modes = [
    [Points, [0, 1, 2, 3]],
    [Lines, [0, 1, 2, 3]],
    [Lines, [0, 1, 1, 2, 2, 3, 3, 0]],
    [Lines, [0, 1, 1, 2, 2, 3]],
    [Mesh, [0, 1, 2]],
    [Mesh, [0, 1, 2, 1, 3, 2]],
    [Mesh, [1, 2, 0, 2, 3, 0]],
  ];
  for (const [mode, [type, corners]] of modes.entries()) {
    // Each vertex has its own number as x.
    const model = await load((file) =>
      file.show({ mode, attributes: { POSITION: file.accessor([0, 0, 0, 1, -1, 0, 2, 0, 0, 3, 0, 1], 'VEC3') } }),
    );
    const { json, read } = openGlb(await writeGlb(model));
    const [{ attributes, indices }] = json.meshes[0].primitives;
    assert.ok(model.objects[0] instanceof type);
    assert.deepEqual(
      read(indices).map((index) => read(attributes.POSITION)[index * 3]),
      corners,
      `mode ${mode}`,
    );
    if (type === Mesh) assertClose(read(attributes.NORMAL).slice(0, 9), [0, 0, 1, 0, 0, 1, 0, 0, 1]);
  }
});

test('materials and samplers keep their values, with colours as a screen shows them', async () => {
  const model = await load((file) => {
    const sampler = file.add('samplers', { magFilter: 9728, minFilter: 9729, wrapS: 33071, wrapT: 33648 });
    const pbrMetallicRoughness = { baseColorFactor: [0.2140411, 0, 1, 0.5], metallicFactor: 0.3, roughnessFactor: 0.6 };
    const extensions = { KHR_materials_emissive_strength: { emissiveStrength: 4 } };
    file.add('materials', {
      pbrMetallicRoughness,
      alphaMode: 'BLEND',
      doubleSided: true,
      emissiveFactor: [1, 0, 0],
      extensions,
    });
    const texture = { index: file.texture(quartersPng, { sampler }) };
    file.add('materials', {
      pbrMetallicRoughness: { baseColorTexture: texture },
      occlusionTexture: texture,
      alphaMode: 'MASK',
      alphaCutoff: 0.25,
      extensions: { KHR_materials_unlit: {} },
    });
    for (const material of [0, 1]) file.show(file.square({ material }));
  });
  const [{ color, material }, { texture, material: other }] = model.objects;
  assertClose(
    [...color, material.opacity, material.metallic, material.roughness, material.emissiveStrength],
    [0.5, 0, 1, 0.5, 0.3, 0.6, 4],
  );
  assert.deepEqual([material.model, material.alphaMode, material.doubleSided], ['pbr', 'blend', true]);
  assert.deepEqual([other.model, other.alphaMode, other.alphaCutoff, other.maps.normal], ['unlit', 'mask', 0.25, null]);
  assert.deepEqual(
    [texture.wrapU, texture.wrapV, texture.filter, texture.mipmaps],
    ['clamp', 'mirror', 'nearest', false],
  );
  assert.deepEqual([(await texture.ready()).width, (await other.maps.occlusion.ready()).width], [2, 2]);
});

test("cameras and lights are nodes, and a model's camera draws only when it is chosen", async () => {
  const model = await load((file) => {
    file.add('cameras', { type: 'perspective', perspective: { yfov: Math.PI / 3, znear: 2 } });
    file.add('cameras', { type: 'orthographic', orthographic: { xmag: 6, ymag: 3, znear: 0, zfar: 9 } });
    const spot = { innerConeAngle: Math.PI / 8, outerConeAngle: Math.PI / 4 };
    file.json.extensions = {
      KHR_lights_punctual: { lights: [{ type: 'spot', spot, intensity: Math.PI * 2, color: [1, 0.5, 0], range: 7 }] },
    };
    file.root({ camera: 0, translation: [1, 2, 3] });
    file.root({ camera: 1 });
    file.root({ translation: [4, 0, 0], extensions: { KHR_lights_punctual: { light: 0 } } });
  });
  const [lens, box, light] = model.objects;
  assert.ok(lens instanceof Camera && light instanceof Light);
  assertClose([lens.fovY, lens.nearPlaneDistance, ...lens.position, ...lens.rotation], [60, 2, 1, 2, 3, 0, 0, 0]);
  assert.deepEqual(
    [box.projection, box.viewHeight, box.aspectRatio, [...box.position]],
    ['orthographic', 6, 2, [0, 0, 0]],
  );
  assertClose(
    [...light.diffuseColor, light.angle, light.softness, light.range, ...light.attenuation, ...light.rotation],
    [2, 1, 0, 45, 0.5, 7, 0, 0, 1, 0, 0, 0],
  );

  const scene = new Scene();
  scene.addObject(model);
  assert.equal(scene.activeCamera, null);
  scene.activeCamera = box;
  assert.equal(scene.activeCamera, box);
});

test('the file chooses its scene unless the caller does, and instances are nodes', async () => {
  const twoScenes = (file) => {
    const attributes = {
      TRANSLATION: file.accessor([0, 0, 0, 10, 0, 0], 'VEC3'),
      SCALE: file.accessor([1, 1, 1, 2, 2, 2], 'VEC3'),
    };
    file.show(file.square(), { extensions: { EXT_mesh_gpu_instancing: { attributes } } });
    file.json.scene = file.add('scenes', { name: 'Night & day', nodes: [file.add('nodes', { mesh: 0 })] });
  };
  const areaOf = async (scene) => (await load(twoScenes, { scene })).measure().area;
  assert.deepEqual([await areaOf(), await areaOf(0), await areaOf('Night & day')], [4, 20, 4]);
  await assert.rejects(areaOf('Noon'), fwglError('INVALID_MODEL', /no scene "Noon". It has 0, 1 \("Night & day"\)/));
});

test('a skinned mesh stands where its joints put it, and its clips are listed', async () => {
  const file = riggedGltf();
  file.json.nodes.find(({ name }) => name === 'body').scale = [100, 100, 100];
  file.json.nodes.find(({ name }) => name === 'base').translation = [3, 0, 0];
  const model = await loadModel(file.glb());
  assertClose(boxOf(model), [2, -1, 0, 4, 1, 0]);
  assert.deepEqual(model.clone().animations, [{ name: 'wave', duration: 2 }]);
});

test('meshopt and Draco are undone, and every truncation of a Draco mesh is refused', async () => {
  for (const file of [await meshoptGltf(), await dracoGltf()]) {
    const { area, triangles } = (await loadModel(file.glb())).measure();
    assertClose([area, triangles], [4, 2], 1e-3);
  }
  const file = await dracoGltf();
  for (const view = file.json.bufferViews[0]; --view.byteLength > 0; )
    await assert.rejects(loadModel(file.glb()), fwglError('INVALID_MODEL', /Draco/));
});

test('what cannot be read is refused with its cause, and what can be done without is a warning', async () => {
  const refuses = (change, code, message) =>
    assert.rejects(
      load((file) => {
        file.show(file.square(), { name: 'n' });
        change(file.json);
      }),
      fwglError(code, message),
    );
  await refuses(
    (json) => Object.assign(json, { extensionsRequired: ['ACME_holograms'] }),
    'UNSUPPORTED_FORMAT',
    /"ACME_holograms"/,
  );
  await refuses((json) => Object.assign(json.asset, { version: '1.0' }), 'UNSUPPORTED_FORMAT', /glTF 1\.0/);
  await refuses(
    (json) => Object.assign(json.accessors[0], { count: 3 }),
    'INVALID_MODEL',
    /Node 0 "n": It uses vertex 3/,
  );
  await refuses(
    (json) => Object.assign(json.accessors[0], { count: 2 ** 30 }),
    'INVALID_MODEL',
    /Accessor 0: it claims 1073741824 items/,
  );
  await refuses((json) => Object.assign(json.nodes[0], { children: [0] }), 'INVALID_MODEL', /not valid glTF/);
  await refuses(
    (json) => json.accessors.map((each) => Object.assign(each, { bufferView: undefined, count: 3e7 })),
    'LIMIT_EXCEEDED',
    /times as much memory/,
  );
  await assert.rejects(
    loadModel(Buffer.from('{ "asset": { "version": "2.0" }, "nodes": [ }')),
    fwglError('INVALID_MODEL', /JSON is not well-formed/),
  );

  const file = gltf((each) => {
    const index = each.add('textures', { source: each.add('images', { uri: 'gone.png' }) });
    each.show(
      each.square({ material: each.add('materials', { pbrMetallicRoughness: { baseColorTexture: { index } } }) }),
    );
    each.json.extensionsUsed = ['KHR_materials_sheen', 'FB_ngon_encoding', 'ACME_fur'];
  });
  const folder = folderWith({ 'a.glb': file.glb(), 'b.gltf': file.text('gone.bin') });
  const scene = await loadScene(join(folder, 'a.glb'));
  await scene.ready();
  assert.match(messagesOf(scene), /^.*without the glTF extension "ACME_fur"\.\n.*gone\.png: There is no such file\.$/);
  await assert.rejects(loadModel(join(folder, 'b.gltf')), fwglError('FILE_NOT_FOUND', /b\.gltf: .*gone\.bin/));
});

test('indices that an exporter wrote as signed shorts are read whole', async () => {
  const positions = Array.from({ length: 300 }, (_, i) => [i === 1 ? 2 : 0, i === 299 ? 3 : 0, 0]);
  const model = await load((file) =>
    file.show({
      attributes: { POSITION: file.accessor(positions, 'VEC3') },
      indices: file.accessor(Int16Array.of(0, 1, 299), 'SCALAR'),
    }),
  );
  assert.equal(model.measure().area, 3);
});
