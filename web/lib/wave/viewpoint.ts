import type { Camera } from 'fwgl';
import * as mat from '../math/mat.js';
import * as vec from '../math/vec.js';
import type { LocalSpace } from './local-space.js';

const noPlanes = new Array(12).fill(0);
/** About where a scene with no camera is seen from. */
const defaultEye = [0, 10, 20];

/** The 15 numbers of a Viewpoint (engine/effects/wave/lod_quadtree.hpp): the eye and four frustum planes' normals. */
export function viewpointOf(space: LocalSpace, camera: Camera | null, aspectRatio: number): number[] {
  if (!camera) return [...defaultEye, ...noPlanes];
  const m = camera.worldMatrix;
  const eye = space.pointToLocal(mat.column(m, 3));
  if (camera.projection === 'orthographic') return [...eye, ...noPlanes];
  let up = Math.tan((camera.fovY * Math.PI) / 360);
  let across = up * (camera.aspectRatio ?? aspectRatio);
  if (camera.fit === 'contain') [across, up] = [Math.max(across, up * aspectRatio), Math.max(up, across / aspectRatio)];
  const axes = [0, 1, 2].map((i) => vec.normalize(mat.column(m, i)));
  const side = (axis: number, sign: number, slope: number) =>
    space.normalToLocal(vec.addScaled(vec.scale(axes[axis], sign), axes[2], -slope));
  return [...eye, ...side(0, 1, across), ...side(0, -1, across), ...side(1, 1, up), ...side(1, -1, up)];
}
