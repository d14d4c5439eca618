// The view that a scene gets if it brings no camera.
import { Camera, type Playback, type Scene } from 'fwgl';
import { fromPoints } from '../lib/math/box.js';
import { toRadians } from '../lib/math/scalar.js';
import * as vec from '../lib/math/vec.js';

export const defaultView = { yaw: 30, pitch: 18, fovY: 30 };

export interface FitRequest {
  yaw: number;
  pitch: number;
  fovY: number;
  aspectRatio: number;
  /** How much of the distance that suits every yaw it must keep, from 0 to 1. */
  turning: number;
}

export interface Fit {
  target: number[];
  distance: number;
}

const poseCount = 6;
/** A clip that travels far would otherwise shrink the model to a dot. */
const maxPoseRoom = 1.6;

function fitPose(scene: Scene, { yaw, pitch, fovY, aspectRatio, turning }: FitRequest): Fit {
  const [turn, tilt] = [toRadians(yaw), toRadians(pitch)];
  const from = [Math.sin(turn) * Math.cos(tilt), Math.sin(tilt), Math.cos(turn) * Math.cos(tilt)];
  const probe = new Camera({ fovY });
  try {
    const distanceFor = (turntable: boolean, margin: number) =>
      vec.distance(
        probe.frame(scene, { from, aspectRatio, turntable, margin }).position.toArray(),
        probe.target?.toArray() ?? [],
      );
    const distance = Math.max(distanceFor(false, 0.12), turning && turning * distanceFor(true, 0.04));
    return { target: probe.target?.toArray() ?? [0, 0, 0], distance };
  } finally {
    probe.dispose();
  }
}

/** With a clip, it leaves room for the poses that are to come. */
export function fitScene(scene: Scene, request: FitRequest, playback?: Playback): Fit {
  if (!playback?.playing || playback.duration === 0) return fitPose(scene, request);
  const { time, duration } = playback;
  const poseAt = (seconds: number) => {
    playback.time = seconds;
    scene.update(0);
  };
  const fits = Array.from({ length: poseCount }, (_, i) => {
    poseAt((duration * i) / poseCount);
    return fitPose(scene, request);
  });
  poseAt(time);
  const tanHalf = Math.tan(toRadians(request.fovY / 2));
  // The middle of all the views together, in which a large pose counts for more than a small one inside it.
  const { min, max } = fromPoints(
    fits.flatMap((fit) => [-1, 1].flatMap((side) => fit.target.map((at) => at + side * fit.distance * tanHalf))),
  );
  const target = vec.lerp(min, max, 0.5);
  // How much further back the camera must be for a pose whose centre is off the target.
  const roomFor = ([x, y, z]: number[]) => Math.max(Math.abs(y), Math.hypot(x, z) / request.aspectRatio) / tanHalf;
  const distance = Math.max(...fits.map((fit) => fit.distance + roomFor(vec.subtract(fit.target, target))));
  const widest = Math.max(...fits.map((fit) => fit.distance));
  return distance > widest * maxPoseRoom
    ? { target: fits[0].target, distance: widest * maxPoseRoom }
    : { target, distance };
}
