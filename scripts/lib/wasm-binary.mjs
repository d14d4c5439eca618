// Reads and writes the outer structure of a WebAssembly file: https://webassembly.github.io/spec/core/binary/modules.html

export const sectionIds = { custom: 0, import: 2, export: 7, code: 10 };

const headerBytes = 8;

/** @param {number} number @returns {Buffer} */
export function leb128(number) {
  return number < 128 ? Buffer.of(number) : Buffer.concat([Buffer.of((number & 127) | 128), leb128(number >> 7)]);
}

/** Text or bytes, after their length. @param {string | Uint8Array} content */
export function sized(content) {
  const bytes = Buffer.from(content);
  return Buffer.concat([leb128(bytes.length), bytes]);
}

/** Encoded items, after their count. @param {Uint8Array[]} items */
export function vector(items) {
  return Buffer.concat([leb128(items.length), ...items]);
}

/** @param {number} id @param {Uint8Array} content */
export function section(id, content) {
  return Buffer.concat([Buffer.of(id), sized(content)]);
}

/**
 * A custom section, which may be appended to any module.
 * @param {string} name
 * @param {Uint8Array} [content]
 */
export function customSection(name, content = new Uint8Array()) {
  return section(sectionIds.custom, Buffer.concat([sized(name), content]));
}

export class Reader {
  at = 0;

  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  /** @returns {number} */
  leb128() {
    const byte = this.bytes[this.at++];
    return byte < 128 ? byte : (byte & 127) + 128 * this.leb128();
  }

  sized() {
    const length = this.leb128();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  /** @template T @param {() => T} readItem */
  vector(readItem) {
    return Array.from({ length: this.leb128() }, readItem);
  }
}

/** @param {Buffer} wasm */
export function sectionsOf(wasm) {
  const reader = new Reader(wasm.subarray(headerBytes));
  const sections = [];
  while (reader.at < reader.bytes.length) sections.push({ id: reader.leb128(), content: reader.sized() });
  return sections;
}

/**
 * A copy of a module, with what `change` returns as each section's content.
 * @param {Buffer} wasm
 * @param {(id: number, content: Buffer) => Buffer} change
 */
export function mapSections(wasm, change) {
  const sections = sectionsOf(wasm).map(({ id, content }) => section(id, change(id, content)));
  return Buffer.concat([wasm.subarray(0, headerBytes), ...sections]);
}
