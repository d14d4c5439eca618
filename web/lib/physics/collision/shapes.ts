// Makes Jolt's shapes.
import { FwglError } from 'fwgl';
import type { Vec3 } from '../../math/types.js';
import * as vec from '../../math/vec.js';
import type { Triangles } from '../../systems/index.js';
import { type Jolt, jolt, toQuat, toVec3, using, wordOf } from '../jolt/module.js';
import { ensureMemory } from '../jolt/system-pool.js';
import type { PrimitiveKind, ShapeDescription } from './fit-shape.js';

/** Peak memory while building a shape. */
const bytesPerTriangle = 400;
const bytesPerPoint = 64;

/** A round shape's radius, and the half-height of its cylindrical part. */
export function radiusAndHalfHeight(kind: PrimitiveKind, [x, y, z]: Vec3): [number, number] {
  if (kind === 'cylinder') return [Math.max(x, z), y];
  const radius = kind === 'sphere' ? Math.max(x, y, z) : Math.max(x, z);
  return [radius, y - radius > 1e-5 ? y - radius : 0];
}

function primitiveSettings(kind: PrimitiveKind, halfExtents: Vec3): Jolt.ShapeSettings {
  // Jolt is fastest with a convex radius, which rounds edges. It is kept too small to be seen.
  const convexRadius = Math.min(0.05, Math.min(...halfExtents) / 10);
  if (kind === 'box') return new jolt.BoxShapeSettings(toVec3(halfExtents), convexRadius);
  const [radius, halfHeight] = radiusAndHalfHeight(kind, halfExtents);
  if (kind === 'cylinder') return new jolt.CylinderShapeSettings(halfHeight, radius, convexRadius);
  return halfHeight > 0 ? new jolt.CapsuleShapeSettings(halfHeight, radius) : new jolt.SphereShapeSettings(radius);
}

function hullSettings(positions: Float32Array): Jolt.ShapeSettings {
  const settings = new jolt.ConvexHullShapeSettings();
  const count = positions.length / 3;
  settings.mPoints.resize(count);
  const [floats, start] = [jolt.HEAPF32, wordOf(settings.mPoints.at(0))];
  // A Vec3 has four floats, of which the last repeats z.
  for (let i = 0; i < count * 4; i++) floats[start + i] = positions[(i >> 2) * 3 + Math.min(i & 3, 2)];
  return settings;
}

/** Unindexed triangles, which Jolt welds, so that nothing catches on internal edges. */
function meshSettings({ positions, indices }: Triangles): Jolt.ShapeSettings {
  const count = indices.length / 3;
  ensureMemory(count * bytesPerTriangle, `a mesh of ${count} triangles`);
  return using(new jolt.TriangleList(), (list) => {
    list.resize(Math.max(count, 2));
    const [floats, start] = [jolt.HEAPF32, wordOf(list.at(0))];
    const stride = wordOf(list.at(1)) - start;
    list.resize(count);
    floats.fill(0, start, start + count * stride);
    for (let i = 0; i < indices.length; i++) {
      const at = start + Math.floor(i / 3) * stride + (i % 3) * 3;
      for (let axis = 0; axis < 3; axis++) floats[at + axis] = positions[indices[i] * 3 + axis];
    }
    return new jolt.MeshShapeSettings(list);
  });
}

function settingsOf(description: ShapeDescription): Jolt.ShapeSettings {
  if (description.kind === 'mesh') return meshSettings(description);
  if (description.kind !== 'hulls') {
    const primitive = primitiveSettings(description.kind, description.halfExtents);
    return vec.isZero(description.centre)
      ? primitive
      : new jolt.RotatedTranslatedShapeSettings(toVec3(description.centre), toQuat(), primitive);
  }
  const points = description.parts.reduce((sum, part) => sum + part.length / 3, 0);
  if (points > 4096) ensureMemory(points * bytesPerPoint, `a hull of ${points} points`);
  if (description.parts.length === 1) return hullSettings(description.parts[0]);
  const compound = new jolt.StaticCompoundShapeSettings();
  for (const part of description.parts) compound.AddShape(toVec3([0, 0, 0]), toQuat(), hullSettings(part), 0);
  return compound;
}

/** The shape, or Jolt's reason for there being none. */
function create(description: ShapeDescription): Jolt.Shape | string {
  return using(settingsOf(description), (settings) => {
    const result = settings.Create();
    const shape = result.IsValid() ? result.Get() : result.GetError().c_str();
    if (typeof shape !== 'string') shape.AddRef();
    result.Clear();
    return shape;
  });
}

/** The shape is freed afterwards, unless `use` has given it to something that holds a reference. */
export function withShape<T>(description: ShapeDescription, use: (shape: Jolt.Shape) => T): T {
  const shape = create(description);
  try {
    // Coplanar points make a hull with no volume, or fail to make one.
    if (description.kind === 'hulls' && (typeof shape === 'string' || !(shape.GetVolume() > 1e-12)))
      return withShape({ kind: 'box', halfExtents: description.halfExtents, centre: description.centre }, use);
    if (typeof shape !== 'string') return use(shape);
    throw new FwglError('INVALID_ARGUMENT', `Its shape cannot be made (${shape}), so it does nothing.`);
  } finally {
    if (typeof shape !== 'string') shape.Release();
  }
}
