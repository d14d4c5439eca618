// What a scene keeps on the JavaScript side: its warnings, and the canvases that wait for its images.

import { failureOf, hasFailures, isLoading, onImagesSettled, settledOrReleased } from '../assets/image-jobs.js';
import type { FwglError } from '../errors.js';
import { locate } from '../files.js';
import type { Handle } from '../native/api.js';
import { engine, isRunning, native } from '../native/engine.js';
import { pauseForCollection } from '../native/pressure.js';
import { platform } from '../platform.js';
import type { CanvasRenderer, FrameStats } from '../renderer/canvas-renderer.js';
import type { FrameLoop } from '../renderer/frame-loop.js';
import { WeakList } from '../values/weak-list.js';
import type { GraphNode } from './container.js';
import { rootOf } from './graph-node.js';
import { hooks } from './plugins.js';

const watching = new WeakList<SceneState>();

const carriers = new WeakList<GraphNode>();
/** By their messages. */
const carried = new WeakMap<GraphNode, Map<string, FwglError>>();

/** Gives a node warnings for whichever scene it ends up in. */
export function addWarnings(node: GraphNode, warnings: FwglError[]): void {
  if (warnings.length === 0) return;
  const known = carried.get(node) ?? new Map<string, FwglError>();
  carriers.add(node);
  carried.set(node, known);
  for (const warning of warnings) if (!known.has(warning.message)) known.set(warning.message, warning);
  const state = rootOf(node)._extra;
  if (state instanceof SceneState) for (const { message } of warnings) state.warn(known.get(message) as FwglError);
}

export function imagesOf(top: GraphNode): Handle[] {
  native.listImages(top._handle);
  const answer = engine.receive();
  return answer.rest(() => answer.number());
}

/** Resolves when no image in it is loading, or it has been disposed meanwhile. */
export async function imagesSettled(top: GraphNode): Promise<void> {
  if (pauseForCollection() && !top.disposed) {
    await pauseForCollection();
    if (!isRunning() || top.disposed) return;
  }
  for (let waiting = imagesOf(top).filter(isLoading); waiting.length > 0; waiting = imagesOf(top).filter(isLoading)) {
    await settledOrReleased(waiting);
    if (!isRunning() || top.disposed) return;
  }
}

onImagesSettled((images) => {
  for (const state of watching.items()) state.imagesSettled(images);
});

/** Throws from a task of its own, where the page's error handlers see it and nothing else is interrupted. */
export function reportLater(error: unknown): void {
  queueMicrotask(() => {
    throw error;
  });
}

export class SceneState {
  readonly scene: GraphNode;
  readonly surfaces = new Set<CanvasRenderer>();
  readonly listeners = new Set<(warning: FwglError) => void>();
  readonly warnings = new Set<FwglError>();
  readonly stats: FrameStats = { drawCalls: 0, triangles: 0, objects: 0, culled: 0 };
  lastDrawn: CanvasRenderer | undefined;
  runner: FrameLoop | undefined;
  /** What the addresses in its file start from. */
  findBase = (): URL => locate('./');

  constructor(scene: GraphNode) {
    this.scene = scene;
  }

  get alive(): boolean {
    return isRunning() && !this.scene.disposed;
  }

  /** From now on it hears when images arrive or fail. */
  watchImages(): void {
    watching.add(this);
  }

  warn(warning: FwglError): void {
    if (this.warnings.has(warning)) return;
    this.warnings.add(warning);
    if (this.listeners.size === 0) platform.warn(warning);
    for (const listener of [...this.listeners]) {
      try {
        listener(warning);
      } catch (error) {
        reportLater(error);
      }
    }
  }

  /** Each canvas, and a restored one, finds the same fault afresh. */
  warnOnce(warning: FwglError): void {
    if (![...this.warnings].some(({ message }) => message === warning.message)) this.warn(warning);
  }

  /** Textures and models are loaded outside any scene, so a scene learns of their faults by looking at what it has. */
  gatherWarnings(): void {
    for (const node of carriers.items()) {
      if (rootOf(node) === this.scene) for (const warning of carried.get(node)?.values() ?? []) this.warn(warning);
    }
    if (!hasFailures()) return;
    for (const image of imagesOf(this.scene)) {
      const failure = failureOf(image);
      if (failure) this.warn(failure);
    }
  }

  imagesSettled(settled: Set<Handle>): void {
    if (!this.alive || !imagesOf(this.scene).some((image) => settled.has(image))) return;
    for (const surface of this.surfaces) surface.redraw();
    this.gatherWarnings();
  }

  async ready(): Promise<void> {
    if (hooks.ready) await hooks.ready(this.scene);
    if (!hooks.ready || this.alive) await imagesSettled(this.scene);
    if (this.alive) this.gatherWarnings();
  }
}
