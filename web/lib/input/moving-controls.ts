import { clamp, toDegrees } from '../math/scalar.js';
import type { Vec3 } from '../math/types.js';
import * as vec from '../math/vec.js';
import type { Camera } from '../scene/nodes/camera.js';
import { checkOptions } from '../values/options.js';
import { axesOf } from './axes.js';
import { type Contact, Controls, type ControlsOptions, positiveOption } from './controls.js';

/**
 * Options for {@link FlyControls} and {@link FirstPersonControls}.
 * @public
 */
export interface MovingOptions extends ControlsOptions {
  /** World units a second: 5 by default. Shift triples it. */
  speed?: number;
}

const degreesPerPixel = 0.2;
/** How far a thumb moves the virtual joystick for full speed, in CSS pixels. */
const stickRadius = 60;

/**
 * W, A, S and D or the arrow keys move, and a drag looks around. On a touch screen, the left half of the canvas is a
 * virtual joystick, and the right half looks around. Keys count while the canvas, or nothing, has the focus.
 * @public
 */
export abstract class MovingControls extends Controls {
  /** World units a second. */
  speed: number;

  constructor(camera: Camera, canvas: HTMLCanvasElement, options: MovingOptions = {}) {
    checkOptions(options, ['keys', 'onChange', 'speed']);
    const speed = positiveOption('speed', options.speed, 5);
    super(camera, canvas, options);
    this.speed = speed;
  }

  /**
   * Which way the camera goes when asked to go right, up and back.
   * @internal
   */
  protected abstract _directions(): [Vec3, Vec3, Vec3];

  /** @internal */
  protected get _keys(): RegExp {
    return /^(Key[WASDQE]|Arrow.*)$/;
  }

  /** @internal */
  protected override get _hasFocus(): boolean {
    const page = this._canvas.ownerDocument;
    return super._hasFocus || page.activeElement === page.body;
  }

  /** @internal */
  protected _drag(dx: number, dy: number, contact: Contact): void {
    if (this.#isStick(contact)) this._wake();
    else this._look(dx, dy);
  }

  /** @internal */
  protected _wheel(notches: number): void {
    this.#move([0, 0, 1], (notches * this.speed) / 10);
  }

  /** @internal */
  protected _hold(seconds: number): boolean {
    const stick = [...this._contacts.values()].find((contact) => this.#isStick(contact));
    const wish: Vec3 = [
      this._axis('KeyD ArrowRight', 'KeyA ArrowLeft') + (stick ? (stick.x - stick.startX) / stickRadius : 0),
      this._axis('KeyE', 'KeyQ'),
      this._axis('KeyS ArrowDown', 'KeyW ArrowUp') + (stick ? (stick.y - stick.startY) / stickRadius : 0),
    ];
    const strength = Math.min(vec.length(wish), 1);
    if (strength > 0) this.#move(wish, strength * this.speed * seconds * (this._input.isDown('Shift') ? 3 : 1));
    return strength > 0;
  }

  /**
   * Keeps the horizon level, and leaves the camera with no target.
   * @internal
   */
  protected _look(dx: number, dy: number): void {
    const [right, , back] = axesOf(this.camera);
    const pitch = -toDegrees(Math.asin(clamp(back[1], -1, 1)));
    const yaw = toDegrees(Math.atan2(-right[2], right[0]));
    this.camera.setRotation(clamp(pitch - dy * degreesPerPixel, -89, 89), yaw - dx * degreesPerPixel, 0);
  }

  #isStick(contact: Contact): boolean {
    return contact.isTouch && contact.startX < this._canvas.clientWidth / 2;
  }

  #move([x, y, z]: Vec3, distance: number): void {
    this.camera.target = null;
    const [right, up, back] = this._directions();
    const direction = vec.addScaled(vec.addScaled(vec.scale(right, x), up, y), back, z);
    this.camera.translate(vec.scale(vec.normalize(direction), distance));
  }
}

/**
 * Free-flying camera controls: it moves the way it looks. E and Q go up and down.
 * @public
 */
export class FlyControls extends MovingControls {
  /** @internal */
  protected _directions(): [Vec3, Vec3, Vec3] {
    const [right, , back] = axesOf(this.camera);
    return [right, [0, 1, 0], back];
  }
}

/**
 * First-person camera controls: it walks at a steady height. A click takes a pointer lock, until Escape is pressed.
 * @public
 */
export class FirstPersonControls extends MovingControls {
  constructor(camera: Camera, canvas: HTMLCanvasElement, options?: MovingOptions) {
    super(camera, canvas, options);
    this._input.addListener<PointerEvent>(canvas, 'click', (event) => {
      // Where the lock is refused, dragging still looks around.
      if (this._active && event.pointerType !== 'touch') canvas.requestPointerLock?.()?.catch(() => {});
    });
    this._input.addListener<MouseEvent>(canvas, 'mousemove', (event) => {
      if (!this._active || !this.#isLocked) return;
      this._look(event.movementX, event.movementY);
      this._changed();
    });
  }

  /** Removes its event listeners, and releases the pointer lock. */
  override dispose(): void {
    if (this.#isLocked) this._canvas.ownerDocument.exitPointerLock();
    super.dispose();
  }

  /** @internal */
  protected _directions(): [Vec3, Vec3, Vec3] {
    const [[x, , z]] = axesOf(this.camera);
    return [vec.normalize([x, 0, z]), [0, 0, 0], vec.normalize([-z, 0, x])];
  }

  get #isLocked(): boolean {
    return (this._canvas.getRootNode() as Document).pointerLockElement === this._canvas;
  }
}
