import { type Canvas, checkCanvas, makeCanvas } from '../canvases.js';
import { FwglError } from '../errors.js';
import { type GraphNode, isAlive } from '../graph/graph-node.js';
import { watchImages } from '../graph/images.js';
import type { Viewport } from '../graph/plugins.js';
import { warningLogOf } from '../graph/warnings.js';
import { CanvasRenderer, type FrameStats, type SceneOutput } from './canvas-renderer.js';
import { freeUnusedGpuObjects } from './context.js';
import { FrameLoop, type Loop, type LoopSettings } from './frame-loop.js';
import { UploadPacer } from './upload-pacer.js';
import { defaultViewport } from './viewport.js';

/** What a scene delegates all of its drawing to: its canvases, its frame loop and its snapshots. */
export class SceneRenderer implements SceneOutput {
  readonly scene: GraphNode;
  readonly canvases = new Map<Canvas, CanvasRenderer>();
  readonly stats: FrameStats = { drawCalls: 0, triangles: 0, objects: 0, culled: 0 };
  lastDrawn: CanvasRenderer | undefined;
  private loop: FrameLoop | undefined;

  constructor(scene: GraphNode) {
    this.scene = scene;
  }

  /** That of the latest draw. */
  get viewport(): Viewport {
    return this.lastDrawn?.viewport ?? defaultViewport;
  }

  draw(canvas: Canvas, camera: GraphNode | null): void {
    CanvasRenderer.of(canvas).show(this, camera);
    watchImages(this);
  }

  run(canvas: Canvas, settings: LoopSettings): Loop {
    this.loop ??= new FrameLoop(this);
    watchImages(this);
    return this.loop.start(CanvasRenderer.of(canvas), settings);
  }

  /** It resolves early if the scene is disposed. */
  async prepare(canvas: Canvas, camera: GraphNode | null): Promise<void> {
    const renderer = CanvasRenderer.of(canvas);
    const pacer = new UploadPacer();
    // A timer, since a worker or a hidden page may have no animation frames.
    while (isAlive(this.scene) && !renderer.prepare(this.scene, camera?.disposed ? null : camera, pacer))
      await new Promise((resolve) => setTimeout(resolve, 8));
  }

  release(canvas: Canvas): void {
    checkCanvas(canvas);
    this.canvases.get(canvas)?.release();
  }

  dispose(): void {
    for (const renderer of this.canvases.values()) renderer.release();
    freeUnusedGpuObjects();
  }

  onImageSettled(): void {
    for (const renderer of this.canvases.values()) renderer.redraw();
    warningLogOf(this.scene).gather();
  }

  /** A PNG. It draws on a canvas of its own, so that the page's canvases are left as they are. */
  async snapshot({ width, height, pixelRatio, camera }: Viewport): Promise<Blob> {
    const { lastDrawn } = this;
    const canvas = makeCanvas(width, height);
    // With a 2D context it uses the shared WebGL2 context, and takes none from the page.
    canvas.getContext('2d');
    const renderer = CanvasRenderer.of(canvas);
    try {
      renderer.show(this, camera, pixelRatio);
    } finally {
      renderer.release();
      this.lastDrawn = lastDrawn;
    }
    const png = await encodePng(canvas);
    if (png) return png;
    throw new FwglError('GRAPHICS_FAILED', `The browser could not make a PNG of ${width} x ${height} pixels.`);
  }
}

function encodePng(canvas: Canvas): Promise<Blob | null> {
  return 'toBlob' in canvas ? new Promise((resolve) => canvas.toBlob(resolve)) : canvas.convertToBlob();
}
