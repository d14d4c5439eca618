import { fractionOfCanvas } from '../../element-points.js';
import type { GraphNode } from '../../graph/graph-node.js';
import { dispatchPointers } from '../pointer-dispatcher.js';
import type { Emitter } from './emitter.js';
import { type EventHit, type EventNode, pathOf } from './types.js';

/** What is known of a mouse, a pen or a finger that is on the canvas. */
interface Pointer {
  event: PointerEvent;
  /** From 0 to 1 across the picture. */
  place: [number, number];
  hit: EventHit | null;
  path: EventNode[];
  /** Set while the press may still turn out to be a click. */
  press?: { event: PointerEvent; hit: EventHit | null };
}

/** In CSS pixels: how far a click may move, and how near it must be to a line or a point. */
const slopOf = ({ pointerType }: PointerEvent) => (pointerType === 'touch' ? 10 : 4);

/** Turns the pointer events of a canvas into those of its scene's nodes. */
export class Pointers {
  readonly #emitter: Emitter;
  readonly #pointers = new Map<number, Pointer>();
  /** The page's own cursor, while a node's is shown. */
  #pageCursor: string | undefined;

  constructor(emitter: Emitter, signal: AbortSignal) {
    this.#emitter = emitter;
    dispatchPointers(emitter.canvas, { watch: (event) => this.handle(event) }, signal);
    signal.addEventListener('abort', () => {
      this.#pointers.clear();
      this.showCursor();
    });
  }

  handle(event: PointerEvent): void {
    const { type, pointerId, button } = event;
    const emitter = this.#emitter;
    const pointer = this.#pointers.get(pointerId) ?? { event, place: [0, 0], hit: null, path: [] };
    pointer.event = event;
    if (type === 'pointerleave' || type === 'pointercancel' || !emitter.isShowing) {
      this.#pointers.delete(pointerId);
      this.#hover(pointer, null);
      return;
    }
    this.#pointers.set(pointerId, pointer);
    pointer.place = fractionOfCanvas(emitter.canvas, event);
    const hit = this.#pick(pointer);
    const path = pathOf(hit?.object ?? null);

    const start = pointer.press?.event ?? event;
    if (Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > slopOf(event))
      pointer.press = undefined;
    const { press } = pointer;
    if (type !== 'pointermove') pointer.press = undefined;
    if (type === 'pointerdown') {
      // A second finger makes it a pinch.
      const others = [...this.#pointers.values()].filter((each) => each !== pointer && each.event.buttons);
      for (const other of others) other.press = undefined;
      if (button === 0 && others.length === 0) pointer.press = { event, hit };
    }

    this.#hover(pointer, hit);
    emitter.emit(type, path, hit, event, event);
    if (type !== 'pointermove') this.showCursor();
    if (type !== 'pointerup' || !press) return;
    // It goes to what was pressed, which may have moved since.
    const pressed = pathOf(press.hit?.object ?? emitter.scene);
    if (pressed.at(-1) === emitter.scene)
      emitter.emit(press.hit ? 'click' : 'backgroundclick', pressed, press.hit, event, event);
  }

  /** The scene or the camera may have moved under a pointer that has not. */
  update(): void {
    for (const pointer of [...this.#pointers.values()]) this.#hover(pointer, this.#pick(pointer));
  }

  /** Before `top` is disposed, so that listeners can still use the object that the pointer leaves. */
  leave(top: GraphNode): void {
    for (const pointer of [...this.#pointers.values()])
      if (pointer.path.includes(top as EventNode)) this.#hover(pointer, null);
  }

  showCursor(): void {
    const { host, canvas } = this.#emitter;
    const cursorOf = (node: EventNode) =>
      host.isAlive(node) &&
      (node.cursor || [...(host.listeners.get(node) ?? [])].find((each) => each.cursor)?.cursor?.());
    const hovered = [...this.#pointers.values()].flatMap(({ event, path }) =>
      event.pointerType === 'touch' ? [] : path,
    );
    const cursor = hovered.map(cursorOf).find(Boolean);
    if (cursor) this.#pageCursor ??= canvas.style.cursor;
    if (this.#pageCursor !== undefined) canvas.style.cursor = cursor || this.#pageCursor;
    if (!cursor) this.#pageCursor = undefined;
  }

  #pick({ place, event }: Pointer): EventHit | null {
    const { scene, canvas, isShowing } = this.#emitter;
    return isShowing ? scene._pickForEvent(canvas, ...place, slopOf(event)) : null;
  }

  #hover(pointer: Pointer, hit: EventHit | null): void {
    const { hit: before, path: left, event } = pointer;
    // Each point or line segment is a target of its own.
    const isSame = hit?.object === before?.object && (hit?.triangle !== -1 || hit.index === before?.index);
    pointer.hit = hit;
    if (isSame) return;
    const path = pathOf(hit?.object ?? null);
    pointer.path = path;
    this.#emitter.emit('pointerleave', left, before, event, event);
    if (pointer.path === path) this.#emitter.emit('pointerenter', path, hit, event, event);
    this.showCursor();
  }
}
