/**
 * Vectors, quaternions, matrices, colours and curves. None of it needs `init()`. Angles are degrees, results are new
 * plain arrays, and arguments are never changed.
 * @packageDocumentation
 */

// A Tube takes one, so both entry points have the same class.
export { Spline, type SplineOptions } from 'fwgl';
export { type ColorSpace, mixColors } from './public/colors.js';
export { mat } from './public/mat.js';
export { type QuaternionLike, quat } from './public/quat.js';
export { clamp, damp, lerp, toDegrees, toRadians } from './public/scalar.js';
export { vec } from './public/vec.js';
