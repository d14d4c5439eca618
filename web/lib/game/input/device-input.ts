// What a person does between steps, gathered for one input.
import { pointOnElement } from '../../element-points.js';
import { type Lever, motions, mouseButtons, padAxes, padButtons } from './bindings.js';
import { type Control, threshold } from './control.js';
import { type DeviceListener, heldKeys, isHearing, listeners, watchWheel } from './devices.js';
import { gamepads, type PadState } from './gamepads.js';
import { Gestures } from './pointer.js';

export interface Seat {
  /** Whether it hears anything. */
  isOpen(): boolean;
  /** Whether steps will read what it hears. */
  isDriving(): boolean;
  settings(): { gamepad: number | null; deadZone: number };
  pressed(button: string): void;
}

const mostWaiting = 8;
/** Milliseconds without a step, after which the game is taken to have stopped. */
const patience = 1000;

export class Person implements DeviceListener {
  readonly gestures = new Gestures();
  /** The only one that counts, if it is set. */
  canvas: HTMLCanvasElement | null = null;
  readonly #seat: Seat;
  /** All but the keys'. */
  readonly #levels = new Map<string, number>();
  readonly #waiting = new Map<string, number>();
  /** The presses of this step. */
  readonly #fired = new Set<string>();
  /** Every level that is bound, with the buttons that it presses. */
  #bound = new Map<string, string[]>();
  #readsPads = false;
  #hasPolled = false;
  #lastStep = Number.NEGATIVE_INFINITY;
  #lastPixel: [number, number] | null = null;

  constructor(seat: Seat) {
    this.#seat = seat;
    listeners.add(this);
  }

  wire(controls: readonly Control[]): void {
    this.#bound = new Map();
    for (const { wiring } of controls) {
      const levels = [
        ...wiring.levers.flat().flatMap(({ minus, plus }) => [...minus, ...plus]),
        ...wiring.motions.flat(),
      ];
      for (const level of new Set(levels))
        this.#bound.set(level, [
          ...(this.#bound.get(level) ?? []),
          ...(wiring.kind === 'buttons' ? [wiring.name] : []),
        ]);
    }
    this.#readsPads = [...padButtons, ...padAxes].some((level) => this.#bound.has(level));
    this.#hasPolled = false;
    if (this.#bound.has('Wheel')) watchWheel();
  }

