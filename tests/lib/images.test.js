import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { FwglError, init, loadModel, Texture } from 'fwgl';
import { assertClose, folderWith, fwglError } from '../support/expect.js';
import {
  blue,
  gif,
  green,
  hdr,
  jpeg,
  quartersPng,
  red,
  runLengthBmp,
  squareObj,
  tga,
  yellow,
} from '../support/files.js';
import { imageSamples } from '../support/image-samples.js';
import { pixelsOf } from '../support/pixels.js';
import { largestDifference, texelsOf } from '../support/texels.js';
import { animatedWebp, losslessWebp, lossyWebp } from '../support/webp.js';

await init();
const textureOf = (bytes) => new Texture(new Blob([bytes])).ready();
const opaque = (rows) => rows.map((row) => row.map((color) => [...color, 255]));

test('BMP may be run-length encoded, and HDR is shown with a gamma of 2.2', async () => {
  const expected = opaque([
    [red, green, blue, yellow],
    [blue, blue, blue, blue],
  ]);
  for (const hasNibbles of [false, true])
    assert.deepEqual(await pixelsOf(await textureOf(runLengthBmp(hasNibbles))), expected);
  assertClose(
    (await pixelsOf(await textureOf(hdr)))[0][0],
    [0.5, 0.25, 1, 1].map((light) => 255 * light ** (1 / 2.2)),
    1,
  );
});

test("a photo is turned as its EXIF says, unless it is a model's texture", async () => {
  const [a, b, c, d, e, f] = [0, 50, 100, 150, 200, 250];
  const stored = [
    [a, b, c],
    [d, e, f],
  ];
  // EXIF names the sides of the upright picture on which the first row and the first column lie.
  const upright = {
    2: [
      [c, b, a],
      [f, e, d],
    ],
    3: [
      [f, e, d],
      [c, b, a],
    ],
    4: [
      [d, e, f],
      [a, b, c],
    ],
    5: [
      [a, d],
      [b, e],
      [c, f],
    ],
    6: [
      [d, a],
      [e, b],
      [f, c],
    ],
    7: [
      [f, c],
      [e, b],
      [d, a],
    ],
    8: [
      [c, f],
      [b, e],
      [a, d],
    ],
  };
  const middles = (list) => list.filter((_, i) => i % 8 === 4);
  for (const [orientation, expected] of Object.entries(upright)) {
    const rows = await pixelsOf(await textureOf(jpeg(stored, Number(orientation))));
    assert.deepEqual(
      middles(rows).map((row) => middles(row).map(([grey]) => grey)),
      expected,
      orientation,
    );
  }
  const folder = folderWith({
    'a.obj': squareObj('a.mtl', 'x'),
    'a.mtl': 'newmtl x\nmap_Kd a.jpg',
    'a.jpg': jpeg(stored, 6),
  });
  const { texture } = (await loadModel(join(folder, 'a.obj'))).find('square');
  assert.deepEqual([(await texture.ready()).width, (await new Texture(join(folder, 'a.jpg')).ready()).width], [24, 16]);
});

test('WebP is read: lossless, lossy, with alpha, and the first frame of an animation', async () => {
  const rows = [
    [red, [...green, 51]],
    [blue, yellow],
  ];
  const rgba = (pixels) => pixels.flat().flatMap(([r, g, b, a = 255]) => [r, g, b, a]);
  assert.deepEqual([...(await texelsOf(await textureOf(losslessWebp(rows))))], rgba(rows));

  const lossy = await texelsOf(await textureOf(lossyWebp));
  assertClose([...lossy.subarray(0, 4), ...lossy.subarray(-4)], [...red, 255, ...blue, 128], 6);

  const frames = [
    { left: 2, top: 2, rows },
    { left: 0, top: 0, rows: [[red]] },
  ];
  const clear = [0, 0, 0, 0];
  const canvas = [new Array(8).fill(clear), ...rows.map((row) => [clear, clear, ...row])];
  assert.equal(largestDifference(await texelsOf(await textureOf(animatedWebp(4, 4, frames))), rgba(canvas)), 0);
  await assert.rejects(textureOf(animatedWebp(20000, 4, frames)), fwglError('LIMIT_EXCEEDED', /1 to 16384/));
});

test('a format that cannot be read is named, and a small file cannot claim a huge picture', async () => {
  const formats = {
    'KTX 1': '\xabKTX 11\xbb',
    DDS: 'DDS |',
    TIFF: 'MM\0*0000',
  };
  for (const [name, start] of Object.entries(formats))
    await assert.rejects(
      textureOf(Buffer.from(start, 'latin1')),
      fwglError('UNSUPPORTED_FORMAT', new RegExp(`${name} images`)),
    );
  const claiming = (side) => {
    const file = tga(red);
    for (const at of [12, 14]) file.writeUInt16LE(side, at);
    return textureOf(file);
  };
  await assert.rejects(claiming(16000), fwglError('INVALID_IMAGE', /claims 16000 x 16000 pixels, which its 21 bytes/));
  await assert.rejects(claiming(20000), fwglError('LIMIT_EXCEEDED', /1 to 16384/));
});

test('every truncation of an image gives its whole size or a clear error', async () => {
  for (const file of [
    quartersPng,
    gif([red, green, blue, yellow]),
    tga(red),
    hdr,
    runLengthBmp(false),
    jpeg([[0, 9]], 6),
  ]) {
    const { width } = await textureOf(file);
    for (let length = 0; length < file.length; length++) {
      const outcome = await textureOf(file.subarray(0, length)).catch((error) => error);
      assert.ok(
        outcome instanceof FwglError ? /^(INVALID_IMAGE|LIMIT_EXCEEDED)$/.test(outcome.code) : outcome.width === width,
        outcome,
      );
    }
  }
});

test('every truncation of a KTX2, WebP or EXR file is an error that says so', async () => {
  // Each failure starts a new instance of the decoder, so this takes only one file of each layout.
  const { ktx2, webp, exr } = imageSamples;
  for (const file of [ktx2[0], ktx2[2], ...webp, exr[2]]) {
    await textureOf(file);
    for (let length = 12; length < file.length; length++)
      await assert.rejects(textureOf(file.subarray(0, length)), fwglError('INVALID_IMAGE', /ends early/));
  }
});
