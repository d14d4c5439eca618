// Writes KTX2 files, by the KTX 2.0, BasisLZ and UASTC specifications.
import { deflateSync } from 'node:zlib';
import { packBits, words } from './bits.js';

const schemes = { none: 0, basisLz: 1, zstd: 2, zlib: 3 };

/** A zstd frame of one block, which is stored as it is. */
const zstdFrame = (bytes) =>
  Buffer.concat([
    words(0xfd2fb528),
    Buffer.of(0xa0),
    words(bytes.length),
    packBits([
      [1, 3],
      [bytes.length, 21],
    ]),
    bytes,
  ]);

const padded = (bytes, step) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & (step - 1))]);

/** `levels` are each one's bytes, largest first. `samples` are the descriptor's channel ids, which only Basis needs. */
export function ktx2({ vkFormat = 0, width, height = width, levels, scheme = 'none', ...more }) {
  const { model = 1, samples = [0], isSrgb = true, isPremultiplied = false, globalData = Buffer.alloc(0) } = more;
  const { depth = 0, layers = 0, faces = 1, levelCount = levels.length, values = {} } = more;
  const blockSize = 24 + samples.length * 16;
  const side = vkFormat ? 0 : 3;
  const descriptor = Buffer.concat([
    words(blockSize + 4, 0, 2 | (blockSize << 16)),
    Buffer.of(model, 1, isSrgb ? 2 : 1, Number(isPremultiplied), side, side, 0, 0),
    words(model === 166 ? 16 : 0, 0),
    ...samples.map((id, i) => words((i * 64) | ((model === 166 ? 127 : 63) << 16) | (id << 24), 0, 0, -1)),
  ]);
  const pairs = Buffer.concat(
    Object.entries(values).map(([key, value]) =>
      padded(Buffer.concat([words(key.length + value.length + 2), Buffer.from(`${key}\0${value}\0`)]), 4),
    ),
  );
  const stored = levels.map((level) => (({ zstd: zstdFrame, zlib: deflateSync })[scheme] ?? Buffer.from)(level));
  const descriptorAt = 80 + levels.length * 24;
  const pairsAt = descriptorAt + descriptor.length;
  let body = Buffer.concat([Buffer.alloc(descriptorAt), descriptor, pairs]);
  const append = (bytes, step) => {
    body = Buffer.concat([padded(body, step), bytes]);
    return [body.length - bytes.length, 0, bytes.length, 0];
  };
  const globalRange = globalData.length ? append(globalData, 8) : [0, 0, 0, 0];
  const ranges = stored.toReversed().map((level) => append(level, scheme === 'none' ? 16 : 1));
  const index = ranges.reverse().flatMap((range, i) => [...range, scheme === 'basisLz' ? 0 : levels[i].length, 0]);
  Buffer.concat([
    Buffer.from('\xabKTX 20\xbb\r\n\x1a\n', 'latin1'),
    words(vkFormat, 1, width, height, depth, layers, faces, levelCount, schemes[scheme] ?? scheme),
    words(descriptorAt, descriptor.length, pairs.length && pairsAt, pairs.length, ...globalRange, ...index),
  ]).copy(body);
  return body;
}

/** For each level, what `blockAt(column, row, level)` gives for each of its blocks, by rows. */
function blocksOf({ width, height = width, mipLevels = 1 }, blockAt) {
  return Array.from({ length: mipLevels }, (_, level) => {
    const [columns, rows] = [width, height].map((side) => Math.ceil(Math.max(side >> level, 1) / 4));
    const blocks = Array.from({ length: columns * rows }, (_, i) =>
      blockAt(i % columns, Math.floor(i / columns), level),
    );
    return { columns, blocks };
  });
}

