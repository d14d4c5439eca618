import type { PointLike, SceneNode } from 'fwgl';
import { checkValue, define } from '../../systems/index.js';
import { checked, checkLayer, toVector } from '../checks.js';
import { elements } from '../elements.js';
import { add, times } from '../maths.js';
import type { PhysicsWorld } from '../world/physics-world.js';
import type { Body } from './body.js';
import { CharacterController, type CharacterMotion } from './character-controller.js';
import { Collider, type LayerOptions } from './collider.js';

/**
 * Each is the property of {@link Character} that has its name.
 * @public
 */
export interface CharacterOptions extends LayerOptions {
  /** In the node's own units. By default it is fitted. */
  radius?: number | null;
  /** From its soles to its crown, in the node's own units. By default it is fitted. */
  height?: number | null;
  /** How high its soles are in the node's own space. By default they are at the bottom of the node's geometry. */
  feet?: number | null;
  /** In kilograms: 70 by default. */
  mass?: number;
  /** The most force with which it pushes bodies, in newtons: 500 by default. */
  strength?: number;
  /** The steepest ground that it walks up, in degrees: 50 by default. */
  maxSlope?: number;
  /** The highest step that it climbs: 0.3 by default. */
  stepHeight?: number;
  /** How quickly the ground stops a knock-back, in metres a second each second: 12 by default. */
  braking?: number;
  /** How strongly gravity pulls on it: 1 by default. */
  gravityScale?: number;
}

/** Changing these makes another capsule. */
const shapeAttributes = ['radius', 'height', 'feet', 'layer', 'ignores'];

/**
 * An upright capsule that walks, slides along walls, climbs steps, rides platforms and pushes bodies. It moves its
 * node, and never turns it.
 * @public
 */
export class Character extends Collider {
  /** In the node's own units, or null to fit it. */
  declare radius: number | null;
  /** From its soles to its crown, in the node's own units, or null to fit it. */
  declare height: number | null;
  /** How high its soles are in the node's own space, or null for the bottom of the node's geometry. */
  declare feet: number | null;
  /** The most force with which it pushes bodies, in newtons. */
  declare strength: number;
  /** The steepest ground that it walks up, in degrees. */
  declare maxSlope: number;
  /** The highest step that it climbs. */
  declare stepHeight: number;
  /** How quickly the ground stops a knock-back, in metres a second each second. */
  declare braking: number;
  /** @internal */
  declare _object: CharacterController | null;
  /** @internal */
  readonly _motion: CharacterMotion = {
    walkVelocity: [0, 0, 0],
    knockback: [0, 0, 0],
    verticalSpeed: 0,
    isLaunched: false,
  };

  /** It takes the place of any character that the node has. */
  constructor(node: SceneNode, options: CharacterOptions = {}) {
    super(node, checked(options, checkLayer));
  }

  /** Walks at this velocity until the next call. Up and down count only where there is no gravity. */
  move(velocity: PointLike): this {
    const walk = toVector('The velocity', velocity);
    if (this.disposed) this._current();
    this._motion.walkVelocity = walk;
    return this;
  }

  /** Leaves the ground at this speed. In the air it does nothing, and gives false. */
  jump(speed = 5): boolean {
    checkValue('The speed', { type: 'number', above: 0, max: 500 }, speed);
    const isGrounded = this.grounded;
    if (isGrounded) this.push([0, speed, 0]);
    return isGrounded;
  }

  /** A knock-back: a velocity that is added to its walk, until the ground has stopped it. It works in the air too. */
  push(velocity: PointLike): this {
    const [x, y, z] = toVector('The velocity', velocity);
    const [motion, isGrounded] = [this._motion, this.grounded];
    const isWeightless = this.gravityScale * (this._object?.world.gravity[1] ?? 1) === 0;
    motion.knockback = add(motion.knockback, [x, isWeightless ? y : 0, z]);
    if (isWeightless) return this;
    // On the step that it lands, it still has the speed of its fall.
    motion.verticalSpeed = (isGrounded ? Math.max(motion.verticalSpeed, 0) : motion.verticalSpeed) + y;
    motion.isLaunched ||= y > 0;
    return this;
  }

  /** A knock-back in newton-seconds, which moves a heavy character less. */
  applyImpulse(impulse: PointLike): this {
    return this.push(times(toVector('The impulse', impulse), 1 / this.mass));
  }

  /** How it really moved in the last step, in metres a second. */
  get velocity(): readonly [number, number, number] {
    return Object.freeze(this._syncedObject()?.velocity ?? [0, 0, 0]);
  }

  /** Whether it stands on ground that is not too steep. */
  get grounded(): boolean {
    return (this._syncedObject() as CharacterController | null)?.isGrounded ?? false;
  }

  /** What it stands on, or null. */
  get ground(): Body | Character | null {
    return (
      ((this._syncedObject() as CharacterController | null)?.ground?.collider as Body | Character | undefined) ?? null
    );
  }

  /** The direction in which the ground faces, or null in the air. */
  get groundNormal(): [number, number, number] | null {
    return (this._syncedObject() as CharacterController | null)?.groundNormal ?? null;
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
  override _set(name: string, value: unknown): void {
    checkLayer({ [name]: value });
    super._set(name, value);
  }

  /** @internal */
  override _changed(name: string): boolean {
    if (shapeAttributes.includes(name) || !this._object || this._object.world.isLost) return false;
    this._object.applySettings();
    return true;
  }
}

define(Character, 'character', elements.character);
