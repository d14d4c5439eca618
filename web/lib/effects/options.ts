// The members of the empty interfaces here are generated from engine/schema/effects.ts.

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
 * A burst of particles that an {@link Emitter} spawns at a set time.
 * @public
 */
export interface TimedBurst {}

/**
 * Options for any {@link Effect}. Each sets the property of the same name.
 * @public
 */
export interface EffectOptions {}

/**
 * How particles spawn, move and look. Each is also a property of {@link Emitter}.
 * @public
 */
export interface ParticleOptions extends Omit<EffectOptions, 'bone' | 'autoplay'> {}

/**
 * Options for an {@link Emitter}. Each sets the property of the same name.
 * @public
 */
export interface EmitterOptions extends ParticleOptions, EffectOptions {}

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
export interface TrailOptions extends EffectOptions {}
