import { effect, type ReadonlySignal, signal } from '@preact/signals';
import { type Bounds, type Camera, GraphicObject, type SceneNode } from 'fwgl';
import type { Vector } from '../../lib/math/types.js';
import type { LiveScene } from '../model/live-scene.js';
import { Projector } from '../model/projector.js';
import { Ground } from './ground.js';
import { lightsAndCamerasOf, type Marker, markersFor } from './markers.js';
import { boxLines, outlineSelection } from './selection.js';
import { pixelRatio, showsFixedView, showsGrid, showsMarkers } from './settings.js';

/** What the SVG overlay shows, as of the editable view's latest frame. */
export interface OverlayState {
  projector: Projector;
  triangles: number;
  gridCell: number;
  markers: Marker[];
  /** Around a selection that the engine does not outline. */
  box?: Vector[][];
}

function pixelsOf({ clientWidth, clientHeight }: HTMLCanvasElement): number[] {
  return [clientWidth, clientHeight].map((side) => Math.round(side * pixelRatio()));
}

function needsResize(canvas: HTMLCanvasElement): boolean {
  const [width, height] = pixelsOf(canvas);
  return width * height > 0 && (width !== canvas.width || height !== canvas.height);
}

function shownTrianglesOf(node: SceneNode): number {
  if (!node.visible) return 0;
  if (node instanceof GraphicObject) return node.measure().triangles;
  return node.objects.reduce((sum, child) => sum + shownTrianglesOf(child), 0);
}

/** Draws both views on demand: only when something has changed, and at most once a frame. */
export class ViewportRenderer {
  readonly overlay = signal<OverlayState | undefined>(undefined);
  /** Set during a gizmo drag, when the graph need not be searched again after each edit. */
  isDragging = false;
  readonly #live: LiveScene;
  readonly #editable: HTMLCanvasElement;
  readonly #fixed: HTMLCanvasElement;
  readonly #grid: Ground;
  readonly #resizes = new ResizeObserver(() => [this.#editable, this.#fixed].some(needsResize) && this.#render());
  readonly #stops: (() => void)[];
  #request = 0;
  #isDisposed = false;
  #isEdited = true;
  #selected: SceneNode | undefined;
  #isOutlined = false;
  #hasAskedForOutlines = false;
  #marked: SceneNode[] = [];
  #bounds: Bounds | undefined;
  #boundsKey = '';

  /** @param text - The document's XML, whose changes tell an edit from a change of the view. */
  constructor(live: LiveScene, text: ReadonlySignal<string>, editable: HTMLCanvasElement, fixed: HTMLCanvasElement) {
    this.#live = live;
    this.#editable = editable;
    this.#fixed = fixed;
    this.#grid = new Ground(live.helpers, live.extent);
    this.#stops = [
      effect(() => {
        for (const each of [live.revision, live.selected, showsGrid, showsMarkers, showsFixedView]) each.value;
        this.#schedule();
      }),
      text.subscribe(() => {
        if (this.isDragging) return;
        this.#isEdited = true;
        this.#schedule();
      }),
    ];
    for (const canvas of [editable, fixed]) this.#resizes.observe(canvas);
  }

  dispose(): void {
    this.#isDisposed = true;
    cancelAnimationFrame(this.#request);
    this.#resizes.disconnect();
    for (const stop of this.#stops) stop();
    this.#grid.dispose();
  }

  #schedule(): void {
    this.#request ||= requestAnimationFrame(() => this.#render());
  }

  #render(): void {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    const live = this.#live;
    if (live.scene.disposed) return;
    try {
      // The editable view is last, so that `scene.stats` and picking refer to it.
      this.#draw(this.#fixed, live.fixedCamera);
      if (this.#editable.clientWidth > 0 && this.#editable.clientHeight > 0) this.#renderEditable();
    } catch (error) {
      live.editError.value = (error as Error).message;
    }
  }

  #draw(canvas: HTMLCanvasElement, camera: Camera): void {
    const [width, height] = pixelsOf(canvas);
    if (width === 0 || height === 0) return;
    if (needsResize(canvas)) Object.assign(canvas, { width, height });
    this.#live.draw({ fixed: canvas === this.#fixed, canvas, camera });
  }

  #renderEditable(): void {
    const live = this.#live;
    const projector = new Projector(live.camera, this.#editable.clientWidth, this.#editable.clientHeight);
    const triangles = this.#drawWithGrid(projector);
    const selected = live.selected.value;
    this.#refreshCaches(selected);
    const markers = showsMarkers.value ? markersFor(this.#marked, selected, projector) : [];
    const needsBox = selected && !this.#isOutlined && !markers.some((marker) => marker.isSelected);
    const box = needsBox ? boxLines(this.#boundsOf(selected), projector) : undefined;
    this.overlay.value = { projector, triangles, gridCell: this.#grid.cell, markers, box };
  }

  /** Gives the number of the author's triangles that were drawn. */
  #drawWithGrid(projector: Projector): number {
    const live = this.#live;
    let ownTriangles = 0;
    // Added last, it sees whatever the other hooks show.
    const hook = () => {
      ownTriangles = shownTrianglesOf(live.helpers);
      if (showsGrid.value) this.#grid.show(projector);
      else this.#grid.hide();
      const removeOutline = outlineSelection(live.selected.value);
      this.#isOutlined = removeOutline !== undefined;
      if (this.#isOutlined && !this.#hasAskedForOutlines) void this.#renderAfterOutlinesLoad();
      return removeOutline;
    };
    live.drawHooks.add(hook);
    try {
      this.#draw(this.#editable, live.camera);
    } finally {
      live.drawHooks.delete(hook);
    }
    return Math.max(live.scene.stats.triangles - ownTriangles, 0);
  }

  /** When an image arrives the engine draws again by itself, and so without the selection's outline. */
  async #renderAfterImages(): Promise<void> {
    const ready = this.#live.scene.ready().then(() => true);
    const wasReady = await Promise.race([ready, new Promise((resolve) => setTimeout(resolve))]);
    if (!wasReady && (await ready) && !this.#isDisposed) this.#schedule();
  }

  /** The engine downloads what draws outlines when it first sees one. */
  async #renderAfterOutlinesLoad(): Promise<void> {
    this.#hasAskedForOutlines = true;
    await this.#live.scene.ready();
    if (!this.#isDisposed) this.#schedule();
  }

  #refreshCaches(selected: SceneNode | undefined): void {
    const wasEdited = this.#isEdited;
    this.#isEdited = false;
    if (wasEdited) {
      this.#marked = lightsAndCamerasOf(this.#live);
      void this.#renderAfterImages();
    }
    if (!wasEdited && selected === this.#selected) return;
    this.#selected = selected;
    this.#bounds = undefined;
  }

  /** Measuring a huge branch takes a while, and orbiting does not change it. */
  #boundsOf(selected: SceneNode): Bounds {
    const key = [this.#live.scene.time, selected.worldMatrix].join();
    if (!this.#bounds || key !== this.#boundsKey) this.#bounds = selected.bounds();
    this.#boundsKey = key;
    return this.#bounds;
  }
}
