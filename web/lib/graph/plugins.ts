// Where the engine calls the game systems, which are downloads of their own. web/lib/systems is the other side.
import type { FwglError } from '../errors.js';
import type { Camera } from '../scene/nodes/camera.js';
import type { Bounds, GraphNode } from './container.js';

/**
 * What the engine itself knows of a body, an emitter or any other component of a game system.
 * @public
 */
export interface Attachment {
  /** As in a scene file. Its attributes are properties of the same names. */
  readonly elementName: string;
  /** Takes it off its node. */
  dispose(): void;
}

export interface FetchedFiles {
  /** For those that could not be had. */
  warnings: FwglError[];
  /** Gives them to the engine. It is called inside `copy`, just before the archive is written. */
  send(): void;
}

/** Each is set once a system has been imported. */
export interface Hooks {
  components?(node: GraphNode): readonly Attachment[];
  /** It has been added or removed, or is about to be disposed. */
  moved?(top: GraphNode): void;
  /** Tells the engine of new and disposed components, before it has to know what names a node. */
  declare?(): void;
  /** Widens the engine's box of a subtree by what its components have. */
  bounds?(top: GraphNode, measured: Bounds): Bounds;
  /** In place of the engine's own. */
  update?(scene: GraphNode, seconds: number): void;
  beforeDraw?(scene: GraphNode, camera: Camera | null, width: number, height: number): void;
  afterDraw?(): void;
  /** Runs what saves or clones a subtree. */
  copy?<T>(top: GraphNode, work: () => T): T;
  /** Fetches the files that the subtree's components name, for an archive. */
  fetchFiles?(top: GraphNode): Promise<FetchedFiles>;
  ready?(scene: GraphNode): Promise<void>;
}

export const hooks: Hooks = {};

export function copying<T>(top: GraphNode, work: () => T): T {
  return hooks.copy ? hooks.copy(top, work) : work();
}
