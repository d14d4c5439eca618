// Pictures and values against the formulas of the glTF 2.0 specification and its extensions.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  Camera,
  Cube,
  init,
  Light,
  loadModel,
  loadScene,
  Material,
  renderPixels,
  Scene,
  writeArchive,
  writeGlb,
  XMLReader,
  XMLWriter,
} from 'fwgl/node';
import { toLinear, toSrgb } from '../support/color.js';
import { assertClose, fwglError } from '../support/expect.js';
import { quartersPng } from '../support/files.js';
import { Gltf } from '../support/gltf.js';

await init();

const unlit = { KHR_materials_unlit: {} };

async function show(file) {
  const scene = new Scene();
  scene.background = 'black';
  scene.addObject(await loadModel(file.glb()));
  return scene;
}

/** The scene itself, and as it is read back from each format. */
async function inEachFormat(scene) {
  const xml = await new XMLReader().parseText(new XMLWriter().write(scene));
  return [scene, xml, await loadScene(await writeArchive(scene)), await loadScene(await writeGlb(scene))];
}

async function middleOf(scene) {
  const camera = new Camera({ projection: 'orthographic', viewHeight: 0.01 });
  const { data } = await renderPixels(scene, { width: 1, height: 1, camera });
  return [...data.subarray(0, 3)].map((byte) => byte / 255);
}

function addLight(file, light) {
  file.json.extensions = { KHR_lights_punctual: { lights: [light] } };
  file.root({ name: 'lamp', translation: [0, 0, 2], extensions: { KHR_lights_punctual: { light: 0 } } });
}

function addPointer(file, pointer, output, interpolation) {
  file.add('animations', {
    samplers: [{ input: file.accessor([0, 2], 'SCALAR'), output, interpolation }],
    channels: [{ sampler: 0, target: { path: 'pointer', extensions: { KHR_animation_pointer: { pointer } } } }],
  });
}

function matte(light) {
  const file = new Gltf();
  file.show(file.square({ material: file.add('materials', { pbrMetallicRoughness: { metallicFactor: 0 } }) }));
  addLight(file, { intensity: 10, ...light });
  return file;
}

test("a light's range dims it by 1 - (d / range)^4, in every format", async () => {
  for (const type of [{ type: 'point' }, { type: 'spot', spot: {} }]) {
    const [whole] = await middleOf(await show(matte(type)));
    for (const range of [4, 2.5]) {
      for (const scene of await inEachFormat(await show(matte({ ...type, range }))))
        assertClose(toLinear((await middleOf(scene))[0]) / toLinear(whole), 1 - (2 / range) ** 4, 0.012);
    }
  }
});

test('a GLB says that it cannot hold the smooth falloff', async () => {
  const scene = new Scene();
  const light = scene.addLight(new Light({ range: 3, falloff: 'gltf' }));
  await writeGlb(scene);
  assert.deepEqual(scene.warnings, []);
  light.falloff = 'smooth';
  await writeGlb(scene);
  assert.match(scene.warnings.join(), /no smooth falloff/);
});

test("a camera's own shape is neither stretched nor cropped", async () => {
  // At the square, each sees 8 by 4.
  const cameras = [
    { type: 'perspective', perspective: { yfov: Math.PI / 2, aspectRatio: 2, znear: 1 } },
    { type: 'orthographic', orthographic: { xmag: 4, ymag: 2, znear: 1, zfar: 9 } },
  ];
  for (const lens of cameras) {
    const file = new Gltf();
    file.show(file.square({ material: file.add('materials', { extensions: unlit }) }));
    file.root({ name: 'eye', camera: file.add('cameras', lens), translation: [0, 0, 2] });
    for (const scene of await inEachFormat(await show(file))) {
      for (const [width, height, side] of [
        [32, 16, 8],
        [64, 16, 8],
        [16, 32, 4],
      ]) {
        const { data } = await renderPixels(scene, { width, height, camera: scene.find('eye') });
        const whites = (count, pixelAt) =>
          Array.from({ length: count }, (_, i) => data[pixelAt(i) * 4]).filter((red) => red > 200).length;
        const size = [whites(width, (x) => (height / 2) * width + x), whites(height, (y) => y * width + width / 2)];
        assert.deepEqual(size, [side, side], `${lens.type}, ${width} x ${height}`);
      }
    }
  }
});

