// Holds the meshes and images that have been evicted from trees outside any scene, and puts them back on use.
import { resetMemoryGrowth } from '../assets/engine-memory.js';
import { type Holder, restoreImages } from '../assets/idle-images.js';
import type { Handle } from '../native/api.js';
import { engine, hot, native } from '../native/engine.js';
import { collectWhenUnreachable } from './garbage.js';
import { type GraphNode, rootOf } from './graph-node.js';

/** The trees whose nodes share a mesh share one of these. */
export interface IdleMesh {
  nodes: Handle[];
  /** Its arrays. A primitive has none, since it is generated again. */
  parts: Uint8Array[];
}

/** By root, so that the bytes are collected with the tree. A holder is a Texture or a Material that it uses. */
const idleTrees = new WeakMap<GraphNode, Set<IdleMesh | Holder>>();
let hasAny = false;

export function holdUntilUsed(root: GraphNode, idle: IdleMesh | Holder): void {
  idleTrees.set(root, (idleTrees.get(root) ?? new Set()).add(idle));
  hasAny = true;
}

function restoreMesh(idle: IdleMesh): void {
  const nodes = idle.nodes.filter((node) => hot._isAlive(node));
  for (const node of nodes) {
    // A primitive may have been given other dimensions since.
    if (node !== nodes[0] && idle.parts.length > 0) native.shareMesh(node, nodes[0]);
    else {
      engine.sendPieces(idle.parts);
      engine.scratch.set(idle.parts.map((part) => part.length));
      native.restoreMesh(node);
    }
  }
  [idle.nodes, idle.parts] = [[], []];
}

/** Must be called before a node changes its parent, or anything reads its mesh, texture or material. */
export function restoreTree(node: GraphNode): void {
  if (!hasAny) return;
  const root = rootOf(node);
  const held = idleTrees.get(root);
  if (!held) return;
  for (const idle of held) {
    if ('_handle' in idle) restoreImages(idle);
    else restoreMesh(idle);
  }
  idleTrees.delete(root);
  resetMemoryGrowth();
  collectWhenUnreachable(root);
}

/** For a node that has been disposed. */
export function forgetTree(root: GraphNode): void {
  idleTrees.delete(root);
}
