import { wrongValue } from '../errors.js';
import { isRunning } from '../native/engine.js';
import { CanvasRenderer } from '../renderer/canvas-renderer.js';
import { secondsBetween } from '../renderer/frame-loop.js';
import { Camera } from '../scene/nodes/camera.js';
import { InputReader } from './input-reader.js';
import { dispatchPointers, isClaimed, type PointerHandlers } from './pointer-dispatcher.js';
import { ScrollGuard } from './scroll-guard.js';
import type { ScrollSharing } from './scroll-sharing.js';

/**
 * Options that all camera controls take.
 * @public
 */
export interface ControlsOptions {
  /** Whether keys move the camera too. True by default. */
  keys?: boolean;
  /** Called after each move of the camera. `byVisitor` is false for auto-rotation, flights and changed limits. */
  onChange?: (byVisitor: boolean) => void;
}

/** A pressed button or a finger, in CSS pixels from the canvas's top left. */
export interface Contact {
  x: number;
  y: number;
  readonly startX: number;
  readonly startY: number;
  readonly isTouch: boolean;
}

export function positiveOption(name: string, value: unknown, fallback: number): number {
  if (value === undefined) return fallback;
  if (typeof value !== 'number' || !(value >= 0)) throw wrongValue(name, 'a number, 0 or more', value);
  return value;
}

/**
 * Camera controls for mouse, keyboard and touch. They need no call in each frame, and redraw the canvas themselves.
 * @public
 */
export abstract class Controls {
  /** The camera that it moves. */
  readonly camera: Camera;
  /** While this is false, input is ignored. */
  enabled = true;

  /** @internal */
  protected readonly _canvas: HTMLCanvasElement;
  /** @internal */
  protected readonly _input: InputReader;
  /** @internal */
  protected readonly _contacts: Map<number, Contact>;
  readonly #listening = new AbortController();
  readonly #options: ControlsOptions;
  readonly #touchAction: string;
  readonly #sharing: ScrollSharing | undefined;
  #scrollGuard: ScrollGuard | undefined;
  #frame = 0;
  #isWakeDue = false;
  #lastTime: number | undefined;

  /** @internal */
  constructor(camera: Camera, canvas: HTMLCanvasElement, options: ControlsOptions, Sharing?: typeof ScrollSharing) {
    if (!(camera instanceof Camera)) throw wrongValue("The controls' camera", 'a Camera', camera);
    if (typeof canvas?.setPointerCapture !== 'function') throw wrongValue("The controls' canvas", 'a <canvas>', canvas);
    this.camera = camera;
    this._canvas = canvas;
    this._input = new InputReader(canvas);
    this.#options = options;
    this.#sharing = Sharing && new Sharing(canvas, this.#listening.signal);
    this.#touchAction = canvas.style.touchAction;
    // Otherwise any drag would scroll the page. Controls that share scrolling respect the page's own choice.
    if (!Sharing) canvas.style.touchAction = 'none';
    else if (/^(auto)?$/.test(getComputedStyle(canvas).touchAction)) canvas.style.touchAction = 'pan-y';
    if (options.keys !== false && !canvas.hasAttribute('tabindex')) canvas.tabIndex = 0;
    this._contacts = this.#followPointers();
    this.#listen();
  }

