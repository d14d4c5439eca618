// Google's Draco decoder. This file is a separate download, fetched only for a model that needs it.
import startDraco, { type Draco, type DracoMesh } from '#glue/draco';
import { FwglError } from '../errors.js';
import type { FormatsApi } from '../native/api.js';
import type { Answer, Exchange } from '../native/exchange.js';
import { compile, instantiate, once } from '../native/wasm.js';

/** Draco's name for each type, and its size in bytes, indexed by cgltf_component_type. */
const types = [
  undefined,
  ['INT8', 1],
  ['UINT8', 1],
  ['INT16', 2],
  ['UINT16', 2],
  ['UINT32', 4],
  ['FLOAT32', 4],
] as const;

const compiled = once(() => compile(new URL('./fwgl-draco.wasm', import.meta.url)));

/** See engine/formats/gltf/reader/draco.hpp. */
interface List {
  accessor: number;
  attribute: number;
  type: number;
  width: number;
}

function damaged(why: string, cause?: unknown): FwglError {
  return new FwglError('INVALID_MODEL', `A mesh that is compressed with Draco cannot be read: ${why}.`, { cause });
}

function extract(draco: Draco, mesh: DracoMesh, { attribute, type, width }: List): Uint8Array {
  const decoder = new draco.Decoder();
  const [name, size] = types[type] ?? [];
  if (!size) throw damaged('an accessor has no type');
  const count = attribute < 0 ? mesh.num_faces() * 3 : mesh.num_points() * width;
  const length = count * (attribute < 0 ? 4 : size);
  const address = draco._malloc(length);
  if (!address) throw damaged('it is too large');
  if (attribute < 0) {
    decoder.GetTrianglesUInt32Array(mesh, length, address);
    const indices = new Uint32Array(draco.HEAPU8.buffer, address, count);
    const narrowed = size === 4 ? indices.slice() : (size === 2 ? Uint16Array : Uint8Array).from(indices);
    draco._free(address);
    return new Uint8Array(narrowed.buffer);
  }
  const values = decoder.GetAttributeByUniqueId(mesh, attribute);
  const isRead =
    draco.getPointer(values) &&
    decoder.GetAttributeDataArrayForAllPoints(mesh, values, draco[`DT_${name}`], length, address);
  if (!isRead) throw damaged(`its attribute ${attribute} is not as the file says`);
  const bytes = draco.HEAPU8.slice(address, address + length);
  draco._free(address);
  return bytes;
}

export async function decodeMeshes(formats: Exchange<FormatsApi>, meshes: Answer): Promise<void> {
  const module = await compiled();
  try {
    const draco = await instantiate(startDraco, module);
    while (!meshes.finished) {
      const bytes = formats.bytesAt(meshes.number(), meshes.number());
      const mesh = new draco.Mesh();
      const status = new draco.Decoder().DecodeArrayToMesh(new Int8Array(bytes), bytes.length, mesh);
      if (!status.ok()) throw damaged(status.error_msg().replace(/\.$/, ''));
      const next = () => meshes.number();
      for (const list of meshes.list(() => ({ accessor: next(), attribute: next(), type: next(), width: next() }))) {
        formats.sendBytes(extract(draco, mesh, list));
        formats.api.supplyItems(list.accessor);
      }
      draco.destroy(mesh);
    }
  } catch (cause) {
    throw cause instanceof FwglError ? cause : damaged('its data is damaged', cause);
  }
}
