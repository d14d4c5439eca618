// Nodes that come from files.
import { engine, native } from '../native/engine.js';
import { registerKind } from './branch.js';
import { SceneNode } from './scene-node.js';

/**
 * One animation of a model.
 * @public
 */
export interface Clip {
  name: string;
  /** Seconds. */
  duration: number;
}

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

  /** The clips that came with it. They are kept and saved, but nothing plays them. A copy. */
  get animations(): Clip[] {
    native.getClips(this._handle);
    const answer = engine.receive();
    return answer.rest(() => ({ name: answer.text(), duration: answer.number() }));
  }
}

/**
 * One degree of freedom: a turning about an axis through a pivot. Angles are degrees.
 * @public
 */
export interface Dof {
  pivot: [number, number, number];
  axis: [number, number, number];
  min: number;
  max: number;
  rest: number;
}

/**
 * A joint of a V-ART scene, in its loaded pose, where every angle is 0.
 * @public
 */
export abstract class Joint extends SceneNode {
  /** @internal */
  static override readonly _kind: number = registerKind('joint', this);

  /** One to three, outermost first. A copy. */
  get dofs(): Dof[] {
    native.getDofs(this._handle);
    const answer = engine.receive();
    const triple = (): [number, number, number] => [answer.number(), answer.number(), answer.number()];
    return answer.rest(() => ({
      pivot: triple(),
      axis: triple(),
      min: answer.number(),
      max: answer.number(),
      rest: answer.number(),
    }));
  }
}
