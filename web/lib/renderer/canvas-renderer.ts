import type { Canvas, Context2D } from '../canvases.js';
import { FwglError } from '../errors.js';
import { hooks } from '../graph/plugins.js';
import { reportLater, type SceneState } from '../graph/warnings.js';
import type { Handle } from '../native/api.js';
import { engine, isRunning, native, usesCpu } from '../native/engine.js';
import type { Camera } from '../scene/nodes/camera.js';
import { WeakList } from '../values/weak-list.js';
import { Context, checkCanvas } from './context.js';
import { lettering } from './label-text.js';
import { drawOnCpu, sendViewport } from './viewport.js';

/**
 * What a draw did.
 * @public
 */
export interface FrameStats {
  /** Objects that have the same mesh can share one. */
  drawCalls: number;
  /** Those that were drawn. */
  triangles: number;
  /** Those that were drawn. */
  objects: number;
  /** The objects that were out of the camera's sight. */
  culled: number;
}

const byCanvas = new WeakMap<Canvas, CanvasRenderer>();
const all = new WeakList<CanvasRenderer>();
let redrawTimer: ReturnType<typeof setTimeout> | undefined;
const views = new FinalizationRegistry<Handle>((view) => isRunning() && native.destroyView(view));

/** A canvas, and the scene that has it. */
export class CanvasRenderer {
  readonly canvas: Canvas;
  /** Set while a loop draws on it. */
  stopLoop: (() => void) | undefined;
  camera: Camera | null = null;
  /** The canvas's pixels in one of the page's, once a loop has sized it. */
  pixelRatio = 1;
  /** Without one, it is drawn on the CPU. */
  readonly #context: Context | undefined;
  /** For a canvas that is given a copy of the picture. */
  readonly #context2d: Context2D | null;
  #state: SceneState | undefined;
  #engine: object | undefined;
  #view: Handle = 0;
  #failedImages = 0;
  #failedBefore = 0;
  #redrawRequested = false;

  static of(canvas: Canvas): CanvasRenderer {
    const known = byCanvas.get(canvas);
    if (known) return known;
    checkCanvas(canvas);
    const surface = new CanvasRenderer(canvas);
    byCanvas.set(canvas, surface);
    all.add(surface);
    lettering.onChange = CanvasRenderer.#redrawAllSoon;
    return surface;
  }

  /** In the next animation frame, if a scene has the canvas. */
  static requestRedraw(canvas: Canvas): void {
    const surface = byCanvas.get(canvas);
    if (!surface || surface.#redrawRequested) return;
    surface.#redrawRequested = true;
    requestAnimationFrame(() => {
      surface.#redrawRequested = false;
      surface.redraw();
    });
  }

  static #redrawAll(): void {
    for (const surface of all.items()) surface.redraw();
  }

  /** Once for all the labels of a font, and with no animation frame, which a worker may lack. */
  static #redrawAllSoon(): void {
    clearTimeout(redrawTimer);
    redrawTimer = setTimeout(CanvasRenderer.#redrawAll);
  }

  private constructor(canvas: Canvas) {
    this.canvas = canvas;
    let context = !usesCpu && Context.mayOwn() ? Context.ownedBy(canvas) : undefined;
    const shared = context || usesCpu ? undefined : Context.shared();
    this.#context2d = context ? null : (canvas.getContext('2d') as Context2D | null);
    if (!usesCpu) context ??= this.#context2d ? shared : Context.ownedBy(canvas);
    if (!context && !this.#context2d) {
      throw new FwglError(
        'NO_WEBGL2',
        'This canvas already has a context of another type. Give the engine a canvas of its own.',
      );
    }
    this.#context = context;
    if (context) context.onRestored = CanvasRenderer.#redrawAll;
  }

  /** Takes the canvas from any other scene, and draws. */
  show(state: SceneState, camera: Camera | null, pixelRatio: number = this.pixelRatio): void {
    this.pixelRatio = pixelRatio;
    this.#draw(state, camera);
    this.camera = camera;
    this.giveTo(state);
    state.lastDrawn = this;
  }

