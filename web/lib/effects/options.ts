import type { ColorLike, PointLike } from 'fwgl';

/**
 * A value over a lifetime: 1 to 16 evenly spaced keyframes.
 * @public
 */
export type Curve = number | readonly number[];

/**
 * A constant, or a `[min, max]` from which each particle takes a random value.
 * @public
 */
export type NumberRange = number | readonly [number, number] | readonly number[];

/**
 * The blend mode: alpha blending covers what is behind, and additive blending brightens it.
 * @public
 */
export type Blending = 'normal' | 'additive';

/**
 * Where particles spawn: at a point, inside a sphere or a box, or on a disc or its rim in the XZ plane.
 * @public
 */
export type EmitterShape = 'point' | 'sphere' | 'box' | 'disc' | 'ring';

/**
 * The built-in sprite of a particle that has no texture.
 * @public
 */
export type ParticleLook = 'soft' | 'disc' | 'square' | 'ring' | 'star' | 'puff';

/**
 * A burst of particles that an {@link Emitter} spawns at a set time.
 * @public
 */
export interface TimedBurst {
  /** The number of particles. */
  count: number;
  /** Seconds after the emitter starts: 0 by default. */
  time?: number;
  /** The repeat interval in seconds. By default it does not repeat. */
  every?: number | null;
}

/**
 * Options for any {@link Effect}. Each sets the property of the same name.
 * @public
 */
export interface EffectOptions {
  /** The start colour: white by default. */
  color?: ColorLike;
  /** The colour at half the lifetime. By default it is halfway between `color` and `endColor`. */
  midColor?: ColorLike | null;
  /** The colour at the end of the lifetime. By default the colour does not change. */
  endColor?: ColorLike | null;
  /** Opacity over the lifetime, from 0 to 1. By default it fades out. */
  opacity?: Curve;
  /** The blend mode: `'normal'` by default. */
  blending?: Blending;
  /** The URL of an image, which is multiplied by the colour. */
  texture?: string | URL | null;
  /** Its position in the node's local space. */
  offset?: PointLike;
  /** The id of a descendant, such as a model's bone, to follow instead of the node itself. */
  bone?: string;
  /** Whether it starts when its node enters a scene: true by default. */
  autoplay?: boolean;
}

/**
 * How particles spawn, move and look. Each is also a property of {@link Emitter}.
 * @public
 */
export interface ParticleOptions extends Omit<EffectOptions, 'bone' | 'autoplay'> {
  /** The shape in which particles spawn: `'point'` by default. */
  shape?: EmitterShape;
  /** The shape's full width, height and depth: 1 by default. */
  shapeSize?: number | PointLike;
  /** The same seed gives the same particles at any frame rate. By default emitters are seeded by their order. */
  seed?: number | null;
  /** The particle limit, beyond which the oldest are dropped: 100,000 by default, and at most a million. */
  limit?: number;
  /** Each particle's lifetime in seconds: `[1, 2]` by default. */
  life?: NumberRange;
  /** The emission direction in the node's local space: up by default. */
  direction?: PointLike;
  /** The emission cone's half-angle in degrees: 20 by default, and 180 for all directions. */
  spread?: number;
  /** The initial speed in units per second: `[1, 2]` by default. */
  speed?: NumberRange;
  /** Extra initial speed, away from the centre of the shape. */
  outward?: number;
  /** A constant acceleration: none by default. */
  gravity?: PointLike;
  /** Linear drag: speed falls to 37% in 1 / `drag` seconds. */
  drag?: number;
  /** How far a particle may wander from its path, along each axis. */
  turbulence?: number;
  /** The built-in sprite, for particles with no texture: `'soft'` by default. */
  look?: ParticleLook;
  /** A particle's width over its lifetime: 0.2 by default. */
  size?: Curve;
  /** Each particle is randomly smaller by up to this fraction, from 0 to 1. */
  sizeVariation?: number;
  /** Each particle's hue is randomly shifted by up to this many degrees, either way. */
  hueVariation?: number;
  /** The initial rotation, in degrees anticlockwise on the screen. */
  rotation?: NumberRange;
  /** The angular velocity on the screen, in degrees per second. */
  spin?: NumberRange;
  /** Stretches each particle along its velocity, by this many seconds of motion. It overrides `rotation`. */
  stretch?: number;
  /** The columns and rows of a sprite sheet (flipbook). Its frames play once per lifetime, from the top left. */
  sheet?: readonly number[];
  /** Whether the scene's lights affect the particles: false by default. */
  lit?: boolean;
}

/**
 * Options for an {@link Emitter}. Each sets the property of the same name.
 * @public
 */
export interface EmitterOptions extends ParticleOptions, EffectOptions {
  /** Particles per second. If unset it is 20, or 0 with `bursts` or `perUnit`. */
  rate?: number | null;
  /** Particles per unit of distance that the node travels. */
  perUnit?: number;
  /** Timed bursts of particles. An emitter with only single bursts stops after the last one. */
  bursts?: readonly TimedBurst[];
  /** Seconds after which it stops emitting. By default it never does. */
  duration?: number | null;
  /** Seconds to simulate in advance (prewarm) when it enters a scene. */
  warmUp?: number;
  /** The simulation space. By default particles stay in world space; `'local'` ones move with the node's transform. */
  space?: 'world' | 'local';
  /** The fraction of the node's velocity that particles inherit: 0 by default. */
  inherit?: number;
}

/**
 * Options for {@link burst}.
 * @public
 */
export interface BurstOptions extends ParticleOptions {
  /** The number of particles: 24 by default. */
  count?: number;
}

/**
 * Options for a {@link Trail}. Each sets the property of the same name.
 * @public
 */
export interface TrailOptions extends EffectOptions {
  /** Seconds for which each point of the trail lasts: 0.5 by default. */
  life?: number;
  /** The width in world units, from the node to the tail: `[0.2, 0]` by default. */
  width?: Curve;
  /** The fraction of the way from an edge to the middle over which it fades in: 0.5 by default. */
  softness?: number;
  /** Makes a sword trail: the ribbon is swept by the line from `offset` to `offset + span`, and ignores `width`. */
  span?: PointLike | null;
}
