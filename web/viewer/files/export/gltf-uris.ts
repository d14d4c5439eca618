// The files that a glTF or a GLB names: the URIs of its buffers and images.

/** The GLB's header, and that of its JSON chunk. */
const jsonStart = 20;

interface Resource {
  uri: string;
}

export interface GltfFile {
  /** Those that name another file. Their `uri` may be changed. */
  resources: Resource[];
  /** The file again, with those changes. */
  write(): Uint8Array | string;
}

function glbWith(json: string, header: Uint8Array, rest: Uint8Array): Uint8Array {
  const text = new TextEncoder().encode(json);
  const padded = Math.ceil(text.length / 4) * 4;
  const bytes = new Uint8Array(jsonStart + padded + rest.length).fill(0x20, jsonStart, jsonStart + padded);
  bytes.set(header);
  bytes.set(text, jsonStart);
  bytes.set(rest, jsonStart + padded);
  const view = new DataView(bytes.buffer);
  view.setUint32(8, bytes.length, true);
  view.setUint32(12, padded, true);
  return bytes;
}

/** Undefined for a file of any other kind. */
export function readGltf(bytes: Uint8Array): GltfFile | undefined {
  const start = new TextDecoder().decode(bytes.subarray(0, 256)).trimStart();
  const isGlb = start.startsWith('glTF');
  if (!isGlb && !start.startsWith('{')) return undefined;
  try {
    const end = isGlb ? jsonStart + new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true) : bytes.length;
    const json = JSON.parse(new TextDecoder().decode(bytes.subarray(isGlb ? jsonStart : 0, end)));
    const all: Partial<Resource>[] = [...(json.buffers ?? []), ...(json.images ?? [])];
    const text = () => JSON.stringify(json);
    return {
      resources: all.filter((each): each is Resource => typeof each.uri === 'string' && !each.uri.startsWith('data:')),
      write: () => (isGlb ? glbWith(text(), bytes.subarray(0, jsonStart), bytes.subarray(end)) : text()),
    };
  } catch {
    return undefined;
  }
}
