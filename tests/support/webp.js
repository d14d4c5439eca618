// Writes WebP files, by RFC 9649.
import { packBits, words } from './bits.js';

function chunk(name, ...parts) {
  const data = Buffer.concat(parts);
  return Buffer.concat([Buffer.from(name), words(data.length), data, Buffer.alloc(data.length % 2)]);
}

const riff = (...chunks) => chunk('RIFF', Buffer.from('WEBP'), ...chunks);

/** It uses only simple prefix codes, so each of red, green, blue and alpha may have at most two values. */
function losslessChunk(rows) {
  const pixels = rows.flat().map(([r, g, b, a = 255]) => [g, r, b, a]);
  const symbols = [0, 1, 2, 3].map((k) => [...new Set(pixels.map((pixel) => pixel[k]))].sort((a, b) => a - b));
  return chunk(
    'VP8L',
    packBits([
      [0x2f, 8],
      [rows[0].length - 1, 14],
      [rows.length - 1, 14],
      [Number(symbols[3][0] < 255), 1],
      [0, 6],
      ...[...symbols, [0]].flatMap((values) => [
        [1, 1],
        [values.length - 1, 1],
        [1, 1],
        ...values.map((value) => [value, 8]),
      ]),
      ...pixels.flatMap((pixel) => pixel.map((value, k) => [symbols[k].indexOf(value), symbols[k].length - 1])),
    ]),
  );
}

export const losslessWebp = (rows) => riff(losslessChunk(rows));

/** Each frame is `{ left, top, rows }`, at an even position. */
export function animatedWebp(width, height, frames) {
  const triples = (...numbers) => packBits(numbers.map((number) => [number, 24]));
  const frameOf = ({ left, top, rows }) =>
    chunk(
      'ANMF',
      triples(left / 2, top / 2, rows[0].length - 1, rows.length - 1, 100),
      Buffer.of(0),
      losslessChunk(rows),
    );
  return riff(
    chunk('VP8X', words(0x12), triples(width - 1, height - 1)),
    chunk('ANIM', Buffer.alloc(6)),
    ...frames.map(frameOf),
  );
}

/** From Chromium's encoder: 16 x 16, with a red left half, and a blue right half whose alpha is 128. */
export const lossyWebp = Buffer.from(
  'UklGRnIAAABXRUJQVlA4WAoAAAAQAAAADwAADwAAQUxQSBMAAAABD/DA/4iIIBZM5i/dnUFE/0MXAFZQOCA4AAAAMAIAnQEqEAAQAADAEiWgAnS6AfgB+IAEaAAA/v0rn//foJv/d5v9dEvM/+tHP/60ZXB/Wjm/oAA=',
  'base64',
);
