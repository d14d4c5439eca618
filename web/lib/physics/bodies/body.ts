import { Plane, type PointLike, type SceneNode } from 'fwgl';
import { define } from '../../systems/index.js';
import { checked, checkLayer, checkWords, invalidArgument, toVector, type Values } from '../checks.js';
import { elements } from '../elements.js';
import { toRVec3 as joltPoint, toVec3 } from '../jolt/module.js';
import { add, radiansInDegree, times, type Vector } from '../maths.js';
import type { PhysicsWorld } from '../world/physics-world.js';
import { Collider, type LayerOptions } from './collider.js';
import { RigidBody } from './rigid-body.js';

/**
 * What moves a body: forces, nothing, or its node. `auto` is `static` for a plane, a trigger or a mesh shape, and
 * otherwise `dynamic`.
 * @public
 */
export type BodyType = 'auto' | 'dynamic' | 'static' | 'kinematic';

/**
 * A `hull` is convex. A `mesh` has every triangle, and is not for dynamic bodies. `auto` suits the node.
 * @public
 */
export type BodyShape = 'auto' | 'box' | 'sphere' | 'capsule' | 'cylinder' | 'hull' | 'mesh';

/**
 * Moving along one of the world's axes, or turning about one.
 * @public
 */
export type Axis = 'x' | 'y' | 'z' | 'rx' | 'ry' | 'rz';

/**
 * Each is the property of {@link Body} that has its name.
 * @public
 */
export interface BodyOptions extends LayerOptions {
  /** What moves it: `auto` by default. */
  type?: BodyType;
  /** What it collides as: `auto` by default. */
  shape?: BodyShape;
  /** The shape's whole width, height and depth in the node's own units. By default they are fitted. */
  size?: number | PointLike | null;
  /** The shape's centre in the node's own units. By default it is fitted. */
  offset?: PointLike | null;
  /** In kilograms: 1 by default. */
  mass?: number;
  /** From 0 for ice to about 1 for rubber: 0.5 by default. */
  friction?: number;
  /** The share of its speed that it keeps in a collision: 0 by default. */
  bounce?: number;
  /** The share of its speed that it loses in a second: 0 by default. */
  damping?: number;
  /** The share of its spin that it loses in a second: 0.05 by default. */
  angularDamping?: number;
  /** How strongly gravity pulls on it: 1 by default. */
  gravityScale?: number;
  /** The ways in which it may not move, such as `'z rx ry'`. */
  lock?: string | readonly Axis[];
  /** The velocity with which it sets off, in metres a second. */
  startVelocity?: PointLike;
  /** The spin with which it sets off, in degrees a second. */
  startSpin?: PointLike;
  /** Whether it is swept while it is fast, so that it cannot pass through a thin wall: true by default. */
  continuous?: boolean;
  /** Whether things pass through it, with the events `enter` and `exit`: false by default. */
  trigger?: boolean;
  /** The water's density over its own: the default of 2 floats half under, less than 1 sinks, and 0 ignores water. */
  buoyancy?: number;
}

function check(values: Values): void {
  const { type, shape, size, offset, lock } = values;
  checkLayer(values);
  if (new Set(checkWords('lock', elements.body.attributes.lock, lock)).size === 6)
    throw invalidArgument('lock holds all six axes. For a body that never moves, use the type "static".');
  if (type === 'dynamic' && shape === 'mesh')
    throw invalidArgument('A dynamic body cannot have the shape "mesh", which has no inside. Use "hull" or "auto".');
  if ((shape === 'hull' || shape === 'mesh') && (size ?? offset ?? null) !== null)
    throw invalidArgument(`The shape "${shape}" is made of the node's own triangles, so it takes no size or offset.`);
}

/**
 * Makes a node solid, and lets it fall, slide and bounce. Its shape is fitted to the node unless one is given.
 * @public
 */
export class Body extends Collider {
  /** What moves it. */
  declare type: BodyType;
  /** What it collides as. */
  declare shape: BodyShape;
  /** The shape's whole width, height and depth in the node's own units, or null to fit them. */
  declare size: readonly number[] | null;
  /** The shape's centre in the node's own units, or null to fit it. */
  declare offset: readonly number[] | null;
  /** From 0 for ice to about 1 for rubber. */
  declare friction: number;
  /** The share of its speed that it keeps in a collision. */
  declare bounce: number;
  /** The share of its speed that it loses in a second. */
  declare damping: number;
  /** The share of its spin that it loses in a second. */
  declare angularDamping: number;
  /** The ways in which it may not move. */
  declare lock: readonly Axis[];
  /** The velocity with which it sets off. */
  declare startVelocity: readonly number[];
  /** The spin with which it sets off, in degrees a second. */
  declare startSpin: readonly number[];
  /** Whether it is swept while it is fast, so that it cannot pass through a thin wall. */
  declare continuous: boolean;
  /** Whether things pass through it, with the events `enter` and `exit`. */
  declare trigger: boolean;
  /** The water's density over its own: 2 floats half under, less than 1 sinks, and 0 takes no notice of water. */
  declare buoyancy: number;
  /** @internal */
  declare _object: RigidBody | null;
  /** Its velocity and spin while it is in no scene, or null before it has had any. */
  #motion: [Vector, Vector] | null = null;

  /** It takes the place of any body that the node has. */
  constructor(node: SceneNode, options: BodyOptions = {}) {
    super(node, checked(options, check));
  }

