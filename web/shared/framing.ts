// Cameras and a light for scenes that bring none.

import { type Bounds, Camera, Light, type Scene } from 'fwgl';
import { toRadians } from '../lib/math/scalar.js';
import { powerOfTenBelow, roundTo } from './rounding.js';

export interface BoundingSphere {
  center: number[];
  radius: number;
}

export function boundingSphere({ min, max }: Bounds): BoundingSphere {
  return {
    center: min.map((low, axis) => (low + max[axis]) / 2),
    radius: Math.hypot(...min.map((low, axis) => max[axis] - low)) / 2 || 1,
  };
}

/** The scene's bounding sphere, without waves: a sea is so large that the keys would move things 100 m at a time. */
export function extentOf(scene: Scene): BoundingSphere {
  const rest = scene.objects.filter(({ components }) => !components.some(({ elementName }) => elementName === 'wave'));
  if (rest.length === scene.objects.length) return boundingSphere(scene.bounds());
  const boxes = rest.map((node) => node.bounds()).filter(({ min, max }) => min.some((low, axis) => low < max[axis]));
  const corner = (side: keyof Bounds, pick: typeof Math.min) =>
    [0, 1, 2].map((axis) => boxes.reduce((extreme, box) => pick(extreme, box[side][axis]), 0)) as Bounds['min'];
  return boundingSphere({ min: corner('min', Math.min), max: corner('max', Math.max) });
}

/** Three significant figures of the scene's size are enough, and read well in the fields. */
function roundToScene(values: number[], { radius }: BoundingSphere): number[] {
  return values.map((value) => roundTo(value, powerOfTenBelow(radius) / 100));
}

function pointFrom(sphere: BoundingSphere, direction: number[], radii: number): number[] {
  const scale = (radii * sphere.radius) / Math.hypot(...direction);
  return roundToScene(
    sphere.center.map((value, axis) => value + direction[axis] * scale),
    sphere,
  );
}

export function framingCamera(sphere: BoundingSphere, direction: number[]): Camera {
  return new Camera({
    position: pointFrom(sphere, direction, 3),
    target: roundToScene(sphere.center, sphere),
    nearPlaneDistance: sphere.radius / 100,
    farPlaneDistance: sphere.radius * 100,
  });
}

/** A model is there to be looked at, and so needs none of the room that a scene is given for editing. */
export function modelCamera(scene: Scene, sphere: BoundingSphere, from: number[]): Camera {
  const camera = framingCamera(sphere, from).frame(scene, { from, aspectRatio: 1, turntable: true });
  const [position, target] = [camera.position, camera.target].map((point) => point?.toArray() ?? sphere.center);
  return Object.assign(camera, { position: roundToScene(position, sphere), target: roundToScene(target, sphere) });
}

export const defaultAmbient = [0.35, 0.35, 0.35];

export function lightFor(sphere: BoundingSphere): Light {
  return new Light(pointFrom(sphere, [2, 4, 5], 4), defaultAmbient, [0.7, 0.7, 0.7], [0.4, 0.4, 0.4]);
}

/** Half the frustum's width and height, on a canvas of this aspect ratio. In perspective, that is at a depth of 1. */
export function halfSizeOf(camera: Camera, canvasAspect: number): [number, number] {
  const height = camera.projection === 'orthographic' ? camera.viewHeight / 2 : Math.tan(toRadians(camera.fovY / 2));
  const width = height * (camera.aspectRatio ?? canvasAspect);
  if (camera.fit === 'stretch') return [width, height];
  return [Math.max(width, height * canvasAspect), Math.max(height, width / canvasAspect)];
}

/** A copy of a camera with its world transform and no parent. */
export function detachedCopy(camera: Camera): Camera {
  const copy = camera.clone().setMatrix(camera.worldMatrix);
  // It takes the aspect ratio of the view that it draws in.
  if (copy.fit === 'stretch') copy.aspectRatio = null;
  return copy;
}
