import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { OrbitControls, type SceneNode } from 'fwgl';
import type { Vector } from '../../lib/math/types.js';
import * as vec2 from '../../lib/math/vec2.js';
import type { LiveScene } from '../model/live-scene.js';
import type { Mode } from '../model/modes.js';
import { outermostModelOf } from '../model/outline.js';
import { type Drag, type DragUpdate, startDrag } from './gizmo/drag.js';
import { type Gizmo, gizmoFor, type Handle, handleAt } from './gizmo/gizmo.js';
import { markerAt } from './markers.js';
import type { ViewportRenderer } from './renderer.js';
import { snapSteps, snaps, usesLocalAxes } from './settings.js';

/** In pixels: how near a handle or a marker a press must be, and how far a click may move. */
const tolerances = {
  mouse: { handle: 9, marker: 14, clickDistance: 4 },
  touch: { handle: 24, marker: 24, clickDistance: 10 },
};
const toleranceFor = ({ pointerType }: PointerEvent) => tolerances[pointerType === 'touch' ? 'touch' : 'mouse'];

/** The drag of a handle. This object is also the gesture that makes the whole drag one undo step. */
export interface ActiveDrag {
  gizmo: Gizmo;
  handle: Handle;
  drag: Drag;
}

interface Press {
  id: number;
  start: Vector;
  hasMoved: boolean;
}

/** Pointer input in the editable view: it drags a handle, or else orbits, or else selects. */
export class Pointer {
  readonly gizmo: ReadonlySignal<Gizmo | undefined>;
  /** The name of the handle under the mouse, or 'marker'. */
  readonly hovered = signal<string | undefined>(undefined);
  readonly activeDrag = signal<ActiveDrag | undefined>(undefined);
  readonly change = signal<DragUpdate | undefined>(undefined);
  readonly #live: LiveScene;
  readonly #renderer: ViewportRenderer;
  readonly #canvas: HTMLCanvasElement;
  readonly #frame: HTMLElement;
  readonly #orbit: OrbitControls;
  readonly #listening = new AbortController();
  #press: Press | undefined;
  #pixel: Vector = [0, 0];

  constructor(live: LiveScene, renderer: ViewportRenderer, canvas: HTMLCanvasElement, mode: ReadonlySignal<Mode>) {
    this.#live = live;
    this.#renderer = renderer;
    this.#canvas = canvas;
    this.#frame = canvas.parentElement as HTMLElement;
    this.gizmo = computed(() => {
      const projector = renderer.overlay.value?.projector;
      const node = live.selected.value;
      return projector && node && !node.disposed
        ? gizmoFor(node, mode.value, usesLocalAxes.value, projector)
        : undefined;
    });
    // Given the canvas itself, the controls would draw on it too: twice a frame, and once without the grid.
    this.#orbit = new OrbitControls(live.camera, this.#frame as HTMLCanvasElement, {
      keys: false,
      captureScroll: true,
      onChange: () => live.viewMoved(),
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
    return markerAt(this.#renderer.overlay.value?.markers ?? [], this.#locate(event), toleranceFor(event).marker)?.node;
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
    this.activeDrag.value = { gizmo, handle, drag: startDrag(gizmo, handle, start) };
    this.#renderer.isDragging = true;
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
    press.hasMoved ||= vec2.distance(this.#pixel, press.start) > toleranceFor(event).clickDistance;
    if (press.hasMoved) this.#follow(event);
    // A click that moves slightly must not orbit, which would stop the view from following the scene's camera.
    else event.stopPropagation();
  }

  #follow({ ctrlKey, metaKey }: PointerEvent | KeyboardEvent): void {
    const activeDrag = this.activeDrag.value;
    if (!activeDrag) return;
    const step = snaps.value !== (ctrlKey || metaKey) ? snapSteps[activeDrag.gizmo.mode].value : undefined;
    const change = activeDrag.drag.to(this.#pixel, step);
    if (change && this.#live.edit(change.apply, activeDrag)) this.change.value = change;
  }

  #up(event: PointerEvent): void {
    const press = this.#press;
    if (press?.id !== event.pointerId) return;
    const wasOnHandle = this.activeDrag.value !== undefined;
    this.#release();
    if (press.hasMoved) return;
    const node = this.#markedUnder(event) ?? this.#objectUnder(event);
    // A handle lets a click through to what is behind it, but not to empty space.
    if (node || !wasOnHandle) this.#live.select(node);
  }

  /** The first click on a model takes all of it, and the next one takes a part. */
  #objectUnder({ clientX, clientY }: PointerEvent): SceneNode | undefined {
    const live = this.#live;
    if (!this.#renderer.overlay.value) return undefined;
    const hit = live.asAuthored(() => live.scene.pick({ clientX, clientY, target: this.#canvas }));
    if (!hit) return undefined;
    const model = outermostModelOf(hit.object);
    const selected = live.selected.value;
    return model && !(selected && outermostModelOf(selected) === model) ? model : hit.object;
  }

  #key(event: KeyboardEvent): void {
    if (!this.activeDrag.value) return;
    // No shortcut may delete the node or undo during a drag.
    event.stopPropagation();
    if (event.key === 'Escape') this.#cancel();
    else if (this.#press?.hasMoved && ['Control', 'Meta'].includes(event.key)) this.#follow(event);
  }

  #cancel(): void {
    const activeDrag = this.activeDrag.value;
    if (activeDrag && this.change.value) this.#live.edit(activeDrag.drag.cancel, activeDrag);
    this.#release();
  }

  #release(): void {
    this.#press = undefined;
    this.activeDrag.value = undefined;
    this.change.value = undefined;
    this.#renderer.isDragging = false;
    this.#orbit.enabled = true;
  }
}
