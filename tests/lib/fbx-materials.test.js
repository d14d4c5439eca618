import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { Camera, Cube, init, loadScene, renderPixels, Scene, writeGlb } from 'fwgl';
import { PNG } from 'pngjs';
import { assertClose, folderWith } from '../support/expect.js';
import { Fbx, square } from '../support/fbx.js';
import { openGlb } from '../support/gltf.js';
import { pixelsOf } from '../support/pixels.js';

await init();

const blender = 'Blender (stable FBX IO) - 4.0.2 - 5.8.13';
const physical = { '3dsMax|ClassIDa': 0x3d6b1cec, '3dsMax|ClassIDb': 0xdeadc001 };
const toSrgb = (linear) => 1.055 * linear ** (1 / 2.4) - 0.055;
const prefixed = (prefix, values) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [prefix + key, value]));

/** One row of pixels, each a grey or [r, g, b, a]. */
function png(...pixels) {
  const data = Buffer.from(pixels.flatMap((pixel) => (pixel.length ? pixel : [pixel, pixel, pixel, 255])));
  return Uint8Array.from(PNG.sync.write({ width: pixels.length, height: 1, data }));
}

const images = {
  'paint.png': png([200, 100, 50, 255], [10, 20, 30, 255]),
  'a.png': png(40, 80),
  'b.png': png(255, 0),
  'gloss-in-alpha.png': png([200, 100, 50, 255], [10, 20, 30, 0]),
  'dot.png': png(100),
};
const uvs = { map1: [0, 0, 1, 0, 1, 1, 0, 1] };

/** A square with one material. `textures` has a path, or a function that adds a texture, for each property. */
async function painted(values, textures = {}, { creator, shading, mesh = { uvs }, warning } = {}) {
  const file = new Fbx({}, creator);
  const ids = Object.entries(textures).map(([name, each]) => [name, each.call ? each(file) : file.texture(each)]);
  const material = file.material('paint', values, Object.fromEntries(ids), shading);
  file.node('square', {}, { parts: [file.geometry({ ...square, ...mesh }), material] });
  const scene = await loadScene(join(folderWith({ ...images, 'model.fbx': file.binary() }), 'model.fbx'));
  await scene.ready();
  assert.equal(scene.warnings.length, warning ? 1 : 0, scene.warnings.join());
  if (warning) assert.match(scene.warnings[0].message, warning);
  return scene.find('square');
}

describe('classic materials', () => {
  const values = {
    DiffuseColor: [1, 0.5, 0],
    DiffuseFactor: 0.8,
    SpecularColor: [1, 1, 1],
    SpecularFactor: 0.4,
    ShininessExponent: 50,
  };

  test('Phong has highlights, and Lambert none', async () => {
    const { color, material } = await painted({ ...values, EmissiveColor: [0, 0, 1], EmissiveFactor: 0.2 });
    assert.equal(material.model, 'phong');
    assertClose([...color, ...material.specular, material.shininess], [0.8, 0.4, 0, 0.4, 0.4, 0.4, 50], 0.005);
    assertClose(material.emissive, [0, 0, 0.2], 0.005);
    assertClose((await painted(values, {}, { shading: 'lambert' })).material.specular, [0, 0, 0]);
  });

  test("each exporter's way to write transparency", async () => {
    for (const [written, opacity] of [
      [{ TransparentColor: [0, 0, 0], TransparencyFactor: 1 }, 1],
      [{ TransparentColor: [0.25, 0.25, 0.25], TransparencyFactor: 1 }, 0.75],
      [{ TransparentColor: [1, 1, 1], TransparencyFactor: 0.4, Opacity: 0.6 }, 0.6],
      [{ TransparentColor: [1, 1, 1], TransparencyFactor: 0 }, 1],
      [{ TransparentColor: [1, 1, 1], TransparencyFactor: 1, Opacity: 1 }, 1],
      [{ TransparentColor: [1, 1, 1], TransparencyFactor: 1 }, 1],
      [{ TransparencyFactor: 0.3 }, 0.7],
    ])
      assertClose((await painted(written)).material.opacity, opacity);
  });

  test('an opacity map becomes the alpha of the colour texture', async () => {
    const { texture } = await painted({ Opacity: 0.5 }, { DiffuseColor: 'paint.png', TransparentColor: 'a.png' });
    assert.deepEqual(await pixelsOf(texture), [
      [
        [200, 100, 50, 40],
        [10, 20, 30, 80],
      ],
    ]);
    const alone = await painted({ DiffuseColor: [1, 0, 0] }, { TransparentColor: 'a.png' });
    assert.deepEqual(await pixelsOf(alone.texture), [
      [
        [255, 255, 255, 40],
        [255, 255, 255, 80],
      ],
    ]);
    assertClose([...alone.material.tint, alone.material.opacity], [1, 0, 0, 1]);
  });

  test("a physical material uses its colour texture's alpha only if its opacity is linked to that too", async () => {
    const image = 'gloss-in-alpha.png';
    const secondPixel = async (...material) => {
      const scene = new Scene();
      scene.background = null;
      scene.addCamera(new Camera({ projection: 'orthographic', viewHeight: 2 }));
      scene.addObject(new Cube({ texture: (await painted(...material)).texture }));
      return [...(await renderPixels(scene, { width: 2, height: 2 })).data.slice(4, 8)];
    };
    assert.deepEqual(await secondPixel({}, { DiffuseColor: image }, { creator: blender }), [10, 20, 30, 255]);
    assert.equal(
      (await secondPixel({}, { DiffuseColor: image, TransparencyFactor: image }, { creator: blender }))[3],
      0,
    );
    assert.equal((await secondPixel({}, { DiffuseColor: image }))[3], 0);
  });

  test("Mixamo's specular and gloss maps make it physical", async () => {
    const maps = {
      DiffuseColor: 'paint.png',
      TransparentColor: 'paint.png',
      NormalMap: 'dot.png',
      SpecularColor: 'b.png',
      ShininessExponent: 'a.png',
    };
    const { material, texture } = await painted(values, maps);
    assert.deepEqual([material.model, material.metallic, material.roughness], ['pbr', 0, 1]);
    assert.deepEqual(
      [texture, material.normalMap, material.specularColorMap].map(({ source }) => source),
      ['paint.png', 'dot.png', 'b.png'],
    );
    assert.deepEqual(
      (await pixelsOf(material.metallicRoughnessMap))[0].map(([, green]) => green),
      [215, 175],
    );
  });

  test('a bump map, layers, and a warning for a map that has no place', async () => {
    const layers = (file) => file.layeredTexture([file.texture('paint.png'), file.texture('a.png')], [5, 2], [1, 0.5]);
    const warning = /"paint" is drawn without its ReflectionColor texture "b.png"/;
    const { material, texture } = await painted(
      { BumpFactor: 2 },
      { DiffuseColor: layers, Bump: 'dot.png', ReflectionColor: 'b.png' },
      { warning },
    );
    assert.deepEqual(
      [texture, material.layer1, material.bumpMap].map(({ source }) => source),
      ['paint.png', 'a.png', 'dot.png'],
    );
    assert.deepEqual([material.layer1Blend, material.layer1Opacity, material.bumpScale], ['multiply', 0.5, 0.02]);
  });
});

