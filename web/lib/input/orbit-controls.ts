import { clamp, toRadians } from '../math/scalar.js';
import type { Vec3 } from '../math/types.js';
import * as vec from '../math/vec.js';
import type { Camera } from '../scene/nodes/camera.js';
import { checkOptions } from '../values/options.js';
import { axesOf } from './axes.js';
import { type Contact, Controls, type ControlsOptions, positiveOption } from './controls.js';

/**
 * Options for {@link OrbitControls}.
 * @public
 */
export interface OrbitOptions extends ControlsOptions {
  /** The nearest that the camera may come to its target. By default, its near plane's distance. */
  minDistance?: number;
  /** The furthest that it may go. By default, its far plane's distance. */
  maxDistance?: number;
}

/** Looking straight up or down, the up vector would give no direction. */
const maxPitch = /* @__PURE__ */ toRadians(89.5);
const zoomPerNotch = 1.12;
/** A held key counts as a drag of this many canvas heights a second. */
const keySpeed = 0.35;

/**
 * Orbits a camera around its target. A drag or the arrow keys rotate it. The wheel, a pinch, or + and - zoom. A drag
 * with the right button, with Shift or with two fingers pans. Keys count while the canvas has the focus.
 * @public
 */
export class OrbitControls extends Controls {
  readonly #limits: [number, number];

  constructor(camera: Camera, canvas: HTMLCanvasElement, options: OrbitOptions = {}) {
    checkOptions(options, ['keys', 'onChange', 'maxDistance', 'minDistance']);
    const limits: [number, number] = [
      positiveOption('minDistance', options.minDistance, 0),
      positiveOption('maxDistance', options.maxDistance, 0),
    ];
    super(camera, canvas, options);
    this.#limits = limits;
  }

  /** @internal */
  protected get _keys(): RegExp {
    return /^(Arrow.*|Equal|Minus|NumpadAdd|NumpadSubtract)$/;
  }

  /** @internal */
  protected _drag(dx: number, dy: number, contact: Contact, event: PointerEvent): void {
    const height = this._canvas.clientHeight || 1;
    const other = [...this._contacts.values()].find((each) => each !== contact);
    if (other) {
      const apart = Math.hypot(contact.x - other.x, contact.y - other.y);
      const before = Math.hypot(contact.x - dx - other.x, contact.y - dy - other.y);
      if (apart > 0 && before > 0) this.#zoom(before / apart);
      this.#pan(dx / 2 / height, dy / 2 / height);
    } else if (event.shiftKey || event.buttons > 1) {
      this.#pan(dx / height, dy / height);
    } else {
      this.#turn(dx / height, dy / height);
    }
  }

  /** @internal */
  protected _wheel(notches: number): void {
    this.#zoom(zoomPerNotch ** notches);
  }

  /** @internal */
  protected _hold(seconds: number): boolean {
    const x = this._axis('ArrowLeft', 'ArrowRight');
    const y = this._axis('ArrowUp', 'ArrowDown');
    const out = this._axis('Minus NumpadSubtract', 'Equal NumpadAdd');
    const step = keySpeed * seconds;
    if (x || y) {
      if (this._input.isDown('Shift')) this.#pan(x * step, y * step);
      else this.#turn(x * step, y * step);
    }
    if (out) this.#zoom(3 ** (out * seconds));
    return Boolean(x || y || out);
  }

  /** Read from the camera each time, so that a program may move the camera too. */
  #orbit(): { target: Vec3; distance: number; axes: [Vec3, Vec3, Vec3] } {
    const position = this.camera.position.toArray();
    const axes = axesOf(this.camera);
    // A camera with no target gets one straight ahead.
    const target = this.camera.target?.toArray() ?? vec.addScaled(position, axes[2], -(vec.length(position) || 1));
    return { target, distance: vec.distance(position, target) || 1, axes };
  }

  #place(target: Vec3, back: Vec3, distance: number): void {
    this.camera.position = vec.addScaled(target, back, distance);
    this.camera.target = target;
  }

  /** A drag across the canvas's height is a whole turn. */
  #turn(dx: number, dy: number): void {
    const { target, distance, axes } = this.#orbit();
    const [right, , back] = axes;
    const up = vec.normalize(this.camera.upVec.toArray());
    const level = vec.normalize(vec.cross(right, up));
    const pitch = clamp(Math.asin(clamp(vec.dot(back, up), -1, 1)) + dy * 2 * Math.PI, -maxPitch, maxPitch);
    const yaw = -dx * 2 * Math.PI;
    const flat = vec.addScaled(vec.scale(level, Math.cos(yaw)), vec.cross(up, level), Math.sin(yaw));
    this.#place(target, vec.addScaled(vec.scale(flat, Math.cos(pitch)), up, Math.sin(pitch)), distance);
  }

  /** What is at the target's distance follows the pointer. */
  #pan(dx: number, dy: number): void {
    const { camera } = this;
    const { target, distance, axes } = this.#orbit();
    const span =
      camera.projection === 'orthographic' ? camera.viewHeight : 2 * distance * Math.tan(toRadians(camera.fovY / 2));
    this.#place(vec.addScaled(vec.addScaled(target, axes[0], -dx * span), axes[1], dy * span), axes[2], distance);
  }

  #zoom(factor: number): void {
    const { camera } = this;
    if (camera.projection === 'orthographic') {
      camera.viewHeight = clamp(camera.viewHeight * factor, 1e-6, 1e9);
      return;
    }
    const { target, distance, axes } = this.#orbit();
    const [least, most] = this.#limits;
    this.#place(
      target,
      axes[2],
      clamp(distance * factor, least || camera.nearPlaneDistance, most || camera.farPlaneDistance),
    );
  }
}
