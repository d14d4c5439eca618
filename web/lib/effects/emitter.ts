import { FwglError, type NumberList, type PointLike, type SceneNode } from 'fwgl';
import { checkValue, define, nameOfNode } from '../systems/index.js';
import { Effect } from './effect.js';
import { elements } from './elements.js';
import type { EffectInstance } from './instance.js';
import type { Curve, EmitterOptions, EmitterShape, NumberRange, ParticleLook, TimedBurst } from './options.js';

/**
 * Makes particles where its node is: `<emitter>` in a scene file. However many there are, they are one draw, and a frame
 * costs the CPU only those that are born in it.
 * @public
 */
export class Emitter extends Effect {
  /** Particles a second. Unset, it is 20, or 0 with `bursts` or `perUnit`. */
  declare rate: number | null;
  /** Particles for each unit that its node travels. */
  declare perUnit: number;
  /** Particles that come many at once. With nothing but single bursts, it stops after the last. */
  declare bursts: readonly TimedBurst[];
  /** Seconds after which it stops. By default it does not. */
  declare duration: number | null;
  /** Seconds that it has already played when it comes into a scene. */
  declare warmUp: number;
  /** `'point'` by default. */
  declare shape: EmitterShape;
  /** The shape's whole width, height and depth: 1 by default. */
  declare shapeSize: number | PointLike;
  /** By default particles are left behind in the world. `'local'` ones move, turn and scale with the node. */
  declare space: 'world' | 'local';
  /** The same seed gives the same particles, at any frame rate. By default a scene numbers its emitters. */
  declare seed: number | null;
  /** How many of its latest particles are kept: 100,000 by default, and at most a million. */
  declare limit: number;
  /** Seconds: `[1, 2]` by default. */
  declare life: NumberRange;
  /** In its node's axes: up by default. */
  declare direction: PointLike;
  /** The most degrees from `direction`: 20 by default, and 180 for every way. */
  declare spread: number;
  /** At birth: `[1, 2]` by default. */
  declare speed: NumberRange;
  /** More speed, away from the middle of the shape. */
  declare outward: number;
  /** The part of its node's velocity that particles start with. */
  declare inherit: number;
  /** An acceleration: none by default. */
  declare gravity: PointLike;
  /** Speed falls to 37% in 1 / `drag` seconds. */
  declare drag: number;
  /** How far a particle may wander from its path, along each axis. */
  declare turbulence: number;
  /** For particles with no texture: `'soft'` by default. */
  declare look: ParticleLook;
  /** A particle's width over its life: 0.2 by default. */
  declare size: Curve;
  /** Each is up to this part smaller, from 0 to 1. */
  declare sizeVariation: number;
  /** Each one's hue is turned by up to this many degrees, either way. */
  declare hueVariation: number;
  /** At birth, in degrees anticlockwise on the screen. */
  declare rotation: NumberRange;
  /** Degrees a second. */
  declare spin: NumberRange;
  /** Draws each out over this many seconds of its motion, in place of `rotation`. */
  declare stretch: number;
  /** The texture's columns and rows of frames, which play once in a life, from the top left. */
  declare sheet: readonly number[];
  /** Whether the scene's lights fall on them: false by default. */
  declare lit: boolean;

  /** It is added to any that the node has. */
  constructor(node: SceneNode, options: EmitterOptions = {}) {
    super(node, options);
  }

  /** How many particles are alive. It visits all of them. */
  get count(): number {
    const instance = this.disposed ? null : this._instance();
    return instance?.module.api.countParticles(instance.handle) ?? 0;
  }

  /** Makes this many now, whether it is playing or not. */
  emit(count: number): this {
    checkValue('count', elements.emitter.lists.bursts.attributes.count, count);
    const instance = this.#inScene();
    instance.syncTransform();
    instance.module.api.emit(instance.handle, count);
    return this;
  }

  /**
   * Makes a particle at each position now. Both lists are in the world, or for a `'local'` emitter, in its node.
   * @param velocities - One for each position. Without them, particles start as others do.
   */
  emitAt(positions: NumberList, velocities?: NumberList | null): this {
    this.#inScene().emitAt(positions, velocities);
    return this;
  }

  /** A copy of x, y and z of each particle that is alive, oldest first: in the world, or for a `'local'` emitter, in its node. */
  positions(): Float32Array {
    const instance = this._instance();
    if (!instance) return new Float32Array(0);
    const { module, handle } = instance;
    module.api.listPositions(handle);
    // The block comes after its length.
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