describe('physical materials', () => {
  test("Blender's, which it writes as Phong", async () => {
    // Its shininess is (10 - 10 roughness) squared.
    const values = {
      DiffuseColor: [0.5, 0.2, 1],
      Shininess: 49,
      ReflectionFactor: 0.6,
      TransparencyFactor: 0.25,
      EmissiveColor: [1, 0, 0],
      EmissiveFactor: 5,
    };
    const { color, material } = await painted(values, {}, { creator: blender });
    assert.equal(material.model, 'pbr');
    assertClose(color, [toSrgb(0.5), toSrgb(0.2), 1], 0.005);
    assertClose(
      [material.roughness, material.metallic, material.opacity, material.emissiveStrength],
      [0.3, 0.6, 0.75, 5],
    );
  });

  test('roughness and metalness images are packed, at the larger size, unless one serves as it is', async () => {
    const mapWith = async (textures, warning) =>
      (await painted({ ReflectionFactor: 0 }, textures, { creator: blender, warning })).material;
    const embedded = (file) => file.texture('inside.png', {}, images['dot.png']);
    const both = await mapWith({ ShininessExponent: 'a.png', ReflectionFactor: embedded });
    assert.deepEqual(await pixelsOf(both.metallicRoughnessMap), [
      [
        [255, 40, 100, 255],
        [255, 80, 100, 255],
      ],
    ]);
    assert.deepEqual([both.metallic, both.roughness], [1, 1]);
    assert.equal((await mapWith({ ShininessExponent: 'a.png' })).metallicRoughnessMap.source, 'a.png');
    const partly = await mapWith({ ShininessExponent: 'a.png', ReflectionFactor: 'gone.png' }, /"gone.png".*not found/);
    assert.deepEqual([partly.metallic, partly.roughness], [0, 1]);
  });

  test("3ds Max's Physical Material, with glossiness and a map that is switched off", async () => {
    const values = {
      base_color: [1, 1, 1],
      roughness: 0.8,
      roughness_inv: 1,
      transparency: 1,
      trans_color: [0.2, 1, 1],
      trans_ior: 1.33,
      coating: 0.5,
      anisotropy: 1,
      base_color_map_on: 0,
    };
    const { color, texture, material } = await painted(
      { ...physical, ...prefixed('3dsMax|Parameters|', values) },
      { '3dsMax|Parameters|base_color_map': 'a.png' },
      { shading: 'unknown' },
    );
    assert.equal(texture, null);
    assertClose(color, [toSrgb(0.2), 1, 1], 0.005);
    assertClose(
      [material.roughness, material.transmission, material.ior, material.clearcoat, material.anisotropy],
      [0.2, 1, 1.33, 0.5, 0],
    );
  });

  test("Maya's standardSurface", async () => {
    const values = {
      base: 0.5,
      baseColor: [1, 1, 1],
      metalness: 1,
      specularRoughness: 0.4,
      sheen: 1,
      sheenColor: [1, 0, 0],
      thinFilmThickness: 300,
      opacity: [0.5, 0.5, 0.5],
    };
    const file = new Fbx();
    const material = file.material('paint', prefixed('Maya|', values), {}, 'unknown');
    file.shader(material, 'ARNOLD_SHADER_ID', 'Maya|', Object.keys(values));
    file.node('square', {}, { parts: [file.geometry(), material] });
    const { color, material: read } = (await loadScene(file.binary())).find('square');
    assertClose([color.r, ...read.sheenColor], [toSrgb(0.5), 1, 0, 0], 0.005);
    assertClose(
      [read.metallic, read.roughness, read.opacity, read.iridescence, read.iridescenceThicknessRange.y],
      [1, 0.4, 0.5, 1, 300],
    );
  });

  test("Maya's Stingray PBS, whose own look-up textures are no warning", async () => {
    const values = { base_color: [1, 0, 0], metallic: 0.2, roughness: 0.7, use_color_map: 1, use_normal_map: 0 };
    const maps = { TEX_color_map: 'paint.png', TEX_normal_map: 'a.png', TEX_brdf_lut: 'lut.dds' };
    const file = new Fbx();
    const ids = Object.entries(maps).map(([name, path]) => [
      `Maya|${name}`,
      file.texture(path, {}, images['paint.png']),
    ]);
    const material = file.material('paint', prefixed('Maya|', values), Object.fromEntries(ids), 'unknown');
    file.shader(material, 'SFX_PBS_SHADER', 'Maya|', Object.keys({ ...values, ...maps }));
    file.node('square', {}, { parts: [file.geometry({ ...square, uvs }), material] });
    const scene = await loadScene(file.binary());
    const { texture, material: read } = scene.find('square');
    assert.deepEqual([scene.warnings, texture.source, read.normalMap], [[], 'paint.png', null]);
    assertClose([read.metallic, read.roughness], [0.2, 0.7]);
  });
});

