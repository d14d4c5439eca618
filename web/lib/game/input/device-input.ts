// Buffers keyboard, pointer and gamepad input between steps, for one Input component.
import { pointOnElement } from '../../element-points.js';
import { clamp } from '../../math/scalar.js';
import { deltas, mouseButtons, padAxes, padButtons, type SourcePair } from './bindings.js';
import { type Control, threshold } from './control.js';
import { type DeviceListener, heldKeys, isCapturing, listeners, watchWheel } from './devices.js';
import { gamepads, type PadState } from './gamepads.js';
import { Gestures } from './pointer.js';

export interface InputOwner {
  /** Whether it accepts device input at all. */
  isEnabled(): boolean;
  /** Whether steps will consume that input. */
  isDriving(): boolean;
  settings(): { gamepad: number | null; deadZone: number };
  pressed(button: string): void;
}

const maxPendingPresses = 8;
/** Milliseconds without a step, after which the game is taken to have stopped. */
const stallTimeout = 1000;

export class DeviceInput implements DeviceListener {
  readonly gestures = new Gestures();
  /** If set, pointer events on other canvases are ignored. */
  canvas: HTMLCanvasElement | null = null;
  readonly #owner: InputOwner;
  /** The value of each source, except for keys, which are in `heldKeys`. */
  readonly #values = new Map<string, number>();
  readonly #pendingPresses = new Map<string, number>();
  /** The sources pressed in this step. */
  readonly #fired = new Set<string>();
  /** Every bound source, with the names of the buttons that it presses. */
  #bound = new Map<string, string[]>();
  #readsPads = false;
  #hasPolled = false;
  #lastStep = Number.NEGATIVE_INFINITY;
  #lastPixel: [number, number] | null = null;

  constructor(owner: InputOwner) {
    this.#owner = owner;
    listeners.add(this);
  }

  bind(controls: readonly Control[]): void {
    this.#bound = new Map();
    for (const { binding } of controls) {
      const sources = [
        ...binding.pairs.flat().flatMap(({ minus, plus }) => [...minus, ...plus]),
        ...binding.deltas.flat(),
      ];
      for (const source of new Set(sources))
        this.#bound.set(source, [
          ...(this.#bound.get(source) ?? []),
          ...(binding.kind === 'buttons' ? [binding.name] : []),
        ]);
    }
    this.#readsPads = [...padButtons, ...padAxes].some((source) => this.#bound.has(source));
    this.#hasPolled = false;
    if (this.#bound.has('Wheel')) watchWheel();
  }

