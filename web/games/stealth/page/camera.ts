import type { Bounds, Camera } from 'fwgl';

const dot = (a: number[], b: number[]) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** Stands as near as still shows the whole room: to its south on a wide screen, and to its west on a tall one. */
export function frameRoom(camera: Camera, { min, max }: Bounds, aspect: number): void {
  const [x, z, degrees] = aspect < 1 ? [-1, 0, 64] : [0, 1, 56];
  const tilt = (degrees * Math.PI) / 180;
  const back = [x * Math.cos(tilt), Math.sin(tilt), z * Math.cos(tilt)];
  const up = [-x * Math.sin(tilt), Math.cos(tilt), -z * Math.sin(tilt)];
  const right = [z, 0, -x];
  const tanHalfFov = Math.tan((camera.fovY * Math.PI) / 360);
  const corners = [min[0], max[0]].flatMap((east) =>
    [min[2], max[2]].flatMap((south) => {
      const isLow = east < 0 && south > 0;
      return [min[1], isLow ? 1 : max[1]].map((height) => [east, height, south]);
    }),
  );
  // How far back it must stand for one edge of the picture to clear every corner.
  const clearance = (side: number[], sign: number, spread: number) =>
    Math.max(...corners.map((corner) => dot(corner, back) + (sign * dot(corner, side)) / spread));
  const [top, bottom] = [clearance(up, 1, tanHalfFov), clearance(up, -1, tanHalfFov)];
  const distance = Math.max(
    (top + bottom) / 2,
    clearance(right, 1, tanHalfFov * aspect),
    clearance(right, -1, tanHalfFov * aspect),
  );
  const target = up.map((part) => (part * (top - bottom) * tanHalfFov) / 2);
  camera.position = target.map((part, axis) => part + back[axis] * distance * 1.02);
  camera.target = target;
}