describe('textures', () => {
  /** Where the image is sampled at a UV, by way of the KHR_texture_transform that GLB export writes. */
  async function mappingOf(node) {
    const { json } = openGlb(await writeGlb(node));
    const transform = json.materials[0].pbrMetallicRoughness.baseColorTexture.extensions.KHR_texture_transform;
    const { offset = [0, 0], rotation = 0, scale = [1, 1] } = transform;
    return (u, v) => {
      const [x, y, cos, sin] = [u * scale[0], (1 - v) * scale[1], Math.cos(rotation), Math.sin(rotation)];
      return [offset[0] + cos * x + sin * y, 1 - (offset[1] - sin * x + cos * y)];
    };
  }

  test('UVs are scaled, rotated, moved and swapped, and may be clamped', async () => {
    const values = { Scaling: [2, 3, 1], Rotation: [0, 0, 90], Translation: [0.5, 0.25, 0], WrapModeV: 1 };
    for (const [UVSwap, expected] of [
      [0, [-0.1, 0.45]],
      [1, [0.45, -0.1]],
    ]) {
      const node = await painted({}, { DiffuseColor: (file) => file.texture('paint.png', { ...values, UVSwap }) });
      assertClose((await mappingOf(node))(0.1, 0.2), expected);
      assert.deepEqual([node.texture.wrapU, node.texture.wrapV], ['repeat', 'clamp']);
    }
  });

  test('each uses the UV set that it names, beside vertex colours', async () => {
    const mesh = { uvs: { ...uvs, light: new Array(8).fill(0.25) }, colors: new Array(4).fill([1, 0, 1, 1]).flat() };
    const using = (UVSet) => (file) => file.texture('a.png', { UVSet });
    const node = await painted({}, { DiffuseColor: using('light'), EmissiveColor: using('default') }, { mesh });
    assert.deepEqual([node.texture.uvSet, node.material.emissiveMap.uvSet], [0, 1]);
    const { json, view } = openGlb(await writeGlb(node));
    const { attributes } = json.meshes[0].primitives[0];
    const firstOf = (name) => [
      ...new Float32Array(view(json.accessors[attributes[name]].bufferView).slice().buffer, 0, 2),
    ];
    assertClose([...firstOf('TEXCOORD_0'), ...firstOf('TEXCOORD_1')], [0.25, 0.75, 0, 1]);
    assert.ok('COLOR_0' in attributes);
  });
});
