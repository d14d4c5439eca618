import type { Canvas } from '../canvases.js';
import { reportLater } from '../errors.js';
import type { GraphNode } from '../graph/graph-node.js';
import { runUpdate } from '../graph/plugins.js';
import type { CanvasRenderer, SceneOutput } from './canvas-renderer.js';

/**
 * The render loop that {@link Scene.run} returns.
 * @public
 */
export interface Loop {
  /** Stops the loop, leaving the last frame on the canvas. Calling it twice is harmless. */
  stop(): void;
}

export type FrameCallback = (seconds: number) => void;

interface Entry extends Loop {
  renderer: CanvasRenderer;
  onFrame: FrameCallback | null;
  camera: GraphNode | null;
}

/** Caps the delta time, so that a hidden tab or a pause in a debugger does not make one long frame. */
const maxFrameSeconds = 0.25;

export function secondsBetween(earlier: number | undefined, later: number): number {
  return earlier === undefined ? 0 : Math.min(Math.max(later - earlier, 0) / 1000, maxFrameSeconds);
}

function followCssSize(canvas: Canvas): void {
  if (!('clientWidth' in canvas)) return;
  const { clientWidth, clientHeight } = canvas;
  const width = Math.round(clientWidth * devicePixelRatio);
  const height = Math.round(clientHeight * devicePixelRatio);
  if (width === 0 || height === 0 || (width === canvas.width && height === canvas.height)) return;
  canvas.width = width;
  canvas.height = height;
  // A canvas that CSS gives no size takes that of its pixels, and would grow with every frame.
  if (canvas.clientWidth !== clientWidth) canvas.style.width = `${clientWidth}px`;
  if (Math.abs(canvas.clientHeight - clientHeight) > 1) canvas.style.height = `${clientHeight}px`;
}

/** Runs all the render loops of one scene in one animation frame. */
export class FrameLoop {
  readonly #output: SceneOutput;
  readonly #entries = new Set<Entry>();
  #scheduled = false;
  #lastTime: number | undefined;
  #seconds = 0;

  constructor(output: SceneOutput) {
    this.#output = output;
  }

  start(renderer: CanvasRenderer, onFrame: FrameCallback | null, camera: GraphNode | null): Loop {
    renderer.stopLoop?.();
    renderer.attach(this.#output);
    const stop = () => {
      if (this.#entries.delete(entry)) renderer.stopLoop = undefined;
    };
    const entry: Entry = { renderer, onFrame, camera, stop };
    renderer.stopLoop = stop;
    this.#entries.add(entry);
    if (!this.#scheduled) requestAnimationFrame(this.#frame);
    this.#scheduled = true;
    return { stop };
  }

  readonly #frame = (time: number): void => {
    this.#seconds = secondsBetween(this.#lastTime, time);
    // A copy, so that a loop that an onFrame starts waits for the next frame. Otherwise this could go on for ever.
    const entries = [...this.#entries];
    for (const entry of entries) this.#attempt(entry, this.#call);
    const [first] = this.#entries;
    if (first) this.#attempt(first, this.#update);
    for (const entry of entries) this.#attempt(entry, this.#draw);

    this.#scheduled = this.#entries.size > 0;
    this.#lastTime = this.#scheduled ? time : undefined;
    if (this.#scheduled) requestAnimationFrame(this.#frame);
  };

  readonly #call = ({ onFrame }: Entry): void => onFrame?.(this.#seconds);
  readonly #update = (): void => runUpdate(this.#output.scene, this.#seconds);
  readonly #draw = ({ renderer, camera }: Entry): void => {
    followCssSize(renderer.canvas);
    renderer.show(this.#output, camera, 'clientWidth' in renderer.canvas ? devicePixelRatio : 1);
  };

  #attempt(entry: Entry, step: (entry: Entry) => void): void {
    try {
      if (this.#entries.has(entry)) step(entry);
    } catch (error) {
      entry.stop();
      reportLater(error);
    }
  }
}
