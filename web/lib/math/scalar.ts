/** `max` wins if it is below `min`. */
export const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);
export const lerp = (a: number, b: number, t: number): number => a + (b - a) * t;
export const toRadians = (degrees: number): number => degrees * (Math.PI / 180);
export const toDegrees = (radians: number): number => radians * (180 / Math.PI);
/** How much of a gap exponential decay closes in this time. An infinite rate closes all of it, unless no time passes. */
export const dampingShare = (rate: number, seconds: number): number => (seconds ? -Math.expm1(-rate * seconds) : 0);
