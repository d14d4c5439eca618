import type { PointLike, SceneNode } from 'fwgl';
import * as vec from '../../math/vec.js';
import { checkValue, define } from '../../systems/index.js';
import { checkOptionNames } from '../../values/checks.js';
import { checkLayer, toVector } from '../checks.js';
import { checkStarted } from '../jolt/module.js';
import { elements } from '../schema.generated.js';
import type { PhysicsWorld } from '../world/physics-world.js';
import type { Body } from './body.js';
import { CharacterController, type CharacterMotion } from './character-controller.js';
import { Collider, type LayerOptions } from './collider.js';

/**
 * Options for a {@link Character}. Each sets the property of the same name.
 * @public
 */
export interface CharacterOptions extends LayerOptions {
  // engine/schema/physics.ts gives the members.
}

/**
 * Options for {@link Character.jump}.
 * @public
 */
export interface JumpOptions {
  /** Whether it jumps even in the air, as off a wall, without using up one of its `airJumps`: false by default. */
  inAir?: boolean;
}

// Body and Character extend Collider, whose module cannot import them, so the members that name them are declared here.
declare module './collider.js' {
  interface Contact {
    /** The collider that has the listener. For a listener on {@link Physics}, it is the older of the two. */
    self: Body | Character;
    /** The collider that was hit. */
    other: Body | Character;
  }
}

/** Changing one of these rebuilds the capsule. */
const shapeAttributes = ['radius', 'height', 'feet', 'layer', 'ignores'];

/**
 * A character controller: an upright capsule that walks, slides along walls, climbs steps, rides platforms and pushes
 * bodies. It moves its node, and never rotates it.
 * @public
 */
export class Character extends Collider {
  /** @internal */
  declare _object: CharacterController | null;
  /** @internal */
  readonly _motion: CharacterMotion = {
    walkVelocity: [0, 0, 0],
    knockback: [0, 0, 0],
    verticalSpeed: 0,
    isLaunched: false,
    airJumpsUsed: 0,
  };

  /** Replaces the node's existing component of this kind. */
  constructor(node: SceneNode, options: CharacterOptions = {}) {
    checkStarted();
    super(node, options);
  }

  /** Sets the walking velocity, until the next call. Its y counts only where there is no gravity. */
  move(velocity: PointLike): this {
    const walk = toVector('The velocity', velocity);
    if (this.disposed) this._current();
    this._motion.walkVelocity = walk;
    return this;
  }

  /**
   * Jumps with this upward speed, and returns true. In the air that takes one of its `airJumps`, and rises as fast however
   * it was falling. With none left it does nothing, and returns false.
   */
  jump(speed = 5, options: JumpOptions = {}): boolean {
    checkValue('The speed', { type: 'number', above: 0, max: 500 }, speed);
    checkOptionNames(options, ['inAir']);
    const isForced = checkValue('inAir', { type: 'flag' }, options.inAir ?? false);
    const motion = this._motion;
    if (this.grounded) motion.airJumpsUsed = 0;
    else {
      if (!isForced && motion.airJumpsUsed >= this.airJumps) return false;
      if (!isForced) motion.airJumpsUsed++;
      motion.verticalSpeed = 0;
    }
    this.push([0, speed, 0]);
    return true;
  }

  /** Adds a knockback velocity, which `braking` slows while it is on the ground. It works in the air too. */
  push(velocity: PointLike): this {
    const [x, y, z] = toVector('The velocity', velocity);
    const [motion, isGrounded] = [this._motion, this.grounded];
    const isWeightless = this.gravityScale * (this._object?.world.gravity[1] ?? 1) === 0;
    motion.knockback = vec.add(motion.knockback, [x, isWeightless ? y : 0, z]);
    if (isWeightless) return this;
    // On the step that it lands, it still has the speed of its fall.
    motion.verticalSpeed = (isGrounded ? Math.max(motion.verticalSpeed, 0) : motion.verticalSpeed) + y;
    motion.isLaunched ||= y > 0;
    return this;
  }

  /** Applies a knockback as an impulse in newton-seconds, which moves a heavy character less. */
  applyImpulse(impulse: PointLike): this {
    return this.push(vec.scale(toVector('The impulse', impulse), 1 / this.mass));
  }

  /** Its actual velocity in the last step, after collisions, in metres per second. */
  get velocity(): readonly [number, number, number] {
    return Object.freeze(this._syncedObject()?.velocity ?? [0, 0, 0]);
  }

  /** Whether it stands on ground that is not too steep. */
  get grounded(): boolean {
    return this._syncedObject()?.isGrounded ?? false;
  }

  /** What it stands on, or null. */
  get ground(): Body | Character | null {
    return (this._syncedObject()?.ground?.collider as Body | Character | undefined) ?? null;
  }

  /** The normal of the ground under it, or null in the air. */
  get groundNormal(): [number, number, number] | null {
    return this._syncedObject()?.groundNormal ?? null;
  }

  /** @internal */
  _stop(): void {
    Object.assign(this._motion, { knockback: [0, 0, 0], verticalSpeed: 0, isLaunched: false });
    this._object?.stop();
  }

  /** @internal */
  _createObject(world: PhysicsWorld): CharacterController {
    return new CharacterController(world, this);
  }

  /** @internal */
  override _changed(name: string): boolean {
    if (shapeAttributes.includes(name) || !this._object || this._object.world.isLost) return false;
    this._object.applySettings();
    return true;
  }
}

define(Character, 'character', elements.character, checkLayer);
