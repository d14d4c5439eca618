// Draws collision shapes and hinges as one set of lines.
import { Lines } from 'fwgl';
import { addDerived, disposeDerived, readTransforms, replaceGeometry, transformLength } from '../../systems/index.js';
import { CharacterController } from '../bodies/character-controller.js';
import type { CollisionObject } from '../bodies/collision-object.js';
import type { RigidBody } from '../bodies/rigid-body.js';
import type { PrimitiveKind } from '../collision/fit-shape.js';
import { radiusAndHalfHeight } from '../collision/shapes.js';
import { type Jolt, jolt, toQuat, toVec3, using } from '../jolt/module.js';
import {
  add,
  cross,
  lengthOf,
  type Numbers,
  subtract,
  times,
  transformMat4,
  turn,
  unit,
  type Vector,
} from '../maths.js';
import type { PhysicsWorld } from './physics-world.js';

const colors = {
  dynamic: [0.2, 1, 0.3, 1],
  asleep: [0.3, 0.6, 1, 1],
  static: [0.75, 0.75, 0.75, 1],
  kinematic: [1, 0.55, 0.1, 1],
  trigger: [1, 0.95, 0.2, 1],
  character: [1, 0.4, 0.8, 1],
  hinge: [1, 0.15, 0.15, 1],
};

/** Lines are offset from their shape by this much, to avoid z-fighting. */
const surfaceOffset = 0.006;
const circleSegments = 24;

function primitiveWireframe(kind: PrimitiveKind, given: Vector, centre: Vector): number[] {
  const halfExtents = add(given, [surfaceOffset, surfaceOffset, surfaceOffset]);
  const ends: Numbers[] = [];
  if (kind === 'box') {
    const corner = (bits: number) => halfExtents.map((length, axis) => (bits & (1 << axis) ? length : -length));
    for (let bits = 0; bits < 8; bits++)
      for (const bit of [1, 2, 4]) if (!(bits & bit)) ends.push(corner(bits), corner(bits | bit));
  } else {
    const [radius, halfHeight] = radiusAndHalfHeight(kind, halfExtents);
    for (let i = 0; i < circleSegments; i++) {
      const arc = [i, i + 1].map((k) =>
        [Math.cos, Math.sin].map((part) => radius * part((k * 2 * Math.PI) / circleSegments)),
      );
      const cap = i < circleSegments / 2 ? halfHeight : -halfHeight;
      for (const y of halfHeight > 0 ? [halfHeight, -halfHeight] : [0]) ends.push(...arc.map(([x, z]) => [x, y, z]));
      if (kind !== 'cylinder')
        ends.push(...arc.map(([x, y]) => [x, y + cap, 0]), ...arc.map(([z, y]) => [0, y + cap, z]));
      if (i % (circleSegments / 4) === 0) ends.push(...[halfHeight, -halfHeight].map((y) => [arc[0][0], y, arc[0][1]]));
    }
  }
  return ends.flatMap((end) => add(end, centre));
}

function meshWireframe(shape: Jolt.Shape): number[] {
  const [everywhere, centre] = [jolt.AABox.prototype.sBiggest(), shape.GetCenterOfMass()];
  return using(new jolt.ShapeGetTriangles(shape, everywhere, centre, toQuat(), toVec3([1, 1, 1])), (triangles) => {
    const ends: number[] = [];
    const [floats, start] = [jolt.HEAPF32, (triangles.GetVerticesData() as number) >>> 2];
    for (let i = 0, count = triangles.GetNumTriangles(); i < count; i++) {
      const corners = [0, 3, 6].map((at) => floats.subarray(start + i * 9 + at));
      const normal = cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0]));
      const off = times(normal, surfaceOffset / (lengthOf(normal) || 1));
      for (const corner of [0, 1, 1, 2, 2, 0]) ends.push(...add(corners[corner], off));
    }
    return ends;
  });
}

function wireframeOf(object: CollisionObject): number[] {
  if (object instanceof CharacterController) {
    const { radius, height, feet } = object.capsule;
    return primitiveWireframe('capsule', [radius, height / 2, radius], [0, feet + height / 2, 0]);
  }
  const { primitive, body } = object as RigidBody;
  return primitive
    ? primitiveWireframe(primitive.kind, primitive.halfExtents, primitive.centre)
    : meshWireframe(body.GetShape());
}

function colorOf(object: CollisionObject): number[] {
  if (object instanceof CharacterController) return colors.character;
  const { type, isTrigger, body } = object as RigidBody;
  return colors[isTrigger ? 'trigger' : type === 'dynamic' && !body.IsActive() ? 'asleep' : type];
}

export class DebugDraw {
  readonly #world: PhysicsWorld;
  #lines: Lines | null = null;

  constructor(world: PhysicsWorld) {
    this.#world = world;
  }

  draw(isWanted: boolean): void {
    const { scene } = this.#world.simulation;
    if (!isWanted || this.#world.objects.size === 0) {
      if (this.#lines) disposeDerived(scene, this.#lines);
      this.#lines = null;
      return;
    }
    const [positions, tints]: number[][] = [[], []];
    const { all, handles } = this.#world.lists;
    // The interpolated transforms, at which the nodes are drawn.
    const transforms = readTransforms(handles);
    all.forEach((object, index) => {
      object.wireframe ??= wireframeOf(object);
      const { wireframe } = object;
      const transform = transforms.subarray(index * transformLength, (index + 1) * transformLength);
      if (object instanceof CharacterController) transform.set([0, 0, 0, 1], 3);
      const [x, y, z] = [turn(transform, [1, 0, 0]), turn(transform, [0, 1, 0]), turn(transform, [0, 0, 1])];
      const [red, green, blue] = colorOf(object);
      for (let i = 0; i < wireframe.length; i += 3) {
        for (let k = 0; k < 3; k++)
          positions.push(transform[k] + x[k] * wireframe[i] + y[k] * wireframe[i + 1] + z[k] * wireframe[i + 2]);
        tints.push(red, green, blue, 1);
      }
    });
    for (const { node, anchor, axis } of this.#world.hinges) {
      const matrix = node.worldMatrix;
      const [middle, direction] = [transformMat4(matrix, anchor), transformMat4(matrix, axis, 0)];
      if (!(lengthOf(direction) > 0)) continue;
      for (const reach of [-0.75, 0.75]) positions.push(...add(middle, times(unit(direction), reach)));
      tints.push(...colors.hinge, ...colors.hinge);
    }
    this.#lines ??= addDerived(
      scene,
      new Lines({ positions: [0, 0, 0, 0, 1, 0], color: 'white', width: 1.5, castsShadow: false }),
    );
    replaceGeometry(this.#lines, { positions, colors: tints });
  }
}
