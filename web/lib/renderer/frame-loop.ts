import { reportLater, wrongValue } from '../errors.js';
import type { GraphNode } from '../graph/graph-node.js';
import { runUpdate } from '../graph/plugins.js';
import type { CanvasRenderer, SceneOutput } from './canvas-renderer.js';
import { CanvasWatcher } from './canvas-watcher.js';
import { UploadPacer } from './upload-pacer.js';

/**
 * The render loop that {@link Scene.run} returns.
 * @public
 */
export interface Loop {
  /** Stops the loop, leaving the last frame on the canvas. Calling it twice is harmless. */
  stop(): void;
  /** While this is true, the scene's time stands still. `onFrame` is still called, and changes are still drawn. */
  paused: boolean;
  /** As in {@link RunOptions}. Lower it to draw fewer pixels for a while. */
  maxPixelRatio: number;
  /** How many frames it has drawn. It skips those in which nothing has changed. */
  readonly framesDrawn: number;
}

export type FrameCallback = (seconds: number) => void;

export interface LoopSettings {
  onFrame: FrameCallback | null;
  camera: GraphNode | null;
  maxPixelRatio: number;
  refine: boolean;
}

interface Entry extends LoopSettings {
  loop: Loop;
  renderer: CanvasRenderer;
  watcher: CanvasWatcher;
  pacer: UploadPacer;
  isNew: boolean;
}

/** Caps the delta time, so that a hidden tab or a pause in a debugger does not make one long frame. */
const maxFrameSeconds = 0.25;

export function secondsBetween(earlier: number | undefined, later: number): number {
  return earlier === undefined ? 0 : Math.min(Math.max(later - earlier, 0) / 1000, maxFrameSeconds);
}

export function checkedPixelRatio(ratio: unknown): number {
  if (typeof ratio !== 'number' || !(ratio > 0)) throw wrongValue('maxPixelRatio', 'a number above 0', ratio);
  return ratio;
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

  start(renderer: CanvasRenderer, settings: LoopSettings): Loop {
    renderer.stopLoop?.();
    renderer.attach(this.#output);
    const drawnBefore = renderer.framesDrawn;
    const watcher = new CanvasWatcher(renderer.canvas);
    const stop = () => {
      watcher.dispose();
      if (this.#entries.delete(entry)) renderer.stopLoop = undefined;
    };
    const entry: Entry = {
      ...settings,
      loop: {
        stop,
        paused: false,
        get maxPixelRatio() {
          return entry.maxPixelRatio;
        },
        set maxPixelRatio(ratio) {
          entry.maxPixelRatio = checkedPixelRatio(ratio);
        },
        get framesDrawn() {
          return renderer.framesDrawn - drawnBefore;
        },
      },
      renderer,
      watcher,
      pacer: new UploadPacer(),
      isNew: true,
    };
    renderer.stopLoop = stop;
    this.#entries.add(entry);
    if (!this.#scheduled) requestAnimationFrame(this.#frame);
    this.#scheduled = true;
    return entry.loop;
  }

  readonly #frame = (time: number): void => {
    this.#seconds = secondsBetween(this.#lastTime, time);
    // A copy, so that a loop that an onFrame starts waits for the next frame. Otherwise this could go on for ever.
    const entries = [...this.#entries];
    for (const entry of entries) this.#attempt(entry, this.#call);
    const playing = [...this.#entries].find(({ loop, isNew }) => !loop.paused || isNew);
    if (playing) this.#attempt(playing, this.#update);
    for (const entry of entries) this.#attempt(entry, this.#draw);

    this.#scheduled = this.#entries.size > 0;
    this.#lastTime = this.#scheduled ? time : undefined;
    if (this.#scheduled) requestAnimationFrame(this.#frame);
  };

  readonly #call = ({ onFrame }: Entry): void => onFrame?.(this.#seconds);
  // A loop that starts paused still needs one update, which poses the scene.
  readonly #update = ({ loop }: Entry): void => runUpdate(this.#output.scene, loop.paused ? 0 : this.#seconds);
  readonly #draw = (entry: Entry): void => {
    const { renderer, camera, watcher, maxPixelRatio } = entry;
    entry.isNew = false;
    if (watcher.isOffScreen) return;
    const pixelRatio = watcher.followCssSize(maxPixelRatio);
    const policy = entry.refine ? 'refine' : 'ifChanged';
    renderer.show(this.#output, camera, pixelRatio, watcher.takeCleared() ? 'always' : policy, entry.pacer);
  };

  #attempt(entry: Entry, step: (entry: Entry) => void): void {
    try {
      if (this.#entries.has(entry)) step(entry);
    } catch (error) {
      entry.loop.stop();
      reportLater(error);
    }
  }
}
