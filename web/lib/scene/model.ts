import { engine, native } from '../native/engine.js';
import { disposeWithImages } from './disposal.js';
import { defineNode, SceneNode } from './nodes/scene-node.js';

/**
 * A loaded model, whose children are the content of its file. It comes from {@link loadModel} or a `<model>` element.
 * @public
 */
export abstract class Model extends SceneNode {
  /** The file's URL, as it was written. */
  get source(): string {
    native.getModelSource(this._handle);
    return engine.receive().text();
  }

  /** Frees it and its descendants immediately, and stops its downloads. Calling it twice is harmless. */
  override dispose(): void {
    disposeWithImages(this, () => super.dispose());
  }
}

defineNode(Model, 'model');
