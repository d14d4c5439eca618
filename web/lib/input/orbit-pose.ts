// A camera's place about its target, in spherical coordinates. Angles are degrees.

import { clamp, lerp, toDegrees, toRadians } from '../math/scalar.js';
import type { Vec3 } from '../math/types.js';
import * as vec from '../math/vec.js';
import type { Camera } from '../scene/nodes/camera.js';
import { axesOf } from './axes.js';

export interface OrbitPose {
  target: Vec3;
  yaw: number;
  pitch: number;
  distance: number;
  viewHeight: number;
  fovY: number;
}

/** Where yaw is 90, the up vector, and where yaw is 0: X, Y and Z when +Y is up. */
function basisOf(camera: Camera): [Vec3, Vec3, Vec3] {
  const up = vec.normalize(camera.upVec.toArray());
  const across = vec.cross(up, Math.abs(up[2]) < 0.99 ? [0, 0, 1] : [0, -Math.sign(up[2]), 0]);
  const side = vec.normalize(across);
  return [side, up, vec.cross(side, up)];
}

/** The same angle, within half a turn of `near`. */
export function nearestTurn(angle: number, near: number): number {
  return angle - 360 * Math.round((angle - near) / 360);
}

/** Read from the camera each time, so that a program may move the camera too. */
export function poseOf(camera: Camera): OrbitPose {
  const position = camera.position.toArray();
  const [right, , back] = axesOf(camera);
  const [side, up, front] = basisOf(camera);
  // A camera with no target gets one straight ahead.
  const target = camera.target?.toArray() ?? vec.addScaled(position, back, -(vec.length(position) || 1));
  return {
    target,
    // From the right vector, which still has a direction when the camera looks straight down.
    yaw: toDegrees(Math.atan2(-vec.dot(right, front), vec.dot(right, side))),
    pitch: toDegrees(Math.asin(clamp(vec.dot(back, up), -1, 1))),
    distance: vec.distance(position, target) || 1,
    viewHeight: camera.viewHeight,
    fovY: camera.fovY,
  };
}

/** The direction from the target to the camera, in the space of the camera's parent. */
export function backOf(camera: Camera, { yaw, pitch }: OrbitPose): Vec3 {
  const [side, up, front] = basisOf(camera);
  const [turn, tilt] = [toRadians(yaw), toRadians(pitch)];
  const level = vec.addScaled(vec.scale(front, Math.cos(turn)), side, Math.sin(turn));
  return vec.addScaled(vec.scale(level, Math.cos(tilt)), up, Math.sin(tilt));
}

export function setPose(camera: Camera, pose: OrbitPose): void {
  const { target, viewHeight, fovY } = pose;
  const position = vec.addScaled(target, backOf(camera, pose), pose.distance);
  Object.assign(camera, { position, target, viewHeight, fovY });
}

/** Sizes are mixed by their ratio, so that a zoom looks steady however far it goes. */
export function mixPoses(from: OrbitPose, to: OrbitPose, t: number): OrbitPose {
  const zoom = (a: number, b: number) => a * (b / a) ** t;
  return {
    target: vec.lerp(from.target, to.target, t),
    yaw: lerp(from.yaw, to.yaw, t),
    pitch: lerp(from.pitch, to.pitch, t),
    distance: zoom(from.distance, to.distance),
    viewHeight: zoom(from.viewHeight, to.viewHeight),
    fovY: lerp(from.fovY, to.fovY, t),
  };
}
