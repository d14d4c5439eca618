// Draws what the physics sees, as one set of lines.
import { Lines } from 'fwgl';
import { addDerived, disposeDerived, placeLength, readPlaces, reshape } from '../../systems/index.js';
import { Walker } from '../bodies/character-controller.js';
import type { Member } from '../bodies/collision-object.js';
import type { Rigid } from '../bodies/rigid-body.js';
import type { Solid } from '../collision/fit-shape.js';
import { roundnessOf } from '../collision/shapes.js';
import { type Jolt, jolt, rotation, using, vector } from '../jolt/module.js';
import { add, cross, lengthOf, type Numbers, subtract, times, transform, turn, unit, type Vector } from '../maths.js';
import type { World } from './physics-world.js';

const colors = {
  dynamic: [0.2, 1, 0.3, 1],
  asleep: [0.3, 0.6, 1, 1],
  static: [0.75, 0.75, 0.75, 1],
  kinematic: [1, 0.55, 0.1, 1],
  trigger: [1, 0.95, 0.2, 1],
  character: [1, 0.4, 0.8, 1],
  hinge: [1, 0.15, 0.15, 1],
};

/** Lines stand this far off their shape, or the surface that they lie on would hide them. */
const lift = 0.006;
const arcs = 24;

function solidOutline(kind: Solid, given: Vector, centre: Vector): number[] {
  const half = add(given, [lift, lift, lift]);
  const ends: Numbers[] = [];
  if (kind === 'box') {
    const corner = (bits: number) => half.map((length, axis) => (bits & (1 << axis) ? length : -length));
    for (let bits = 0; bits < 8; bits++)
      for (const bit of [1, 2, 4]) if (!(bits & bit)) ends.push(corner(bits), corner(bits | bit));
  } else {
    const [radius, straight] = roundnessOf(kind, half);
    for (let i = 0; i < arcs; i++) {
      const arc = [i, i + 1].map((k) => [Math.cos, Math.sin].map((part) => radius * part((k * 2 * Math.PI) / arcs)));
      const cap = i < arcs / 2 ? straight : -straight;
      for (const y of straight > 0 ? [straight, -straight] : [0]) ends.push(...arc.map(([x, z]) => [x, y, z]));
      if (kind !== 'cylinder')
        ends.push(...arc.map(([x, y]) => [x, y + cap, 0]), ...arc.map(([z, y]) => [0, y + cap, z]));
      if (i % (arcs / 4) === 0) ends.push(...[straight, -straight].map((y) => [arc[0][0], y, arc[0][1]]));
    }
  }
  return ends.flatMap((end) => add(end, centre));
}

function triangleOutline(shape: Jolt.Shape): number[] {
  const [everywhere, centre] = [jolt.AABox.prototype.sBiggest(), shape.GetCenterOfMass()];
  return using(new jolt.ShapeGetTriangles(shape, everywhere, centre, rotation(), vector([1, 1, 1])), (triangles) => {
    const ends: number[] = [];
    const [floats, start] = [jolt.HEAPF32, (triangles.GetVerticesData() as number) >>> 2];
    for (let i = 0, count = triangles.GetNumTriangles(); i < count; i++) {
      const corners = [0, 3, 6].map((at) => floats.subarray(start + i * 9 + at));
      const normal = cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0]));
      const off = times(normal, lift / (lengthOf(normal) || 1));
      for (const corner of [0, 1, 1, 2, 2, 0]) ends.push(...add(corners[corner], off));
    }
    return ends;
  });
}

function outlineOf(member: Member): number[] {
  if (member instanceof Walker) {
    const { radius, height, feet } = member.stature;
    return solidOutline('capsule', [radius, height / 2, radius], [0, feet + height / 2, 0]);
  }
  const { solid, body } = member as Rigid;
  return solid ? solidOutline(solid.kind, solid.half, solid.centre) : triangleOutline(body.GetShape());
}

function colorOf(member: Member): number[] {
  if (member instanceof Walker) return colors.character;
  const { type, isTrigger, body } = member as Rigid;
  return colors[isTrigger ? 'trigger' : type === 'dynamic' && !body.IsActive() ? 'asleep' : type];
}

export class DebugLines {
  readonly #world: World;
  #lines: Lines | null = null;

  constructor(world: World) {
    this.#world = world;
  }

  draw(isWanted: boolean): void {
    const { scene } = this.#world.simulation;
    if (!isWanted || this.#world.members.size === 0) {
      if (this.#lines) disposeDerived(scene, this.#lines);
      this.#lines = null;
      return;
    }
    const [positions, tints]: number[][] = [[], []];
    const { all, handles } = this.#world.lists;
    // Where the nodes are drawn, which is between two steps.
    const places = readPlaces(handles);
    all.forEach((member, index) => {
      member.outline ??= outlineOf(member);
      const { outline } = member;
      const place = places.subarray(index * placeLength, (index + 1) * placeLength);
      if (member instanceof Walker) place.set([0, 0, 0, 1], 3);
      const [x, y, z] = [turn(place, [1, 0, 0]), turn(place, [0, 1, 0]), turn(place, [0, 0, 1])];
      const [red, green, blue] = colorOf(member);
      for (let i = 0; i < outline.length; i += 3) {
        for (let k = 0; k < 3; k++)
          positions.push(place[k] + x[k] * outline[i] + y[k] * outline[i + 1] + z[k] * outline[i + 2]);
        tints.push(red, green, blue, 1);
      }
    });
    for (const { node, anchor, axis } of this.#world.hinges) {
      const matrix = node.worldMatrix;
      const [middle, way] = [transform(matrix, anchor), transform(matrix, axis, 0)];
      if (!(lengthOf(way) > 0)) continue;
      for (const reach of [-0.75, 0.75]) positions.push(...add(middle, times(unit(way), reach)));
      tints.push(...colors.hinge, ...colors.hinge);
    }
    this.#lines ??= addDerived(
      scene,
      new Lines({ positions: [0, 0, 0, 0, 1, 0], color: 'white', width: 1.5, castsShadow: false }),
    );
    reshape(this.#lines, { positions, colors: tints });
  }
}
