import type { Camera } from 'fwgl';
import { halfSizeOf } from '../../shared/framing.js';
import { columnOf, cross, dot, minus, plus, times, unit, type Vector } from './vectors.js';

export interface Ray {
  origin: Vector;
  /** Of length 1. */
  direction: Vector;
}

/** Between the world and a view's CSS pixels, for a camera as it stood when this was made. */
export class Projector {
  readonly width: number;
  readonly height: number;
  readonly eye: Vector;
  readonly right: Vector;
  readonly up: Vector;
  readonly back: Vector;
  readonly isOrthographic: boolean;
  readonly #near: number;
  /** Half of what is seen across and up, at a depth of 1. */
  readonly #half: Vector;

  constructor(camera: Camera, width: number, height: number) {
    const matrix = camera.worldMatrix;
    this.width = width;
    this.height = height;
    this.eye = columnOf(matrix, 3);
    this.back = unit(columnOf(matrix, 2));
    this.right = unit(cross(columnOf(matrix, 1), this.back));
    this.up = cross(this.back, this.right);
    this.isOrthographic = camera.projection === 'orthographic';
    this.#near = camera.nearPlaneDistance;
    this.#half = halfSizeOf(camera, width / height);
  }

  depthOf(point: Vector): number {
    return dot(minus(this.eye, point), this.back);
  }

  isInFront(point: Vector): boolean {
    return this.depthOf(point) > this.#near;
  }

  /** How far one pixel reaches in the world, at a point's depth. */
  pixelSizeAt(point: Vector): number {
    return (2 * this.#half[1] * this.#perspectiveScaleAt(point)) / this.height;
  }

  project(point: Vector): number[] {
    const offset = minus(point, this.eye);
    const spread = this.#perspectiveScaleAt(point);
    return [
      ((1 + dot(offset, this.right) / spread / this.#half[0]) * this.width) / 2,
      ((1 - dot(offset, this.up) / spread / this.#half[1]) * this.height) / 2,
    ];
  }

  /** The two ends of what lies past the near plane, or nothing. */
  projectLine(from: Vector, to: Vector): Vector[] {
    const [a, b] = [from, to].map((point) => this.depthOf(point) - this.#near);
    if (a <= 0 && b <= 0) return [];
    const cut = plus(from, minus(to, from), a / (a - b));
    return [a > 0 ? from : cut, b > 0 ? to : cut].map((point) => this.project(point));
  }

  rayThrough([x, y]: Vector): Ray {
    const sideways = times(this.right, ((2 * x) / this.width - 1) * this.#half[0]);
    const across = plus(sideways, this.up, (1 - (2 * y) / this.height) * this.#half[1]);
    return this.isOrthographic
      ? { origin: plus(this.eye, across), direction: times(this.back, -1) }
      : { origin: this.eye, direction: unit(minus(across, this.back)) };
  }

  /** Where a pixel's ray meets a plane. Undefined past the plane's horizon. */
  pointOnPlane(pixel: Vector, through: Vector, normal: Vector): Vector | undefined {
    const { origin, direction } = this.rayThrough(pixel);
    const distance = dot(minus(through, origin), normal) / dot(direction, normal);
    const isMet = Number.isFinite(distance) && (distance > 0 || this.isOrthographic);
    return isMet ? plus(origin, direction, distance) : undefined;
  }

  /** The direction from a point to the viewer. */
  towardEye(point: Vector): Vector {
    return this.isOrthographic ? this.back : unit(minus(this.eye, point));
  }

  #perspectiveScaleAt(point: Vector): number {
    return this.isOrthographic ? 1 : this.depthOf(point);
  }
}
