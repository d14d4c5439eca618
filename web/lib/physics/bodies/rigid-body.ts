import type { Water } from '../../systems/index.js';
import { fit, type SolidForm } from '../collision/fit-shape.js';
import { withShape } from '../collision/shapes.js';
import type { Hinge } from '../constraints/hinge.js';
import { bodyId, type Jolt, jolt, point, read, rotation, using, vector, wordOf } from '../jolt/module.js';
import { isZero, type Numbers, subtract, turn, type Vector } from '../maths.js';
import type { World } from '../world/physics-world.js';
import type { Body, BodyType } from './body.js';
import { Member } from './collision-object.js';

/** In the order of the bits of Jolt's EAllowedDOFs. */
const freedoms = ['x', 'y', 'z', 'rx', 'ry', 'rz'] as const;
const waterDrag = { linear: 0.5, angular: 0.05 };
/** Jolt's drag grows with the square of speed, which alone would let a float bob for minutes. */
const waterDamping = 1.5;
/** In metres and radians a second. Jolt's own 500 and 47 would slow a bullet, and brake a rolling marble. */
const [topSpeed, topSpin] = [1e5, 2e3 * Math.PI];

/** A step changes the first floats of a body (its pose) and of its motion (two velocities), and uses up two forces. */
const [poseLength, velocitiesLength, forcesAt, forcesLength] = [8, 8, 16, 6];
export const stateLength = poseLength + velocitiesLength + forcesLength;

export class Rigid extends Member {
  declare readonly collider: Body;
  readonly type: Exclude<BodyType, 'auto'>;
  /** Null for a mesh or hulls, whose points Jolt has. */
  readonly solid: SolidForm | null;
  readonly body: Jolt.Body;
  /** Whether Jolt moves the node, and not the other way about. */
  isDriven: boolean;
  /** Whether a body above it in the graph moves its node too, so that it must be put back even while it sleeps. */
  isCarried = false;
  /** How often it has been teleported. */
  jumps = 0;
  readonly hinges = new Set<Hinge>();
  /** Where Jolt's body starts: with its centre of mass at 0, and its rotation at 4. */
  readonly #word: number;
  /** Where its motion starts, if it has one. */
  readonly #motionWord: number;
  readonly #centreOfMass: Vector | null;
  /** Those 7 floats as they last were. */
  readonly #pose = [0.5, 0, 0, 0, 0, 0, 0];
  /** A kinematic body's: how far it is with going to where its node has been put. */
  #sweep: 'new' | 'none' | 'wanted' | 'done' = 'new';

  constructor(world: World, collider: Body, type: Rigid['type']) {
    super(world, collider);
    this.type = type;
    this.isTrigger = collider.trigger;
    this.isDriven = type === 'dynamic';
    const form = fit(this.node, this.place, collider, type === 'dynamic' || collider.trigger);
    this.solid = form.kind === 'mesh' || form.kind === 'hulls' ? null : form;
    const space = world.makeRoom();
    const layer = space.layerOf(collider, type !== 'static');
    this.body = withShape(form, (shape) => {
      this.id = space.takeId();
      return this.#create(shape, layer);
    });
    space.add(this.body, this.id);
    if (type !== 'dynamic') space.wakeAround(this.body);
    this.#word = wordOf(this.body);
    this.#motionWord = type === 'static' ? 0 : wordOf(this.body.GetMotionProperties());
    const centre = read(this.body.GetShape().GetCenterOfMass());
    this.#centreOfMass = isZero(centre) ? null : centre;
    this.#notePose();
  }

