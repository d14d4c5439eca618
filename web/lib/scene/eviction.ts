// Keeps the engine's memory from filling up in a loop that never yields.
//
// No finalizer runs until the task ends, so nothing can tell which detached nodes are garbage. Their meshes and images
// move to ArrayBuffers that only they hold, which the collector frees even within the task.
import { minBytes, retireImages } from '../assets/idle-images.js';
import { isLoading } from '../assets/image-jobs.js';
import { takeDetached } from '../graph/garbage.js';
import { type GraphNode, rootOf } from '../graph/graph-node.js';
import { holdUntilUsed } from '../graph/idle-trees.js';
import type { Handle } from '../native/api.js';
import { engine, native } from '../native/engine.js';
import { Material, materials } from './materials/material.js';
import { shaders } from './materials/shader.js';
import { Texture, textures } from './materials/texture.js';

interface Shape {
  node: Handle;
  root: GraphNode;
  texture: Handle;
  material: Handle;
  /** Its slot in the engine, or 0 if it must stay there. */
  mesh: number;
  meshUsers: number;
}

function detachedShapes(): Shape[] {
  const shapes: Shape[] = [];
  const nodes = new Set(takeDetached());
  // Iterating a Set visits what is added meanwhile.
  for (const node of nodes) {
    for (let child = node._first; child; child = child._next) nodes.add(child);
    if (!native.describeShape(node._handle, minBytes)) continue;
    const [texture, material, mesh, meshUsers] = engine.scratch;
    shapes.push({ node: node._handle, root: rootOf(node), texture, material, mesh, meshUsers });
  }
  return shapes;
}

function evictMeshes(shapes: Shape[]): void {
  const usersByMesh = new Map<number, Shape[]>();
  for (const shape of shapes) {
    const users = usersByMesh.get(shape.mesh) ?? [];
    usersByMesh.set(shape.mesh, users);
    if (!shape.mesh || users.push(shape) < shape.meshUsers) continue;
    native.listMeshParts(shape.node);
    const parts = engine.receiveWritten().pieces.map((piece) => piece.slice());
    const idle = { nodes: users.map(({ node }) => node), parts };
    for (const { node, root } of users) {
      holdUntilUsed(root, idle);
      native.shareMesh(node, 0);
    }
  }
}

/** Only the images that this task has made from pixels. One that has a URL stays, for other textures to share. */
function evictImages(shapes: Shape[]): void {
  const made = textures.recent.filter(({ source }) => source === '');
  const images = made.map(({ _handle }) => native.getTextureImage(_handle)).filter((image) => !isLoading(image));
  if (images.length === 0) return;
  // An image is idle if only Textures and Materials hold it, so for a moment the nodes use none.
  try {
    for (const { node, root, texture, material } of shapes) {
      for (const holder of [textures.of(texture, Texture.prototype), materials.of(material, Material.prototype)])
        if (holder) holdUntilUsed(root, holder);
      native.setTexture(node, 0);
      native.setMaterial(node, 0);
    }
    retireImages(images, [textures, shaders], materials);
  } finally {
    for (const { node, texture, material } of shapes) {
      native.setTexture(node, texture);
      native.setMaterial(node, material);
    }
  }
}

export function evictDetached(): void {
  const shapes = detachedShapes();
  evictMeshes(shapes);
  evictImages(shapes);
}
