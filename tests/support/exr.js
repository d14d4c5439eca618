// Writes OpenEXR files, by its document "OpenEXR File Layout".
import { deflateSync } from 'node:zlib';
import { packBits, toHalf, words } from './bits.js';

const methods = { none: [0, 1], rle: [1, 1], zips: [2, 1], zip: [3, 16], piz: [4, 32], pxr24: [5, 16], dwaa: [8, 32] };
const types = { integer: 0, half: 1, float: 2 };

function sampleOf(type, value) {
  const Type = { integer: Uint32Array, half: Uint16Array, float: Float32Array }[type];
  return Buffer.from(Type.of(type === 'half' ? toHalf(value) : value).buffer);
}

/** The even bytes and then the odd ones, each as its difference from the one before. */
function predicted(bytes) {
  const split = [0, 1].flatMap((parity) => [...bytes].filter((_, i) => i % 2 === parity));
  return Buffer.from(split.map((byte, i) => (i ? byte - split[i - 1] + 128 : byte)));
}

function runLengths(bytes) {
  const runs = [];
  for (const byte of bytes) {
    if (runs.at(-1) === byte && runs.at(-2) < 127) runs[runs.length - 2]++;
    else runs.push(0, byte);
  }
  return Buffer.from(runs);
}

/** Each is given a chunk's lines, a line for each channel of each row, as lists of samples' bytes. */
const compressors = {
  rle: (lines) => runLengths(predicted(Buffer.concat(lines.flat()))),
  zip: (lines) => deflateSync(predicted(Buffer.concat(lines.flat()))),
  zips: (lines) => compressors.zip(lines),
  pxr24(lines, typeOf) {
    const planes = lines.flatMap((line, n) => {
      const size = { integer: 4, half: 2, float: 3 }[typeOf(n)];
      const values = line.map((sample) => sample.readUIntLE(sample.length - size, size));
      return Array.from({ length: size }, (_, k) =>
        values.map((v, i) => (v - (values[i - 1] ?? 0)) >>> ((size - 1 - k) * 8)),
      );
    });
    return deflateSync(Buffer.from(planes.flat()));
  },
  /** Only for a square of one half, with a side that is a power of two: its wavelet coefficients are a 1 and then 0s. */
  piz(lines) {
    const value = lines[0][0].readUInt16LE();
    // The symbols 0, 1 and the run code have codes of 1, 2 and 2 bits: 1, 00 and 01.
    const bytesOf = (bits) => Buffer.from(bits.match(/.{1,8}/g).map((byte) => Number.parseInt(byte.padEnd(8, '0'), 2)));
    const [table, data] = ['000001000010000010', `00${'1'.repeat(lines.flat().length - 1)}`];
    const huffman = Buffer.concat([words(0, 2, 3, data.length, 0), bytesOf(table), bytesOf(data)]);
    const bitmap = packBits([
      [value >> 3, 16],
      [value >> 3, 16],
      [1 << (value & 7), 8],
    ]);
    return Buffer.concat([bitmap, words(huffman.length), huffman]);
  },
};

function attribute(name, type, ...parts) {
  const value = Buffer.concat(parts);
  return Buffer.concat([Buffer.from(`${name}\0${type}\0`), words(value.length), value]);
}

/** `channels` has a function of x and y for each name. `type` is for them all, or a function of the name. */
export function exr({ width, height = width, channels, type = 'half', compression = 'none', ...more }) {
  const { tile, top = 0, isBottomUp = false, parts = 0, flags = 0, sampling = 1 } = more;
  const names = Object.keys(channels).sort();
  const typeOf = (n) => (typeof type === 'string' ? type : type(names[n % names.length]));
  const [method, linesPerChunk] = methods[compression];
  const [chunkWidth, chunkHeight] = tile ?? [width, linesPerChunk];
  const range = (from, to, step = 1) =>
    Array.from({ length: Math.ceil((to - from) / step) }, (_, i) => from + i * step);
  const chunks = range(0, height, chunkHeight).flatMap((y0) =>
    range(0, width, chunkWidth).map((x0) => {
      const lines = range(y0, Math.min(y0 + chunkHeight, height)).flatMap((y) =>
        names.map((name, n) =>
          range(x0, Math.min(x0 + chunkWidth, width)).map((x) => sampleOf(typeOf(n), channels[name](x, y))),
        ),
      );
      const raw = Buffer.concat(lines.flat());
      const packed = compressors[compression]?.(lines, typeOf) ?? raw;
      const data = packed.length < raw.length ? packed : raw;
      const place = tile ? [x0 / chunkWidth, y0 / chunkHeight, 0, 0] : [top + y0];
      return Buffer.concat([words(...place, data.length), data]);
    }),
  );
  const window = words(0, top, width - 1, top + height - 1);
  const one = sampleOf('float', 1);
  const headerOf = (part) =>
    Buffer.concat([
      attribute(
        'channels',
        'chlist',
        ...names.flatMap((name, n) => [Buffer.from(`${name}\0`), words(types[typeOf(n)], 0, sampling, sampling)]),
        Buffer.of(0),
      ),
      attribute('compression', 'compression', Buffer.of(method)),
      attribute('dataWindow', 'box2i', window),
      attribute('displayWindow', 'box2i', window),
      attribute('lineOrder', 'lineOrder', Buffer.of(Number(isBottomUp))),
      attribute('pixelAspectRatio', 'float', one),
      attribute('screenWindowCenter', 'v2f', words(0, 0)),
      attribute('screenWindowWidth', 'float', one),
      ...(tile ? [attribute('tiles', 'tiledesc', words(...tile), Buffer.of(0))] : []),
      ...(parts
        ? [
            attribute('name', 'string', Buffer.from(`part ${part}`)),
            attribute('type', 'string', Buffer.from(tile ? 'tiledimage' : 'scanlineimage')),
            attribute('chunkCount', 'int', words(chunks.length)),
          ]
        : []),
      Buffer.of(0),
    ]);
  const numbers = range(0, parts || 1);
  const version = 2 | flags | (parts ? 0x1000 : tile ? 0x200 : 0);
  const start = Buffer.concat([words(0x01312f76, version), ...numbers.map(headerOf), Buffer.alloc(parts ? 1 : 0)]);
  const all = numbers.flatMap((part) => chunks.map((chunk) => (parts ? Buffer.concat([words(part), chunk]) : chunk)));
  const stored = isBottomUp ? all.toReversed() : all;
  const offsetOf = (chunk) =>
    stored.slice(0, stored.indexOf(chunk)).reduce((sum, each) => sum + each.length, start.length + all.length * 8);
  return Buffer.concat([start, ...all.map((chunk) => words(offsetOf(chunk), 0)), ...stored]);
}
