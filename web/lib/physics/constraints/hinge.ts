import { FwglError, type PointLike, type SceneNode } from 'fwgl';
import { wrongValue } from '../../errors.js';
import { Component, define, type Simulation } from '../../systems/index.js';
import { Body } from '../bodies/body.js';
import { checked, refuse, toVector, type Values } from '../checks.js';
import { elements } from '../elements.js';
import { lengthOf } from '../maths.js';
import { World } from '../world/physics-world.js';
import { type Frames, framesOf, Pivot } from './hinge-constraint.js';

/**
 * Each is the property of {@link Hinge} that has its name.
 * @public
 */
export interface HingeOptions {
  /** The id of the other body's node. By default it hangs on the world. */
  to?: string;
  /** A point of the axis, in the node's own units: the origin by default. */
  anchor?: PointLike;
  /** The direction of the axis, in the node's own space: +Y by default. */
  axis?: PointLike;
  /** How far it turns one way, from the default of -180 to 0 degrees. */
  min?: number;
  /** How far it turns the other way, from 0 to the default of 180 degrees. */
  max?: number;
  /** The torque that it takes to turn it, in newton-metres: 0 by default. */
  friction?: number;
  /** Its motor's degrees a second. By default it has no motor. */
  speed?: number | null;
  /** The most that its motor uses, in newton-metres: 1000 by default. */
  torque?: number;
  /** Whether the two bodies bump into each other: false by default. */
  collides?: boolean;
}

function check({ axis, to }: Values): void {
  if (axis !== undefined && !(lengthOf(toVector('axis', axis)) > 1e-9)) throw wrongValue('axis', 'longer than 0', axis);
  if (to !== undefined && typeof to !== 'string') throw wrongValue('to', "the id of the other body's node", to);
}

/**
 * Lets a node's body turn about one axis, which is fixed to another body or to the world.
 * @public
 */
export class Hinge extends Component {
  /** The node that has it, and the body that swings. */
  declare readonly node: SceneNode;
  /** The id of the other body's node, or '' for the world. It follows that node through a rename. */
  declare to: string;
  /** A point of the axis, in the node's own units. */
  declare anchor: readonly number[];
  /** The direction of the axis, in the node's own space. */
  declare axis: readonly number[];
  /** How far it turns one way, from -180 to 0 degrees. */
  declare min: number;
  /** How far it turns the other way, from 0 to 180 degrees. */
  declare max: number;
  /** The torque that it takes to turn it, in newton-metres. */
  declare friction: number;
  /** Its motor's degrees a second, or null for no motor. */
  declare speed: number | null;
  /** The most that its motor uses, in newton-metres. */
  declare torque: number;
  /** Whether the two bodies bump into each other. */
  declare collides: boolean;
  /** @internal */
  _pivot: Pivot | null = null;
  /** How it was hung, which is kept while either body is being made anew. */
  #hung: { other: Body | null; frames: Frames } | null = null;
  /** The world's count of arrivals when it last looked for its bodies. */
  #looked = -1;

  /** It is added to any that the node has. */
  constructor(node: SceneNode, options: HingeOptions = {}) {
    super(node, checked(options, check));
  }

  /** How far it has turned from where it was hung, from -180 to 180 degrees. */
  get angle(): number {
    this._current();
    return this._pivot?.angle ?? 0;
  }

  /**
   * Before each step, since its bodies may come in any order.
   * @internal
   */
  _prepare(world: World): void {
    if (this._pivot?.hasBeenMoved()) {
      this._letGo();
      this.#hung = null;
    }
    if (this._pivot || this.#looked === world.arrivals) return;
    this.#looked = world.arrivals;
    try {
      this.#hang(world);
    } catch (error) {
      if (!(error instanceof FwglError)) throw error;
      world.simulation.warn(error, this);
    }
  }

  #hang(world: World): void {
    const own = Body.of(this.node)?._member;
    const kept = this.#hung?.other?.disposed ? null : this.#hung;
    const hasOther = this._isNaming('to');
    const [named] = kept ? [] : this._referenced('to');
    const other = kept ? kept.other : named && named !== this.node ? Body.of(named) : null;
    const far = other?._member?.world === world ? other._member : null;
    const isComplete = own && (far || !hasOther) && (own.type === 'dynamic' || far?.type === 'dynamic');
    if (!isComplete) {
      if (this.#hung) return;
      if (!own) throw refuse('A hinge needs a body on its own node.');
      if (hasOther && !far) throw new FwglError('UNKNOWN_NAME', `No other node with a body has the id "${this.to}".`);
      throw refuse('A hinge can only swing a dynamic body.');
    }
    if (!this.#hung || this.#hung.other !== other) this.#hung = { other, frames: framesOf(this, own, far) };
    this._pivot = new Pivot(this, own, far, this.#hung.frames);
  }

  /** @internal */
  _letGo(): void {
    this._pivot?.free();
    this._pivot = null;
    this.#looked = -1;
  }

  /** @internal */
  override _enter(simulation: Simulation): void {
    simulation.system(World).hinges.add(this);
  }

  /** @internal */
  override _leave(simulation: Simulation): void {
    simulation.system(World).hinges.delete(this);
    this._letGo();
    this.#hung = null;
  }

  /** @internal */
  override _set(name: string, value: unknown): void {
    check({ [name]: value });
    super._set(name, value);
  }

  /** @internal */
  override _changed(name: string): boolean {
    if (['to', 'anchor', 'axis'].includes(name)) return false;
    this._pivot?.tune();
    return true;
  }
}

define(Hinge, 'hinge', elements.hinge);
