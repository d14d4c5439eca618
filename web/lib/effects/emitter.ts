import { FwglError, type NumberList, type PointLike, type SceneNode } from 'fwgl';
import { checkValue, define, nameOfNode } from '../systems/index.js';
import { Effect } from './effect.js';
import { elements } from './elements.js';
import type { EffectInstance } from './instance.js';
import type { Curve, EmitterOptions, EmitterShape, NumberRange, ParticleLook, TimedBurst } from './options.js';

/**
 * A GPU particle emitter on a node: `<emitter>` in a scene file. All its particles are one draw call, and in each frame
 * the CPU pays only for those that spawn.
 * @public
 */
export class Emitter extends Effect {
  /** Particles per second. If unset it is 20, or 0 with `bursts` or `perUnit`. */
  declare rate: number | null;
  /** Particles per unit of distance that the node travels. */
  declare perUnit: number;
  /** Timed bursts of particles. An emitter with only single bursts stops after the last one. */
  declare bursts: readonly TimedBurst[];
  /** Seconds after which it stops emitting. By default it never does. */
  declare duration: number | null;
  /** Seconds to simulate in advance (prewarm) when it enters a scene. */
  declare warmUp: number;
  /** The shape in which particles spawn: `'point'` by default. */
  declare shape: EmitterShape;
  /** The shape's full width, height and depth: 1 by default. */
  declare shapeSize: number | PointLike;
  /** The simulation space. By default particles stay in world space; `'local'` ones move with the node's transform. */
  declare space: 'world' | 'local';
  /** The same seed gives the same particles at any frame rate. By default emitters are seeded by their order. */
  declare seed: number | null;
  /** The particle limit, beyond which the oldest are dropped: 100,000 by default, and at most a million. */
  declare limit: number;
  /** Each particle's lifetime in seconds: `[1, 2]` by default. */
  declare life: NumberRange;
  /** The emission direction in the node's local space: up by default. */
  declare direction: PointLike;
  /** The emission cone's half-angle in degrees: 20 by default, and 180 for all directions. */
  declare spread: number;
  /** The initial speed in units per second: `[1, 2]` by default. */
  declare speed: NumberRange;
  /** Extra initial speed, away from the centre of the shape. */
  declare outward: number;
  /** The fraction of the node's velocity that particles inherit. */
  declare inherit: number;
  /** A constant acceleration: none by default. */
  declare gravity: PointLike;
  /** Linear drag: speed falls to 37% in 1 / `drag` seconds. */
  declare drag: number;
  /** How far a particle may wander from its path, along each axis. */
  declare turbulence: number;
  /** The built-in sprite, for particles with no texture: `'soft'` by default. */
  declare look: ParticleLook;
  /** A particle's width over its lifetime: 0.2 by default. */
  declare size: Curve;
  /** Each particle is randomly smaller by up to this fraction, from 0 to 1. */
  declare sizeVariation: number;
  /** Each particle's hue is randomly shifted by up to this many degrees, either way. */
  declare hueVariation: number;
  /** The initial rotation, in degrees anticlockwise on the screen. */
  declare rotation: NumberRange;
  /** The angular velocity on the screen, in degrees per second. */
  declare spin: NumberRange;
  /** Stretches each particle along its velocity, by this many seconds of motion. It overrides `rotation`. */
  declare stretch: number;
  /** The columns and rows of a sprite sheet (flipbook). Its frames play once per lifetime, from the top left. */
  declare sheet: readonly number[];
  /** Whether the scene's lights affect the particles: false by default. */
  declare lit: boolean;

  /** A node may have several. */
  constructor(node: SceneNode, options: EmitterOptions = {}) {
    super(node, options);
  }

  /** The number of live particles. Reading it visits all of them. */
  get count(): number {
    const instance = this.disposed ? null : this._instance();
    return instance?.module.api.countParticles(instance.handle) ?? 0;
  }

  /** Spawns this many particles at once, whether it is playing or not. */
  emit(count: number): this {
    checkValue('count', elements.emitter.lists.bursts.attributes.count, count);
    const instance = this.#inScene();
    instance.syncTransform();
    instance.module.api.emit(instance.handle, count);
    return this;
  }

  /**
   * Spawns a particle at each position. Both lists are in world space, or local space for a `'local'` emitter.
   * @param velocities - One for each position. Without them, `direction`, `spread` and `speed` apply.
   */
  emitAt(positions: NumberList, velocities?: NumberList | null): this {
    this.#inScene().emitAt(positions, velocities);
    return this;
  }

  /** A copy of each live particle's x, y and z, oldest first, in world space (local for a `'local'` emitter). */
  positions(): Float32Array {
    const instance = this._instance();
    if (!instance) return new Float32Array(0);
    const { module, handle } = instance;
    module.api.listPositions(handle);
    // The data follows its 8-byte length.
    const floats = module.bytesAt(module.api.openOutbox() + 8, module.scratch[0] - 8).slice();
    module.api.closeOutbox();
    return new Float32Array(floats.buffer);
  }

  #inScene(): EffectInstance {
    const instance = this._instance();
    if (instance) return instance;
    const cause =
      this.bone && this._referenced('bone').length === 0
        ? `has no bone "${this.bone}"`
        : 'is in no scene. Add it to one';
    throw new FwglError('INVALID_ARGUMENT', `The emitter cannot emit, since ${nameOfNode(this.node)} ${cause}.`);
  }
}

define(Emitter, 'emitter', elements.emitter);
