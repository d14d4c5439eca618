// Draws a frame on a canvas. Every `scene.draw` and every frame of `scene.run` ends up in `CanvasRenderer.#draw`.

import { videoClock } from '../assets/page-images.js';
import { type Canvas, type Context2D, checkCanvas } from '../canvases.js';
import { FwglError, reportLater } from '../errors.js';
import { loadContactShadow } from '../graph/contact-shadow.js';
import { loadDrawingParts } from '../graph/drawing-parts.js';
import { type GraphNode, isAlive } from '../graph/graph-node.js';
import { loadPhysicalMaterials } from '../graph/physical-materials.js';
import { runDraw, type Viewport } from '../graph/plugins.js';
import { loadPostProcessing } from '../graph/post-processing.js';
import { warningLogOf } from '../graph/warnings.js';
import type { Handle } from '../native/api.js';
import { engine, isRunning, native, usesCpu } from '../native/engine.js';
import { WeakList } from '../values/weak-list.js';
import { Context } from './context.js';
import { drawOnCpu } from './software.js';
import { labelHooks } from './text/hooks.js';
import { type DrawPolicy, drawPolicies, skipsUnchanged, type UploadPacer } from './upload-pacer.js';
import { defaultViewport, sendViewport } from './viewport.js';

/**
 * What one draw did.
 * @public
 */
export interface FrameStats {
  /** How many draw calls it took. Objects with the same mesh are instanced, and so can share one. */
  drawCalls: number;
  /** How many triangles were drawn. */
  triangles: number;
  /** How many objects were drawn. */
  objects: number;
  /** How many objects were skipped by frustum culling, as outside the camera's view. */
  culled: number;
}

/** A scene, and the canvases that show it. */
export interface SceneOutput {
  readonly scene: GraphNode;
  readonly canvases: Map<Canvas, CanvasRenderer>;
  readonly stats: FrameStats;
  lastDrawn: CanvasRenderer | undefined;
}

const byCanvas = new WeakMap<Canvas, CanvasRenderer>();
const all = new WeakList<CanvasRenderer>();
let redrawTimer: ReturnType<typeof setTimeout> | undefined;
const views = new FinalizationRegistry<Handle>((view) => isRunning() && native.destroyView(view));

/** A canvas has one of these, and shows one scene at a time. */
export class CanvasRenderer {
  /** Pins set this. It is called while the game systems' nodes are still where they were drawn. */
  static afterDraw:
    | ((on: CanvasRenderer, scene: GraphNode, camera: GraphNode | null, drew: boolean) => void)
    | undefined;

  readonly canvas: Canvas;
  /** Set while a frame loop draws on it. */
  stopLoop: (() => void) | undefined;
  framesDrawn = 0;
  #camera: GraphNode | null = null;
  /** It is 1 until a frame loop sizes the canvas. */
  #pixelRatio = 1;
  /** Without one, it is drawn on the CPU. */
  readonly #context: Context | undefined;
  /** For a canvas that is given a copy of the picture, from the shared context or from the CPU. */
  readonly #context2d: Context2D | null;
  #output: SceneOutput | undefined;
  #engine: object | undefined;
  #view: Handle = 0;
  readonly #triedParts = new Set<string>();
  #failedImages = 0;
  #failedBefore = 0;
  #redrawRequested = false;
  /** Warnings of the engine, which wait until the plugins have finished with the draw. */
  readonly #faults: FwglError[] = [];
  #contactShadow: Promise<void> | undefined;
  #materials: Promise<void> | undefined;
  #post: Promise<void> | undefined;
  #videoClock = 0;
  #drawnWidth = 0;
  #drawnHeight = 0;

  static of(canvas: Canvas): CanvasRenderer {
    const known = byCanvas.get(canvas);
    if (known) return known;
    checkCanvas(canvas);
    const renderer = new CanvasRenderer(canvas);
    byCanvas.set(canvas, renderer);
    all.add(renderer);
    labelHooks.onFontLoad = CanvasRenderer.#redrawAllSoon;
    return renderer;
  }

