// Small files for tests to load.
import { PNG } from 'pngjs';

/** `rows` are lists of [r, g, b] or [r, g, b, a], top first. */
export function png(rows) {
  const image = new PNG({ width: rows[0].length, height: rows.length });
  image.data.set(rows.flat().flatMap(([r, g, b, a = 255]) => [r, g, b, a]));
  return PNG.sync.write(image);
}

/** Two by two pixels of four colours, by the GIF89a specification. A clear code before each pixel keeps codes at 3 bits. */
export function gif(colors) {
  const [clear, end] = [4, 5];
  const bits = [clear, 0, clear, 1, clear, 2, clear, 3, end].reduce((sum, code, i) => sum + code * 8 ** i, 0);
  const codes = Buffer.alloc(4);
  codes.writeUInt32LE(bits);
  const screen = [2, 0, 2, 0, 0x81, 0, 0];
  const image = [0x2c, 0, 0, 0, 0, 2, 0, 2, 0, 0];
  return Buffer.from([
    ...Buffer.from('GIF89a'),
    ...screen,
    ...colors.flat(),
    ...image,
    2,
    codes.length,
    ...codes,
    0,
    0x3b,
  ]);
}

/** One pixel, in a format that browsers do not read. */
export function tga([r, g, b]) {
  return Buffer.from([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, b, g, r]);
}

export const [red, green, blue, yellow] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 0],
];

export const quartersPng = png([
  [red, green],
  [blue, yellow],
]);

/** A 2 x 2 square that faces +Z, with one material. */
export function squareObj(library, material) {
  return `mtllib ${library}\no square\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl ${material}\nf 1/1 2/2 3/3 4/4\n`;
}

/** The same square in DirectX's text format, which Assimp reads. */
export function squareX(texture) {
  return `xof 0303txt 0032
Mesh square { 4; -1;-1;0;, 1;-1;0;, 1;1;0;, -1;1;0;; 2; 3;0,2,1;, 3;0,3,2;;
  MeshTextureCoords { 4; 0;1;, 1;1;, 1;0;, 0;0;; }
  MeshMaterialList { 1; 2; 0, 0; Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename { "${texture}"; } } }
}
`;
}

/** A greyscale JPEG of flat 8 x 8 blocks, by ITU T.81. `rows` are lists of greys, and EXIF gives this orientation. */
export function jpeg(rows, orientation) {
  const segment = (marker, ...bytes) => [0xff, marker, 0, bytes.flat().length + 2, ...bytes.flat()];
  const lengths = (length, count) => Array.from({ length: 16 }, (_, i) => (i === length - 1 ? count : 0));
  const exif = [
    ...Buffer.from('Exif\0\0MM'),
    0,
    42,
    0,
    0,
    0,
    8,
    0,
    1,
    1,
    0x12,
    0,
    3,
    0,
    0,
    0,
    1,
    0,
    orientation,
    0,
    0,
    0,
    0,
    0,
    0,
  ];
  // A block is the size of its step from the last in four bits, that step, and a 0 for "no detail".
  const bits = rows.flat().map((grey, i, all) => {
    const step = grey - (all[i - 1] ?? 128);
    const size = 32 - Math.clz32(Math.abs(step));
    const value = size > 0 ? (step < 0 ? step + 2 ** size - 1 : step).toString(2).padStart(size, '0') : '';
    return `${size.toString(2).padStart(4, '0')}${value}0`;
  });
  const data = bits
    .join('')
    .match(/.{1,8}/g)
    .map((byte) => Number.parseInt(byte.padEnd(8, '1'), 2));
  return Buffer.from([
    ...[0xff, 0xd8, ...segment(0xe1, exif), ...segment(0xdb, 0, new Array(64).fill(8))],
    ...segment(0xc0, 8, 0, rows.length * 8, 0, rows[0].length * 8, 1, 1, 0x11, 0),
    ...segment(0xc4, 0x00, lengths(4, 12), [...new Array(12).keys()]),
    ...segment(0xc4, 0x10, lengths(1, 1), 0),
    ...segment(0xda, 1, 1, 0, 0, 63, 0),
    ...data.flatMap((byte) => (byte === 0xff ? [byte, 0] : [byte])),
    ...[0xff, 0xd9],
  ]);
}

/** Four by two pixels, run-length encoded: red, green, blue and yellow above a row of blue. */
export function runLengthBmp(hasNibbles) {
  const header = Buffer.alloc(54, 0);
  header.write('BM');
  for (const [at, value] of [
    [10, 70],
    [14, 40],
    [18, 4],
    [22, 2],
    [26, hasNibbles ? 0x40001 : 0x80001],
    [30, hasNibbles ? 2 : 1],
    [46, 4],
  ])
    header.writeUInt32LE(value, at);
  const palette = [red, green, blue, yellow].flatMap(([r, g, b]) => [b, g, r, 0]);
  const runs = hasNibbles ? [4, 0x22, 0, 0, 0, 4, 0x01, 0x23, 0, 1] : [4, 2, 0, 0, 0, 3, 0, 1, 2, 0, 1, 3, 0, 1];
  return Buffer.from([...header, ...palette, ...runs]);
}

/** One pixel of Radiance's format: 0.5, 0.25 and 2 in linear light. */
export const hdr = Buffer.from([...Buffer.from('#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n'), 32, 16, 128, 130]);
