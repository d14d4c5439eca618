import type { SceneNode } from 'fwgl';
import { runtime } from './runtime.js';
import { handlesOf, readTransforms, sendNumbers } from './transforms.js';

/**
 * Render interpolation: nodes are drawn between their last two fixed steps, and restored to the last one afterwards.
 */
export class Interpolation {
  /** A reference count for each node that is interpolated. */
  readonly #nodes = new Map<SceneNode, number>();
  #isStale = false;
  #handles: Float64Array = new Float64Array(0);
  #before = this.#handles;
  #after = this.#handles;
  #depth = 0;

  add(node: SceneNode): void {
    this.#nodes.set(node, (this.#nodes.get(node) ?? 0) + 1);
    this.#isStale = true;
  }

  remove(node: SceneNode): void {
    const count = this.#nodes.get(node) ?? 0;
    if (count > 1) this.#nodes.set(node, count - 1);
    else this.#nodes.delete(node);
    this.#isStale = true;
  }

  beforeStep(): void {
    if (this.#isStale) this.#handles = handlesOf(this.#nodes.keys());
    this.#isStale = false;
    if (this.#handles.length > 0) this.#before = this.#after = readTransforms(this.#handles, false);
  }

  afterStep(): void {
    if (this.#handles.length > 0) this.#after = readTransforms(this.#handles, false);
  }

  show(blend: number): void {
    if (this.#depth++ > 0 || this.#handles.length === 0) return;
    sendNumbers(this.#handles, this.#before, this.#after);
    runtime.engine().api.interpolateTransforms(this.#handles.length, blend);
  }

  restore(): void {
    if (--this.#depth === 0 && this.#handles.length > 0 && runtime.isRunning())
      runtime.engine().api.restoreTransforms();
  }
}
