import type { Camera } from '../scene/nodes/camera.js';

/** CSS pixels. Browsers decide whether a touch scrolls at about this distance. */
const slop = 10;

/**
 * A touch on a canvas whose `touch-action` lets the page scroll. The browser reports its first moves before it takes it
 * for scrolling, and they must not move the camera.
 */
export class ScrollGuard {
  readonly #scrolls: { x: boolean; y: boolean };
  readonly #start: PointerEvent;
  readonly #restore: () => void;
  #owner: 'page' | 'controls' | undefined;

  /** Undefined if no touch on the canvas can scroll the page. */
  static on(canvas: HTMLCanvasElement, camera: Camera, start: PointerEvent): ScrollGuard | undefined {
    const { touchAction } = getComputedStyle(canvas);
    const x = /auto|manipulation|pan-(x|left|right)/.test(touchAction);
    const y = /auto|manipulation|pan-(y|up|down)/.test(touchAction);
    return x || y ? new ScrollGuard({ x, y }, camera, start) : undefined;
  }

  private constructor(scrolls: { x: boolean; y: boolean }, camera: Camera, start: PointerEvent) {
    this.#scrolls = scrolls;
    this.#start = start;
    const { quaternion, viewHeight } = camera;
    const [position, target] = [camera.position.clone(), camera.target?.clone() ?? null];
    this.#restore = () => Object.assign(camera, { position, quaternion, target, viewHeight });
  }

  /** Whether this move of a finger may move the camera. */
  allows({ clientX, clientY }: PointerEvent, fingers: number): boolean {
    const [dx, dy] = [clientX - this.#start.clientX, clientY - this.#start.clientY];
    if (fingers > 1) this.#owner ??= 'controls';
    if (Math.hypot(dx, dy) >= slop)
      this.#owner ??= this.#scrolls[Math.abs(dx) > Math.abs(dy) ? 'x' : 'y'] ? 'page' : 'controls';
    return this.#owner === 'controls';
  }

  /** The browser has taken the touch after all. True if the camera had to be put back. */
  cancel(): boolean {
    const hasMoved = this.#owner === 'controls';
    if (hasMoved) this.#restore();
    this.#owner = 'page';
    return hasMoved;
  }
}