test('an unlit material shows its base colour alone, whatever a clip does to its emissive one', async () => {
  const file = new Gltf();
  const material = file.add('materials', {
    pbrMetallicRoughness: { baseColorFactor: [0.2, 0.1, 0, 1] },
    emissiveFactor: [1, 1, 1],
    emissiveTexture: { index: file.texture(quartersPng) },
    extensions: unlit,
  });
  file.show(file.square({ material }));
  addPointer(file, '/materials/0/emissiveFactor', file.accessor([1, 1, 1, 1, 1, 1], 'VEC3'));
  const scene = await show(file);
  for (const clip of scene.objects[0].animations) scene.objects[0].play(clip);
  assertClose(await middleOf(scene), [0.2, 0.1, 0].map(toSrgb), 1 / 255);
  assert.deepEqual(scene.warnings, []);
});

test("the emissive colour of the engine's own unlit material goes into a GLB's base colour", async () => {
  const scene = new Scene();
  const material = new Material({ model: 'unlit', emissive: [0.2, 0.4, 0.9] });
  scene.addObject(new Cube({ color: [0.5, 0, 0.5], material }));
  for (const each of await inEachFormat(scene)) assertClose(await middleOf(each), [0.7, 0.4, 1], 1 / 255);
});

test('a later 2.x is read, unless its minVersion says that it cannot be', async () => {
  const load = (asset) => {
    const file = new Gltf();
    file.show(file.square());
    file.json.asset = asset;
    return loadModel(file.glb());
  };
  for (const asset of [{ version: '2.3' }, { version: '2.1', minVersion: '2.0' }])
    assert.equal((await load(asset)).measure().area, 4);
  for (const minVersion of ['2.1', '2.10', '3.0'])
    await assert.rejects(load({ version: '2.10', minVersion }), fwglError('UNSUPPORTED_VERSION', /minVersion.*2\.0/));
  await assert.rejects(load({ version: '20.0' }), fwglError('UNSUPPORTED_VERSION', /glTF "20.0"/));
});

test("a colour goes between a clip's keys in linear light", async () => {
  const hermite = (t) => (t ** 3 - 2 * t ** 2 + t) * 2 * 0.75 + (-2 * t ** 3 + 3 * t ** 2);
  const curves = {
    LINEAR: [[0, 1], (t) => t],
    CUBICSPLINE: [[0, 0, 0.75, 0, 1, 0], hermite],
  };
  for (const [interpolation, [reds, redAt]] of Object.entries(curves)) {
    const file = matte({ type: 'point' });
    const output = file.accessor(
      reds.map((red) => [red, 0, 0]),
      'VEC3',
    );
    addPointer(file, '/materials/0/emissiveFactor', output, interpolation);
    const model = await loadModel(file.glb());
    for (const part of [0, 0.01, 0.1, 0.37, 0.5, 0.9, 1]) {
      model.play('clip1', { time: part * 2 });
      assertClose(model.objects[0].material.emissive.r, toSrgb(redAt(part)), 1 / 255);
    }
  }
});

test('a clip brings up a light that starts with no intensity', async () => {
  const file = matte({ type: 'point', intensity: 0 });
  addPointer(file, '/extensions/KHR_lights_punctual/lights/0/intensity', file.accessor([0, 20], 'SCALAR'));
  const scene = await show(file);
  assert.deepEqual(await middleOf(scene), [0, 0, 0]);
  scene.objects[0].play('clip1', { time: 1 });
  assertClose(await middleOf(scene), await middleOf(await show(matte({ type: 'point' }))), 1 / 255);
});

test('a mesh with no normals is shaded flat as it is morphed', async () => {
  const tilted = (position, more) => {
    const file = matte({ type: 'directional', intensity: 2 });
    const [primitive] = file.json.meshes[0].primitives;
    primitive.attributes = { POSITION: file.accessor(position, 'VEC3') };
    if (more) primitive.targets = [{ POSITION: file.accessor(more, 'VEC3') }];
    if (more) file.json.meshes[0].weights = [1];
    return show(file).then(middleOf);
  };
  const corners = (depth) => [-1, -1, -depth, 1, -1, depth, 1, 1, depth, -1, 1, -depth];
  const [flat, steep] = [await tilted(corners(0)), await tilted(corners(2))];
  assert.ok(flat[0] - steep[0] > 0.2);
  assertClose(await tilted(corners(0), [0, 0, -2, 0, 0, 2, 0, 0, 2, 0, 0, -2]), steep, 1 / 255);
});
