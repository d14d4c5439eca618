import { FwglError, type SceneNode } from 'fwgl';
import { wrongValue } from '../../errors.js';
import * as vec from '../../math/vec.js';
import { Component, define, type Simulation } from '../../systems/index.js';
import { Body } from '../bodies/body.js';
import { invalidArgument, toVector, type Values } from '../checks.js';
import { checkStarted } from '../jolt/module.js';
import { elements } from '../schema.generated.js';
import { PhysicsWorld } from '../world/physics-world.js';
import { type Frames, framesOf, HingeConstraint } from './hinge-constraint.js';

/**
 * Options for a {@link Hinge}. Each sets the property of the same name.
 * @public
 */
export interface HingeOptions {
  // engine/schema/physics.ts gives the members.
}

function check({ axis, to }: Values): void {
  if (axis !== undefined && !(vec.length(toVector('axis', axis)) > 1e-9))
    throw wrongValue('axis', 'longer than 0', axis);
  if (to !== undefined && typeof to !== 'string') throw wrongValue('to', "the id of the other body's node", to);
}

/**
 * A hinge (revolute) joint: lets a node's body rotate about one axis, fixed to another body or to the world.
 * @public
 */
export class Hinge extends Component {
  /** The node that it is attached to. */
  declare readonly node: SceneNode;
  /** @internal */
  _constraint: HingeConstraint | null = null;
  /** The other body and the constraint frames, which are kept while either body is rebuilt. */
  #attachment: { other: Body | null; frames: Frames } | null = null;
  /** The world's `additionCount` when it last looked for its bodies. */
  #lastLookup = -1;

  /** A node may have several. */
  constructor(node: SceneNode, options: HingeOptions = {}) {
    checkStarted();
    super(node, options);
  }

  /** Its angle from the pose in which it was attached, from -180 to 180 degrees. */
  get angle(): number {
    this._current();
    return this._constraint?.angle ?? 0;
  }

  /**
   * Attaches it, if it can, before each step, since its bodies may be added in any order.
   * @internal
   */
  _prepare(world: PhysicsWorld): void {
    if (this._constraint?.wasTeleported()) {
      this._detach();
      this.#attachment = null;
    }
    if (this._constraint || this.#lastLookup === world.additionCount) return;
    this.#lastLookup = world.additionCount;
    try {
      this.#attach(world);
    } catch (error) {
      if (!(error instanceof FwglError)) throw error;
      world.simulation.warn(error, this);
    }
  }

  #attach(world: PhysicsWorld): void {
    const own = Body.of(this.node)?._object;
    const kept = this.#attachment?.other?.disposed ? null : this.#attachment;
    const hasOther = this._isNaming('to');
    const [named] = kept ? [] : this._referenced('to');
    const other = kept ? kept.other : named && named !== this.node ? Body.of(named) : null;
    const otherBody = other?._object?.world === world ? other._object : null;
    const isComplete = own && (otherBody || !hasOther) && (own.type === 'dynamic' || otherBody?.type === 'dynamic');
    if (!isComplete) {
      if (this.#attachment) return;
      if (!own) throw invalidArgument('A hinge needs a body on its own node.');
      if (hasOther && !otherBody)
        throw new FwglError('UNKNOWN_NAME', `No other node with a body has the id "${this.to}".`);
      throw invalidArgument('A hinge can only swing a dynamic body.');
    }
    if (!this.#attachment || this.#attachment.other !== other)
      this.#attachment = { other, frames: framesOf(this, own, otherBody) };
    this._constraint = new HingeConstraint(this, own, otherBody, this.#attachment.frames);
  }

  /**
   * Rebuilds its constraint after the floating origin has moved.
   * @internal
   */
  _reattach(world: PhysicsWorld): void {
    if (!this._constraint) return;
    if (this._constraint.wasTeleported()) this.#attachment = null;
    this._detach();
    this._prepare(world);
  }

  /** @internal */
  _detach(): void {
    this._constraint?.free();
    this._constraint = null;
    this.#lastLookup = -1;
  }

  /** @internal */
  override _enter(simulation: Simulation): void {
    simulation.system(PhysicsWorld).hinges.add(this);
  }

  /** @internal */
  override _leave(simulation: Simulation): void {
    simulation.system(PhysicsWorld).hinges.delete(this);
    this._detach();
    this.#attachment = null;
  }

  /** @internal */
  override _changed(name: string): boolean {
    if (['to', 'anchor', 'axis'].includes(name)) return false;
    this._constraint?.applySettings();
    return true;
  }
}

define(Hinge, 'hinge', elements.hinge, check);
