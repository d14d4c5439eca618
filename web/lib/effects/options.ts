import type { ColorLike, PointLike } from 'fwgl';

/**
 * From 1 to 16 numbers, spread evenly from birth to the end of life.
 * @public
 */
export type Curve = number | readonly number[];

/**
 * One number, or the least and the most, between which each particle draws its own.
 * @public
 */
export type NumberRange = number | readonly [number, number] | readonly number[];

/**
 * Whether an effect covers what is behind it, or adds its light to that.
 * @public
 */
export type Blending = 'normal' | 'additive';

/**
 * Where particles are born: at a point, inside a sphere or a box, or flat across Y, on a disc or its rim.
 * @public
 */
export type EmitterShape = 'point' | 'sphere' | 'box' | 'disc' | 'ring';

/**
 * What a particle with no texture looks like.
 * @public
 */
export type ParticleLook = 'soft' | 'disc' | 'square' | 'ring' | 'star' | 'puff';

/**
 * Particles that an {@link Emitter} makes at once.
 * @public
 */
export interface TimedBurst {
  /** How many. */
  count: number;
  /** Seconds after it starts to play: 0 by default. */
  time?: number;
  /** Seconds until it comes again. By default it does not. */
  every?: number | null;
}

/**
 * For any {@link Effect}, whose properties these set.
 * @public
 */
export interface EffectOptions {
  /** At birth: white by default. */
  color?: ColorLike;
  /** At half its life. By default that is between `color` and `endColor`. */
  midColor?: ColorLike | null;
  /** At the end of its life. By default it does not change. */
  endColor?: ColorLike | null;
  /** From 0 to 1, over its life. By default it fades out. */
  opacity?: Curve;
  /** `'normal'` by default. */
  blending?: Blending;
  /** The address of an image, which the colour multiplies. */
  texture?: string | URL | null;
  /** Where it is, in its node's coordinates. */
  offset?: PointLike;
  /** The id of a node inside its own, such as a model's bone, for it to follow in its stead. */
  bone?: string;
  /** Whether it starts when its node comes into a scene: true by default. */
  autoplay?: boolean;
}

/**
 * How particles start, move and look. {@link Emitter} explains each.
 * @public
 */
export interface ParticleOptions extends Omit<EffectOptions, 'bone' | 'autoplay'> {
  /** Where particles are born: `'point'` by default. */
  shape?: EmitterShape;
  /** The shape's whole width, height and depth: 1 by default. */
  shapeSize?: number | PointLike;
  /** The same seed gives the same particles, at any frame rate. By default a scene numbers its emitters. */
  seed?: number | null;
  /** How many of its latest particles are kept: 100,000 by default, and at most a million. */
  limit?: number;
  /** Seconds that each lasts: `[1, 2]` by default. */
  life?: NumberRange;
  /** The way that they set off, in the node's axes: up by default. */
  direction?: PointLike;
  /** The most degrees from `direction`: 20 by default, and 180 for every way. */
  spread?: number;
  /** Units a second, at birth: `[1, 2]` by default. */
  speed?: NumberRange;
  /** More speed, away from the middle of the shape. */
  outward?: number;
  /** An acceleration: none by default. */
  gravity?: PointLike;
  /** Speed falls to 37% in 1 / `drag` seconds. */
  drag?: number;
  /** How far a particle may wander from its path, along each axis. */
  turbulence?: number;
  /** For particles with no texture: `'soft'` by default. */
  look?: ParticleLook;
  /** A particle's width over its life: 0.2 by default. */
  size?: Curve;
  /** Each is up to this part smaller, from 0 to 1. */
  sizeVariation?: number;
  /** Each one's hue is turned by up to this many degrees, either way. */
  hueVariation?: number;
  /** At birth, in degrees anticlockwise on the screen. */
  rotation?: NumberRange;
  /** Degrees a second that each turns on the screen. */
  spin?: NumberRange;
  /** Draws each out over this many seconds of its motion, in place of `rotation`. */
  stretch?: number;
  /** The texture's columns and rows of frames, which play once in a life, from the top left. */
  sheet?: readonly number[];
  /** Whether the scene's lights fall on them: false by default. */
  lit?: boolean;
}

/**
 * For {@link Emitter}, whose properties these set.
 * @public
 */
export interface EmitterOptions extends ParticleOptions, EffectOptions {
  /** Particles a second. Unset, it is 20, or 0 with `bursts` or `perUnit`. */
  rate?: number | null;
  /** Particles for each unit that its node travels. */
  perUnit?: number;
  /** Particles that come many at once. With nothing but single bursts, it stops after the last. */
  bursts?: readonly TimedBurst[];
  /** Seconds after which it stops. By default it does not. */
  duration?: number | null;
  /** Seconds that it has already played when it comes into a scene. */
  warmUp?: number;
  /** By default particles are left behind in the world. `'local'` ones move, turn and scale with the node. */
  space?: 'world' | 'local';
  /** The part of its node's velocity that particles start with: 0 by default. */
  inherit?: number;
}

/**
 * For {@link burst}.
 * @public
 */
export interface BurstOptions extends ParticleOptions {
  /** 24 by default. */
  count?: number;
}

/**
 * For {@link Trail}, whose properties these set.
 * @public
 */
export interface TrailOptions extends EffectOptions {
  /** Seconds that each part lasts: 0.5 by default. */
  life?: number;
  /** In the world's units, from the node to the tail: `[0.2, 0]` by default. */
  width?: Curve;
  /** The part of the way from an edge to the middle over which it fades in: 0.5 by default. */
  softness?: number;
  /** For a blade. The ribbon is then what the line from `offset` to `offset` plus this sweeps, and has no `width`. */
  span?: PointLike | null;
}
