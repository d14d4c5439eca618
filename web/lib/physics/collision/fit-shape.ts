// Measures a node, and says what shape it has. Shapes are in the node's place: turned with it, in the world's units.
import { Capsule, Cylinder, GraphicObject, Plane, type SceneNode, Sphere } from 'fwgl';
import { type Component, componentsOn, type Triangles, trianglesOf } from '../../systems/index.js';
import { refuse } from '../checks.js';
import { add, intoPlace, type Numbers, scaleOf, subtract, times, transform, turn, type Vector } from '../maths.js';

export type Solid = 'box' | 'sphere' | 'capsule' | 'cylinder';

export interface SolidForm {
  kind: Solid;
  half: Vector;
  centre: Vector;
}

export type Form =
  SolidForm | { kind: 'hulls'; parts: Float32Array[]; half: Vector; centre: Vector } | ({ kind: 'mesh' } & Triangles);

export interface Wanted {
  readonly shape: Solid | 'auto' | 'hull' | 'mesh';
  readonly size: readonly number[] | null;
  readonly offset: readonly number[] | null;
}

/** Less than this is no size at all. */
const thinnest = 1e-4;
const largest = 1e6;
/** Of the slab that stands for something flat. */
const slab = 0.1;
/** Beyond it, a hull for each part costs more than it is worth. */
const mostParts = 64;

export function checkSize(size: Numbers): void {
  const shown = Array.from(size, (each) => Number(each.toPrecision(3))).join(' by ');
  if (Math.min(size[0], size[1], size[2]) < thinnest)
    throw refuse(`Its shape has no size (${shown}), so it does nothing. Check the node's scale and size.`);
  if (!(Math.max(size[0], size[1], size[2]) <= largest))
    throw refuse(`Its shape is too large (${shown}), so it does nothing. No side may be longer than ${largest}.`);
}

export const isCollider = (component: Component): boolean => /^(body|character)$/i.test(component._clause.name);

/** The node and those below it that are drawn, but for any that collide on their own account. */
export function partsOf(top: SceneNode): GraphicObject[] {
  const parts: GraphicObject[] = [];
  for (const waiting = [top]; waiting.length > 0; ) {
    const node = waiting.pop() as SceneNode;
    if (node !== top && componentsOn(node).some(isCollider)) continue;
    if (node instanceof GraphicObject) parts.push(node);
    for (let child = node._first; child; child = child._next) waiting.push(child as SceneNode);
  }
  return parts;
}

function trianglesIn(place: Numbers, parts: GraphicObject[]): Triangles {
  const triangles = trianglesOf(parts);
  const { positions } = triangles;
  const [x, y, z] = [turn(place, [1, 0, 0]), turn(place, [0, 1, 0]), turn(place, [0, 0, 1])];
  for (let i = 0; i < positions.length; i += 3) {
    const [dx, dy, dz] = [positions[i] - place[0], positions[i + 1] - place[1], positions[i + 2] - place[2]];
    positions[i] = dx * x[0] + dy * x[1] + dz * x[2];
    positions[i + 1] = dx * y[0] + dy * y[1] + dz * y[2];
    positions[i + 2] = dx * z[0] + dy * z[1] + dz * z[2];
  }
  return triangles;
}

/** The vertices have been through 32-bit floats in the world, whose noise is rounded off. */
const rounded = (vector: Vector): Vector => vector.map((each) => Math.round(each * 1e5) / 1e5) as Vector;

function boundsOf(positions: Float32Array): { half: Vector; centre: Vector } {
  const [min, max] = [Infinity, -Infinity].map((far): Vector => [far, far, far]);
  for (let i = 0; i < positions.length; i++) {
    min[i % 3] = Math.min(min[i % 3], positions[i]);
    max[i % 3] = Math.max(max[i % 3], positions[i]);
  }
  return { half: rounded(times(subtract(max, min), 0.5)), centre: rounded(times(add(min, max), 0.5)) };
}

/** Whether its vertices are all eight corners of its bounds, and nothing else. */
function isBox(positions: Float32Array, half: Vector, centre: Vector): boolean {
  const tolerance = 1e-3 * Math.min(...half) + 1e-5;
  let corners = 0;
  for (let i = 0; i < positions.length; i += 3) {
    let corner = 0;
    for (let axis = 0; axis < 3; axis++) {
      const along = positions[i + axis] - centre[axis];
      if (Math.abs(Math.abs(along) - half[axis]) > tolerance) return false;
      if (along > 0) corner |= 1 << axis;
    }
    corners |= 1 << corner;
  }
  return corners === 0xff;
}

/** The true shape of a round primitive, which its triangles only come near. */
function roundForm(node: SceneNode, [x, y, z]: Vector): { kind: Solid; half: Vector } | null {
  const isSame = (a: number, b: number) => Math.abs(a - b) <= 1e-4 * a;
  if (!isSame(x, z)) return null;
  if (node instanceof Sphere && isSame(x, y)) return { kind: 'sphere', half: times([x, x, x], node.radius) };
  if (node instanceof Cylinder && (node.topRadius ?? node.radius) === node.radius)
    return { kind: 'cylinder', half: [node.radius * x, (node.height * y) / 2, node.radius * x] };
  if (node instanceof Capsule && isSame(x, y))
    return { kind: 'capsule', half: times([node.radius, Math.max(node.height / 2, node.radius), node.radius], x) };
  return null;
}

