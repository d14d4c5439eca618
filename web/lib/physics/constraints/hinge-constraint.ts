import type { SceneNode } from 'fwgl';
import * as mat from '../../math/mat.js';
import { toDegrees, toRadians } from '../../math/scalar.js';
import type { Numbers, Vec3 } from '../../math/types.js';
import * as vec from '../../math/vec.js';
import type { AttachedHinge, RigidBody } from '../bodies/rigid-body.js';
import { directionToBody, directionToWorld, pointToBody, pointToWorld } from '../body-space.js';
import { invalidArgument } from '../checks.js';
import { enablePairFilter } from '../collision/pair-filter.js';
import { type Jolt, jolt, toVec3, using } from '../jolt/module.js';
import type { HingeAttributes } from '../schema.generated.js';

/** A constraint frame in one body's space. `normal` is perpendicular to the axis, and marks the angle 0. */
interface Frame {
  anchor: Vec3;
  axis: Vec3;
  normal: Vec3;
}

export type Frames = [own: Frame, other: Frame];

export type HingeSettings = AttachedHinge & HingeAttributes & { readonly node: SceneNode };

const identity = [0, 0, 0, 0, 0, 0, 1];

export function framesOf(hinge: HingeSettings, own: RigidBody, other: RigidBody | null): Frames {
  const matrix = hinge.node.worldMatrix;
  const [anchor, direction] = [mat.transformPoint(matrix, hinge.anchor), mat.transformDirection(matrix, hinge.axis)];
  if (!(vec.length(direction) > 0)) throw invalidArgument("Its axis has no length at its node's scale.");
  const axis = vec.normalize(direction);
  const relativeTo = (transform: Numbers): Frame => ({
    anchor: pointToBody(transform, anchor),
    axis: directionToBody(transform, axis),
    normal: directionToBody(transform, vec.perpendicular(axis)),
  });
  return [relativeTo(own.transform), relativeTo(other?.transform ?? identity)];
}

/** The Jolt side of a Hinge, while its bodies exist. */
export class HingeConstraint {
  readonly #hinge: HingeSettings;
  readonly #own: RigidBody;
  readonly #bodies: RigidBody[];
  readonly #frames: Frames;
  readonly #constraint: Jolt.HingeConstraint;
  #teleportCount: number;

  constructor(hinge: HingeSettings, own: RigidBody, other: RigidBody | null, frames: Frames) {
    this.#hinge = hinge;
    this.#own = own;
    this.#bodies = other ? [own, other] : [own];
    this.#frames = frames;
    this.#teleportCount = own.teleportCount;
    const { joltScene } = own.world;
    const constraint = using(new jolt.HingeConstraintSettings(), (settings) => {
      const [near, far] = frames;
      const otherTransform = other?.transform ?? identity;
      settings.mPoint1 = joltScene.toJolt(pointToWorld(otherTransform, far.anchor));
      settings.mHingeAxis1 = toVec3(directionToWorld(otherTransform, far.axis));
      settings.mNormalAxis1 = toVec3(directionToWorld(otherTransform, far.normal));
      settings.mPoint2 = joltScene.toJolt(pointToWorld(own.transform, near.anchor));
      settings.mHingeAxis2 = toVec3(directionToWorld(own.transform, near.axis));
      settings.mNormalAxis2 = toVec3(directionToWorld(own.transform, near.normal));
      return settings.Create(other?.body ?? jolt.JoltInterface.prototype.sGetFixedToWorldBody(), own.body);
    });
    joltScene.addConstraint(constraint);
    this.#constraint = jolt.castObject(constraint, jolt.HingeConstraint);
    for (const body of this.#bodies) {
      body.hinges.add(hinge);
      if (other) enablePairFilter(body);
    }
    this.applySettings();
  }

  get angle(): number {
    return this.#own.world.isLost ? 0 : toDegrees(this.#constraint.GetCurrentAngle());
  }

  /** Whether a body that is hinged to the world has been teleported away, so that the hinge should move with it. */
  wasTeleported(): boolean {
    const [own, [near, far]] = [this.#own, this.#frames];
    if (this.#bodies.length > 1 || this.#teleportCount === own.teleportCount) return false;
    this.#teleportCount = own.teleportCount;
    return vec.distance(pointToWorld(own.transform, near.anchor), far.anchor) > 0.02;
  }

  applySettings(): void {
    if (!this.#own.world.resume()) return;
    const [{ min, max, friction, speed, torque }, constraint] = [this.#hinge, this.#constraint];
    constraint.SetLimits(toRadians(min), toRadians(max));
    constraint.SetMaxFrictionTorque(friction);
    constraint.GetMotorSettings().mMinTorqueLimit = -torque;
    constraint.GetMotorSettings().mMaxTorqueLimit = torque;
    constraint.SetTargetAngularVelocity(toRadians(speed ?? 0));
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
