import { fractionOfCanvas } from '../../element-points.js';

/**
 * The state of the mouse, pen or first finger in the current step.
 * @public
 */
export interface Pointer {
  /** From 0 at the canvas's left to 1 at its right. */
  readonly x: number;
  /** From 0 at the canvas's top to 1 at its bottom. */
  readonly y: number;
  /** Where it last went down. */
  readonly startX: number;
  /** Where it last went down. */
  readonly startY: number;
  /** Whether the left button, or the finger, is down. */
  readonly isDown: boolean;
  /** Whether it has just gone down. */
  readonly wasPressed: boolean;
  /** Whether it has just gone up. */
  readonly wasReleased: boolean;
  /** Whether it has moved more than 8 CSS pixels since it went down. It is still true in the step of its release. */
  readonly isDragging: boolean;
  /** Whether it has just gone up without dragging. */
  readonly wasTapped: boolean;
}

const coordinates = ['x', 'y', 'startX', 'startY'] as const;
const flags = ['isDown', 'wasPressed', 'wasReleased', 'isDragging', 'wasTapped'] as const;
/** A pointer is stored as its coordinates, followed by its flags as bits. */
export const pointerWidth = coordinates.length + 1;
const [down, pressed, released, dragging, tapped] = flags.map((_, i) => 1 << i);

export function pointerView(values: Float64Array): Pointer {
  const getters = [
    ...coordinates.map((name, i) => [name, { enumerable: true, get: () => values[i] }]),
    ...flags.map((name, i) => [name, { enumerable: true, get: () => (values[coordinates.length] & (1 << i)) !== 0 }]),
  ];
  return Object.defineProperties({}, Object.fromEntries(getters)) as Pointer;
}

interface Gesture {
  id: number;
  start: [number, number];
  position: [number, number];
  startPixel: [number, number];
  isNew: boolean;
  isDragging: boolean;
  end: 'up' | 'cancel' | null;
}

/** CSS pixels. */
const dragDistance = 8;

/** Queues pointer presses, so that each is down for at least one step. */
export class Gestures {
  /** The canvas that it was last on. */
  canvas: HTMLCanvasElement | null = null;
  readonly #queue: Gesture[] = [];
  #active: Gesture | null = null;
  #position: [number, number] = [0.5, 0.5];

  get isDown(): boolean {
    return this.#active !== null;
  }

  owns(event: PointerEvent): boolean {
    return this.#active?.id === event.pointerId;
  }

  /** @param capacity - How many presses may be queued. */
  begin(event: PointerEvent, capacity: number): void {
    this.move(event);
    const [id, start] = [event.pointerId, this.#position];
    const startPixel: [number, number] = [event.clientX, event.clientY];
    this.#active = { id, start, position: start, startPixel, isNew: true, isDragging: false, end: null };
    if (this.#queue.filter(({ isNew }) => isNew).length < capacity) this.#queue.push(this.#active);
  }

  move({ clientX, clientY }: PointerEvent): void {
    const shares = this.canvas && fractionOfCanvas(this.canvas, { clientX, clientY });
    // Rounding keeps recordings short.
    const round = (share: number) => Math.round(share * 1e4) / 1e4 + 0;
    if (shares?.every(Number.isFinite)) this.#position = [round(shares[0]), round(shares[1])];
    const active = this.#active;
    if (!active) return;
    active.position = this.#position;
    active.isDragging ||= Math.hypot(clientX - active.startPixel[0], clientY - active.startPixel[1]) > dragDistance;
  }

  /** @returns Whether it was a tap. */
  end(how: 'up' | 'cancel'): boolean {
    const active = this.#active;
    this.#active = null;
    if (active) active.end = how;
    return how === 'up' && active?.isDragging === false;
  }

  discardPending(): void {
    this.#queue.length = 0;
  }

  take(values: Float64Array): void {
    const gesture = this.#queue.at(0);
    values.set(gesture ? (gesture.isNew ? gesture.start : gesture.position) : this.#position);
    if (!gesture) return;
    values.set(gesture.start, 2);
    const moved = gesture.isDragging ? dragging : 0;
    if (gesture.isNew) values[coordinates.length] = down | pressed;
    else if (!gesture.end) values[coordinates.length] = down | moved;
    else {
      values[coordinates.length] = released | moved | (gesture.end === 'up' && !moved ? tapped : 0);
      this.#queue.shift();
    }
    gesture.isNew = false;
  }
}
