// Fits a collision shape to a node. Shapes are in body space: the node's position and rotation, without its scale.

import { Capsule, Cylinder, GraphicObject, Plane, type SceneNode, Sphere } from 'fwgl';
import * as box from '../../math/box.js';
import * as mat from '../../math/mat.js';
import type { Numbers, Vec3 } from '../../math/types.js';
import * as vec from '../../math/vec.js';
import { type Component, componentsOn, type Triangles, trianglesOf } from '../../systems/index.js';
import { directionToWorld, pointToBody } from '../body-space.js';
import { invalidArgument } from '../checks.js';
import type { BodyAttributes, CharacterAttributes } from '../schema.generated.js';

export type PrimitiveKind = 'box' | 'sphere' | 'capsule' | 'cylinder';

export interface PrimitiveShape {
  kind: PrimitiveKind;
  halfExtents: Vec3;
  centre: Vec3;
}

export type ShapeDescription =
  | PrimitiveShape
  | { kind: 'hulls'; parts: Float32Array[]; halfExtents: Vec3; centre: Vec3 }
  | ({ kind: 'mesh' } & Triangles);

/** A smaller extent counts as zero. */
const minExtent = 1e-4;
const maxExtent = 1e6;
/** The thickness of the box that stands in for flat geometry. */
const slabThickness = 0.1;
/** With more parts, a compound of hulls costs more than it is worth. */
const maxParts = 64;

export function checkSize(size: Numbers): void {
  const shown = Array.from(size, (each) => Number(each.toPrecision(3))).join(' by ');
  if (Math.min(size[0], size[1], size[2]) < minExtent)
    throw invalidArgument(`Its shape has no size (${shown}), so it does nothing. Check the node's scale and size.`);
  if (!(Math.max(size[0], size[1], size[2]) <= maxExtent))
    throw invalidArgument(
      `Its shape is too large (${shown}), so it does nothing. No side may be longer than ${maxExtent}.`,
    );
}

export const isCollider = (component: Component): boolean => /^(body|character)$/i.test(component._xml.name);

/** The drawable nodes of a subtree, without the subtrees that have a collider of their own. */
export function partsOf(top: SceneNode): GraphicObject[] {
  const parts: GraphicObject[] = [];
  for (const stack = [top]; stack.length > 0; ) {
    const node = stack.pop() as SceneNode;
    if (node !== top && componentsOn(node).some(isCollider)) continue;
    if (node instanceof GraphicObject) parts.push(node);
    for (let child = node._first; child; child = child._next) stack.push(child as SceneNode);
  }
  return parts;
}

function trianglesIn(transform: Numbers, parts: GraphicObject[]): Triangles {
  const triangles = trianglesOf(parts, transform);
  const { positions } = triangles;
  const [x, y, z] = vec.axes.map((axis) => directionToWorld(transform, axis));
  for (let i = 0; i < positions.length; i += 3) {
    const dx = positions[i];
    const dy = positions[i + 1];
    const dz = positions[i + 2];
    positions[i] = dx * x[0] + dy * x[1] + dz * x[2];
    positions[i + 1] = dx * y[0] + dy * y[1] + dz * y[2];
    positions[i + 2] = dx * z[0] + dy * z[1] + dz * z[2];
  }
  return triangles;
}

/** Rounds off the error of vertices that have been rotated as 32-bit floats. */
const rounded = (vector: Vec3): Vec3 => vector.map((each) => Math.round(each * 1e5) / 1e5) as Vec3;

function boundsOf(positions: Float32Array): { halfExtents: Vec3; centre: Vec3 } {
  const { min, max } = box.fromPoints(positions);
  return {
    halfExtents: rounded(vec.scale(vec.subtract(max, min), 0.5)),
    centre: rounded(vec.scale(vec.add(min, max), 0.5)),
  };
}

/** Whether its vertices are all eight corners of its bounds, and nothing else. */
function isBox(positions: Float32Array, halfExtents: Vec3, centre: Vec3): boolean {
  const tolerance = 1e-3 * Math.min(...halfExtents) + 1e-5;
  let corners = 0;
  for (let i = 0; i < positions.length; i += 3) {
    let corner = 0;
    for (let axis = 0; axis < 3; axis++) {
      const along = positions[i + axis] - centre[axis];
      if (Math.abs(Math.abs(along) - halfExtents[axis]) > tolerance) return false;
      if (along > 0) corner |= 1 << axis;
    }
    corners |= 1 << corner;
  }
  return corners === 0xff;
}

/** The exact shape of a round primitive, which its triangles only approximate. */
function roundShapeOf(node: SceneNode): { kind: PrimitiveKind; halfExtents: Vec3 } | null {
  const [x, y, z] = mat.getScale(node.worldMatrix);
  const isSame = (a: number, b: number) => Math.abs(a - b) <= 1e-4 * a;
  if (!isSame(x, z)) return null;
  if (node instanceof Sphere && isSame(x, y)) return { kind: 'sphere', halfExtents: vec.scale([x, x, x], node.radius) };
  if (node instanceof Cylinder && (node.topRadius ?? node.radius) === node.radius)
    return { kind: 'cylinder', halfExtents: [node.radius * x, (node.height * y) / 2, node.radius * x] };
  if (!(node instanceof Capsule && isSame(x, y))) return null;
  return {
    kind: 'capsule',
    halfExtents: vec.scale([node.radius, Math.max(node.height / 2, node.radius), node.radius], x),
  };
}

