// What GLB export makes of WebP, KTX2 and EXR images.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, loadModel, Material, Plane, Texture, writeGlb } from 'fwgl';
import { PNG } from 'pngjs';
import { assertClose } from '../support/expect.js';
import { exr } from '../support/exr.js';
import { blue, green, red } from '../support/files.js';
import { openGlb } from '../support/gltf.js';
import { etc1s, ktx2, uastc } from '../support/ktx2.js';
import { assertValidGlb } from '../support/validate.js';
import { losslessWebp } from '../support/webp.js';

await init();
const textureOf = (bytes) => new Texture(new Blob([bytes]));

async function exported(options) {
  const warnings = [];
  const bytes = await writeGlb(new Plane(options), { onWarning: (warning) => warnings.push(warning.message) });
  assert.deepEqual(warnings, []);
  const { json, view } = openGlb(bytes);
  return { bytes, json, file: Buffer.from(view(json.images[0].bufferView)) };
}

async function exportedPixels(options) {
  const { bytes, json, file } = await exported(options);
  await assertValidGlb(bytes);
  assert.equal(json.extensionsRequired, undefined);
  return [...PNG.sync.read(file).data];
}

test('WebP and Basis files are written as they are, with their extensions, and load again', async () => {
  const cases = [
    [losslessWebp([[red, green, red, green]]), 'EXT_texture_webp'],
    [uastc({ width: 4, scheme: 'zstd' }, () => red), 'KHR_texture_basisu'],
    [etc1s({ width: 4, mipLevels: 3 }, () => red), 'KHR_texture_basisu'],
  ];
  for (const [image, extension] of cases) {
    const { bytes, json, file } = await exported({ texture: textureOf(image) });
    assert.deepEqual([file, json.extensionsRequired], [image, [extension]]);
    assert.equal((await (await loadModel(bytes)).objects[0].texture.ready()).width, 4);
  }
});

test('EXR becomes PNG, and so does KTX2 that KHR_texture_basisu does not allow', async () => {
  const firstPixel = async (image) => (await exportedPixels({ texture: textureOf(image) })).slice(0, 4);
  const grey = 255 * 0.25 ** (1 / 2.2);
  assertClose(await firstPixel(exr({ width: 1, channels: { Y: () => 0.25 } })), [grey, grey, grey, 255], 1);
  for (const image of [
    ktx2({ vkFormat: 29, width: 1, levels: [Buffer.from(blue)] }),
    uastc({ width: 6 }, () => blue),
    uastc({ width: 4, values: { KTXswizzle: 'bgr1' } }, () => red),
    uastc({ width: 8, values: { KTXorientation: 'ru' } }, (_, y) => (y ? blue : red)),
  ])
    assert.deepEqual(await firstPixel(image), [...blue, 255]);
});

test("a faded mask's cutoff is baked into them, as into a PNG", async () => {
  const material = new Material({ alphaMode: 'mask', opacity: 0.5 });
  const colorAt = (x) => [...green, x ? 200 : 100];
  const baked = [...green, 0, ...green, 255];
  const webp = await exportedPixels({ material, texture: textureOf(losslessWebp([[0, 1].map(colorAt)])) });
  assert.deepEqual(webp, baked);
  const basis = await exportedPixels({ material, texture: textureOf(uastc({ width: 8, height: 4 }, colorAt)) });
  assert.deepEqual(basis.slice(3 * 4, 5 * 4), baked);
});

test('a bump map of any of them becomes a normal map', async () => {
  for (const image of [losslessWebp([[[9, 9, 9]]]), uastc({ width: 4 }, () => [9, 9, 9])]) {
    const flat = await exportedPixels({ material: new Material({ bumpMap: textureOf(image) }) });
    assertClose(flat.slice(0, 3), [127.5, 127.5, 255], 1);
  }
});