  pads(): PadState[] {
    return gamepads(this.#seat.settings().gamepad);
  }

  /** For what is pressed and let go, as against what is moved. */
  push(level: string, value: number): void {
    const isPress = value >= threshold && (this.#levels.get(level) ?? 0) < threshold;
    this.#levels.set(level, value);
    if (isPress) this.#press(level);
  }

  move(level: string, value: number): void {
    this.#levels.set(level, value);
  }

  /** Forgets what no step has read yet. */
  drop(): void {
    this.#waiting.clear();
    this.gestures.drop();
    this.#clearMotions();
  }

  key(event: KeyboardEvent, isNew: boolean, isGames: boolean): void {
    if (!this.#bound.has(event.code)) return;
    if (isGames && this.#isLive()) event.preventDefault();
    if (isNew) this.#press(event.code);
  }

  pointer(event: PointerEvent): void {
    const { gestures } = this;
    const { type, pointerType, buttons } = event;
    if (gestures.isDown && !gestures.owns(event)) return;
    const canvas = this.#canvasOf(event);
    const isHeld = gestures.isDown || mouseButtons.some((level) => this.#levels.get(level));
    if (!canvas && !isHeld) {
      this.#lastPixel = null;
      return;
    }
    if (!isHeld) gestures.canvas = canvas;
    if (type === 'pointermove') this.#followMove(event);
    this.#lastPixel = [event.clientX, event.clientY];
    if (type !== 'pointercancel') gestures.move(event);
    // A second button of the mouse comes as a move, which names the button that changed.
    const isChange = type !== 'pointermove' || event.button >= 0;
    if (pointerType === 'mouse') {
      mouseButtons.forEach((level, i) => {
        if (isChange || !(buttons & (1 << i))) this.push(level, (buttons >> i) & 1);
      });
    }
    const isDown = (buttons & 1) === 1;
    if (isDown && !gestures.isDown && event.button === 0) gestures.begin(event, this.#room());
    else if (!isDown && gestures.end(type === 'pointercancel' ? 'cancel' : 'up')) this.#press('Tap');
    this.push('Pointer', Number(gestures.isDown));
  }

  mouse(event: MouseEvent): void {
    const level = event instanceof WheelEvent ? 'Wheel' : 'MouseRight';
    if (!this.#bound.has(level) || !this.#canvasOf(event) || event.ctrlKey) return;
    if (this.#isLive()) event.preventDefault();
    // A notch is about 100 pixels, or three lines.
    if (event instanceof WheelEvent) this.#addMotion(level, -event.deltaY / [100, 3, 1][event.deltaMode]);
  }

  blur(): void {
    this.gestures.end('cancel');
    for (const level of [...mouseButtons, 'Pointer']) this.move(level, 0);
  }

  /** Gamepads send no events. */
  poll(): void {
    if (!this.#readsPads) return;
    const pads = this.pads();
    // A button that is down at the first look, or that is being bound, was not pressed for this game.
    const counts = this.#hasPolled && !isHearing();
    this.#hasPolled = true;
    padButtons.forEach((level, i) => {
      const value = pads.reduce((most, pad) => Math.max(most, pad.buttons[i]?.value ?? 0), 0);
      if (counts) this.push(level, value);
      else this.move(level, value);
    });
    const { deadZone } = this.#seat.settings();
    for (const first of [0, 2]) {
      let [x, y] = [0, 0];
      for (const { axes } of pads) {
        const length = Math.hypot(axes[first], axes[first + 1]);
        if (!(length > deadZone)) continue;
        const scale = (Math.min(length, 1) - deadZone) / (1 - deadZone) / length;
        x += axes[first] * scale;
        y -= axes[first + 1] * scale;
      }
      this.move(padAxes[first], x);
      this.move(padAxes[first + 1], y);
    }
  }

  /** Sets the controls for one step. */
  drive(controls: readonly Control[], pointer: Float64Array): void {
    this.poll();
    this.#lastStep = performance.now();
    this.#fired.clear();
    for (const [level, count] of this.#waiting) {
      this.#fired.add(level);
      if (count > 1) this.#waiting.set(level, count - 1);
      else this.#waiting.delete(level);
    }
    for (const control of controls) this.#read(control);
    this.gestures.take(pointer);
    this.#clearMotions();
  }

  #read(control: Control): void {
    const { values, wiring } = control;
    const sides = wiring.kind === 'sticks' ? 2 : 1;
    for (let side = 0; side < sides; side++) {
      let sum = 0;
      for (const lever of wiring.levers[side]) sum += this.#lean(lever);
      values[side] = Math.min(Math.max(sum, -1), 1);
    }
    control.limit();
    for (let side = 0; side < sides; side++) {
      for (const level of wiring.motions[side]) values[side] += this.#levels.get(level) ?? 0;
      // Towards zero, so that a stick stays within 1. Short numbers keep recordings short.
      values[side] = Math.trunc(values[side] * 1e4) / 1e4 + 0;
    }
    if (wiring.kind !== 'buttons' || this.#fired.size === 0) return;
    values[1] = Number(wiring.levers[0].some(({ plus }) => plus.some((level) => this.#fired.has(level))));
  }

  #lean({ minus, plus }: Lever): number {
    return this.#strongest(plus) - this.#strongest(minus);
  }

  #strongest(levels: readonly string[]): number {
    for (const level of levels) {
      const value = heldKeys.has(level) ? 1 : (this.#levels.get(level) ?? 0);
      if (value < threshold && this.#fired.has(level)) return 1;
      if (value !== 0) return value;
    }
    return 0;
  }

  #canvasOf(event: Event): HTMLCanvasElement | null {
    const [target] = event.composedPath();
    return target instanceof HTMLCanvasElement && target === (this.canvas ?? target) ? target : null;
  }

  #followMove(event: PointerEvent): void {
    const [x, y] = document.pointerLockElement ? [event.movementX, event.movementY] : this.#stepOnCanvas(event);
    for (const name of [this.gestures.isDown && 'Drag', event.pointerType === 'mouse' && 'Mouse']) {
      if (name) this.#addMotion(`${name}X`, x);
      if (name) this.#addMotion(`${name}Y`, -y);
    }
  }

  /** Along the canvas's own axes, however CSS has turned it. */
  #stepOnCanvas(event: PointerEvent): [number, number] {
    const { canvas } = this.gestures;
    if (!canvas || !this.#lastPixel) return [0, 0];
    const [clientX, clientY] = this.#lastPixel;
    const [from, to] = [{ clientX, clientY }, event].map((point) => pointOnElement(canvas, point));
    return [to[0] - from[0], to[1] - from[1]];
  }

  #addMotion(level: string, amount: number): void {
    if (this.#room() > 0) this.move(level, (this.#levels.get(level) ?? 0) + amount);
  }

  #clearMotions(): void {
    for (const level of motions) this.move(level, 0);
  }

  #isLive(): boolean {
    return this.#room() > 0 && performance.now() - this.#lastStep < patience;
  }

  /** How many presses of one thing may wait. A game that has not begun gets no backlog. */
  #room(): number {
    if (!this.#seat.isOpen() || !this.#seat.isDriving()) return 0;
    return this.#lastStep > 0 ? mostWaiting : 1;
  }

  #press(level: string): void {
    const buttons = this.#bound.get(level);
    if (!buttons || !this.#seat.isOpen()) return;
    const count = this.#waiting.get(level) ?? 0;
    if (count < this.#room()) this.#waiting.set(level, count + 1);
    for (const button of buttons) this.#seat.pressed(button);
  }
}
