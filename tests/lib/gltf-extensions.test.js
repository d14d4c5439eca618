// glTF's extensions for compression and metadata, and the warnings for what the reader leaves out.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Camera, init, loadModel, loadScene, renderPixels, Scene, writeArchive, writeGlb } from 'fwgl/node';
import { MeshoptEncoder } from 'meshoptimizer';
import { toSrgb } from '../support/color.js';
import { assertClose, fwglError } from '../support/expect.js';
import { quartersPng } from '../support/files.js';
import { Gltf, openGlb } from '../support/gltf.js';
import { uastc } from '../support/ktx2.js';
import { messagesOf } from '../support/same-scene.js';
import { assertValidGlb } from '../support/validate.js';

await init();

test("KHR_meshopt_compression's second vertex codec and its colour filter are decoded", async () => {
  await MeshoptEncoder.ready;
  const color = [0.8, 0.4, 0.1];
  const fileWith = (filter) => {
    const file = new Gltf();
    file.json.extensionsUsed = file.json.extensionsRequired = ['KHR_meshopt_compression'];
    file.json.buffers = [{ byteLength: 16, extensions: { KHR_meshopt_compression: { fallback: true } } }];
    const filtered = MeshoptEncoder.encodeFilterColor(
      Float32Array.from(new Array(4).fill([...color, 1]).flat()),
      4,
      4,
      8,
    );
    const packed = MeshoptEncoder.encodeGltfBuffer(filtered, 4, 4, 'ATTRIBUTES', 1);
    assert.equal(packed[0], 0xa1);
    const KHR_meshopt_compression = { ...file.bytes(packed), byteStride: 4, count: 4, mode: 'ATTRIBUTES', filter };
    const bufferView = file.add('bufferViews', { buffer: 1, byteLength: 16, extensions: { KHR_meshopt_compression } });
    const square = file.square({ material: file.add('materials', { extensions: { KHR_materials_unlit: {} } }) });
    square.attributes.COLOR_0 = file.add('accessors', {
      bufferView,
      componentType: 5121,
      normalized: true,
      type: 'VEC4',
      count: 4,
    });
    file.show(square);
    return file.glb();
  };
  const scene = await loadScene(fileWith('COLOR'));
  const camera = new Camera({ projection: 'orthographic', viewHeight: 0.01 });
  const { data } = await renderPixels(scene, { width: 1, height: 1, camera });
  assertClose(
    data.subarray(0, 3),
    color.map((each) => toSrgb(each) * 255),
    3,
  );
  assert.deepEqual(scene.warnings, []);
  await assert.rejects(loadModel(fileWith('BLUR')), fwglError('INVALID_MODEL', /settings that are not allowed/));
});

test('a KTX2 source is chosen over its fallback, and exported unchanged', async () => {
  const ktx2 = uastc({ width: 4 }, () => [0, 255, 0]);
  const file = new Gltf();
  const source = file.add('images', { bufferView: file.view(ktx2), mimeType: 'image/ktx2' });
  const index = file.texture(quartersPng, { extensions: { KHR_texture_basisu: { source } } });
  file.show(
    file.square({ material: file.add('materials', { pbrMetallicRoughness: { baseColorTexture: { index } } }) }),
  );
  const bytes = await writeGlb(await loadModel(file.glb()));
  await assertValidGlb(bytes);
  const { json, view } = openGlb(bytes);
  const { bufferView, mimeType } = json.images[json.textures[0].extensions.KHR_texture_basisu.source];
  assert.deepEqual(
    [Buffer.from(view(bufferView)), mimeType, json.extensionsRequired],
    [ktx2, 'image/ktx2', ['KHR_texture_basisu']],
  );
});

const context = { dc: 'http://purl.org/dc/elements/1.1/' };
const subjects = ['asset', 'scenes', 'nodes', 'meshes', 'materials', 'images', 'animations'];

/** Each subject has a packet whose title names it. */
function describedGltf(extension, author) {
  const file = new Gltf();
  file.show(
    file.square({ material: file.add('materials', { emissiveTexture: { index: file.texture(quartersPng) } }) }),
  );
  file.add('animations', {
    samplers: [{ input: file.accessor([0, 1], 'SCALAR'), output: file.accessor([0, 0, 0, 1, 1, 1], 'VEC3') }],
    channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }],
  });
  const [inPacket, inRoot] = extension === 'KHR_xmp' ? [{}, { '@context': context }] : [{ '@context': context }, {}];
  const packets = subjects.map((subject) => ({ ...inPacket, 'dc:title': `${subject} by ${author}` }));
  for (const [packet, subject] of subjects.entries())
    [file.json[subject]].flat()[0].extensions = { [extension]: { packet } };
  file.json.extensionsUsed = [extension];
  file.json.extensions = { [extension]: { ...inRoot, packets } };
  return file;
}