/** Each block is the one colour that `colorAt(column, row, level)` gives. */
export function uastc(options, colorAt) {
  const levels = blocksOf(options, colorAt).map(({ blocks }) => blocks);
  const hasAlpha = levels.flat().some((color) => color.length > 3);
  // Mode 8, and then the hints for ETC1: differential, with the first table's +2.
  const encode = ([r, g, b, a = 255]) =>
    padded(
      packBits([
        [0x17, 5],
        ...[r, g, b, a].map((c) => [c, 8]),
        [1, 1],
        [0, 3],
        [2, 2],
        ...[r, g, b].map((c) => [c >> 3, 5]),
      ]),
      16,
    );
  const encoded = levels.map((blocks) => Buffer.concat(blocks.map(encode)));
  return ktx2({ model: 166, samples: [hasAlpha ? 3 : 0], levels: encoded, ...options });
}

/** A Huffman table in which every symbol's code is itself, in this many bits. */
function plainTable(bits) {
  const order = [17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16];
  return [[2 ** bits, 14], [21, 5], ...order.map((length) => [Number(length === bits), 3]), [0, 2 ** bits]];
}

/** A code's first bit is its most significant. */
const code = (symbol, bits) => Array.from({ length: bits }, (_, i) => [symbol >> (bits - 1 - i), 1]);

/**
 * Like `uastc`, for up to 16 colours. A component keeps its top five bits, and comes out 2 higher.
 */
export function etc1s(options, colorAt) {
  const levels = blocksOf(options, colorAt);
  const hasAlpha = levels.some(({ blocks }) => blocks.some((color) => color.length > 3));
  const slicesOf = ([r, g, b, a = 255]) =>
    [[r, g, b], ...(hasAlpha ? [[a, a, a]] : [])].map((c) => c.map((v) => v >> 3).join());
  const endpoints = [...new Set(levels.flatMap(({ blocks }) => blocks.flatMap(slicesOf)))];
  const endpointBytes = packBits([
    ...[5, 5, 5, 3].flatMap(plainTable),
    [0, 1],
    ...endpoints.flatMap((color, i) => {
      const before = (endpoints[i - 1] ?? '16,16,16').split(',');
      return [...code(0, 3), ...color.split(',').flatMap((value, k) => code((value - before[k]) & 31, 5))];
    }),
  ]);
  // One raw selector, which adds 2 to every pixel.
  const selectorBytes = packBits([[4, 3], ...new Array(16).fill([2, 2])]);
  const tableBytes = packBits([...[8, 4, 1, 1].flatMap(plainTable), [4, 13]]);
  const encode = ({ columns, blocks }, slice) => {
    const indices = blocks.map((color) => endpoints.indexOf(slicesOf(color)[slice]));
    return packBits(
      indices.flatMap((index, i) => [
        // Each two by two blocks say that none of their endpoints is predicted.
        ...((i % columns) % 2 === 0 && Math.floor(i / columns) % 2 === 0 ? code(255, 8) : []),
        ...code((index - (indices[i - 1] ?? 0) + endpoints.length) % endpoints.length, 4),
        ...code(0, 1),
      ]),
    );
  };
  const slices = levels.map((level) => [encode(level, 0), hasAlpha ? encode(level, 1) : Buffer.alloc(0)]);
  const globalData = Buffer.concat([
    words(endpoints.length | (1 << 16), endpointBytes.length, selectorBytes.length, tableBytes.length, 0),
    ...slices.map(([color, alpha]) => words(0, 0, color.length, alpha.length && color.length, alpha.length)),
    endpointBytes,
    selectorBytes,
    tableBytes,
  ]);
  const samples = hasAlpha ? [0, 15] : [0];
  return ktx2({
    model: 163,
    scheme: 'basisLz',
    samples,
    globalData,
    levels: slices.map((each) => Buffer.concat(each)),
    ...options,
  });
}

/** Vulkan's numbers for the linear block formats, with the bytes of a block, and its size if that is not 4 x 4. */
export const blockFormats = {
  BC1: [131, 8],
  'BC1 with alpha': [133, 8],
  BC2: [135, 16],
  BC3: [137, 16],
  BC4: [139, 8],
  BC5: [141, 16],
  BC7: [145, 16],
  ETC2: [147, 8],
  'ETC2 with holes': [149, 8],
  'ETC2 with alpha': [151, 16],
  'EAC R': [153, 8],
  'EAC RG': [155, 16],
  'ASTC 4 x 4': [157, 16],
  'ASTC 8 x 5': [167, 16, 8, 5],
};
