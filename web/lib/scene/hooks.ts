// Where the engine calls the game systems, which are downloads of their own. web/lib/systems is the other side.
import type { FwglError } from '../errors.js';
import type { Branch } from './branch.js';
import type { Camera } from './camera.js';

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

/** Each is set once a system has been imported. */
export interface Hooks {
  components?(node: Branch): readonly Attachment[];
  /** It has been added or removed, or is about to be disposed. */
  moved?(top: Branch): void;
  /** Tells the engine of new and disposed components, before it has to know what names a node. */
  declare?(): void;
  /** In place of the engine's own. */
  update?(scene: Branch, seconds: number): void;
  beforeDraw?(scene: Branch, camera: Camera | null, width: number, height: number): void;
  afterDraw?(): void;
  /** Runs what saves or clones a subtree. */
  copy?<T>(top: Branch, work: () => T): T;
  /** A warning for each file that the subtree's components name. */
  unarchived?(top: Branch): FwglError[];
  ready?(scene: Branch): Promise<void>;
}

export const hooks: Hooks = {};

export function copying<T>(top: Branch, work: () => T): T {
  return hooks.copy ? hooks.copy(top, work) : work();
}