/** Extrudes flat geometry into a box behind its front face. */
function thicken({ positions, indices }: Triangles, halfExtents: Vec3, centre: Vec3, axis: number): void {
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  let area = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const edge = (corner: number, along: number) =>
      positions[indices[i + corner] * 3 + along] - positions[indices[i] * 3 + along];
    area += edge(1, u) * edge(2, v) - edge(1, v) * edge(2, u);
  }
  halfExtents[axis] = Math.min(slabThickness / 2, halfExtents[u], halfExtents[v]);
  centre[axis] -= Math.sign(area) * halfExtents[axis];
}

function measure(
  node: SceneNode,
  transform: Numbers,
  shape: BodyAttributes['shape'],
  needsVolume: boolean,
): ShapeDescription {
  const parts = partsOf(node);
  const round = parts.length === 1 ? roundShapeOf(node) : null;
  if (round && (shape === 'auto' || shape === round.kind)) return { ...round, centre: [0, 0, 0] };
  const triangles = trianglesIn(transform, parts);
  const { positions, indices } = triangles;
  if (indices.length === 0)
    throw invalidArgument(
      'There are no triangles on or below its node to fit a shape to, so it does nothing. Give it a size.',
    );
  const { halfExtents, centre } = boundsOf(positions);
  const flat = [0, 1, 2].filter((axis) => halfExtents[axis] * 2 < minExtent);
  checkSize(flat.length === 1 ? vec.scale(halfExtents, 2).with(flat[0], slabThickness) : vec.scale(halfExtents, 2));

  const isPlane = node instanceof Plane && parts.length === 1;
  if (shape === 'auto' && isBox(positions, halfExtents, centre)) return { kind: 'box', halfExtents, centre };
  if (shape === 'mesh' || (shape === 'auto' && !needsVolume && !isPlane)) return { kind: 'mesh', ...triangles };
  if (flat.length === 1) {
    thicken(triangles, halfExtents, centre, flat[0]);
    if (shape === 'auto' || shape === 'hull') return { kind: 'box', halfExtents, centre };
  }
  if (shape !== 'auto' && shape !== 'hull') return { kind: shape, halfExtents, centre };
  if (shape === 'hull' || parts.length === 1 || parts.length > maxParts)
    return { kind: 'hulls', parts: [positions], halfExtents, centre };
  const each = parts.map((part) => trianglesIn(transform, [part])).filter((part) => part.indices.length > 0);
  return { kind: 'hulls', parts: each.map((part) => part.positions), halfExtents, centre };
}

/** @param needsVolume - Whether the shape must enclose a volume, which a triangle mesh does not. */
export function fitShape(
  node: SceneNode,
  transform: Numbers,
  { shape, size, offset }: BodyAttributes,
  needsVolume: boolean,
): ShapeDescription {
  const matrix = node.worldMatrix;
  const scale = mat.getScale(matrix);
  const centre = offset && pointToBody(transform, mat.transformPoint(matrix, offset));
  if (size) {
    const halfExtents = scale.map((factor, axis) => (factor * size[axis]) / 2) as Vec3;
    checkSize(vec.scale(halfExtents, 2));
    const { positions } = centre ? { positions: null } : trianglesIn(transform, partsOf(node));
    const fitted: Vec3 = positions?.length ? boundsOf(positions).centre : [0, 0, 0];
    return { kind: shape === 'auto' ? 'box' : (shape as PrimitiveKind), halfExtents, centre: centre ?? fitted };
  }
  const isRound = () => roundShapeOf(node) !== null && partsOf(node).length === 1;
  const wanted = shape === 'auto' && centre && !isRound() ? 'box' : shape;
  const description = measure(node, transform, wanted, needsVolume);
  if (description.kind !== 'mesh') checkSize(vec.scale(description.halfExtents, 2));
  return centre ? ({ ...description, centre } as ShapeDescription) : description;
}

/** An upright capsule's dimensions. `feet` is the height of its bottom above the node's origin. */
export interface CapsuleSize {
  radius: number;
  height: number;
  feet: number;
}

export function fitCapsule(node: SceneNode, options: CharacterAttributes): CapsuleSize {
  const matrix = node.worldMatrix;
  const scale = mat.getScale(matrix);
  const own = { radius: 0.3 * scale[0], height: 1.8 * scale[1], feet: 0 };
  const isGiven = options.radius !== null && options.height !== null && options.feet !== null;
  const { positions, indices } = trianglesOf(isGiven ? [] : partsOf(node), mat.column(matrix, 3));
  if (indices.length > 0) {
    const { halfExtents, centre } = boundsOf(positions);
    own.height = halfExtents[1] * 2;
    own.feet = centre[1] - halfExtents[1];
    // The narrowest width, so that the arms of a T-pose do not count.
    const widths = Array.from({ length: 8 }, (_, i) => widthAlong(positions, (i * Math.PI) / 8));
    own.radius = Math.min(...widths) / 2;
  }
  const height = options.height === null ? own.height : options.height * scale[1];
  const radius = Math.min(options.radius === null ? own.radius : options.radius * scale[0], height / 2);
  checkSize([radius * 2, height, radius * 2]);
  return { radius, height, feet: options.feet === null ? own.feet : options.feet * scale[1] };
}

function widthAlong(positions: Float32Array, angle: number): number {
  const [x, z] = [Math.cos(angle), Math.sin(angle)];
  let [min, max] = [Infinity, -Infinity];
  for (let i = 0; i < positions.length; i += 3) {
    const along = positions[i] * x + positions[i + 2] * z;
    min = Math.min(min, along);
    max = Math.max(max, along);
  }
  return Math.round((max - min) * 1e5) / 1e5;
}