  get #type(): RigidBody['type'] {
    if (this.type !== 'auto') return this.type;
    return this.trigger || this.shape === 'mesh' || this.node instanceof Plane ? 'static' : 'dynamic';
  }

  #getMotion(): [Vector, Vector] {
    const rigid = this._syncedObject() as RigidBody | null;
    return rigid ? [rigid.velocity, rigid.angularVelocity] : this.#storedMotion();
  }

  #storedMotion(): [Vector, Vector] {
    return this.#motion ?? [times(this.startVelocity, 1), times(this.startSpin, radiansInDegree)];
  }

  #setMotion(velocity: Vector, angularVelocity: Vector): void {
    if (this.#type === 'static')
      throw invalidArgument('A static body cannot be given a velocity. Make its type "kinematic" or "dynamic".');
    this.#motion = [velocity, angularVelocity];
    this._object?.setMotion(velocity, angularVelocity);
  }

  /** In metres a second. It is a copy, which is frozen: set all of it at once. */
  get velocity(): readonly [number, number, number] {
    return Object.freeze(times(this.#getMotion()[0], 1));
  }

  set velocity(value: PointLike) {
    this.#setMotion(toVector('velocity', value), this.#getMotion()[1]);
  }

  /** In degrees a second, about the world's axes. */
  get angularVelocity(): readonly [number, number, number] {
    return Object.freeze(times(this.#getMotion()[1], 1 / radiansInDegree));
  }

  set angularVelocity(value: PointLike) {
    const angularVelocity = times(toVector('angularVelocity', value), radiansInDegree);
    this.#setMotion(this.#getMotion()[0], angularVelocity);
  }

  /** Whether it is at rest, and costs nothing until something disturbs it. */
  get sleeping(): boolean {
    return !this._syncedObject()?.body.IsActive();
  }

  /** Ends its sleep. Whatever moves or hits it does so too. */
  wake(): this {
    (this._syncedObject() as RigidBody | null)?.wake();
    return this;
  }

  /** Its member, awake, if forces act on it. */
  #awakeDynamicBody(): RigidBody | null {
    const rigid = this._syncedObject() as RigidBody | null;
    if (rigid?.type !== 'dynamic') return null;
    rigid.wake();
    return rigid;
  }

  /** A blow, in newton-seconds, at its centre of mass or at a point of the world. Only dynamic bodies feel it. */
  applyImpulse(impulse: PointLike, point?: PointLike): this {
    const [blow, at] = [toVector('The impulse', impulse), point === undefined ? null : toVector('The point', point)];
    const body = this.#awakeDynamicBody()?.body;
    if (body && at) body.AddImpulse(toVec3(blow), joltPoint(at));
    else if (body) body.AddImpulse(toVec3(blow));
    else if (this.#type === 'dynamic') {
      const [velocity, angularVelocity] = this.#storedMotion();
      this.#motion = [add(velocity, times(blow, 1 / this.mass)), angularVelocity];
    }
    return this;
  }

  /** A twist, in newton-metre-seconds about the world's axes. */
  applyAngularImpulse(impulse: PointLike): this {
    const twist = toVector('The impulse', impulse);
    this.#awakeDynamicBody()?.body.AddAngularImpulse(toVec3(twist));
    return this;
  }

  /** A push, in newtons, at its centre of mass or at a point of the world. It lasts for the next step. */
  applyForce(force: PointLike, point?: PointLike): this {
    const [push, at] = [toVector('The force', force), point === undefined ? null : toVector('The point', point)];
    const body = this.#awakeDynamicBody()?.body;
    if (at) body?.AddForce(toVec3(push), joltPoint(at));
    else body?.AddForce(toVec3(push));
    return this;
  }

  /** In newton-metres about the world's axes. It lasts for the next step. */
  applyTorque(torque: PointLike): this {
    const twist = toVector('The torque', torque);
    this.#awakeDynamicBody()?.body.AddTorque(toVec3(twist));
    return this;
  }

  /** @internal */
  _stop(): void {
    this.#motion = [
      [0, 0, 0],
      [0, 0, 0],
    ];
    this._object?.stop();
  }

  /** @internal */
  _createObject(world: PhysicsWorld): RigidBody {
    const rigid = new RigidBody(world, this, this.#type);
    rigid.setMotion(...this.#storedMotion());
    return rigid;
  }

  /** @internal */
  override _leave(): void {
    const rigid = this._object;
    this.#motion = rigid?.isSimulated && rigid.world.resume() ? [rigid.velocity, rigid.angularVelocity] : null;
    super._leave();
  }

  /** @internal */
  override _set(name: string, value: unknown): void {
    check({ ...this._values, [name]: value });
    super._set(name, value);
  }

  /** @internal */
  override _changed(name: string): boolean {
    const rigid = this._object;
    if (!rigid?.world.resume()) return false;
    const { body, type } = rigid;
    const motion = type === 'dynamic' ? body.GetMotionProperties() : null;
    const changes: Record<string, () => void> = {
      friction: () => body.SetFriction(this.friction),
      bounce: () => body.SetRestitution(this.bounce),
      mass: () => {
        const properties = body.GetShape().GetMassProperties();
        properties.ScaleToMass(this.mass);
        motion?.SetMassProperties(motion.GetAllowedDOFs(), properties);
      },
      damping: () => motion?.SetLinearDamping(this.damping),
      angularDamping: () => motion?.SetAngularDamping(this.angularDamping),
      gravityScale: () => motion?.SetGravityFactor(this.gravityScale),
      startVelocity: () => rigid.setMotion(this.startVelocity, rigid.angularVelocity),
      startSpin: () => rigid.setMotion(rigid.velocity, times(this.startSpin, radiansInDegree)),
      buoyancy: () => {},
    };
    changes[name]?.();
    rigid.world.joltScene.wakeAround(body);
    return name in changes;
  }
}

define(Body, 'body', elements.body);