/** Gives a flat thing a thickness behind its face. */
function thickened({ positions, indices }: Triangles, half: Vector, centre: Vector, axis: number): Form {
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  let area = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const edge = (corner: number, along: number) =>
      positions[indices[i + corner] * 3 + along] - positions[indices[i] * 3 + along];
    area += edge(1, u) * edge(2, v) - edge(1, v) * edge(2, u);
  }
  half[axis] = Math.min(slab / 2, half[u], half[v]);
  centre[axis] -= Math.sign(area) * half[axis];
  return { kind: 'box', half, centre };
}

function measure(node: SceneNode, place: Numbers, scale: Vector, shape: Wanted['shape'], isSolid: boolean): Form {
  const parts = partsOf(node);
  const round = parts.length === 1 ? roundForm(node, scale) : null;
  if (round && (shape === 'auto' || shape === round.kind)) return { ...round, centre: [0, 0, 0] };
  const triangles = trianglesIn(place, parts);
  const { positions, indices } = triangles;
  if (indices.length === 0)
    throw refuse('There are no triangles on or below its node to fit a shape to, so it does nothing. Give it a size.');
  const { half, centre } = boundsOf(positions);
  const flat = [0, 1, 2].filter((axis) => half[axis] * 2 < thinnest);
  checkSize(flat.length === 1 ? times(half, 2).with(flat[0], slab) : times(half, 2));

  const isPlane = node instanceof Plane && parts.length === 1;
  if (shape === 'auto' && isBox(positions, half, centre)) return { kind: 'box', half, centre };
  if (shape === 'mesh' || (shape === 'auto' && !isSolid && !isPlane)) return { kind: 'mesh', ...triangles };
  if (flat.length === 1) {
    const form = thickened(triangles, half, centre, flat[0]);
    if (shape === 'auto' || shape === 'hull') return form;
  }
  if (shape !== 'auto' && shape !== 'hull') return { kind: shape, half, centre };
  if (shape === 'hull' || parts.length === 1 || parts.length > mostParts)
    return { kind: 'hulls', parts: [positions], half, centre };
  const each = parts.map((part) => trianglesIn(place, [part])).filter((part) => part.indices.length > 0);
  return { kind: 'hulls', parts: each.map((part) => part.positions), half, centre };
}

/** @param isSolid - Whether it needs an inside, which a mesh does not have. */
export function fit(node: SceneNode, place: Numbers, { shape, size, offset }: Wanted, isSolid: boolean): Form {
  const matrix = node.worldMatrix;
  const scale = scaleOf(matrix);
  const centre = offset && intoPlace(place, transform(matrix, offset));
  if (size) {
    const half = scale.map((factor, axis) => (factor * size[axis]) / 2) as Vector;
    checkSize(times(half, 2));
    const { positions } = centre ? { positions: null } : trianglesIn(place, partsOf(node));
    const fitted: Vector = positions?.length ? boundsOf(positions).centre : [0, 0, 0];
    return { kind: shape === 'auto' ? 'box' : (shape as Solid), half, centre: centre ?? fitted };
  }
  const form = measure(node, place, scale, shape === 'auto' && centre && !isRound(node) ? 'box' : shape, isSolid);
  if (form.kind !== 'mesh') checkSize(times(form.half, 2));
  return centre ? ({ ...form, centre } as Form) : form;
}

function isRound(node: SceneNode): boolean {
  return roundForm(node, scaleOf(node.worldMatrix)) !== null && partsOf(node).length === 1;
}

/** An upright capsule's measures, and how far above the node its feet are. */
export interface Stature {
  radius: number;
  height: number;
  feet: number;
}

export function fitUpright(node: SceneNode, wanted: { readonly [Name in keyof Stature]: number | null }): Stature {
  const matrix = node.worldMatrix;
  const scale = scaleOf(matrix);
  const own = { radius: 0.3 * scale[0], height: 1.8 * scale[1], feet: 0 };
  const isGiven = wanted.radius !== null && wanted.height !== null && wanted.feet !== null;
  const { positions, indices } = trianglesOf(isGiven ? [] : partsOf(node));
  if (indices.length > 0) {
    const { half, centre } = boundsOf(positions);
    own.height = half[1] * 2;
    own.feet = centre[1] - half[1] - matrix[13];
    // Its narrowest way, so that arms that are held out do not count.
    const widths = Array.from({ length: 8 }, (_, i) => widthAlong(positions, (i * Math.PI) / 8));
    own.radius = Math.min(...widths) / 2;
  }
  const height = wanted.height === null ? own.height : wanted.height * scale[1];
  const radius = Math.min(wanted.radius === null ? own.radius : wanted.radius * scale[0], height / 2);
  checkSize([radius * 2, height, radius * 2]);
  return { radius, height, feet: wanted.feet === null ? own.feet : wanted.feet * scale[1] };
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
