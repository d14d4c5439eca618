// Between the world and a picture of it.

import type { Canvas } from '../canvases.js';
import { pictureBox } from '../element-points.js';
import type { GraphNode } from '../graph/graph-node.js';
import type { Viewport } from '../graph/plugins.js';
import type { Vec3 } from '../math/types.js';
import { engine, native } from '../native/engine.js';
import { sendViewport } from './viewport.js';

/**
 * Where a point of the world is on a canvas.
 * @public
 */
export interface ScreenPoint {
  /** CSS pixels from the canvas's left. */
  x: number;
  /** CSS pixels from the canvas's top. */
  y: number;
  /** How far it is in front of the camera, in world units. It is negative behind the camera. */
  depth: number;
  /** Whether it is inside the camera's frustum. It may still be behind another object. */
  inView: boolean;
}

/**
 * A ray in world space, as {@link Scene.raycast} takes it.
 * @public
 */
export interface PointerRay {
  /** The camera's position. For an orthographic camera, it is the point level with the camera under the pointer. */
  origin: [number, number, number];
  /** Of length 1. */
  direction: [number, number, number];
}

export function cameraMatrix(scene: GraphNode, viewport: Viewport, which: 'view' | 'projection'): number[] {
  native.getCameraMatrix(scene._handle, sendViewport(viewport), Number(which === 'projection'));
  return [...engine.scratch];
}

/** The camera's matrices at one moment. It needs no matrix library, since every page has this. */
export class Projection {
  readonly #view: number[];
  readonly #lens: number[];
  /** The picture's left, top, width and height on its canvas, in CSS pixels. */
  readonly #box: number[];

  constructor(scene: GraphNode, viewport: Viewport, canvas?: Canvas) {
    this.#view = cameraMatrix(scene, viewport, 'view');
    this.#lens = cameraMatrix(scene, viewport, 'projection');
    const { width, height, pixelRatio } = viewport;
    const isLaidOut = canvas && 'clientWidth' in canvas && canvas.clientWidth > 0;
    this.#box = isLaidOut ? pictureBox(canvas) : [0, 0, width / pixelRatio, height / pixelRatio];
  }

  toScreen(point: Vec3): ScreenPoint {
    const [view, lens, [left, top, width, height]] = [this.#view, this.#lens, this.#box];
    const [x, y, z] = [0, 1, 2].map((row) =>
      point.reduce((sum, at, i) => sum + view[4 * i + row] * at, view[12 + row]),
    );
    const w = lens[11] * z + lens[15];
    const clip = [lens[0] * x, lens[5] * y, lens[10] * z + lens[14]];
    // A point behind the camera stays on its own side, which is where an arrow to it would point.
    const across = (axis: number) => clip[axis] / (Math.abs(w) || 1e-9) / 2;
    return {
      x: left + (0.5 + across(0)) * width,
      y: top + (0.5 - across(1)) * height,
      depth: -z,
      inView: clip.every((at) => Math.abs(at) <= w),
    };
  }

  /** `x` and `y` go from 0 to 1 across the picture. */
  rayThrough(x: number, y: number): PointerRay {
    const [view, lens] = [this.#view, this.#lens];
    const across = [(2 * x - 1) / lens[0], (1 - 2 * y) / lens[5]];
    const [start, along] = lens[15] ? [across, [0, 0]] : [[0, 0], across];
    // The inverse of the view's rotation is its transpose.
    const toWorld = (v: number[]) => [0, 4, 8].map((at) => v.reduce((sum, k, i) => sum + view[at + i] * k, 0)) as Vec3;
    const length = Math.hypot(...along, 1);
    return {
      origin: toWorld([...start, 0].map((at, i) => at - view[12 + i])),
      direction: toWorld([...along, -1].map((at) => at / length)),
    };
  }

  /** The ray that passes through a point of the world. */
  rayTo(point: Vec3): PointerRay {
    const [{ x, y }, [left, top, width, height]] = [this.toScreen(point), this.#box];
    return this.rayThrough((x - left) / width, (y - top) / height);
  }
}
