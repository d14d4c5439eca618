// 2D vectors, such as points on the screen.
import * as vec2 from 'gl-matrix/esm/vec2.js';
import type { Numbers, Vec2 } from './types.js';

export const subtract = (a: Numbers, b: Numbers): Vec2 => vec2.subtract([0, 0], a, b) as Vec2;
/** a + b × k. */
export const addScaled = (a: Numbers, b: Numbers, k: number): Vec2 => vec2.scaleAndAdd([0, 0], a, b, k) as Vec2;
/** The zero vector stays zero. */
export const normalize = (a: Numbers): Vec2 => vec2.normalize([0, 0], a) as Vec2;
export const dot = (a: Numbers, b: Numbers): number => vec2.dot(a, b);
/** The z of the 3D cross product. */
export const cross = (a: Numbers, b: Numbers): number => vec2.cross([0, 0, 0], a, b)[2];
export const distance = (a: Numbers, b: Numbers): number => vec2.distance(a, b);