  #create(shape: Jolt.Shape, layer: number): Jolt.Body {
    const { collider, place, type } = this;
    const motion = {
      static: jolt.EMotionType_Static,
      kinematic: jolt.EMotionType_Kinematic,
      dynamic: jolt.EMotionType_Dynamic,
    }[type];
    return using(new jolt.BodyCreationSettings(shape, point(place), rotation(place), motion, layer), (settings) => {
      settings.mFriction = collider.friction;
      settings.mRestitution = collider.bounce;
      settings.mLinearDamping = collider.damping;
      settings.mAngularDamping = collider.angularDamping;
      settings.mGravityFactor = collider.gravityScale;
      settings.mMaxLinearVelocity = topSpeed;
      settings.mMaxAngularVelocity = topSpin;
      settings.mIsSensor = collider.trigger;
      if (type === 'dynamic') {
        settings.mOverrideMassProperties = jolt.EOverrideMassProperties_CalculateInertia;
        settings.mMassPropertiesOverride.mMass = collider.mass;
        settings.mAllowedDOFs = freedoms.reduce(
          (bits, name, i) => (collider.lock.includes(name) ? bits : bits | (1 << i)),
          0,
        );
        if (collider.continuous) settings.mMotionQuality = jolt.EMotionQuality_LinearCast;
      } else if (type === 'kinematic') {
        // It is never used, but Jolt wants one, and a mesh has none.
        settings.mOverrideMassProperties = jolt.EOverrideMassProperties_MassAndInertiaProvided;
        settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(vector([1, 1, 1]), 1);
        settings.mCollideKinematicVsNonDynamic = collider.trigger;
      }
      // A trigger that slept would miss what is put inside it.
      settings.mAllowSleeping = !collider.trigger;
      return this.bodies.CreateBodyWithID(bodyId(this.id), settings);
    });
  }

  get bodies(): Jolt.BodyInterface {
    return this.world.space.room.bodies;
  }

  get velocity(): Vector {
    return read(this.body.GetLinearVelocity());
  }

  /** In radians a second. */
  get spin(): Vector {
    return read(this.body.GetAngularVelocity());
  }

  setMotion(velocity: Numbers, spin: Numbers): void {
    if (this.type === 'static') return;
    if (this.type === 'kinematic') {
      if (this.#sweep === 'wanted') this.teleport();
      if (this.#sweep === 'done') this.#sweep = 'none';
      this.isDriven = !(isZero(velocity) && isZero(spin));
      this.body.SetAllowSleeping(!this.isDriven && !this.isTrigger);
    }
    this.bodies.SetLinearAndAngularVelocity(this.body.GetID(), vector(velocity), vector(spin));
  }

  stop(): void {
    this.setMotion([0, 0, 0], [0, 0, 0]);
  }

  wake(): void {
    this.bodies.ActivateBody(this.body.GetID());
    if (this.type !== 'static') this.body.ResetSleepTimer();
  }

  follow(): void {
    if (this.type === 'kinematic' && !this.isDriven && this.#sweep !== 'new') this.#sweep = 'wanted';
    else this.teleport();
  }

  teleport(): void {
    const { body, place, world } = this;
    world.space.wakeAround(body);
    this.bodies.SetPositionAndRotation(body.GetID(), point(place), rotation(place), jolt.EActivation_Activate);
    if (this.type !== 'dynamic') world.space.wakeAround(body);
    if (this.#sweep === 'wanted') this.#sweep = 'done';
    this.jumps++;
    this.#notePose();
  }

  /** Before each step, for a kinematic body. */
  sweep(seconds: number): void {
    const { body, place } = this;
    if (this.#sweep === 'wanted') this.bodies.MoveKinematic(body.GetID(), point(place), rotation(place), seconds);
    else if (this.#sweep === 'done') this.stop();
    this.#sweep = this.#sweep === 'wanted' ? 'done' : 'none';
  }

  /** Before each step, for a dynamic body. */
  float(waters: Iterable<Water>, gravity: Numbers, seconds: number): void {
    const { body, collider, place } = this;
    if (collider.buoyancy === 0) return;
    for (const water of waters) {
      const surface = water.surfaceAt(place[0], place[1], place[2]);
      if (!surface) continue;
      const bounds = body.GetWorldSpaceBounds();
      const [bottom, top] = [bounds.mMin.GetY(), bounds.mMax.GetY()];
      const under = Math.min((surface.height - bottom) / (top - bottom), 1);
      if (under <= 0) continue;
      // This comes first, or it would take from the lift, and everything would float too low.
      const share = Math.min(waterDamping * collider.buoyancy * under * seconds, 1);
      const [velocity, spin] = [this.velocity, this.spin];
      for (let i = 0; i < 3; i++) {
        velocity[i] += (surface.velocity[i] - velocity[i]) * share;
        spin[i] *= 1 - share;
      }
      this.setMotion(velocity, spin);
      this.bodies.ApplyBuoyancyImpulse(
        body.GetID(),
        point([place[0], surface.height, place[2]]),
        vector(surface.normal),
        collider.buoyancy,
        waterDrag.linear,
        waterDrag.angular,
        vector(surface.velocity),
        vector(gravity),
        seconds,
      );
      // Where waters overlap, it is not lifted twice.
      return;
    }
  }

  /** Before each step, for a body that moves. Jolt's own SaveState would add half to a step of falling bodies. */
  saveState(states: Float32Array, start: number): void {
    const floats = jolt.HEAPF32;
    let at = start;
    for (let i = 0; i < poseLength; i++) states[at++] = floats[this.#word + i];
    for (let i = 0; i < velocitiesLength; i++) states[at++] = floats[this.#motionWord + i];
    for (let i = 0; i < forcesLength; i++) states[at++] = floats[this.#motionWord + forcesAt + i];
  }

  restoreState(states: Float32Array, start: number): void {
    const [floats, { body }] = [jolt.HEAPF32, this];
    const velocities = states.subarray(start + poseLength, start + poseLength + velocitiesLength);
    floats.set(states.subarray(start, start + poseLength), this.#word);
    floats.set(velocities, this.#motionWord);
    floats.set(states.subarray(start + stateLength - forcesLength, start + stateLength), this.#motionWord + forcesAt);
    // This brings its bounds up to date.
    const activation = velocities.some(Boolean) ? jolt.EActivation_Activate : jolt.EActivation_DontActivate;
    this.bodies.SetPositionAndRotation(body.GetID(), body.GetPosition(), body.GetRotation(), activation);
  }

  #notePose(): boolean {
    const [floats, at, pose] = [jolt.HEAPF32, this.#word, this.#pose];
    let hasChanged = false;
    for (let i = 0; i < 7; i++) {
      const value = floats[at + (i < 3 ? i : i + 1)];
      if (value !== pose[i]) hasChanged = true;
      pose[i] = value;
    }
    return hasChanged;
  }

  /** After a step: takes Jolt's place for its own, and says whether the node must be put there. */
  takePlace(): boolean {
    if (!this.isDriven) return false;
    if (!this.#notePose()) return this.isCarried;
    const [place, pose] = [this.place, this.#pose];
    for (let i = 0; i < 7; i++) place[i] = pose[i];
    if (this.#centreOfMass) [place[0], place[1], place[2]] = subtract(place, turn(place, this.#centreOfMass));
    return true;
  }

  free(): void {
    this.world.space.remove(this.id);
  }
}
