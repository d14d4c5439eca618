import type { PointLike, Scene } from 'fwgl';
import { wrongValue } from '../../errors.js';
import * as vec from '../../math/vec.js';
import { checkValue } from '../../systems/index.js';
import { checkOptionNames } from '../../values/checks.js';
import { numbersIn } from '../../values/point.js';
import type { Body } from '../bodies/body.js';
import type { Character } from '../bodies/character.js';
import { invalidArgument, toVector } from '../checks.js';
import type { ShapeDescription } from './fit-shape.js';
import { castShape } from './narrow-phase.js';
import { firstHit, type RayHit, type RayOptions } from './queries.js';
import { withShape } from './shapes.js';

/**
 * A shape for {@link shapeCast}: a sphere by its `radius`, an upright capsule by its `radius` and its full `height`, or a
 * box by its `size`. A `quaternion` turns it.
 * @public
 */
export type CastShape = ({ radius: number; height?: number } | { size: number | PointLike }) & {
  quaternion?: ArrayLike<number>;
};

/**
 * The result of a {@link shapeCast}. Its `distance` is how far the shape has moved.
 * @public
 */
export interface ShapeHit extends RayHit {
  /** Where the shape's centre is when it touches. */
  position: [number, number, number];
}

const length = { type: 'number', min: 1e-3, max: 1e6 } as const;

function describe(shape: CastShape): ShapeDescription {
  checkOptionNames(shape, ['radius', 'height', 'size', 'quaternion']);
  const { radius, height, size } = shape as { radius?: number; height?: number; size?: number | PointLike };
  if (size === undefined ? radius === undefined : (radius ?? height) !== undefined)
    throw invalidArgument('The shape must be { radius }, { radius, height } or { size }.');
  if (size !== undefined) {
    const sides = toVector('size', typeof size === 'number' ? [size, size, size] : size);
    for (const side of sides) checkValue('size', length, side);
    return { kind: 'box', halfExtents: vec.scale(sides, 0.5), centre: [0, 0, 0] };
  }
  const across = checkValue('radius', length, radius) as number;
  const up =
    height === undefined ? across : (checkValue('height', { ...length, min: across * 2 }, height) as number) / 2;
  return { kind: 'capsule', halfExtents: [across, up, across], centre: [0, 0, 0] };
}

/**
 * A shape cast, or sweep test: moves a shape in a straight line, and returns the first body or character that it
 * touches, or null. What it overlaps at the start is hit at a distance of 0, unless the shape is moving out of it.
 * @param origin - Where the shape's centre starts.
 * @public
 */
export function shapeCast(
  scene: Scene,
  shape: CastShape,
  origin: PointLike,
  direction: PointLike,
  options: RayOptions = {},
): ShapeHit | null {
  const description = describe(shape);
  const turn = numbersIn(shape.quaternion ?? [0, 0, 0, 1], 'xyzw');
  if (turn.length !== 4 || !(Math.hypot(...turn) > 0 && Math.hypot(...turn) < 1e30))
    throw wrongValue('quaternion', 'a rotation, [x, y, z, w]', shape.quaternion);
  return firstHit(scene, origin, direction, options, (world, from, along, limit, filter) => {
    const hit = withShape(description, (own) => castShape(world, own, [...from, ...turn], along, limit, filter));
    if (!hit) return null;
    const { object, ...where } = hit;
    const position = vec.addScaled(from, along, hit.distance);
    return { collider: object.collider as Body | Character, node: object.node, ...where, position };
  });
}
