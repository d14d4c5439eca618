// The API gives a shape's positions but not its normals. A GLB of the shape has both, in the same order.

import { type GraphicObject, writeGlb } from 'fwgl';
import * as mat from '../../../lib/math/mat.js';

/** A shape's triangles in model space, before skinning and morphing. */
export interface MeshData {
  positions: Float32Array;
  /** Not always normalised. */
  normals: Float32Array;
  indices: Uint16Array | Uint32Array;
}

interface Gltf {
  nodes: { mesh?: number; scale?: number[] }[];
  meshes: { primitives: { attributes: { POSITION: number; NORMAL: number }; indices: number }[] }[];
  accessors: { bufferView: number; componentType: number }[];
  bufferViews: { byteOffset: number; byteLength: number }[];
}

const jsonStart = 20;
const chunkHeaderLength = 8;
const unsignedShort = 5123;

/** It reads only what `writeGlb` makes of one shape, where each accessor has a whole buffer view to itself. */
function meshDataIn(glb: Uint8Array<ArrayBuffer>): MeshData {
  const jsonEnd = jsonStart + new DataView(glb.buffer, glb.byteOffset).getUint32(12, true);
  const gltf: Gltf = JSON.parse(new TextDecoder().decode(glb.subarray(jsonStart, jsonEnd)));
  const bytesOf = (accessor: number) => {
    const { byteOffset, byteLength } = gltf.bufferViews[gltf.accessors[accessor].bufferView];
    const start = jsonEnd + chunkHeaderLength + byteOffset;
    return glb.slice(start, start + byteLength).buffer;
  };
  const { attributes, indices } = gltf.meshes[0].primitives[0];
  // A primitive is a standard mesh, and its size is the node's scale.
  const size = gltf.nodes.find((node) => node.mesh === 0)?.scale ?? [1, 1, 1];
  const Indices = gltf.accessors[indices].componentType === unsignedShort ? Uint16Array : Uint32Array;
  return {
    positions: new Float32Array(bytesOf(attributes.POSITION)).map((value, i) => value * size[i % 3]),
    normals: new Float32Array(bytesOf(attributes.NORMAL)).map(
      (value, i) => value * size[(i + 1) % 3] * size[(i + 2) % 3],
    ),
    indices: new Indices(bytesOf(indices)),
  };
}

export async function readMeshData(shape: GraphicObject): Promise<MeshData> {
  const bare = shape.clone();
  try {
    for (const child of bare.objects) child.dispose();
    bare.setMatrix(mat.identity);
    Object.assign(bare, { visible: true, texture: null, material: null });
    // The warnings are about what a GLB leaves out, none of which is wanted here.
    return meshDataIn(await writeGlb(bare, { onWarning: () => {} }));
  } finally {
    bare.dispose();
  }
}
