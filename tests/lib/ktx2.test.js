import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { Cube, init, loadScene, renderPixels, Texture, writeArchive, XMLReader, XMLWriter } from 'fwgl';
import { transcodedByThree } from '../support/basis-oracle.js';
import { toHalf, words } from '../support/bits.js';
import { toLinear, toSrgb } from '../support/color.js';
import { assertClose, folderWith, fwglError } from '../support/expect.js';
import { blue, green, red, yellow } from '../support/files.js';
import { flatScene } from '../support/in-page.js';
import { etc1s, ktx2, uastc } from '../support/ktx2.js';
import { largestDifference, texelsOf } from '../support/texels.js';

await init();
const textureOf = (bytes) => new Texture(new Blob([bytes])).ready();
const texelsIn = async (bytes) => texelsOf(await textureOf(bytes));
const quarterAt = (x, y) => [red, green, blue, yellow][(y % 2) * 2 + (x % 2)];
const onePixel = (vkFormat, bytes, options) => ktx2({ vkFormat, width: 1, levels: [Buffer.from(bytes)], ...options });
const bytesOf = (array) => Buffer.from(array.buffer);

test("ETC1S and UASTC give the pixels that three.js's transcoder does, at any size, with alpha or without", async () => {
  const translucentAt = (x, y) => [...quarterAt(x, y), x ? 255 : 128];
  for (const size of [
    { width: 8, mipLevels: 4 },
    { width: 13, height: 6 },
  ]) {
    for (const colorAt of [quarterAt, translucentAt]) {
      for (const file of [etc1s(size, colorAt), uastc(size, colorAt), uastc({ ...size, scheme: 'zstd' }, colorAt)]) {
        const texels = await texelsIn(file);
        assert.ok(largestDifference(texels, transcodedByThree(file)) <= 1);
        assertClose(texels.subarray(4 * 4, 5 * 4), [...green, 255], 2);
      }
    }
  }
  assert.deepEqual(
    await texelsIn(uastc({ width: 8, scheme: 'zlib' }, quarterAt)),
    await texelsIn(uastc({ width: 8 }, quarterAt)),
  );
});

test('uncompressed formats are read, with one channel as grey and two linear ones as a normal', async () => {
  const linear = { isSrgb: false };
  const halves = (...values) => bytesOf(Uint16Array.from(values, toHalf));
  const shown = [0.5, 0.25, 1, 1].map((light) => 255 * light ** (1 / 2.2));
  const cases = [
    [onePixel(15, [70]), [70, 70, 70, 255]],
    [onePixel(22, [70, 90]), [70, 90, 0, 255]],
    // The unit vector (0.6, 0, 0.8).
    [onePixel(16, [204, 128], linear), [204, 128, 229.5, 255]],
    [onePixel(29, [10, 20, 30]), [10, 20, 30, 255]],
    [onePixel(43, [255, 0, 255, 51]), [255, 0, 255, 51]],
    [onePixel(50, [10, 20, 30, 255]), [30, 20, 10, 255]],
    [onePixel(91, bytesOf(Uint16Array.of(257 * 9, 257 * 99, 65535, 65535)), linear), [9, 99, 255, 255]],
    [onePixel(97, halves(0.5, 0.25, 4, 1), linear), shown],
    [onePixel(106, bytesOf(Float32Array.of(0.5, 0.25, 4)), linear), shown],
    [onePixel(122, words((14 << 6) | (13 << 17) | (17 << 27)), linear), shown],
    [onePixel(123, words(32 | (16 << 9) | (256 << 18) | (18 << 27)), linear), shown],
  ];
  for (const [file, expected] of cases) assertClose(await texelsIn(file), expected, 1);
});

test("an ASTC block with HDR endpoints has the specification's error colour", async () => {
  // A grid of 4 by 4 weights, one partition, and endpoint mode 2, in the format with blocks of 12 by 12.
  const block = bytesOf(Uint32Array.of(0x42 | (2 << 13), 0, 0, 0));
  assertClose(await texelsIn(onePixel(183, block)), [255, 0, 255, 255], 0);
});

