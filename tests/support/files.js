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
