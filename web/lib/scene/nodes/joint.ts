import { withErrorContext, wrongValue } from '../../errors.js';
import { Property } from '../../graph/property.js';
import { engine, native } from '../../native/engine.js';
import { checkOptions } from '../../values/options.js';
import { numbersIn, type PointLike, toTriple } from '../../values/point.js';
import { defineNode, finishConstruction, type NodeOptions, SceneNode } from './scene-node.js';

/**
 * One degree of freedom (DOF) of a joint: a rotation about an axis through a pivot. Angles are in degrees.
 * @public
 */
export interface Dof {
  /** A point on the axis, in the joint's local space. */
  pivot: [number, number, number];
  /** The direction of the axis. It need not be normalized. */
  axis: [number, number, number];
  /** The lower limit of the angle. */
  min: number;
  /** The upper limit of the angle. */
  max: number;
  /** The angle that {@link Joint.toRest} gives it. */
  rest: number;
}

/**
 * Options for {@link Joint}.
 * @public
 */
export interface JointOptions extends NodeOptions {
  /**
   * One to three degrees of freedom, outermost first. By default each turns from -180 to 180 degrees about Z through
   * the joint's origin, and rests at 0.
   */
  dofs: { pivot?: PointLike; axis?: PointLike; min?: number; max?: number; rest?: number }[];
  /** The starting angles in degrees, one for each of `dofs`: 0 by default. */
  angles?: number | ArrayLike<number>;
}

const angles = new Property('joint', 'angles', { type: 'triple' });

function addDof(joint: Joint, dof: JointOptions['dofs'][number]): void {
  checkOptions(dof, ['pivot', 'min', 'max', 'rest', 'axis']);
  const { pivot = [0, 0, 0], axis = [0, 0, 1], min = -180, max = 180, rest = 0 } = dof;
  const range = numbersIn([min, max, rest], '');
  if (range.length === 0) throw wrongValue('min, max and rest', 'numbers', [min, max, rest]);
  engine.scratch.set([...toTriple('pivot', pivot), ...toTriple('axis', axis), ...range]);
  native.addDof(joint._handle);
}

/**
 * An articulated joint: a group that rotates about one to three axes, each within limits. That rotation comes after its
 * own position, rotation and scale, and leaves them unchanged.
 * @public
 */
export class Joint extends SceneNode {
  constructor(options: JointOptions) {
    checkOptions(options, [...new.target._options, 'angles', 'dofs']);
    const { dofs, angles: bend, ...rest } = options as JointOptions;
    if (!Array.isArray(dofs) || dofs.length === 0)
      throw wrongValue('dofs', 'a list such as [{ axis, min, max }]', dofs);
    super(rest);
    finishConstruction(this, () => {
      for (const [i, dof] of dofs.entries()) withErrorContext(`dofs[${i}]`, () => addDof(this, dof));
      if (bend !== undefined) this.angles = bend;
    });
  }

  /** Its one to three degrees of freedom, outermost first. Returns a copy. */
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

  /**
   * Its angles in degrees, one for each of {@link Joint.dofs}. They start at 0, and are clamped to their limits. A
   * frozen copy.
   */
  get angles(): readonly number[] {
    return Object.freeze(this.dofs.map((_, i) => angles.number(this, i)));
  }

  set angles(degrees: number | ArrayLike<number>) {
    const wanted = numbersIn(typeof degrees === 'number' ? [degrees] : degrees, '');
    const now = this.angles;
    if (wanted.length === 0 || wanted.length > now.length)
      throw wrongValue('angles', `a number for each of the joint's ${now.length} degrees of freedom`, degrees);
    angles.set(this, Object.assign([0, 0, 0], now, wanted));
  }

  /** Sets it, and every joint below it, to the `rest` angles. */
  toRest(): this {
    for (const nodes: SceneNode[] = [this]; nodes.length > 0; ) {
      const node = nodes.pop() as SceneNode;
      const rests = node instanceof Joint ? node.dofs.map(({ rest }) => rest) : [];
      if (rests.length > 0) (node as Joint).angles = rests;
      for (const child of node.objects) nodes.push(child);
    }
    return this;
  }
}

defineNode(Joint, 'joint');
