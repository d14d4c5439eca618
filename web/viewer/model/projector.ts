import type { Camera } from 'fwgl';
import * as mat from '../../lib/math/mat.js';
import type { Mat4, Vector } from '../../lib/math/types.js';
import * as vec from '../../lib/math/vec.js';
import { halfSizeOf } from '../../shared/framing.js';

export interface Ray {
  origin: Vector;
  /** Of length 1. */
  direction: Vector;
}

/** Projects and unprojects between the world and a view's CSS pixels, as the engine would, for a snapshot of a camera. */
export class Projector {
  readonly width: number;
  readonly height: number;
  readonly eye: Vector;
  readonly right: Vector;
  readonly up: Vector;
  readonly back: Vector;
  readonly isOrthographic: boolean;
  readonly near: number;
  readonly far: number;
  readonly viewMatrix: Mat4;
  readonly projectionMatrix: Mat4;
  /** Half the frustum's width and height, at a depth of 1. */
  readonly #half: Vector;

  constructor(camera: Camera, width: number, height: number) {
    this.width = width;
    this.height = height;
    this.viewMatrix = camera.viewMatrix;
    this.projectionMatrix = camera.projectionMatrix;
    this.eye = mat.column(camera.worldMatrix, 3);
    [this.right, this.up, this.back] = [0, 1, 2].map((row) => [0, 4, 8].map((at) => this.viewMatrix[at + row]));
    this.isOrthographic = camera.projection === 'orthographic';
    this.near = camera.nearPlaneDistance;
    this.far = camera.farPlaneDistance;
    this.#half = halfSizeOf(camera, width / height);
  }

  /** The distance in front of the camera. */
  depthOf(point: Vector): number {
    return vec.dot(vec.subtract(this.eye, point), this.back);
  }

  isInFront(point: Vector): boolean {
    return this.depthOf(point) > this.near;
  }

  /** The size of a pixel in world units, at a point's depth. */
  pixelSizeAt(point: Vector): number {
    return (2 * this.#half[1] * this.#perspectiveScaleAt(point)) / this.height;
  }

  project(point: Vector): number[] {
    const offset = vec.subtract(point, this.eye);
    const spread = this.#perspectiveScaleAt(point);
    return [
      ((1 + vec.dot(offset, this.right) / spread / this.#half[0]) * this.width) / 2,
      ((1 - vec.dot(offset, this.up) / spread / this.#half[1]) * this.height) / 2,
    ];
  }

  /** Clips a segment to the near plane, and gives its two ends in pixels, or none. */
  projectLine(from: Vector, to: Vector): Vector[] {
    const [a, b] = [from, to].map((point) => this.depthOf(point) - this.near);
    if (a <= 0 && b <= 0) return [];
    const cut = vec.lerp(from, to, a / (a - b));
    return [a > 0 ? from : cut, b > 0 ? to : cut].map((point) => this.project(point));
  }

  /** The world point at this depth with these normalised device coordinates, which run from -1 to 1. */
  unproject(x: number, y: number, depth: number): number[] {
    const across = vec.scale(this.#offsetAt(x, y), this.isOrthographic ? 1 : depth);
    return vec.addScaled(vec.add(this.eye, across), this.back, -depth);
  }

  rayThrough([x, y]: Vector): Ray {
    const across = this.#offsetAt((2 * x) / this.width - 1, 1 - (2 * y) / this.height);
    return this.isOrthographic
      ? { origin: vec.add(this.eye, across), direction: vec.scale(this.back, -1) }
      : { origin: this.eye, direction: vec.normalize(vec.subtract(across, this.back)) };
  }

  /** Where a pixel's ray meets a plane. Undefined past the plane's horizon. */
  pointOnPlane(pixel: Vector, through: Vector, normal: Vector): Vector | undefined {
    const { origin, direction } = this.rayThrough(pixel);
    const distance = vec.dot(vec.subtract(through, origin), normal) / vec.dot(direction, normal);
    const isMet = Number.isFinite(distance) && (distance > 0 || this.isOrthographic);
    return isMet ? vec.addScaled(origin, direction, distance) : undefined;
  }

  /** The direction from a point to the viewer. */
  towardEye(point: Vector): Vector {
    return this.isOrthographic ? this.back : vec.normalize(vec.subtract(this.eye, point));
  }

  /** From the view's axis to a point in normalised device coordinates, at a depth of 1. */
  #offsetAt(x: number, y: number): Vector {
    return vec.addScaled(vec.scale(this.right, x * this.#half[0]), this.up, y * this.#half[1]);
  }

  #perspectiveScaleAt(point: Vector): number {
    return this.isOrthographic ? 1 : this.depthOf(point);
  }
}
