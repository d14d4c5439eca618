import type { Numbers, Vec3 } from '../../math/types.js';
import * as vec from '../../math/vec.js';
import type { Water } from '../../systems/index.js';
import { directionToWorld } from '../body-space.js';
import { fitShape, type PrimitiveShape } from '../collision/fit-shape.js';
import { withShape } from '../collision/shapes.js';
import type { JoltScene } from '../jolt/jolt-scene.js';
import { fromVec3, type Jolt, jolt, toBodyId, toQuat, toRVec3, toVec3, using, wordOf } from '../jolt/module.js';
import type { BodyAttributes } from '../schema.generated.js';
import { type ColliderSettings, CollisionObject, type CollisionWorld } from './collision-object.js';

/** In the order of the bits of Jolt's EAllowedDOFs. */
const degreesOfFreedom = ['x', 'y', 'z', 'rx', 'ry', 'rz'] as const;
const waterDrag = { linear: 0.5, angular: 0.05 };
/** Jolt's drag is quadratic, which alone would let a floating body bob for minutes. */
const waterDamping = 1.5;
/** In m/s and rad/s. Jolt's defaults of 500 and 47 would slow a bullet, and brake a rolling marble. */
const [maxLinearSpeed, maxAngularSpeed] = [1e5, 2e3 * Math.PI];

/** In floats, what a step changes: a Body's transform, and its MotionProperties' two velocities and two forces. */
const [transformLength, velocitiesLength, forcesAt, forcesLength] = [8, 8, 16, 6];
export const stateLength = transformLength + velocitiesLength + forcesLength;

type BodySettings = ColliderSettings & BodyAttributes;

export interface AttachedHinge {
  readonly collides: boolean;
  _detach(): void;
}

export class RigidBody extends CollisionObject {
  declare readonly collider: BodySettings;
  readonly type: 'dynamic' | 'static' | 'kinematic';
  /** Null for a mesh or hulls, whose points Jolt has. */
  readonly primitive: PrimitiveShape | null;
  readonly body: Jolt.Body;
  /** Whether Jolt moves the node. Otherwise the node moves the body. */
  isSimulated: boolean;
  /** An ancestor's collider moves the node too, so its transform must be written back even while it sleeps. */
  hasParentCollider = false;
  /** How often it has been teleported. */
  teleportCount = 0;
  readonly hinges = new Set<AttachedHinge>();
  readonly #joltScene: JoltScene;
  /** The word address of Jolt's Body, which has its centre of mass at 0 and its rotation at 4. */
  readonly #bodyWord: number;
  /** The word address of its MotionProperties, or 0 for a static body. */
  readonly #motionWord: number;
  readonly #centreOfMass: Vec3 | null;
  /** The centre of mass and the rotation, as last read from Jolt. */
  readonly #lastTransform = [0.5, 0, 0, 0, 0, 0, 0];
  /** For a kinematic body: the state of its sweep to the node's new transform. */
  #sweep: 'new' | 'none' | 'wanted' | 'done' = 'new';

  constructor(world: CollisionWorld, collider: BodySettings, type: RigidBody['type']) {
    super(world, collider);
    this.type = type;
    this.isTrigger = collider.trigger;
    this.isSimulated = type === 'dynamic';
    const description = fitShape(this.node, this.transform, collider, type === 'dynamic' || collider.trigger);
    this.primitive = description.kind === 'mesh' || description.kind === 'hulls' ? null : description;
    const joltScene = world.reserveBody();
    this.#joltScene = joltScene;
    const layer = joltScene.layerOf(collider, type !== 'static');
    this.body = withShape(description, (shape) => {
      this.id = joltScene.takeId();
      return this.#create(shape, layer);
    });
    joltScene.add(this.body, this.id);
    if (type !== 'dynamic') joltScene.wakeAround(this.body);
    this.#bodyWord = wordOf(this.body);
    this.#motionWord = type === 'static' ? 0 : wordOf(this.body.GetMotionProperties());
    const centre = fromVec3(this.body.GetShape().GetCenterOfMass());
    this.#centreOfMass = vec.isZero(centre) ? null : centre;
    this.#readTransform();
  }

