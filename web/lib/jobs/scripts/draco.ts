// Google's Draco decoder.
import startDraco, { type Draco, type DracoMesh } from '#glue/draco';
import { FwglError } from '../../errors.js';
import { instantiate } from '../../native/wasm.js';
import { type Job, outOfMemory } from '../job.js';
import { serve } from '../serve.js';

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

/** See engine/formats/gltf/reader/draco.hpp. */
interface List {
  accessor: number;
  attribute: number;
  type: number;
  width: number;
}

export interface DracoInput {
  meshes: { bytes: Uint8Array; lists: List[] }[];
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

async function decode(job: Job, { meshes }: DracoInput): Promise<{ accessor: number; bytes: Uint8Array }[]> {
  const decoded = [];
  let room = job.maxMemory;
  try {
    const draco = await instantiate(startDraco, job.wasm);
    for (const { bytes, lists } of meshes) {
      const mesh = new draco.Mesh();
      const status = new draco.Decoder().DecodeArrayToMesh(new Int8Array(bytes), bytes.length, mesh);
      if (!status.ok()) throw damaged(status.error_msg().replace(/\.$/, ''));
      for (const list of lists) {
        const items = extract(draco, mesh, list);
        room -= items.length;
        if (room < 0) throw outOfMemory();
        decoded.push({ accessor: list.accessor, bytes: items });
      }
      draco.destroy(mesh);
    }
    return decoded;
  } catch (cause) {
    throw cause instanceof FwglError ? cause : damaged('its data is damaged', cause);
  }
}

export const script = serve({ decode });