  /** Removes its event listeners. */
  dispose(): void {
    this._input.dispose();
    this.#listening.abort();
    this._contacts.clear();
    cancelAnimationFrame(this.#frame);
    this._canvas.style.touchAction = this.#touchAction;
  }

  /**
   * The keys that it uses, which then do not scroll the page.
   * @internal
   */
  protected abstract get _keys(): RegExp;
  /**
   * `contact` has already moved by (dx, dy).
   * @internal
   */
  protected abstract _drag(dx: number, dy: number, contact: Contact, event: PointerEvent): void;
  /**
   * `notches` is positive away from the scene.
   * @internal
   */
  protected abstract _wheel(notches: number): void;
  /**
   * Moves the camera for what is being held, and says whether anything is.
   * @internal
   */
  protected abstract _hold(seconds: number): boolean;

  /**
   * Moves the camera by itself, even while input is ignored, and says whether it needs another frame.
   * @internal
   */
  protected _animate(_seconds: number): boolean {
    return false;
  }

  /**
   * Ends whatever `_animate` is doing, because the camera has been put back.
   * @internal
   */
  protected _interrupt(): void {}

  /** @internal */
  protected get _usesWheel(): boolean {
    return true;
  }

  /** @internal */
  protected get _isDisposed(): boolean {
    return this.#listening.signal.aborted;
  }

  /** @internal */
  protected get _active(): boolean {
    return this.enabled && isRunning() && !this.camera.disposed;
  }

  /**
   * Whether keys are meant for this canvas.
   * @internal
   */
  protected get _hasFocus(): boolean {
    return this._canvas.matches(':focus');
  }

  /**
   * 1, 0 or -1, by which of two sets of keys are held.
   * @internal
   */
  protected _axis(plus: string, minus: string): number {
    const held = (keys: string) => Number(keys.split(' ').some((key) => this._input.isDown(key)));
    return this.#options.keys !== false && this._hasFocus ? held(plus) - held(minus) : 0;
  }

  /** @internal */
  protected _changed(byVisitor = true): void {
    CanvasRenderer.requestRedraw(this._canvas);
    this.#options.onChange?.(byVisitor);
  }

  /**
   * Calls `_hold` and `_animate` in each frame, for as long as either has work.
   * @internal
   */
  protected _wake(): void {
    this.#isWakeDue = true;
    if (this.#frame || this._isDisposed) return;
    this.#lastTime = performance.now();
    const step = (now: number) => {
      const seconds = secondsBetween(this.#lastTime, now);
      this.#lastTime = now;
      // First, so that an `onChange` that throws does not leave it stuck.
      this.#frame = requestAnimationFrame(step);
      const next = this.#frame;
      const holding = this._active && this._hold(seconds);
      if (holding) this._changed();
      this.#isWakeDue = false;
      if (this._isDisposed || this._animate(seconds) || holding || this.#isWakeDue) return;
      cancelAnimationFrame(next);
      this.#frame = 0;
    };
    this.#frame = requestAnimationFrame(step);
  }

  #followPointers(): Map<number, Contact> {
    const handlers: PointerHandlers<Contact> = {
      press: (event) => {
        if (!this._active || isClaimed(event)) return undefined;
        const { offsetX: x, offsetY: y, pointerType } = event;
        if (this._contacts.size === 0) {
          const isOwn = pointerType === 'mouse' || this.#sharing?.startTouch();
          this.#scrollGuard = isOwn ? undefined : ScrollGuard.on(this._canvas, this.camera, event);
        }
        return { x, y, startX: x, startY: y, isTouch: pointerType === 'touch' };
      },
      drag: (contact, event) => {
        if (!this._active || this.#scrollGuard?.allows(event, this._contacts.size) === false) return;
        const [dx, dy] = [event.offsetX - contact.x, event.offsetY - contact.y];
        Object.assign(contact, { x: event.offsetX, y: event.offsetY });
        this._drag(dx, dy, contact, event);
        this._changed();
      },
      release: (_, { type }) => {
        if (this._contacts.size === 0) this.#sharing?.endTouch();
        if (type !== 'pointercancel' || !this._active || !this.#scrollGuard?.cancel()) return;
        this._interrupt();
        this._changed();
      },
    };
    return dispatchPointers(this._canvas, handlers, this.#listening.signal);
  }

  #listen(): void {
    const canvas = this._canvas;
    const on = <E extends Event>(target: EventTarget, type: string, handle: (event: E) => void) =>
      this._input.addListener<E>(target, type, (event) => this._active && handle(event));

    on<WheelEvent>(canvas, 'wheel', (event) => {
      if (!this._usesWheel || this.#sharing?.ownsWheel(event) === false) return;
      event.preventDefault();
      this._wheel(event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3));
      this._changed();
    });
    on(canvas, 'contextmenu', (event) => event.preventDefault());
    on<KeyboardEvent>(canvas.ownerDocument, 'keydown', (event) => {
      if (this.#options.keys === false || event.ctrlKey || event.metaKey || event.altKey) return;
      if (!this._hasFocus || !this._keys.test(event.code)) return;
      event.preventDefault();
      this._wake();
    });
  }
}
