import type { Rigid } from '../bodies/rigid-body.js';
import { refuse } from '../checks.js';
import { setFiltered } from '../collision/pair-filter.js';
import { type Jolt, jolt, point, using, vector } from '../jolt/module.js';
import {
  fromPlace,
  intoPlace,
  lengthOf,
  type Numbers,
  perpendicular,
  radiansInDegree,
  subtract,
  transform,
  turn,
  unit,
  type Vector,
} from '../maths.js';
import type { Hinge } from './hinge.js';

/** A hinge as one body sees it, from its own place. `zero` is square to the axis, and marks the angle 0. */
interface Frame {
  anchor: Vector;
  axis: Vector;
  zero: Vector;
}

export type Frames = [own: Frame, other: Frame];

const origin = [0, 0, 0, 0, 0, 0, 1];

export function framesOf(hinge: Hinge, own: Rigid, other: Rigid | null): Frames {
  const matrix = hinge.node.worldMatrix;
  const [anchor, way] = [transform(matrix, hinge.anchor), transform(matrix, hinge.axis, 0)];
  if (!(lengthOf(way) > 0)) throw refuse("Its axis has no length at its node's scale.");
  const axis = unit(way);
  const seenFrom = (place: Numbers): Frame => ({
    anchor: intoPlace(place, anchor),
    axis: turn(place, axis, -1),
    zero: turn(place, perpendicular(axis), -1),
  });
  return [seenFrom(own.place), seenFrom(other?.place ?? origin)];
}

/** A hinge while it has its bodies: the side of it that faces Jolt. */
export class Pivot {
  readonly #hinge: Hinge;
  readonly #own: Rigid;
  readonly #ends: Rigid[];
  readonly #frames: Frames;
  readonly #constraint: Jolt.HingeConstraint;
  #jumps: number;

  constructor(hinge: Hinge, own: Rigid, other: Rigid | null, frames: Frames) {
    this.#hinge = hinge;
    this.#own = own;
    this.#ends = other ? [own, other] : [own];
    this.#frames = frames;
    this.#jumps = own.jumps;
    const constraint = using(new jolt.HingeConstraintSettings(), (settings) => {
      const [near, far] = frames;
      const farPlace = other?.place ?? origin;
      settings.mPoint1 = point(fromPlace(farPlace, far.anchor));
      settings.mHingeAxis1 = vector(turn(farPlace, far.axis));
      settings.mNormalAxis1 = vector(turn(farPlace, far.zero));
      settings.mPoint2 = point(fromPlace(own.place, near.anchor));
      settings.mHingeAxis2 = vector(turn(own.place, near.axis));
      settings.mNormalAxis2 = vector(turn(own.place, near.zero));
      return settings.Create(other?.body ?? jolt.JoltInterface.prototype.sGetFixedToWorldBody(), own.body);
    });
    own.world.space.addConstraint(constraint);
    this.#constraint = jolt.castObject(constraint, jolt.HingeConstraint);
    for (const end of this.#ends) {
      end.hinges.add(hinge);
      if (other) setFiltered(end, true);
    }
    this.tune();
  }

  get angle(): number {
    return this.#own.world.isLost ? 0 : this.#constraint.GetCurrentAngle() / radiansInDegree;
  }

  /** Whether a body that hangs on the world has been teleported off its hinge, which should then go with it. */
  hasBeenMoved(): boolean {
    const [own, [near, far]] = [this.#own, this.#frames];
    if (this.#ends.length > 1 || this.#jumps === own.jumps) return false;
    this.#jumps = own.jumps;
    return lengthOf(subtract(fromPlace(own.place, near.anchor), far.anchor)) > 0.02;
  }

  tune(): void {
    if (!this.#own.world.resume()) return;
    const [{ min, max, friction, speed, torque }, constraint] = [this.#hinge, this.#constraint];
    constraint.SetLimits(min * radiansInDegree, max * radiansInDegree);
    constraint.SetMaxFrictionTorque(friction);
    constraint.GetMotorSettings().mMinTorqueLimit = -torque;
    constraint.GetMotorSettings().mMaxTorqueLimit = torque;
    constraint.SetTargetAngularVelocity((speed ?? 0) * radiansInDegree);
    constraint.SetMotorState(speed === null ? jolt.EMotorState_Off : jolt.EMotorState_Velocity);
    for (const end of this.#ends) end.wake();
  }

  free(): void {
    for (const end of this.#ends) end.hinges.delete(this.#hinge);
    if (!this.#own.world.resume()) return;
    this.#own.world.space.removeConstraint(jolt.castObject(this.#constraint, jolt.Constraint));
    for (const end of this.#ends) end.wake();
  }
}
