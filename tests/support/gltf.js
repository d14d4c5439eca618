// Writes glTF for tests, straight from the specification. It runs in Node and in a page.

const componentTypes = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};
const widths = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };

export class Gltf {
  json = { asset: { version: '2.0' } };
  #pieces = [];
  #length = 0;

  /** Adds to one of the file's lists, and returns the index. */
  add(list, item) {
    this.json[list] ??= [];
    return this.json[list].push(item) - 1;
  }

  /** Appends to the one buffer, and returns where. */
  bytes(array) {
    const byteOffset = this.#length;
    this.#pieces.push([byteOffset, new Uint8Array(array.buffer, array.byteOffset, array.byteLength)]);
    this.#length += Math.ceil(array.byteLength / 4) * 4;
    return { buffer: 0, byteOffset, byteLength: array.byteLength };
  }

  view(array, more) {
    return this.add('bufferViews', { ...this.bytes(array), ...more });
  }

  /** A plain array is taken for floats. */
  accessor(numbers, type, more) {
    const array = Array.isArray(numbers) ? Float32Array.from(numbers.flat()) : numbers;
    const width = widths[type];
    const [min, max] = [Infinity, -Infinity].map((start) => new Array(width).fill(start));
    array.forEach((value, i) => {
      min[i % width] = Math.min(min[i % width], value);
      max[i % width] = Math.max(max[i % width], value);
    });
    const componentType = componentTypes[array.constructor.name];
    return this.add('accessors', {
      bufferView: this.view(array),
      componentType,
      count: array.length / width,
      type,
      min,
      max,
      ...more,
    });
  }

  /** A 2 x 2 square that faces +Z, with an image upright on it. */
  square(more) {
    const attributes = {
      POSITION: this.accessor([-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0], 'VEC3'),
      NORMAL: this.accessor([0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1], 'VEC3'),
      TEXCOORD_0: this.accessor([0, 1, 1, 1, 1, 0, 0, 0], 'VEC2'),
    };
    return { attributes, indices: this.accessor(Uint16Array.of(0, 1, 2, 0, 2, 3), 'SCALAR'), ...more };
  }

  texture(bytes, more) {
    return this.add('textures', {
      source: this.add('images', { bufferView: this.view(bytes), mimeType: 'image/png' }),
      ...more,
    });
  }

  /** A node at the top of the first scene. */
  root(node) {
    this.json.scenes ??= [{ nodes: [] }];
    const index = this.add('nodes', node);
    this.json.scenes[0].nodes.push(index);
    return index;
  }

  show(primitive, node) {
    return this.root({ mesh: this.add('meshes', { primitives: [primitive] }), ...node });
  }

  binary() {
    const bytes = new Uint8Array(this.#length);
    for (const [at, piece] of this.#pieces) bytes.set(piece, at);
    return bytes;
  }

  /** With its buffer at this URI. */
  text(uri) {
    return JSON.stringify(
      { ...this.json, buffers: [{ uri, byteLength: this.#length }, ...(this.json.buffers ?? [])] },
      null,
      1,
    );
  }

  glb() {
    const json = new TextEncoder().encode(JSON.stringify(JSON.parse(this.text())));
    const jsonLength = Math.ceil(json.length / 4) * 4;
    const bytes = new Uint8Array(28 + jsonLength + this.#length).fill(0x20, 20, 20 + jsonLength);
    new Uint32Array(bytes.buffer, 0, 5).set([0x46546c67, 2, bytes.length, jsonLength, 0x4e4f534a]);
    new Uint32Array(bytes.buffer, 20 + jsonLength, 2).set([this.#length, 0x4e4942]);
    bytes.set(json, 20);
    bytes.set(this.binary(), 28 + jsonLength);
    return bytes;
  }
}

/** A GLB's JSON, and a reader of its accessors that are tightly packed. */
export function openGlb(bytes) {
  const jsonLength = new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true);
  const json = JSON.parse(new TextDecoder().decode(bytes.subarray(20, 20 + jsonLength)));
  const view = (index) => {
    const start = 28 + jsonLength + json.bufferViews[index].byteOffset;
    return Uint8Array.from(bytes.subarray(start, start + json.bufferViews[index].byteLength));
  };
  const read = (index) => {
    const { bufferView, componentType } = json.accessors[index];
    const name = Object.keys(componentTypes).find((each) => componentTypes[each] === componentType);
    return [...new globalThis[name](view(bufferView).buffer)];
  };
  return { json, view, read };
}
