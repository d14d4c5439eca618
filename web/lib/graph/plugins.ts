// How features extend the scene graph without the graph knowing of them. Animation is one plugin, and the game systems
// together are another. Each phase runs for every plugin, in the order in which they were added, before the next
// starts:
//
//     scene.update    fixedUpdate -> (the engine plays animation) -> afterAnimation -> lateUpdate
//     scene.draw      aroundDraw
//     saving          fetchFiles (for an archive) or bakeMeshes (for a GLB) -> aroundCopy
import type { FwglError } from '../errors.js';
import type { Vec3 } from '../math/types.js';
import { native } from '../native/engine.js';
import type { Bounds } from '../values/point.js';
import { checkAlive, type GraphNode } from './graph-node.js';
import { restoreTree } from './idle-trees.js';

/**
 * What every component of a game system has, such as a physics body or a particle emitter.
 * @public
 */
export interface Attachment {
  /** The name of its element in a scene file. The element's attributes are properties of the same names. */
  readonly elementName: string;
  /** Removes it from its node. */
  dispose(): void;
}

/** What is drawn: a picture's size in pixels, and its camera. With no camera, the engine chooses. */
export interface Viewport {
  width: number;
  height: number;
  /** The picture's pixels in one CSS pixel. */
  pixelRatio: number;
  camera: GraphNode | null;
}

export interface FetchedFiles {
  /** One for each file that could not be fetched. */
  warnings: FwglError[];
  /** Gives the files to the engine. It is called inside `aroundCopy`, just before the archive is written. */
  send(): void;
}

/** The points at distances from `near` to `far` along a direction. */
export interface Ray {
  origin: Vec3;
  direction: Vec3;
  near: number;
  far: number;
}

/** A public `Hit`, on any node. */
export interface RayHit {
  object: GraphNode;
  point: Vec3;
  normal: Vec3;
  distance: number;
  uv: [number, number];
  triangle: number;
}

export interface Plugin {
  componentsOf?(node: GraphNode): readonly Attachment[];
  /** After a node has been added, reparented or removed. */
  nodeMoved?(node: GraphNode, oldParent: GraphNode | null): void;
  beforeDispose?(top: GraphNode): void;
  /** Tells the engine of pending references to nodes, before it renames or deletes a node or lists its referrers. */
  flushReferences?(): void;
  /** Grows a subtree's box by geometry that the engine does not measure. */
  expandBounds?(top: GraphNode, bounds: Bounds): void;
  /** The nearest hit on geometry that the engine does not test. The ray's direction may have any length. */
  castRay?(scene: GraphNode, getRay: () => Ray, accepts: (object: GraphNode) => boolean): RayHit | null;

  /** Takes fixed time steps. Returns the seconds for the later phases, which a time scale or a pause changes. */
  fixedUpdate?(scene: GraphNode, seconds: number): number;
  afterAnimation?(scene: GraphNode): void;
  lateUpdate?(scene: GraphNode, seconds: number): void;
  aroundDraw?<T>(scene: GraphNode, viewport: Viewport, draw: () => T): T;

  /** Fetches the files that a subtree names, for an archive. */
  fetchFiles?(top: GraphNode): Promise<FetchedFiles>;
  /** Makes a mesh for each component in a subtree that has geometry. The caller disposes of them. */
  bakeMeshes?(top: GraphNode): Promise<{ owner: GraphNode; mesh: GraphNode }>[];
  /** Wraps the saving or cloning of a subtree. */
  aroundCopy?<T>(top: GraphNode, copy: () => T): T;
  /** What `scene.ready()` waits for, besides images. */
  ready?(scene: GraphNode): Promise<void>;
}

export const plugins: Plugin[] = [];

/** Adding one twice is harmless. */
export function addPlugin(plugin: Plugin): void {
  if (!plugins.includes(plugin)) plugins.push(plugin);
}

export function flushReferences(): void {
  for (const plugin of plugins) plugin.flushReferences?.();
}

export function runUpdate(scene: GraphNode, seconds: number): void {
  checkAlive(scene);
  let scaled = seconds;
  for (const plugin of plugins) scaled = plugin.fixedUpdate?.(scene, scaled) ?? scaled;
  // A fixed step may have disposed it.
  if (scene.disposed) return;
  native.update(scene._handle, scaled);
  for (const plugin of plugins) plugin.afterAnimation?.(scene);
  for (const plugin of plugins) plugin.lateUpdate?.(scene, scaled);
}

export function runDraw<T>(scene: GraphNode, viewport: Viewport, draw: () => T): T {
  return plugins.reduceRight(
    (inner, { aroundDraw }) => (aroundDraw ? () => aroundDraw(scene, viewport, inner) : inner),
    draw,
  )();
}

export function runCopy<T>(top: GraphNode, copy: () => T): T {
  restoreTree(top);
  return plugins.reduceRight((inner, { aroundCopy }) => (aroundCopy ? () => aroundCopy(top, inner) : inner), copy)();
}