function packetsOf(json, extension, subject) {
  const { packets } = json.extensions[extension];
  return [json[subject]].flat().flatMap(({ extensions }) => packets[extensions?.[extension]?.packet] ?? []);
}

test('XMP stays with what it describes, through clones, archives and GLB files', async () => {
  for (const extension of ['KHR_xmp_json_ld', 'KHR_xmp']) {
    const file = describedGltf(extension, 'é "[}\\ 字');
    const scene = await loadScene(file.glb());
    for (const top of [scene, scene.objects[0].clone(), await loadModel(await writeArchive(scene))]) {
      const bytes = await writeGlb(top);
      await assertValidGlb(bytes);
      const { json } = openGlb(bytes);
      for (const subject of subjects)
        assert.deepEqual(packetsOf(json, extension, subject), packetsOf(file.json, extension, subject), subject);
      assert.deepEqual(json.extensions[extension]['@context'], file.json.extensions[extension]['@context']);
    }
    assert.deepEqual(scene.warnings, []);
  }
});

test("with models by two authors, each one's packet describes its own node", async () => {
  const scene = new Scene();
  for (const author of ['one studio', 'another'])
    scene.addObject(await loadModel(describedGltf('KHR_xmp_json_ld', author).glb()));
  const { json } = openGlb(await writeGlb(scene));
  const titles = (subject) => packetsOf(json, 'KHR_xmp_json_ld', subject).map((packet) => packet['dc:title']);
  assert.deepEqual(
    [titles('asset'), titles('nodes')],
    [[], ['asset by one studio', 'nodes by one studio', 'asset by another', 'nodes by another']],
  );
});

test('whatever is left out and may show is named once', async () => {
  const file = new Gltf();
  const index = file.texture(quartersPng);
  const material = file.add('materials', {
    pbrMetallicRoughness: { baseColorTexture: { index } },
    occlusionTexture: { index, texCoord: 1 },
    emissiveTexture: { index, texCoord: 2 },
    extensions: { KHR_materials_diffuse_transmission: {}, ADOBE_materials_thin_transparency: {} },
  });
  const square = file.square({ material });
  square.targets = [{ TEXCOORD_0: square.attributes.TEXCOORD_0 }];
  const attributes = { _COLOR_0: square.attributes.NORMAL, TRANSLATION: square.attributes.NORMAL };
  file.show(square, { extensions: { EXT_mesh_gpu_instancing: { attributes } } });
  file.json.extensionsUsed = [
    'KHR_materials_diffuse_transmission',
    'EXT_lights_image_based',
    'EXT_structural_metadata',
  ];
  const scene = await loadScene(file.glb());
  assert.deepEqual(messagesOf(scene).match(/(?<=without ).*/g), [
    'the glTF extension "KHR_materials_diffuse_transmission".',
    'the glTF extension "EXT_lights_image_based".',
    'the glTF extension "ADOBE_materials_thin_transparency".',
    'the instances\' attribute "_COLOR_0".',
    'the morph targets\' attribute "TEXCOORD_0".',
    '/materials/0/emissiveTexture, which needs TEXCOORD_2: a material can use only two UV sets.',
  ]);
});

test('a material with no base texture may use any two UV sets', async () => {
  const file = new Gltf();
  const index = file.texture(quartersPng);
  const maps = { occlusionTexture: { index, texCoord: 3 }, emissiveTexture: { index, texCoord: 2 } };
  const square = file.square({ material: file.add('materials', maps) });
  for (const set of [1, 2, 3]) square.attributes[`TEXCOORD_${set}`] = file.accessor(new Array(8).fill(set), 'VEC2');
  file.show(square);
  const scene = await loadScene(file.glb());
  const { json, read } = openGlb(await writeGlb(scene));
  const uOf = (name) =>
    read(json.meshes[0].primitives[0].attributes[`TEXCOORD_${json.materials[0][name].texCoord ?? 0}`])[0];
  assert.deepEqual([Object.keys(maps).map(uOf), scene.warnings], [[3, 2], []]);
});
