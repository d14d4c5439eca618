// Draws collision shapes and hinges as one set of lines.
import { Lines } from 'fwgl';
import * as box from '../../math/box.js';
import * as mat from '../../math/mat.js';
import type { Numbers, Vec3 } from '../../math/types.js';
import * as vec from '../../math/vec.js';
import { addDerived, disposeDerived, readTransforms, transformLength } from '../../systems/index.js';
import { CharacterController } from '../bodies/character-controller.js';
import type { CollisionObject } from '../bodies/collision-object.js';
import type { RigidBody } from '../bodies/rigid-body.js';
import { directionToWorld } from '../body-space.js';
import type { PrimitiveKind } from '../collision/fit-shape.js';
import { radiusAndHalfHeight } from '../collision/shapes.js';
import { type Jolt, jolt, toQuat, toVec3, using } from '../jolt/module.js';
import type { WorldState } from './world-state.js';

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
const segments = 24;

function primitiveWireframe(kind: PrimitiveKind, given: Vec3, centre: Vec3): number[] {
  const halfExtents = vec.add(given, [surfaceOffset, surfaceOffset, surfaceOffset]);
  const ends: Numbers[] = [];
  if (kind === 'box') {
    ends.push(...box.edges({ min: vec.scale(halfExtents, -1), max: halfExtents }).flat());
  } else {
    const [radius, halfHeight] = radiusAndHalfHeight(kind, halfExtents);
    for (let i = 0; i < segments; i++) {
      const arc = [i, i + 1].map((k) =>
        [Math.cos, Math.sin].map((part) => radius * part((k * 2 * Math.PI) / segments)),
      );
      const cap = i < segments / 2 ? halfHeight : -halfHeight;
      for (const y of halfHeight > 0 ? [halfHeight, -halfHeight] : [0]) ends.push(...arc.map(([x, z]) => [x, y, z]));
      if (kind !== 'cylinder')
        ends.push(...arc.map(([x, y]) => [x, y + cap, 0]), ...arc.map(([z, y]) => [0, y + cap, z]));
      if (i % (segments / 4) === 0) ends.push(...[halfHeight, -halfHeight].map((y) => [arc[0][0], y, arc[0][1]]));
    }
  }
  return ends.flatMap((end) => vec.add(end, centre));
}

function meshWireframe(shape: Jolt.Shape): number[] {
  const [everywhere, centre] = [jolt.AABox.prototype.sBiggest(), shape.GetCenterOfMass()];
  return using(new jolt.ShapeGetTriangles(shape, everywhere, centre, toQuat(), toVec3([1, 1, 1])), (triangles) => {
    const ends: number[] = [];
    const [floats, start] = [jolt.HEAPF32, (triangles.GetVerticesData() as number) >>> 2];
    for (let i = 0, count = triangles.GetNumTriangles(); i < count; i++) {
      const corners = [0, 3, 6].map((at) => floats.subarray(start + i * 9 + at));
      const normal = vec.cross(vec.subtract(corners[1], corners[0]), vec.subtract(corners[2], corners[0]));
      const off = vec.scale(normal, surfaceOffset / (vec.length(normal) || 1));
      for (const corner of [0, 1, 1, 2, 2, 0]) ends.push(...vec.add(corners[corner], off));
    }
    return ends;
  });
}

function wireframeOf(object: CollisionObject): number[] {
  if (object instanceof CharacterController) {
    const { radius, height, feet } = object.capsule;
    return primitiveWireframe('capsule', [radius, height / 2, radius], [0, feet + height / 2, 0]);
  }
  const { primitive: shape, body } = object as RigidBody;
  return shape ? primitiveWireframe(shape.kind, shape.halfExtents, shape.centre) : meshWireframe(body.GetShape());
}

function colorOf(object: CollisionObject): number[] {
  if (object instanceof CharacterController) return colors.character;
  const { type, isTrigger, body } = object as RigidBody;
  return colors[isTrigger ? 'trigger' : type === 'dynamic' && !body.IsActive() ? 'asleep' : type];
}

export class DebugDraw {
  readonly #world: WorldState;
  #lines: Lines | null = null;

  constructor(world: WorldState) {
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
      const [x, y, z] = vec.axes.map((axis) => directionToWorld(transform, axis));
      const [red, green, blue] = colorOf(object);
      for (let i = 0; i < wireframe.length; i += 3) {
        for (let k = 0; k < 3; k++)
          positions.push(transform[k] + x[k] * wireframe[i] + y[k] * wireframe[i + 1] + z[k] * wireframe[i + 2]);
        tints.push(red, green, blue, 1);
      }
    });
    for (const { node, anchor, axis } of this.#world.hinges) {
      const matrix = node.worldMatrix;
      const [middle, direction] = [mat.transformPoint(matrix, anchor), mat.transformDirection(matrix, axis)];
      if (!(vec.length(direction) > 0)) continue;
      for (const reach of [-0.75, 0.75]) positions.push(...vec.addScaled(middle, vec.normalize(direction), reach));
      tints.push(...colors.hinge, ...colors.hinge);
    }
    this.#lines ??= addDerived(
      scene,
      new Lines({ positions: [0, 0, 0, 0, 1, 0], color: 'white', width: 1.5, castsShadow: false }),
    );
    this.#lines.update({ positions, colors: tints });
  }
}