  giveTo(state: SceneState): void {
    if (this.#state === state) return;
    this.#leaveScene();
    this.#state = state;
    state.surfaces.add(this);
    state.watchImages();
  }

  /** Draws the same scene again, unless a loop is about to. It has no caller to throw to. */
  redraw(): void {
    if (!this.#state?.alive || this.stopLoop || this.camera?.disposed) return;
    try {
      this.#draw(this.#state, this.camera);
    } catch (error) {
      reportLater(error);
    }
  }

  release(): void {
    this.#leaveScene();
    this.camera = null;
    if (isRunning()) native.destroyView(this.#view);
    this.#engine = undefined;
    if (this.#context2d) this.#context?.tidy();
    else this.#context?.free();
    if (!this.#context && isRunning()) native.releaseCpuRenderer();
  }

  #leaveScene(): void {
    this.stopLoop?.();
    if (this.#state?.lastDrawn === this) this.#state.lastDrawn = undefined;
    this.#state?.surfaces.delete(this);
    this.#state = undefined;
  }

  #draw(state: SceneState, camera: Camera | null): void {
    const { width, height } = this.canvas;
    if (width === 0 || height === 0 || this.#context?.gl.isContextLost()) return;
    if (this.#engine !== engine) {
      this.#view = native.createView();
      this.#engine = engine;
      views.register(this, this.#view);
    }
    let faults: FwglError[] | undefined;
    try {
      hooks.beforeDraw?.(state.scene, camera, width, height);
      faults = this.#context ? this.#drawWith(this.#context, state, camera) : this.#drawOnCpu(state, camera);
    } finally {
      hooks.afterDraw?.();
    }
    for (const fault of faults ?? []) state.warnOnce(fault);
    if (this.#failedImages === this.#failedBefore && state === this.#state) return;
    this.#failedBefore = this.#failedImages;
    state.gatherWarnings();
  }

  #takeCounts({ stats }: SceneState): void {
    const counts = engine.scratch;
    stats.drawCalls = counts[0];
    stats.triangles = counts[1];
    stats.objects = counts[2];
    stats.culled = counts[3];
    this.#failedImages = counts[4];
  }

  /** Gives what is wrong with custom shaders, if anything is. */
  #drawWith(context: Context, state: SceneState, camera: Camera | null): FwglError[] | undefined {
    const { gl } = context;
    const { width, height } = this.canvas;
    if (this.#context2d && gl.canvas.width < width) gl.canvas.width = width;
    if (this.#context2d && gl.canvas.height < height) gl.canvas.height = height;
    // A device may give less than was asked for, and the picture is then stretched.
    const drawnWidth = Math.min(width, gl.drawingBufferWidth);
    const drawnHeight = Math.min(height, gl.drawingBufferHeight);

    const renderer = context.activate();
    sendViewport(drawnWidth, drawnHeight, this.pixelRatio);
    const hasFaults = native.draw(renderer, this.#view, state.scene._handle, camera?._handle ?? 0);
    this.#takeCounts(state);
    if (this.#context2d) copy(this.#context2d, gl, drawnWidth, drawnHeight);
    return hasFaults ? engine.receive().warnings() : undefined;
  }

  #drawOnCpu(state: SceneState, camera: Camera | null): undefined {
    const { width, height } = this.canvas;
    const context2d = this.#context2d as Context2D;
    const picture = context2d.createImageData(width, height);
    picture.data.set(
      drawOnCpu(this.#view, state.scene._handle, { width, height, pixelRatio: this.pixelRatio, camera }),
    );
    this.#takeCounts(state);
    context2d.putImageData(picture, 0, 0);
  }
}

function copy(context2d: Context2D, gl: WebGL2RenderingContext, width: number, height: number): void {
  context2d.save();
  context2d.resetTransform();
  context2d.globalAlpha = 1;
  context2d.globalCompositeOperation = 'copy';
  context2d.drawImage(
    gl.canvas,
    0,
    gl.drawingBufferHeight - height,
    width,
    height,
    0,
    0,
    context2d.canvas.width,
    context2d.canvas.height,
  );
  context2d.restore();
}
