// A small file of each kind that the KTX2, WebP and EXR decoders read. The truncation test cuts them, and the fuzzer
// starts from them.
import { noise } from './bits.js';
import { exr } from './exr.js';
import { blockFormats, etc1s, ktx2, uastc } from './ktx2.js';
import { animatedWebp, losslessWebp, lossyWebp } from './webp.js';

const colorAt = (x, y) => [x * 200, y * 200, 40, x ? 255 : 90];
const mipmapped = { width: 8, height: 6, mipLevels: 3 };
const values = { KTXorientation: 'ru', KTXswizzle: 'bgra' };
const rows = [
  [
    [255, 0, 0],
    [0, 255, 0, 0],
  ],
  [
    [0, 0, 255],
    [255, 255, 0],
  ],
];
const channels = { R: (x) => x >> 2, G: (_, y) => y, B: () => 0.5, A: () => 1 };
const type = (name) => ({ R: 'float', G: 'integer' })[name] ?? 'half';

export const imageSamples = {
  ktx2: [
    etc1s(mipmapped, colorAt),
    ...['none', 'zstd', 'zlib'].map((scheme) => uastc({ ...mipmapped, scheme }, colorAt)),
    ktx2({ vkFormat: 43, width: 2, levels: [noise(16)], isPremultiplied: true, values }),
    ktx2({ vkFormat: 97, width: 2, levels: [noise(32)], values }),
    ...Object.values(blockFormats).map(([vkFormat, bytes]) => ktx2({ vkFormat, width: 4, levels: [noise(bytes)] })),
  ],
  webp: [
    losslessWebp(rows),
    lossyWebp,
    animatedWebp(4, 4, [
      { left: 2, top: 0, rows },
      { left: 0, top: 2, rows },
    ]),
  ],
  exr: [
    ...['none', 'rle', 'zip', 'pxr24'].map((compression) => exr({ width: 8, height: 2, channels, type, compression })),
    exr({ width: 8, channels: { Y: () => 2 }, compression: 'piz' }),
    exr({ width: 3, channels, compression: 'zips', tile: [2, 2], parts: 2 }),
  ],
};
