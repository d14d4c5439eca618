import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { OrbitControls, type SceneNode } from 'fwgl';
import type { Stage } from '../model/live-scene.js';
import type { Mode } from '../model/modes.js';
import { lengthOf, minus, type Vector } from '../model/vectors.js';
import { type Change, type Drag, startDrag } from './gizmo/drag.js';
import { type Gizmo, gizmoFor, type Handle, handleAt } from './gizmo/gizmo.js';
import { markerAt } from './markers.js';
import type { Painter } from './renderer.js';
import { outermostModelOf } from './selection/silhouette.js';
import { snapSteps, snaps, usesLocalAxes } from './settings.js';

/** In pixels: how near a handle or a marker a press must be, and how far a click may slip. */
const tolerances = {
  mouse: { handle: 9, marker: 14, slip: 4 },
  touch: { handle: 24, marker: 24, slip: 10 },
};
const toleranceFor = ({ pointerType }: PointerEvent) => tolerances[pointerType === 'touch' ? 'touch' : 'mouse'];

/** A handle in the hand. It is also the gesture that makes the whole drag one undo step. */
export interface Grip {
  gizmo: Gizmo;
  handle: Handle;
  drag: Drag;
}

interface Press {
  id: number;
  start: Vector;
  hasMoved: boolean;
}

/** What the mouse or a finger does in the editable view: it holds a handle, or else orbits, or else selects. */
export class Pointer {
  readonly gizmo: ReadonlySignal<Gizmo | undefined>;
  /** The name of the handle under the mouse, or 'marker'. */
  readonly hovered = signal<string | undefined>(undefined);
  readonly grip = signal<Grip | undefined>(undefined);
  readonly change = signal<Change | undefined>(undefined);
  readonly #stage: Stage;
  readonly #painter: Painter;
  readonly #canvas: HTMLCanvasElement;
  readonly #frame: HTMLElement;
  readonly #orbit: OrbitControls;
  readonly #listening = new AbortController();
  #press: Press | undefined;
  #pixel: Vector = [0, 0];

  constructor(stage: Stage, painter: Painter, canvas: HTMLCanvasElement, mode: ReadonlySignal<Mode>) {
    this.#stage = stage;
    this.#painter = painter;
    this.#canvas = canvas;
    this.#frame = canvas.parentElement as HTMLElement;
    this.gizmo = computed(() => {
      const lens = painter.picture.value?.lens;
      const node = stage.selected.value;
      return lens && node && !node.disposed ? gizmoFor(node, mode.value, usesLocalAxes.value, lens) : undefined;
    });
    // Given the canvas itself, the controls would draw on it too: twice a frame, and once without the grid.
    this.#orbit = new OrbitControls(stage.camera, this.#frame as HTMLCanvasElement, {
      keys: false,
      onChange: () => stage.viewMoved(),
    });
    // These capture, so that they come before the controls and the page's shortcuts.
    const options = { capture: true, signal: this.#listening.signal };
    this.#frame.addEventListener('pointerdown', (event) => this.#down(event), options);
    this.#frame.addEventListener('pointermove', (event) => this.#move(event), options);
    this.#frame.addEventListener('pointerup', (event) => this.#up(event), options);
    this.#frame.addEventListener('pointercancel', () => this.#cancel(), options);
    this.#frame.addEventListener('pointerleave', () => (this.hovered.value = undefined), options);
    for (const type of ['keydown', 'keyup'] as const) addEventListener(type, (event) => this.#key(event), options);
  }

  dispose(): void {
    this.#listening.abort();
    this.#orbit.dispose();
  }

  #locate({ clientX, clientY }: PointerEvent): Vector {
    const { left, top } = this.#canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  #handleUnder(event: PointerEvent): Handle | undefined {
    const gizmo = this.gizmo.value;
    return gizmo && handleAt(gizmo, this.#locate(event), toleranceFor(event).handle);
  }

  #markedUnder(event: PointerEvent): SceneNode | undefined {
    return markerAt(this.#painter.picture.value?.markers ?? [], this.#locate(event), toleranceFor(event).marker)?.node;
  }

  #down(event: PointerEvent): void {
    // A second finger means a pinch, whatever the first had begun.
    if (!event.isPrimary || event.button !== 0) {
      this.#cancel();
      return;
    }
    const start = this.#locate(event);
    this.#press = { id: event.pointerId, start, hasMoved: false };
    const gizmo = this.gizmo.value;
    const handle = this.#handleUnder(event);
    if (!gizmo || !handle) return;
    this.grip.value = { gizmo, handle, drag: startDrag(gizmo, handle, start) };
    this.#painter.isDragging = true;
    this.#orbit.enabled = false;
    this.#frame.setPointerCapture(event.pointerId);
  }

  #move(event: PointerEvent): void {
    const press = this.#press;
    if (press?.id !== event.pointerId) {
      if (event.buttons === 0)
        this.hovered.value = this.#handleUnder(event)?.name ?? (this.#markedUnder(event) && 'marker');
      return;
    }
    this.#pixel = this.#locate(event);
    press.hasMoved ||= lengthOf(minus(this.#pixel, press.start)) > toleranceFor(event).slip;
    if (press.hasMoved) this.#follow(event);
    // The slip of a click must not take the view from the scene's camera.
    else event.stopPropagation();
  }

  #follow({ ctrlKey, metaKey }: PointerEvent | KeyboardEvent): void {
    const grip = this.grip.value;
    if (!grip) return;
    const step = snaps.value !== (ctrlKey || metaKey) ? snapSteps[grip.gizmo.mode].value : undefined;
    const change = grip.drag.to(this.#pixel, step);
    if (change && this.#stage.edit(change.apply, grip)) this.change.value = change;
  }

  #up(event: PointerEvent): void {
    const press = this.#press;
    if (press?.id !== event.pointerId) return;
    const wasOnHandle = this.grip.value !== undefined;
    this.#letGo();
    if (press.hasMoved) return;
    const node = this.#markedUnder(event) ?? this.#objectUnder(event);
    // A handle lets a click through to what is behind it, but not to empty space.
    if (node || !wasOnHandle) this.#stage.select(node);
  }

  /** The first click on a model takes all of it, and the next one takes a part. */
  #objectUnder({ clientX, clientY }: PointerEvent): SceneNode | undefined {
    const stage = this.#stage;
    if (!this.#painter.picture.value) return undefined;
    const hit = stage.asAuthored(() => stage.scene.pick({ clientX, clientY, target: this.#canvas }));
    if (!hit) return undefined;
    const model = outermostModelOf(hit.object);
    const selected = stage.selected.value;
    return model && !(selected && outermostModelOf(selected) === model) ? model : hit.object;
  }

  #key(event: KeyboardEvent): void {
    if (!this.grip.value) return;
    // No shortcut may delete or undo what is in the hand.
    event.stopPropagation();
    if (event.key === 'Escape') this.#cancel();
    else if (this.#press?.hasMoved && ['Control', 'Meta'].includes(event.key)) this.#follow(event);
  }

  #cancel(): void {
    const grip = this.grip.value;
    if (grip && this.change.value) this.#stage.edit(grip.drag.cancel, grip);
    this.#letGo();
  }

  #letGo(): void {
    this.#press = undefined;
    this.grip.value = undefined;
    this.change.value = undefined;
    this.#painter.isDragging = false;
    this.#orbit.enabled = true;
  }
}
