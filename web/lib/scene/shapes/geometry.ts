// Reads a shape's mesh, and updates one in place.
import { checkMemoryGrowth } from '../../assets/engine-memory.js';
import type { GraphNode } from '../../graph/graph-node.js';
import { restoreTree } from '../../graph/idle-trees.js';
import { engine, native } from '../../native/engine.js';
import { toChannels } from '../../values/color.js';
import { flatten, type NumberList } from '../../values/lists.js';
import { checkOptions } from '../../values/options.js';
import { toPair, toTriple } from '../../values/point.js';

/**
 * A shape's mesh, as {@link GraphicObject.geometry} returns it.
 * @public
 */
export interface Geometry {
  /** The x, y and z of each vertex. */
  positions: Float32Array;
  /** Vertex indices: three for each triangle, two for each line, or one for each point. */
  indices: Uint32Array;
  /** The unit normal of each vertex. Lines and points have none. */
  normals: Float32Array;
  /** The u and v of each vertex, from the image's bottom left. Lines and points have none. */
  uvs: Float32Array;
  /** The red, green, blue and alpha of each vertex, from 0 to 1. */
  colors: Float32Array;
}

/**
 * The lists that {@link Lines.update} takes.
 * @public
 */
export interface LinesUpdate {
  /** The x, y and z of each vertex. There may be more or fewer than before, or none. New vertices start white. */
  positions?: NumberList;
  /** Vertex indices, from 0. Without them it keeps its own, and vertices that were taken in order still are. */
  indices?: ArrayLike<number>;
  /** Vertex colours: red, green, blue and optionally alpha. */
  colors?: NumberList;
}

/**
 * The lists that {@link Points.update} takes.
 * @public
 */
export interface PointsUpdate extends LinesUpdate {
  /** The size of each dot, in CSS pixels. */
  sizes?: ArrayLike<number>;
}

/**
 * The lists that {@link Mesh.update} takes.
 * @public
 */
export interface MeshUpdate extends LinesUpdate {
  /** Vertex normals. */
  normals?: NumberList;
  /** Texture coordinates: the u and v of each vertex. */
  uvs?: NumberList;
  /** The second set of texture coordinates. */
  secondUvs?: NumberList;
}

/** How to read one item of each list, in the order that the engine takes them. */
export const meshLists = {
  positions: toTriple,
  indices: undefined,
  normals: toTriple,
  uvs: toPair,
  colors: toChannels,
  secondUvs: toPair,
  sizes: undefined,
};
const names = Object.keys(meshLists) as (keyof typeof meshLists)[];

export const linesLists = ['indices', 'colors', 'positions'];
export const pointsLists = ['sizes', ...linesLists];
export const triangleLists = ['normals', 'uvs', 'secondUvs', ...linesLists];

/** Lines and points take what their `geometry()` returns, in which these are empty. */
export function emptyListsIn(options: MeshUpdate | null): string[] {
  return (['normals', 'uvs'] as const).filter((name) => options?.[name]?.length === 0);
}

/** The floats in a vertex, as engine/geometry/mesh.hpp lays it out. The last holds the colour's four bytes. */
const stride = 9;

export function readGeometry(node: GraphNode): Geometry {
  restoreTree(node);
  native.locateMesh(node._handle);
  const [vertexAddress, count, indexAddress, indexCount, topology, x, y, z] = engine.scratch;
  const memory = engine.scratch.buffer;
  const floats = new Float32Array(memory, vertexAddress, count * stride);
  const bytes = new Uint8Array(memory, vertexAddress, count * stride * 4);
  const lit = topology === 0 ? count : 0;
  const [positions, normals, uvs, colors] = [count * 3, lit * 3, lit * 2, count * 4].map((n) => new Float32Array(n));
  // A primitive is a unit mesh that is scaled, so its normals are scaled by the cofactors.
  const [size, cofactors] = [
    [x, y, z],
    [y * z, z * x, x * y],
  ];
  const isUniform = x === y && y === z;
  for (let i = 0, at = 0; i < count; i++, at += stride) {
    for (let k = 0; k < 3; k++) positions[i * 3 + k] = floats[at + k] * size[k];
    for (let k = 0; k < 4; k++) colors[i * 4 + k] = bytes[(at + 8) * 4 + k] / 255;
    if (i >= lit) continue;
    const length = isUniform ? 0 : Math.hypot(...cofactors.map((factor, k) => floats[at + 3 + k] * factor));
    for (let k = 0; k < 3; k++) normals[i * 3 + k] = floats[at + 3 + k] * (length > 0 ? cofactors[k] / length : 1);
    for (let k = 0; k < 2; k++) uvs[i * 2 + k] = floats[at + 6 + k];
  }
  return { positions, indices: new Uint32Array(memory, indexAddress, indexCount).slice(), normals, uvs, colors };
}

export function updateGeometry(node: GraphNode, update: MeshUpdate & PointsUpdate, allowed: string[]): void {
  checkOptions(update, [...emptyListsIn(update), ...allowed]);
  const lists = names.map((name) => (update[name] === undefined ? null : flatten(name, update[name], meshLists[name])));
  checkMemoryGrowth();
  restoreTree(node);
  const count = lists.reduce((sum, list) => sum + (list?.length ?? 0), 0);
  const address = native.openMeshUpdate(node._handle, count);
  const { scratch } = engine;
  const staged = new Float64Array(scratch.buffer, address, count);
  for (let i = 0, at = 0; i < lists.length; at += lists[i++]?.length ?? 0) {
    const list = lists[i];
    if (list) staged.set(list, at);
    scratch[i] = list ? list.length : -1;
  }
  native.updateMesh(node._handle);
}
