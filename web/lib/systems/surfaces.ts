// Ray casts against cloth and water. The engine leaves out derived nodes, and does not have the water's shape.
import type { SceneNode } from 'fwgl';
import type { Ray, RayHit } from '../graph/plugins.js';
import * as mat from '../math/mat.js';
import type { Numbers } from '../math/types.js';
import * as vec from '../math/vec.js';
import { isShown, runtime } from './runtime.js';

/** In a node's local space. `distance` is the ray's parameter, and `normal` may have any length and face either way. */
export type SurfaceHit = Pick<RayHit, 'distance' | 'uv' | 'triangle'> & { normal: Numbers };

export interface Surface {
  readonly node: SceneNode;
  /** @param ray - In the node's local space. */
  _castRay(ray: Ray): SurfaceHit | null;
}

/** The nearest hit on either side of a derived mesh, for a ray in its local space. */
export function castRayAtMesh(mesh: SceneNode, { origin, direction, near, far }: Ray): SurfaceHit | null {
  const engine = runtime.engine();
  engine.scratch.set([...Array.from(origin), ...Array.from(direction), near, far]);
  if (!engine.api.castRayAtMesh(mesh._handle)) return null;
  const [distance, triangle, x, y, z, u, v] = engine.scratch;
  return { distance, triangle, normal: [x, y, z], uv: [u, v] };
}

export function castRay(surfaces: Iterable<Surface>, { origin, direction: given, near, far }: Ray): RayHit | null {
  const direction = vec.normalize(given);
  let nearest: RayHit | null = null;
  for (const surface of surfaces) {
    const toLocal = isShown(surface.node) && mat.invert(surface.node.worldMatrix);
    if (!toLocal) continue;
    const local = {
      origin: mat.transformPoint(toLocal, origin),
      direction: mat.transformDirection(toLocal, direction),
    };
    const hit = surface._castRay({ ...local, near, far: nearest?.distance ?? far });
    if (!hit) continue;
    const side = vec.dot(hit.normal, local.direction) > 0 ? -1 : 1;
    // Normals are transformed by the inverse transpose.
    const normal = vec.normalize([0, 1, 2].map((axis) => side * vec.dot(mat.column(toLocal, axis), hit.normal)));
    nearest = { ...hit, object: surface.node, point: vec.addScaled(origin, direction, hit.distance), normal };
  }
  return nearest;
}