  /** One that has drawn through this camera, or else the one that last drew this scene. */
  static showing(camera: GraphNode | null, scene: GraphNode): CanvasRenderer | undefined {
    const renderers = all.items();
    return (
      renderers.find((each) => camera && each.#camera === camera) ??
      renderers.find((each) => each.#output?.scene === scene && each.#output.lastDrawn === each)
    );
  }

  /** Redraws in the next animation frame, if the canvas shows a scene. */
  static requestRedraw(canvas: Canvas): void {
    const renderer = byCanvas.get(canvas);
    if (!renderer || renderer.#redrawRequested) return;
    renderer.#redrawRequested = true;
    requestAnimationFrame(() => {
      renderer.#redrawRequested = false;
      renderer.redraw();
    });
  }

  static #redrawAll(): void {
    for (const renderer of all.items()) renderer.redraw();
  }

  /** Once for all the labels of a font. It uses a timer, since a worker may have no animation frames. */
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

  /** That of its latest draw, at the canvas's present size. */
  get viewport(): Viewport {
    const width = this.canvas.width || defaultViewport.width;
    const height = this.canvas.height || defaultViewport.height;
    return { width, height, pixelRatio: this.#pixelRatio, camera: this.#camera };
  }

  /** Takes the canvas from any other scene, and draws. With a pacer, it may only upload a part of the frame. */
  show(
    output: SceneOutput,
    camera: GraphNode | null,
    pixelRatio: number = this.#pixelRatio,
    policy: DrawPolicy = 'always',
    pacer?: UploadPacer,
  ): void {
    this.#pixelRatio = pixelRatio;
    this.#draw(output, camera, policy, pacer);
    this.#camera = camera;
    this.attach(output);
    output.lastDrawn = this;
  }

  attach(output: SceneOutput): void {
    if (this.#output === output) return;
    this.#detach();
    this.#output = output;
    output.canvases.set(this.canvas, this);
  }

  /** Draws the same scene again, unless a frame loop is about to. It has no caller to throw to. */
  redraw(): void {
    if (!this.#output || !isAlive(this.#output.scene) || this.stopLoop || this.#camera?.disposed) return;
    try {
      this.#draw(this.#output, this.#camera, 'always');
    } catch (error) {
      reportLater(error);
    }
  }

  /** Starts the programs that a scene needs here, and uploads its data once they are ready. True if that is done. */
  prepare(scene: GraphNode, camera: GraphNode | null, pacer: UploadPacer): boolean {
    const context = this.#context;
    if (!context || context.gl.isContextLost()) return true;
    const viewport = { ...this.viewport, camera };
    // A view of its own, since the canvas may go on showing another scene meanwhile.
    const view = native.createView();
    try {
      return runDraw(scene, viewport, () => this.#submit(context, view, scene, viewport, 'prepare', pacer));
    } finally {
      if (isRunning()) native.destroyView(view);
    }
  }

  release(): void {
    this.#detach();
    this.#camera = null;
    if (isRunning()) native.destroyView(this.#view);
    this.#engine = undefined;
    if (this.#context2d) this.#context?.freeUnused();
    else this.#context?.free();
    if (!this.#context && isRunning()) native.releaseCpuRenderer();
  }

  #detach(): void {
    this.stopLoop?.();
    if (this.#output?.lastDrawn === this) this.#output.lastDrawn = undefined;
    this.#output?.canvases.delete(this.canvas);
    this.#output = undefined;
  }

  #draw(output: SceneOutput, camera: GraphNode | null, policy: DrawPolicy, pacer?: UploadPacer): void {
    const { width, height } = this.canvas;
    const context = this.#context;
    if (width === 0 || height === 0 || context?.gl.isContextLost()) return;
    if (this.#engine !== engine) {
      this.#view = native.createView();
      this.#triedParts.clear();
      this.#engine = engine;
      this.#contactShadow = undefined;
      this.#materials = undefined;
      this.#post = undefined;
      views.register(this, this.#view);
    }
    const viewport = { width, height, pixelRatio: this.#pixelRatio, camera };
    const log = warningLogOf(output.scene);
    runDraw(output.scene, viewport, () => {
      const before = this.framesDrawn;
      if (context) this.#drawOnGpu(context, output, viewport, policy, pacer);
      else this.#drawOnCpu(output, viewport, policy);
      CanvasRenderer.afterDraw?.(this, output.scene, camera, this.framesDrawn !== before);
    });
    while (this.#faults.length > 0) log.addOnce(this.#faults.shift() as FwglError);
    if (this.#failedImages === this.#failedBefore && output === this.#output) return;
    this.#failedBefore = this.#failedImages;
    log.gather();
  }

  #receiveStats({ stats, scene }: SceneOutput): void {
    const counts = engine.scratch;
    stats.drawCalls = counts[0];
    stats.triangles = counts[1];
    stats.objects = counts[2];
    stats.culled = counts[3];
    this.#failedImages = counts[4];
    if (counts[5] > 0) this.#faults.push(tooManyShadows(counts[5]));
    void loadDrawingParts(scene, this.#triedParts)?.then(CanvasRenderer.#redrawAll);
    // Only once, or a failed download would be tried at every frame.
    if (counts[6] > 0) this.#materials ??= loadPhysicalMaterials(scene)?.then(CanvasRenderer.#redrawAll);
    this.#post ??= loadPostProcessing(scene)?.then(CanvasRenderer.#redrawAll);
    this.#contactShadow ??= loadContactShadow(scene)?.then(CanvasRenderer.#redrawAll);
  }

  /** Makes a frame that is only drawn if it has changed also follow what the engine cannot see. */
  #refine(policy: DrawPolicy, { width, height }: Viewport): DrawPolicy {
    const clock = videoClock();
    const isResized = width !== this.#drawnWidth || height !== this.#drawnHeight;
    const needed = isResized ? 'always' : clock !== this.#videoClock ? 'noWaiting' : policy;
    this.#videoClock = clock;
    this.#drawnWidth = width;
    this.#drawnHeight = height;
    return skipsUnchanged(policy) ? needed : policy;
  }

  /** Returns whether it has drawn, or has prepared. */
  #submit(
    context: Context,
    view: Handle,
    scene: GraphNode,
    viewport: Viewport,
    policy: DrawPolicy,
    pacer: UploadPacer | undefined,
    output?: SceneOutput,
  ): boolean {
    const { gl } = context;
    const renderer = context.activate();
    const draw = (chosen: DrawPolicy, uploadBudget: number) => {
      const camera = sendViewport(viewport);
      const { scratch } = engine;
      scratch[3] = gl.drawingBufferWidth;
      scratch[4] = gl.drawingBufferHeight;
      scratch[5] = drawPolicies.indexOf(chosen);
      scratch[6] = uploadBudget;
      scratch[7] = pacer ? 1 : 0;
      const outcome = native.draw(renderer, view, scene._handle, camera);
      if (output) this.#receiveStats(output);
      if (outcome & 2) this.#faults.push(...engine.receive().warnings());
      return outcome;
    };
    const outcome = pacer ? pacer.run(gl, context.uploadSteps, policy, draw) : draw(policy, 0);
    return (outcome & 1) !== 0;
  }

  #drawOnGpu(context: Context, output: SceneOutput, viewport: Viewport, policy: DrawPolicy, pacer?: UploadPacer): void {
    const { gl } = context;
    if (this.#context2d && gl.canvas.width < viewport.width) gl.canvas.width = viewport.width;
    if (this.#context2d && gl.canvas.height < viewport.height) gl.canvas.height = viewport.height;
    // A device may give a smaller drawing buffer than was asked for, and the picture is then stretched.
    const width = Math.min(viewport.width, gl.drawingBufferWidth);
    const height = Math.min(viewport.height, gl.drawingBufferHeight);

    const drew = this.#submit(
      context,
      this.#view,
      output.scene,
      { ...viewport, width, height },
      this.#refine(policy, viewport),
      pacer,
      output,
    );
    if (drew) this.framesDrawn++;
    if (drew && this.#context2d) blit(this.#context2d, gl, width, height);
  }

  #drawOnCpu(output: SceneOutput, viewport: Viewport, policy: DrawPolicy): void {
    const context2d = this.#context2d as Context2D;
    const pixels = drawOnCpu(this.#view, output.scene, viewport, skipsUnchanged(this.#refine(policy, viewport)));
    this.#receiveStats(output);
    if (pixels.length === 0) return;
    this.framesDrawn++;
    const picture = context2d.createImageData(viewport.width, viewport.height);
    picture.data.set(pixels);
    context2d.putImageData(picture, 0, 0);
  }
}

function tooManyShadows(limit: number): FwglError {
  return new FwglError(
    'LIMIT_EXCEEDED',
    `Only the first ${limit} lights with \`shadows\` cast them. Turn that off on the others.`,
  );
}

/** Copies the bottom left of the shared context's drawing buffer over a whole canvas. */
function blit(target: Context2D, gl: WebGL2RenderingContext, width: number, height: number): void {
  const { canvas } = target;
  target.save();
  target.resetTransform();
  target.globalAlpha = 1;
  target.globalCompositeOperation = 'copy';
  target.drawImage(gl.canvas, 0, gl.drawingBufferHeight - height, width, height, 0, 0, canvas.width, canvas.height);
  target.restore();
}
