import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, Material, renderPixels, Sphere, Texture } from 'fwgl';
import { FloatType } from 'three';
import { EXRLoader } from 'three/examples/jsm/loaders/EXRLoader.js';
import { words } from '../support/bits.js';
import { toSrgb } from '../support/color.js';
import { assertClose, fwglError } from '../support/expect.js';
import { exr } from '../support/exr.js';
import { flatScene } from '../support/in-page.js';
import { texelsOf } from '../support/texels.js';

await init();
const textureOf = (bytes) => new Texture(new Blob([bytes])).ready();
const texelsIn = async (options) => texelsOf(await textureOf(exr(options)));
const shown = (light) => 255 * Math.min(light, 1) ** (1 / 2.2);

const [width, height] = [37, 21];
const channels = { R: (x) => (x >> 3) / 4, G: (_, y) => y / 32, B: (x, y) => (x > 20 && y < 9 ? 6 : 0) };
const lights = Array.from({ length: width * height }, (_, i) =>
  [channels.R, channels.G, channels.B, () => 1].map((channel) => channel(i % width, Math.floor(i / width))),
);

test('every compression and layout gives the same picture, which three.js reads too', async () => {
  const variants = [
    ...['none', 'rle', 'zips', 'zip', 'pxr24'].flatMap((compression) =>
      ['half', 'float'].map((type) => ({ compression, type })),
    ),
    { compression: 'zip', tile: [16, 8] },
    { compression: 'zip', tile: [64, 64] },
    { compression: 'zip', parts: 2 },
  ];
  for (const variant of variants) {
    const options = { width, height, channels, ...variant };
    assertClose(await texelsIn(options), lights.flat().map(shown), 1);
    const { data } = new EXRLoader().setDataType(FloatType).parse(new Uint8Array(exr(options)).buffer);
    // Its rows run from the bottom up.
    assert.deepEqual([...data.subarray(0, width * 4)], lights.slice(-width).flat(), JSON.stringify(variant));
  }
  const mixed = (name) => ({ R: 'float', G: 'half', B: 'integer' })[name];
  for (const variant of [{ isBottomUp: true }, { top: -5 }, { type: mixed }, { type: mixed, compression: 'pxr24' }])
    assertClose(
      await texelsIn({ width, height, channels, compression: 'zip', ...variant }),
      lights.flat().map(shown),
      1,
    );
});

test("one channel is grey, alpha is premultiplied, and Blender's finished picture is found among its passes", async () => {
  const constant = (values) => Object.fromEntries(Object.entries(values).map(([name, value]) => [name, () => value]));
  const first = async (values, options) =>
    (await texelsIn({ width: 8, channels: constant(values), ...options })).subarray(-4);
  const grey = [shown(0.25), shown(0.25), shown(0.25), 255];
  assertClose(await first({ Y: 0.25 }, { compression: 'piz' }), grey, 1);
  assertClose(await first({ Z: 0.25 }), grey, 1);
  assertClose(await first({ R: 0.5, G: 0.125, B: -1, A: 0.5 }), [255, shown(0.25), 0, 127.5], 2);
  const passes = {
    'View.AO.R': 1,
    'View.AO.G': 1,
    'View.Combined.R': 0,
    'View.Combined.G': 0.25,
    'View.Combined.B': 1,
  };
  assertClose(await first(passes), [0, shown(0.25), 255, 255], 1);
});

test('its radiance is the sky, and lights the scene', async () => {
  const scene = flatScene(
    new Sphere({ radius: 0.8, material: new Material({ model: 'pbr', metallic: 1, roughness: 0 }) }),
  );
  scene.environment = scene.sky = await textureOf(
    exr({ width: 4, height: 2, channels: { R: () => 2, G: () => 1, B: () => 3 } }),
  );
  scene.exposure = 0.25;
  const { data } = await renderPixels(scene, { width: 9, height: 9 });
  const expected = [0.5, 0.25, 0.75, 1].map((light) => 255 * toSrgb(light));
  assertClose(data.subarray(0, 4), expected, 1);
  assertClose(data.subarray(40 * 4, 41 * 4), expected, 3);
});

test('what cannot be read is named, and a small file cannot claim a huge picture', async () => {
  const refusal = (options) => textureOf(exr({ width: 2, channels, ...options }));
  await assert.rejects(
    refusal({ compression: 'dwaa' }),
    fwglError('UNSUPPORTED_FORMAT', /DWAA compression.*ZIP or PIZ/),
  );
  await assert.rejects(refusal({ flags: 0x800 }), fwglError('UNSUPPORTED_FORMAT', /deep data/));
  await assert.rejects(refusal({ sampling: 2 }), fwglError('UNSUPPORTED_FORMAT', /subsampled channels/));
  const many = Object.fromEntries(Array.from({ length: 1025 }, (_, i) => [`c${i}`, () => 0]));
  await assert.rejects(refusal({ channels: many }), fwglError('LIMIT_EXCEEDED', /1024 channels/));
  const claiming = (side) => {
    const file = exr({ width: 2, channels, compression: 'zip' });
    words(side - 1, side - 1).copy(file, file.indexOf('box2i\0') + 18);
    return textureOf(file);
  };
  await assert.rejects(claiming(16000), fwglError('INVALID_IMAGE', /more pixels than its bytes can hold/));
  await assert.rejects(claiming(20000), fwglError('LIMIT_EXCEEDED', /1 to 16384/));
});

test('damage to deflated pixels is found by their checksum', async () => {
  for (const compression of ['zip', 'pxr24']) {
    const file = exr({ width: 16, channels: { R: () => 1 }, compression });
    await textureOf(file);
    file[file.length - 1] ^= 1;
    await assert.rejects(textureOf(file), fwglError('INVALID_IMAGE', /cannot be decompressed/));
  }
});