test('its swizzle, orientation and premultiplied flag are honoured', async () => {
  const swizzled = (KTXswizzle) => ({ values: { KTXwriter: 'a test', KTXswizzle } });
  assertClose(await texelsIn(onePixel(43, [10, 20, 30, 40], swizzled('b0r1'))), [30, 0, 10, 255], 0);
  // Basis keeps a second channel in alpha.
  const twoChannels = uastc({ width: 4, samples: [5], ...swizzled('gr01') }, () => [60, 60, 60, 200]);
  assertClose((await texelsIn(twoChannels)).subarray(0, 4), [200, 60, 0, 255], 0);

  for (const [KTXorientation, topLeft] of Object.entries({ rd: red, ru: blue, ld: green, lu: yellow })) {
    const texels = await texelsIn(uastc({ width: 8, values: { KTXorientation } }, quarterAt));
    assert.deepEqual([...texels.subarray(0, 3)], topLeft, KTXorientation);
  }

  const stored = [200, 100, 0].map((value) => Math.round(255 * toSrgb(toLinear(value / 255) * 0.6)));
  assertClose(await texelsIn(onePixel(43, [...stored, 153], { isPremultiplied: true })), [200, 100, 0, 153], 2);
  const inLinear = { isPremultiplied: true, isSrgb: false };
  assertClose(await texelsIn(onePixel(37, [120, 60, 0, 153], inLinear)), [200, 100, 0, 153], 1);
});

test('what cannot be shown is named, and a small file cannot claim a huge picture', async () => {
  const refused = [
    [{ faces: 6 }, /a cube map/],
    [{ layers: 3 }, /an array of 3 images/],
    [{ depth: 2 }, /a 3D texture/],
    [{ vkFormat: 143 }, /BC6H/],
    [{ vkFormat: 126 }, /the vkFormat 126/],
    [{ model: 167 }, /HDR formats/],
    [{ scheme: 9 }, /unknown supercompression/],
  ];
  for (const [options, message] of refused)
    await assert.rejects(
      textureOf(uastc({ width: 4, ...options }, quarterAt)),
      fwglError('UNSUPPORTED_FORMAT', message),
    );
  const claiming = (width, scheme) => textureOf(ktx2({ vkFormat: 43, width, scheme, levels: [Buffer.alloc(64)] }));
  for (const scheme of ['none', 'zstd', 'zlib'])
    await assert.rejects(claiming(16000, scheme), fwglError('INVALID_IMAGE', /more pixels than its bytes can hold/));
  await assert.rejects(claiming(8, 'zstd'), fwglError('INVALID_IMAGE', /cannot be decompressed/));
  await assert.rejects(claiming(20000), fwglError('LIMIT_EXCEEDED', /1 to 16384/));
});

test('a scene file shows it, and archives and XML keep the file as it is', async () => {
  const file = uastc({ width: 8, mipLevels: 2, scheme: 'zstd' }, quarterAt);
  const xml = '<scene version="1"><cube texture="a.ktx2"/></scene>';
  const named = await loadScene(join(folderWith({ 'a.xml': xml, 'a.ktx2': file }), 'a.xml'));
  const archive = await writeArchive(named);
  assert.ok(Buffer.from(archive).includes(file));
  const written = new XMLWriter().write(flatScene(new Cube({ texture: await textureOf(file) })));
  assert.ok(written.includes(`data:image/ktx2;base64,${file.toString('base64')}`));
  for (const scene of [named, await loadScene(archive), await new XMLReader().parseText(written)])
    assert.equal(largestDifference(await texelsOf(scene.objects.at(-1).texture), transcodedByThree(file)), 0);
});

test('a floating-point image is an HDR sky', async () => {
  const scene = flatScene();
  scene.sky = await textureOf(onePixel(109, bytesOf(Float32Array.of(2, 1, 3, 1)), { isSrgb: false }));
  scene.exposure = 0.25;
  const { data } = await renderPixels(scene, { width: 1, height: 1 });
  assertClose(
    data,
    [0.5, 0.25, 0.75, 1].map((light) => 255 * toSrgb(light)),
    1,
  );
});
