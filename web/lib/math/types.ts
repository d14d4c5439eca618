// Results are new plain arrays of doubles, and arguments are never changed.
// Import each module whole (`import * as vec from './vec.js'`): esbuild cannot tree-shake a re-exported namespace.

/** An array or a typed array. Entries past those that a function needs are ignored. */
export type Numbers = ArrayLike<number> & Iterable<number>;

/** Of any dimension, and read-only. */
export type Vector = readonly number[];
export type Vec2 = [number, number];
export type Vec3 = [number, number, number];
export type Vec4 = [number, number, number, number];
/** x, y, z, w. */
export type Quat = Vec4;
/** 16 numbers in column-major order, as a node's `matrix` is. */
export type Mat4 = readonly number[];
