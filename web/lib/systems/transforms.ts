// Reads and writes many nodes in one call of the engine.
import type { SceneNode } from 'fwgl';
import { runtime } from './runtime.js';

/** The numbers of one transform: a position, and then a quaternion. */
export const transformLength = 7;

export function handlesOf(nodes: Iterable<SceneNode>): Float64Array {
  return new Float64Array(Array.from(nodes, (node) => node._handle));
}

export function sendNumbers(...lists: Float64Array[]): void {
  runtime.engine().sendPieces(lists.map((list) => new Uint8Array(list.buffer, list.byteOffset, list.byteLength)));
}

/** Copies each length-prefixed block of bytes out of the outbox. */
function receiveBlocks(): ArrayBuffer[] {
  const engine = runtime.engine();
  const start = engine.api.openOutbox();
  const blocks: ArrayBuffer[] = [];
  for (let at = start, end = start + engine.scratch[0]; at < end; ) {
    const [length] = new Float64Array(engine.bytesAt(at, 8).slice().buffer);
    blocks.push(engine.bytesAt(at + 8, length).slice().buffer);
    at += 8 + length;
  }
  engine.api.closeOutbox();
  return blocks;
}

/** Each node's world or local transform. A disposed node's is the identity. */
export function readTransforms(handles: Float64Array, inWorld = true): Float64Array {
  sendNumbers(handles);
  runtime.engine().api.readTransforms(handles.length, Number(inWorld));
  return new Float64Array(receiveBlocks()[0]);
}

/** Sets each node's world transform. Scales are kept, and disposed nodes are skipped. */
export function writeTransforms(handles: Float64Array, transforms: Float64Array): void {
  sendNumbers(handles, transforms.subarray(0, handles.length * transformLength));
  runtime.engine().api.writeTransforms(handles.length);
}

export interface Triangles {
  positions: Float32Array;
  indices: Uint32Array;
}

/**
 * The triangles of just these nodes, in world space, skinned and morphed, with the winding of mirrored nodes corrected.
 * @param origin - It is subtracted from the positions before they are rounded to floats.
 */
export function trianglesOf(nodes: Iterable<SceneNode>, origin: ArrayLike<number> = [0, 0, 0]): Triangles {
  sendNumbers(handlesOf(nodes));
  runtime.engine().api.gatherTriangles(origin[0], origin[1], origin[2]);
  const [positions, indices] = receiveBlocks();
  return { positions: new Float32Array(positions), indices: new Uint32Array(indices) };
}
