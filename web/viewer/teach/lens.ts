import type { Camera } from 'fwgl';
import { halfSizeOf } from '../../shared/framing.js';
import { columnOf, cross, dot, type Matrix, unit, type Vector } from '../model/vectors.js';
import { transform } from './algebra.js';

/** A camera's view and projection as the engine works them out, for a picture of one shape. */
export class Projector {
  readonly orthographic: boolean;
  readonly near: number;
  readonly far: number;
  readonly aspect: number;
  /** From view coordinates to the world's. A camera's scale moves it but does not stretch its picture. */
  readonly placement: Matrix;
  readonly view: Matrix;
  readonly projection: Matrix;
  /** Of the picture, at a depth of 1. */
  readonly #halfHeight: number;

  constructor(camera: Camera, canvasAspect: number) {
    const world = camera.worldMatrix;
    const z = unit(columnOf(world, 2));
    const x = unit(cross(columnOf(world, 1), z));
    const y = cross(z, x);
    const eye = columnOf(world, 3);
    this.placement = [...x, 0, ...y, 0, ...z, 0, ...eye, 1];
    this.view = [...[0, 1, 2].flatMap((i) => [x[i], y[i], z[i], 0]), -dot(x, eye), -dot(y, eye), -dot(z, eye), 1];

    const { nearPlaneDistance: near, farPlaneDistance: far } = camera;
    this.near = near;
    this.far = far;
    this.orthographic = camera.projection === 'orthographic';
    const [halfWidth, halfHeight] = halfSizeOf(camera, canvasAspect);
    this.aspect = halfWidth / halfHeight;
    this.#halfHeight = halfHeight;
    const depthColumns = this.orthographic
      ? [0, 0, 2 / (near - far), 0, 0, 0, (far + near) / (near - far), 1]
      : [0, 0, (far + near) / (near - far), -1, 0, 0, (2 * far * near) / (near - far), 0];
    this.projection = [1 / (this.#halfHeight * this.aspect), 0, 0, 0, 0, 1 / this.#halfHeight, 0, 0, ...depthColumns];
  }

  /** How far in front of the camera a point of the world is. */
  depthOf(point: Vector): number {
    return -transform(this.view, point)[2];
  }

  /** The point of the world at this depth that is drawn at x and y, which run from -1 to 1 across the picture. */
  pointAt(x: number, y: number, depth: number): number[] {
    const half = this.#halfHeight * (this.orthographic ? 1 : depth);
    return transform(this.placement, [x * half * this.aspect, y * half, -depth]).slice(0, 3);
  }
}
