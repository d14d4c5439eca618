/** Walks through a wasm file. */
export class Reader {
  #wasm;
  #at = 8;

  /** @param {Buffer} wasm */
  constructor(wasm) {
    this.#wasm = wasm;
  }

  /** LEB128, as unsigned. */
  number() {
    let number = 0;
    for (let shift = 0, byte = 128; byte >= 128; shift += 7) {
      byte = this.#wasm[this.#at++];
      number |= (byte & 127) << shift;
    }
    return number;
  }

  /** A view. @param {number} length */
  bytes(length) {
    this.#at += length;
    return this.#wasm.subarray(this.#at - length, this.#at);
  }

  /** Goes to the start of its content. @param {number} id */
  findSection(id) {
    while (this.number() !== id) this.bytes(this.number());
    this.number();
  }
}
