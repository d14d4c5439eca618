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
  color?: ColorLike;
  midColor?: ColorLike | null;
  endColor?: ColorLike | null;
  opacity?: Curve;
  blending?: Blending;
  texture?: string | URL | null;
  offset?: PointLike;
  bone?: string;
  autoplay?: boolean;
}

/**
 * How particles start, move and look. {@link Emitter} explains each.
 * @public
 */
export interface ParticleOptions extends Omit<EffectOptions, 'bone' | 'autoplay'> {
  shape?: EmitterShape;
  shapeSize?: number | PointLike;
  seed?: number | null;
  limit?: number;
  life?: NumberRange;
  direction?: PointLike;
  spread?: number;
  speed?: NumberRange;
  outward?: number;
  gravity?: PointLike;
  drag?: number;
  turbulence?: number;
  look?: ParticleLook;
  size?: Curve;
  sizeVariation?: number;
  hueVariation?: number;
  rotation?: NumberRange;
  spin?: NumberRange;
  stretch?: number;
  sheet?: readonly number[];
  lit?: boolean;
}

/**
 * For {@link Emitter}, whose properties these set.
 * @public
 */
export interface EmitterOptions extends ParticleOptions, EffectOptions {
  rate?: number | null;
  perUnit?: number;
  bursts?: readonly TimedBurst[];
  duration?: number | null;
  warmUp?: number;
  space?: 'world' | 'local';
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
  life?: number;
  width?: Curve;
  softness?: number;
  span?: PointLike | null;
}
