// Binaryen leaves all of a module's data in its core. This moves each text that only parts use, such as a reader's
// messages, into those parts, which write it back to the same address when they start.
import { Reader } from './wasm-reader.mjs';

const dataSection = 11;
const constant = 0x41;
const end = 0x0b;
/** Long runs, and whole words, which a table of numbers is most unlikely to look like. */
const texts = /(?:[\t\n -~]{16,}|(?<=\0)[ -~]*[a-z]{4}[ -~]*)(?=\0)/g;

/** LEB128, long enough to be read as signed. @param {number} number @returns {number[]} */
function encode(number) {
  return number < 64 ? [number] : [(number & 127) | 128, ...encode(number >> 7)];
}

/** Views of a module's data, each with its address. @param {Buffer} wasm */
function segmentsOf(wasm) {
  const reader = new Reader(wasm);
  reader.findSection(dataSection);
  return Array.from({ length: reader.number() }, () => {
    const [kind, opcode, address, closing, size] = Array.from({ length: 5 }, () => reader.number());
    if (kind !== 0 || opcode !== constant || closing !== end) throw new Error('A data segment has no fixed address.');
    return { address, bytes: reader.bytes(size) };
  });
}

/** Whatever might be an address: every literal, in 32-bit halves. @param {string} code In wasm's text format. */
function literalsIn(code) {
  const literals = new Set(code.match(/(?<=const |offset=)-?\d+|0x[0-9a-f]{8}/g));
  return new Set(
    [...literals]
      .map(BigInt)
      .flatMap((number) => [number, number >> 32n].map((half) => Number(BigInt.asUintN(32, half)))),
  );
}

/**
 * @typedef {{ wasm: Buffer, code: string }} Piece
 * @param {Piece} core Its moved texts become zeros, which take next to no room in a download.
 * @param {Piece[]} parts
 */
export function moveTexts(core, parts) {
  const segments = segmentsOf(core.wasm);
  const kept = literalsIn(core.code);
  for (const { address, bytes } of segments) {
    const padded = Buffer.concat([Buffer.alloc(address % 4), bytes, Buffer.alloc(3)]);
    for (let at = 0; at + 4 <= padded.length; at += 4) kept.add(padded.readUInt32LE(at));
  }
  const takers = parts.map((part) => ({ part, used: literalsIn(part.code), taken: /** @type {number[][]} */ ([]) }));
  for (const { address, bytes } of segments) {
    for (const { 0: text, index } of bytes.toString('latin1').matchAll(texts)) {
      const addresses = Array.from({ length: text.length + 1 }, (_, i) => address + index + i);
      const users = takers.filter(({ used }) => addresses.some((each) => used.has(each)));
      if (users.length === 0 || addresses.some((each) => kept.has(each))) continue;
      for (const { taken } of users)
        taken.push([0, constant, ...encode(addresses[0]), end, ...encode(text.length), ...Buffer.from(text)]);
      bytes.fill(0, index, index + text.length);
    }
  }
  for (const { part, taken } of takers) {
    const content = [...encode(taken.length), ...taken.flat()];
    part.wasm = Buffer.concat([part.wasm, Buffer.from([dataSection, ...encode(content.length), ...content])]);
  }
}