  pads(): PadState[] {
    return gamepads(this.#owner.settings().gamepad);
  }

  /** Unlike `setValue`, it queues a press when the value crosses the threshold. */
  setButton(source: string, value: number): void {
    const isPress = value >= threshold && (this.#values.get(source) ?? 0) < threshold;
    this.#values.set(source, value);
    if (isPress) this.#press(source);
  }

  setValue(source: string, value: number): void {
    this.#values.set(source, value);
  }

  /** Discards input that no step has consumed. */
  discardPending(): void {
    this.#pendingPresses.clear();
    this.gestures.discardPending();
    this.#clearDeltas();
  }

  key(event: KeyboardEvent, isNew: boolean, isForGame: boolean): void {
    if (!this.#bound.has(event.code)) return;
    if (isForGame && this.#isLive()) event.preventDefault();
    if (isNew) this.#press(event.code);
  }

  pointer(event: PointerEvent): void {
    const { gestures } = this;
    const { type, pointerType, buttons } = event;
    if (gestures.isDown && !gestures.owns(event)) return;
    const canvas = this.#canvasOf(event);
    const isHeld = gestures.isDown || mouseButtons.some((source) => this.#values.get(source));
    if (!canvas && !isHeld) {
      this.#lastPixel = null;
      return;
    }
    if (!isHeld) gestures.canvas = canvas;
    if (type === 'pointermove') this.#followMove(event);
    this.#lastPixel = [event.clientX, event.clientY];
    if (type !== 'pointercancel') gestures.move(event);
    // A chorded mouse button arrives as a pointermove, whose `button` names the one that changed.
    const isChange = type !== 'pointermove' || event.button >= 0;
    if (pointerType === 'mouse') {
      mouseButtons.forEach((source, i) => {
        if (isChange || !(buttons & (1 << i))) this.setButton(source, (buttons >> i) & 1);
      });
    }
    const isDown = (buttons & 1) === 1;
    if (isDown && !gestures.isDown && event.button === 0) gestures.begin(event, this.#queueCapacity());
    else if (!isDown && gestures.end(type === 'pointercancel' ? 'cancel' : 'up')) this.#press('Tap');
    this.setButton('Pointer', Number(gestures.isDown));
  }

  mouse(event: MouseEvent): void {
    const source = event instanceof WheelEvent ? 'Wheel' : 'MouseRight';
    if (!this.#bound.has(source) || !this.#canvasOf(event) || event.ctrlKey) return;
    if (this.#isLive()) event.preventDefault();
    // A notch is about 100 pixels, or three lines.
    if (event instanceof WheelEvent) this.#addDelta(source, -event.deltaY / [100, 3, 1][event.deltaMode]);
  }

  blur(): void {
    this.gestures.end('cancel');
    for (const source of [...mouseButtons, 'Pointer']) this.setValue(source, 0);
  }

  /** Gamepads send no events. */
  poll(): void {
    if (!this.#readsPads) return;
    const pads = this.pads();
    // A button that is down at the first poll, or is being captured for rebinding, is not a press.
    const counts = this.#hasPolled && !isCapturing();
    this.#hasPolled = true;
    padButtons.forEach((source, i) => {
      const value = pads.reduce((most, pad) => Math.max(most, pad.buttons[i]?.value ?? 0), 0);
      if (counts) this.setButton(source, value);
      else this.setValue(source, value);
    });
    const { deadZone } = this.#owner.settings();
    for (const first of [0, 2]) {
      let [x, y] = [0, 0];
      for (const { axes } of pads) {
        const length = Math.hypot(axes[first], axes[first + 1]);
        if (!(length > deadZone)) continue;
        const scale = (Math.min(length, 1) - deadZone) / (1 - deadZone) / length;
        x += axes[first] * scale;
        y -= axes[first + 1] * scale;
      }
      this.setValue(padAxes[first], x);
      this.setValue(padAxes[first + 1], y);
    }
  }

  /** Sets the controls for one step. */
  update(controls: readonly Control[], pointer: Float64Array): void {
    this.poll();
    this.#lastStep = performance.now();
    this.#fired.clear();
    for (const [source, count] of this.#pendingPresses) {
      this.#fired.add(source);
      if (count > 1) this.#pendingPresses.set(source, count - 1);
      else this.#pendingPresses.delete(source);
    }
    for (const control of controls) this.#read(control);
    this.gestures.take(pointer);
    this.#clearDeltas();
  }

  #read(control: Control): void {
    const { values, binding } = control;
    const sides = binding.kind === 'sticks' ? 2 : 1;
    for (let side = 0; side < sides; side++) {
      let sum = 0;
      for (const pair of binding.pairs[side]) sum += this.#valueOf(pair);
      values[side] = clamp(sum, -1, 1);
    }
    control.clampLength();
    for (let side = 0; side < sides; side++) {
      for (const source of binding.deltas[side]) values[side] += this.#values.get(source) ?? 0;
      // Truncating keeps a stick within length 1, and keeps recordings short.
      values[side] = Math.trunc(values[side] * 1e4) / 1e4 + 0;
    }
    if (binding.kind !== 'buttons' || this.#fired.size === 0) return;
    values[1] = Number(binding.pairs[0].some(({ plus }) => plus.some((source) => this.#fired.has(source))));
  }

  #valueOf({ minus, plus }: SourcePair): number {
    return this.#strongest(plus) - this.#strongest(minus);
  }

  #strongest(sources: readonly string[]): number {
    for (const source of sources) {
      const value = heldKeys.has(source) ? 1 : (this.#values.get(source) ?? 0);
      if (value < threshold && this.#fired.has(source)) return 1;
      if (value !== 0) return value;
    }
    return 0;
  }

  #canvasOf(event: Event): HTMLCanvasElement | null {
    const [target] = event.composedPath();
    return target instanceof HTMLCanvasElement && target === (this.canvas ?? target) ? target : null;
  }

  #followMove(event: PointerEvent): void {
    const [x, y] = document.pointerLockElement ? [event.movementX, event.movementY] : this.#deltaOnCanvas(event);
    for (const name of [this.gestures.isDown && 'Drag', event.pointerType === 'mouse' && 'Mouse']) {
      if (name) this.#addDelta(`${name}X`, x);
      if (name) this.#addDelta(`${name}Y`, -y);
    }
  }

  /** Pointer movement along the canvas's own axes, whatever its CSS transform. */
  #deltaOnCanvas(event: PointerEvent): [number, number] {
    const { canvas } = this.gestures;
    if (!canvas || !this.#lastPixel) return [0, 0];
    const [clientX, clientY] = this.#lastPixel;
    const [from, to] = [{ clientX, clientY }, event].map((point) => pointOnElement(canvas, point));
    return [to[0] - from[0], to[1] - from[1]];
  }

  #addDelta(source: string, amount: number): void {
    if (this.#queueCapacity() > 0) this.setValue(source, (this.#values.get(source) ?? 0) + amount);
  }

  #clearDeltas(): void {
    for (const source of deltas) this.setValue(source, 0);
  }

  #isLive(): boolean {
    return this.#queueCapacity() > 0 && performance.now() - this.#lastStep < stallTimeout;
  }

  /** How many presses of one source may be queued. A game that has not begun gets no backlog. */
  #queueCapacity(): number {
    if (!this.#owner.isEnabled() || !this.#owner.isDriving()) return 0;
    return this.#lastStep > 0 ? maxPendingPresses : 1;
  }

  #press(source: string): void {
    const buttons = this.#bound.get(source);
    if (!buttons || !this.#owner.isEnabled()) return;
    const count = this.#pendingPresses.get(source) ?? 0;
    if (count < this.#queueCapacity()) this.#pendingPresses.set(source, count + 1);
    for (const button of buttons) this.#owner.pressed(button);
  }
}
