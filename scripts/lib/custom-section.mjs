/** @param {number} number @returns {number[]} */
function leb128(number) {
  return number < 128 ? [number] : [(number & 127) | 128, ...leb128(number >> 7)];
}

/**
 * The bytes of a WebAssembly custom section, which may be appended to any module.
 * @param {string} name In ASCII.
 * @param {Uint8Array} [content]
 */
export function customSection(name, content = new Uint8Array()) {
  const body = Buffer.concat([Buffer.from(leb128(name.length)), Buffer.from(name), content]);
  return Buffer.concat([Buffer.of(0, ...leb128(body.length)), body]);
}
