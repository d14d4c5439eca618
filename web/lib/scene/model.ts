import { registerKind } from '../graph/graph-node.js';
import { engine, native } from '../native/engine.js';
import { disposeWithImages } from './disposal.js';
import { SceneNode } from './nodes/scene-node.js';

/**
 * The content of a model file, which is its children. It comes from {@link loadModel} or a `<model>`.
 * @public
 */
export abstract class Model extends SceneNode {
  /** @internal */
  static override readonly _kind: number = registerKind('model', this);

  /** The file's address, as it was written. */
  get source(): string {
    native.getModelSource(this._handle);
    return engine.receive().text();
  }

  /** Frees it and everything in it at once, and stops its downloads. Doing so twice is harmless. */
  override dispose(): void {
    disposeWithImages(this, () => super.dispose());
  }
}
