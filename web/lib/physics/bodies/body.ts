import { Plane, type PointLike, type SceneNode } from 'fwgl';
import { toDegrees, toRadians } from '../../math/scalar.js';
import type { Vec3 } from '../../math/types.js';
import * as vec from '../../math/vec.js';
import { define } from '../../systems/index.js';
import { checkLayer, checkWords, invalidArgument, toVector, type Values } from '../checks.js';
import { checkStarted, toVec3 } from '../jolt/module.js';
import { elements } from '../schema.generated.js';
import type { PhysicsWorld } from '../world/physics-world.js';
import { Collider, type LayerOptions } from './collider.js';
import { RigidBody } from './rigid-body.js';

/**
 * Options for a {@link Body}. Each sets the property of the same name.
 * @public
 */
export interface BodyOptions extends LayerOptions {
  // engine/schema/physics.ts gives the members.
}

function check(given: Values, current: Values): void {
  const { type, shape, size, offset, lock } = { ...current, ...given };
  checkLayer(given);
  if (new Set(checkWords('lock', elements.body.attributes.lock, lock)).size === 6)
    throw invalidArgument('lock holds all six axes. For a body that never moves, use the type "static".');
  if (type === 'dynamic' && shape === 'mesh')
    throw invalidArgument('A dynamic body cannot have the shape "mesh", which has no inside. Use "hull" or "auto".');
  if ((shape === 'hull' || shape === 'mesh') && (size ?? offset ?? null) !== null)
    throw invalidArgument(`The shape "${shape}" is made of the node's own triangles, so it takes no size or offset.`);
}

/**
 * A rigid body, which lets a node collide, fall, slide and bounce. Its collision shape fits the node by default.
 * @public
 */
export class Body extends Collider {
  /** @internal */
  declare _object: RigidBody | null;
  /** Its linear and angular velocity while it is in no scene, or null before it has had any. */
  #motion: [Vec3, Vec3] | null = null;

  /** Replaces the node's existing component of this kind. */
  constructor(node: SceneNode, options: BodyOptions = {}) {
    checkStarted();
    super(node, options);
  }

  get #type(): RigidBody['type'] {
    if (this.type !== 'auto') return this.type;
    return this.trigger || this.shape === 'mesh' || this.node instanceof Plane ? 'static' : 'dynamic';
  }

  #getMotion(): [Vec3, Vec3] {
    const rigid = this._syncedObject();
    return rigid ? [rigid.velocity, rigid.angularVelocity] : this.#storedMotion();
  }

  #storedMotion(): [Vec3, Vec3] {
    return this.#motion ?? [vec.scale(this.startVelocity, 1), vec.scale(this.startSpin, toRadians(1))];
  }

  #setMotion(velocity: Vec3, angularVelocity: Vec3): void {
    if (this.#type === 'static')
      throw invalidArgument('A static body cannot be given a velocity. Make its type "kinematic" or "dynamic".');
    this.#motion = [velocity, angularVelocity];
    this._object?.setMotion(velocity, angularVelocity);
  }

  /** The linear velocity in metres per second. It reads as a frozen copy, so assign a whole vector to change it. */
  get velocity(): readonly [number, number, number] {
    return Object.freeze(vec.scale(this.#getMotion()[0], 1));
  }

  set velocity(value: PointLike) {
    this.#setMotion(toVector('velocity', value), this.#getMotion()[1]);
  }

  /** The angular velocity in degrees per second, about the world's axes. */
  get angularVelocity(): readonly [number, number, number] {
    return Object.freeze(vec.scale(this.#getMotion()[1], toDegrees(1)));
  }

  set angularVelocity(value: PointLike) {
    const angularVelocity = vec.scale(toVector('angularVelocity', value), toRadians(1));
    this.#setMotion(this.#getMotion()[0], angularVelocity);
  }

  /** Whether it is asleep: at rest, and not simulated until something disturbs it. */
  get sleeping(): boolean {
    return !this._syncedObject()?.body.IsActive();
  }

  /** Wakes it up. Moving or hitting it does so too. */
  wake(): this {
    this._syncedObject()?.wake();
    return this;
  }

  /** Wakes and returns its rigid body, if that is dynamic. */
  #awakeDynamicBody(): RigidBody | null {
    const rigid = this._syncedObject();
    if (rigid?.type !== 'dynamic') return null;
    rigid.wake();
    return rigid;
  }

  /** Applies an impulse in newton-seconds to a dynamic body, at its centre of mass or at a world position. */
  applyImpulse(impulse: PointLike, point?: PointLike): this {
    const [blow, at] = [toVector('The impulse', impulse), point === undefined ? null : toVector('The point', point)];
    const rigid = this.#awakeDynamicBody();
    if (rigid && at) rigid.body.AddImpulse(toVec3(blow), rigid.world.joltScene.toJolt(at));
    else if (rigid) rigid.body.AddImpulse(toVec3(blow));
    else if (this.#type === 'dynamic') {
      const [velocity, angularVelocity] = this.#storedMotion();
      this.#motion = [vec.add(velocity, vec.scale(blow, 1 / this.mass)), angularVelocity];
    }
    return this;
  }

  /** Applies an angular impulse, in newton-metre-seconds about the world's axes. */
  applyAngularImpulse(impulse: PointLike): this {
    const twist = toVector('The impulse', impulse);
    this.#awakeDynamicBody()?.body.AddAngularImpulse(toVec3(twist));
    return this;
  }

  /** Applies a force in newtons for the next step, at its centre of mass or at a world position. */
  applyForce(force: PointLike, point?: PointLike): this {
    const [push, at] = [toVector('The force', force), point === undefined ? null : toVector('The point', point)];
    const rigid = this.#awakeDynamicBody();
    if (at) rigid?.body.AddForce(toVec3(push), rigid.world.joltScene.toJolt(at));
    else rigid?.body.AddForce(toVec3(push));
    return this;
  }

  /** Applies a torque for the next step, in newton-metres about the world's axes. */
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
      startSpin: () => rigid.setMotion(rigid.velocity, vec.scale(this.startSpin, toRadians(1))),
      buoyancy: () => {},
    };
    changes[name]?.();
    rigid.world.joltScene.wakeAround(body);
    return name in changes;
  }
}

define(Body, 'body', elements.body, check);
