import type { RigidBody } from '../bodies/rigid-body.js';
import { invalidArgument } from '../checks.js';
import { setFiltered } from '../collision/pair-filter.js';
import { type Jolt, jolt, toRVec3, toVec3, using } from '../jolt/module.js';
import {
  fromPlace,
  intoPlace,
  lengthOf,
  type Numbers,
  perpendicular,
  radiansInDegree,
  subtract,
  transformMat4,
  turn,
  unit,
  type Vector,
} from '../maths.js';
import type { Hinge } from './hinge.js';

/** A constraint frame in one body's space. `normal` is perpendicular to the axis, and marks the angle 0. */
interface Frame {
  anchor: Vector;
  axis: Vector;
  normal: Vector;
}

export type Frames = [own: Frame, other: Frame];

const identity = [0, 0, 0, 0, 0, 0, 1];

export function framesOf(hinge: Hinge, own: RigidBody, other: RigidBody | null): Frames {
  const matrix = hinge.node.worldMatrix;
  const [anchor, direction] = [transformMat4(matrix, hinge.anchor), transformMat4(matrix, hinge.axis, 0)];
  if (!(lengthOf(direction) > 0)) throw invalidArgument("Its axis has no length at its node's scale.");
  const axis = unit(direction);
  const relativeTo = (transform: Numbers): Frame => ({
    anchor: intoPlace(transform, anchor),
    axis: turn(transform, axis, -1),
    normal: turn(transform, perpendicular(axis), -1),
  });
  return [relativeTo(own.transform), relativeTo(other?.transform ?? identity)];
}

/** The Jolt side of a Hinge, while its bodies exist. */
export class HingeConstraint {
  readonly #hinge: Hinge;
  readonly #own: RigidBody;
  readonly #bodies: RigidBody[];
  readonly #frames: Frames;
  readonly #constraint: Jolt.HingeConstraint;
  #teleportCount: number;

  constructor(hinge: Hinge, own: RigidBody, other: RigidBody | null, frames: Frames) {
    this.#hinge = hinge;
    this.#own = own;
    this.#bodies = other ? [own, other] : [own];
    this.#frames = frames;
    this.#teleportCount = own.teleportCount;
    const constraint = using(new jolt.HingeConstraintSettings(), (settings) => {
      const [near, far] = frames;
      const otherTransform = other?.transform ?? identity;
      settings.mPoint1 = toRVec3(fromPlace(otherTransform, far.anchor));
      settings.mHingeAxis1 = toVec3(turn(otherTransform, far.axis));
      settings.mNormalAxis1 = toVec3(turn(otherTransform, far.normal));
      settings.mPoint2 = toRVec3(fromPlace(own.transform, near.anchor));
      settings.mHingeAxis2 = toVec3(turn(own.transform, near.axis));
      settings.mNormalAxis2 = toVec3(turn(own.transform, near.normal));
      return settings.Create(other?.body ?? jolt.JoltInterface.prototype.sGetFixedToWorldBody(), own.body);
    });
    own.world.joltScene.addConstraint(constraint);
    this.#constraint = jolt.castObject(constraint, jolt.HingeConstraint);
    for (const body of this.#bodies) {
      body.hinges.add(hinge);
      if (other) setFiltered(body, true);
    }
    this.applySettings();
  }

  get angle(): number {
    return this.#own.world.isLost ? 0 : this.#constraint.GetCurrentAngle() / radiansInDegree;
  }

  /** Whether a body that is hinged to the world has been teleported away, so that the hinge should move with it. */
  wasTeleported(): boolean {
    const [own, [near, far]] = [this.#own, this.#frames];
    if (this.#bodies.length > 1 || this.#teleportCount === own.teleportCount) return false;
    this.#teleportCount = own.teleportCount;
    return lengthOf(subtract(fromPlace(own.transform, near.anchor), far.anchor)) > 0.02;
  }

  applySettings(): void {
    if (!this.#own.world.resume()) return;
    const [{ min, max, friction, speed, torque }, constraint] = [this.#hinge, this.#constraint];
    constraint.SetLimits(min * radiansInDegree, max * radiansInDegree);
    constraint.SetMaxFrictionTorque(friction);
    constraint.GetMotorSettings().mMinTorqueLimit = -torque;
    constraint.GetMotorSettings().mMaxTorqueLimit = torque;
    constraint.SetTargetAngularVelocity((speed ?? 0) * radiansInDegree);
    constraint.SetMotorState(speed === null ? jolt.EMotorState_Off : jolt.EMotorState_Velocity);
    for (const body of this.#bodies) body.wake();
  }

  free(): void {
    for (const body of this.#bodies) body.hinges.delete(this.#hinge);
    if (!this.#own.world.resume()) return;
    this.#own.world.joltScene.removeConstraint(jolt.castObject(this.#constraint, jolt.Constraint));
    for (const body of this.#bodies) body.wake();
  }
}
