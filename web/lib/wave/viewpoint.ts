import type { Camera } from 'fwgl';
import type { LocalSpace, Triple } from './local-space.js';

const noPlanes = new Array(12).fill(0);
/** About where a scene with no camera is seen from. */
const defaultEye = [0, 10, 20];

/** The fifteen numbers of a Viewpoint (engine/effects/wave/patches.hpp): the eye and four frustum planes' normals. */
export function viewpointOf(space: LocalSpace, camera: Camera | null, aspectRatio: number): number[] {
  if (!camera) return [...defaultEye, ...noPlanes];
  const m = camera.worldMatrix;
  const eye = space.pointToLocal(m[12], m[13], m[14]);
  if (camera.projection === 'orthographic') return [...eye, ...noPlanes];
  let up = Math.tan((camera.fovY * Math.PI) / 360);
  let across = up * (camera.aspectRatio ?? aspectRatio);
  if (camera.fit === 'contain') [across, up] = [Math.max(across, up * aspectRatio), Math.max(up, across / aspectRatio)];
  const backward = Math.hypot(m[8], m[9], m[10]);
  const side = (axis: number, way: number, slope: number): Triple => {
    const scale = way / Math.hypot(m[axis], m[axis + 1], m[axis + 2]);
    return space.normalToLocal([0, 1, 2].map((i) => m[axis + i] * scale - (m[8 + i] * slope) / backward) as Triple);
  };
  return [...eye, ...side(0, 1, across), ...side(0, -1, across), ...side(4, 1, up), ...side(4, -1, up)];
}
