import type { Bounds, Camera } from 'fwgl';
import { toRadians } from '../../../lib/math/scalar.js';
import * as vec from '../../../lib/math/vec.js';

/** Puts the camera as close as still shows the whole room: to its south on a wide screen, and to its west on a tall one. */
export function frameRoom(camera: Camera, { min, max }: Bounds, aspect: number): void {
  const [x, z, degrees] = aspect < 1 ? [-1, 0, 64] : [0, 1, 56];
  const tilt = toRadians(degrees);
  const back = [x * Math.cos(tilt), Math.sin(tilt), z * Math.cos(tilt)];
  const up = [-x * Math.sin(tilt), Math.cos(tilt), -z * Math.sin(tilt)];
  const right = [z, 0, -x];
  const tanHalfFov = Math.tan(toRadians(camera.fovY / 2));
  const corners = [min[0], max[0]].flatMap((east) =>
    [min[2], max[2]].flatMap((south) => {
      const isLow = east < 0 && south > 0;
      return [min[1], isLow ? 1 : max[1]].map((height) => [east, height, south]);
    }),
  );
  // How far back the camera must be for one side of the frustum to clear every corner.
  const clearance = (side: number[], sign: number, spread: number) =>
    Math.max(...corners.map((corner) => vec.dot(corner, back) + (sign * vec.dot(corner, side)) / spread));
  const [top, bottom] = [clearance(up, 1, tanHalfFov), clearance(up, -1, tanHalfFov)];
  const distance = Math.max(
    (top + bottom) / 2,
    clearance(right, 1, tanHalfFov * aspect),
    clearance(right, -1, tanHalfFov * aspect),
  );
  const target = vec.scale(up, ((top - bottom) * tanHalfFov) / 2);
  camera.position = vec.addScaled(target, back, distance * 1.02);
  camera.target = target;
}