  #create(shape: Jolt.Shape, layer: number): Jolt.Body {
    const { collider, transform, type } = this;
    const motion = {
      static: jolt.EMotionType_Static,
      kinematic: jolt.EMotionType_Kinematic,
      dynamic: jolt.EMotionType_Dynamic,
    }[type];
    const settings = new jolt.BodyCreationSettings(
      shape,
      this.#joltScene.toJolt(transform),
      toQuat(transform),
      motion,
      layer,
    );
    return using(settings, () => {
      settings.mFriction = collider.friction;
      settings.mRestitution = collider.bounce;
      settings.mLinearDamping = collider.damping;
      settings.mAngularDamping = collider.angularDamping;
      settings.mGravityFactor = collider.gravityScale;
      settings.mMaxLinearVelocity = maxLinearSpeed;
      settings.mMaxAngularVelocity = maxAngularSpeed;
      settings.mIsSensor = collider.trigger;
      if (type === 'dynamic') {
        settings.mOverrideMassProperties = jolt.EOverrideMassProperties_CalculateInertia;
        settings.mMassPropertiesOverride.mMass = collider.mass;
        settings.mAllowedDOFs = degreesOfFreedom.reduce(
          (bits, name, i) => (collider.lock.includes(name) ? bits : bits | (1 << i)),
          0,
        );
        if (collider.continuous) settings.mMotionQuality = jolt.EMotionQuality_LinearCast;
      } else if (type === 'kinematic') {
        // Jolt requires a mass, though it never uses it, and cannot compute one for a mesh.
        settings.mOverrideMassProperties = jolt.EOverrideMassProperties_MassAndInertiaProvided;
        settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(toVec3([1, 1, 1]), 1);
        settings.mCollideKinematicVsNonDynamic = collider.trigger;
      }
      // A trigger that slept would miss what is put inside it.
      settings.mAllowSleeping = !collider.trigger;
      return this.bodies.CreateBodyWithID(toBodyId(this.id), settings);
    });
  }

  get bodies(): Jolt.BodyInterface {
    return this.world.joltScene.pooled.bodies;
  }

  get velocity(): Vec3 {
    return fromVec3(this.body.GetLinearVelocity());
  }

  /** In radians a second. */
  get angularVelocity(): Vec3 {
    return fromVec3(this.body.GetAngularVelocity());
  }

  setMotion(velocity: Numbers, angularVelocity: Numbers): void {
    if (this.type === 'static') return;
    if (this.type === 'kinematic') {
      if (this.#sweep === 'wanted') this.teleport();
      if (this.#sweep === 'done') this.#sweep = 'none';
      this.isSimulated = !(vec.isZero(velocity) && vec.isZero(angularVelocity));
      this.body.SetAllowSleeping(!this.isSimulated && !this.isTrigger);
    }
    this.bodies.SetLinearAndAngularVelocity(this.body.GetID(), toVec3(velocity), toVec3(angularVelocity));
  }

  stop(): void {
    this.setMotion([0, 0, 0], [0, 0, 0]);
  }

  wake(): void {
    this.bodies.ActivateBody(this.body.GetID());
    if (this.type !== 'static') this.body.ResetSleepTimer();
  }

  onNodeMoved(): void {
    if (this.type === 'kinematic' && !this.isSimulated && this.#sweep !== 'new') this.#sweep = 'wanted';
    else this.teleport();
  }

  teleport(): void {
    const { body, transform, world } = this;
    world.joltScene.wakeAround(body);
    this.bodies.SetPositionAndRotation(
      body.GetID(),
      this.#joltScene.toJolt(transform),
      toQuat(transform),
      jolt.EActivation_Activate,
    );
    if (this.type !== 'dynamic') world.joltScene.wakeAround(body);
    if (this.#sweep === 'wanted') this.#sweep = 'done';
    this.teleportCount++;
    this.#readTransform();
  }

  onOriginMoved(shift: Numbers): void {
    const { body } = this;
    // Until a sweep, `transform` is where the body is going.
    const position =
      this.#sweep === 'wanted'
        ? toRVec3(vec.subtract(fromVec3(body.GetPosition()), shift))
        : this.#joltScene.toJolt(this.transform);
    this.bodies.SetPosition(body.GetID(), position, jolt.EActivation_DontActivate);
    this.#readTransform();
  }

  /** Before each step, for a kinematic body. */
  sweep(seconds: number): void {
    const { body, transform } = this;
    if (this.#sweep === 'wanted')
      this.bodies.MoveKinematic(body.GetID(), this.#joltScene.toJolt(transform), toQuat(transform), seconds);
    else if (this.#sweep === 'done') this.stop();
    this.#sweep = this.#sweep === 'wanted' ? 'done' : 'none';
  }

  /** Before each step, for a dynamic body. */
  applyBuoyancy(waters: Iterable<Water>, gravity: Numbers, seconds: number): void {
    const { body, collider, transform } = this;
    if (collider.buoyancy === 0) return;
    for (const water of waters) {
      const surface = water.surfaceAt(transform[0], transform[1], transform[2]);
      if (!surface) continue;
      const bounds = body.GetWorldSpaceBounds();
      const [bottom, top] = [bounds.mMin.GetY(), bounds.mMax.GetY()];
      const submerged = Math.min((surface.height - this.#joltScene.origin[1] - bottom) / (top - bottom), 1);
      if (submerged <= 0) continue;
      // Damping comes first, or it would cancel part of the buoyancy, and bodies would float too low.
      const share = Math.min(waterDamping * collider.buoyancy * submerged * seconds, 1);
      const [velocity, angularVelocity] = [this.velocity, this.angularVelocity];
      for (let i = 0; i < 3; i++) {
        velocity[i] += (surface.velocity[i] - velocity[i]) * share;
        angularVelocity[i] *= 1 - share;
      }
      this.setMotion(velocity, angularVelocity);
      this.bodies.ApplyBuoyancyImpulse(
        body.GetID(),
        this.#joltScene.toJolt([transform[0], surface.height, transform[2]]),
        toVec3(surface.normal),
        collider.buoyancy,
        waterDrag.linear,
        waterDrag.angular,
        toVec3(surface.velocity),
        toVec3(gravity),
        seconds,
      );
      // Where waters overlap, it is not lifted twice.
      return;
    }
  }

  /** Saves a moving body before each step. Jolt's SaveState would make a step of falling bodies 50% slower. */
  saveState(states: Float32Array, start: number): void {
    const floats = jolt.HEAPF32;
    let at = start;
    for (let i = 0; i < transformLength; i++) states[at++] = floats[this.#bodyWord + i];
    for (let i = 0; i < velocitiesLength; i++) states[at++] = floats[this.#motionWord + i];
    for (let i = 0; i < forcesLength; i++) states[at++] = floats[this.#motionWord + forcesAt + i];
  }

  restoreState(states: Float32Array, start: number): void {
    const [floats, { body }] = [jolt.HEAPF32, this];
    const velocities = states.subarray(start + transformLength, start + transformLength + velocitiesLength);
    floats.set(states.subarray(start, start + transformLength), this.#bodyWord);
    floats.set(velocities, this.#motionWord);
    floats.set(states.subarray(start + stateLength - forcesLength, start + stateLength), this.#motionWord + forcesAt);
    // This brings its bounds up to date.
    const activation = velocities.some(Boolean) ? jolt.EActivation_Activate : jolt.EActivation_DontActivate;
    this.bodies.SetPositionAndRotation(body.GetID(), body.GetPosition(), body.GetRotation(), activation);
  }

  #readTransform(): boolean {
    const [floats, at, lastTransform] = [jolt.HEAPF32, this.#bodyWord, this.#lastTransform];
    let hasChanged = false;
    for (let i = 0; i < 7; i++) {
      const value = floats[at + (i < 3 ? i : i + 1)];
      if (value !== lastTransform[i]) hasChanged = true;
      lastTransform[i] = value;
    }
    return hasChanged;
  }

  /** After a step: copies Jolt's transform, and returns whether the node must be updated. */
  pullTransform(): boolean {
    if (!this.isSimulated) return false;
    if (!this.#readTransform()) return this.hasParentCollider;
    const [transform, lastTransform] = [this.transform, this.#lastTransform];
    const { origin } = this.#joltScene;
    for (let i = 0; i < 7; i++) transform[i] = i < 3 ? lastTransform[i] + origin[i] : lastTransform[i];
    if (this.#centreOfMass)
      [transform[0], transform[1], transform[2]] = vec.subtract(
        transform,
        directionToWorld(transform, this.#centreOfMass),
      );
    return true;
  }

  free(): void {
    this.world.joltScene.remove(this.id);
  }
}
