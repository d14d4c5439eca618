import { type Canvas, FwglError, type LoadOptions, loadScene, Scene } from 'fwgl';
import { wrongValue } from '../../errors.js';
import { checkFunction } from '../../values/checks.js';

/**
 * What a {@link Stage} can show: a scene file's URL, a scene, or a function that makes one.
 * @public
 */
export type SceneSource = string | URL | Scene | (() => Scene | Promise<Scene>);

/**
 * A scene manager: runs one scene at a time on a canvas, and switches once the next has loaded.
 * @public
 */
export class Stage {
  readonly #canvas: Canvas | null;
  #scene: Scene | null = null;
  #last: Parameters<Stage['show']> | null = null;
  #changes = 0;
  /** Cancels the scene change that is in progress. */
  #cancelPending: (() => void) | undefined;

  /** @param canvas - Without one, as in Node, the program calls each scene's `update`. */
  constructor(canvas: Canvas | null = null) {
    if (canvas !== null && typeof canvas.getContext !== 'function')
      throw wrongValue("A stage's argument", 'a canvas', canvas);
    this.#canvas = canvas;
  }

  /** The current scene, or null. */
  get scene(): Scene | null {
    return this.#scene;
  }

  /**
   * Loads a scene, sets it up and runs it, and then disposes the previous one. If that fails, the previous one stays.
   * @param setUp - Is called, and awaited, before the scene's first step.
   * @returns The scene, or null if a later call has superseded this one.
   */
  async show(
    source: SceneSource,
    setUp?: ((scene: Scene) => unknown) | null,
    options?: LoadOptions,
  ): Promise<Scene | null> {
    if (setUp != null) checkFunction("show's second argument", setUp);
    const change = ++this.#changes;
    this.#cancelPending?.();
    // Awaits even a ready-made scene, so that a step that asks for the change finishes in the old scene.
    const scene = await (source instanceof Scene
      ? source
      : typeof source === 'function'
        ? source()
        : this.#load(source, options));
    if (scene === null && change !== this.#changes) return null;
    if (!(scene instanceof Scene)) throw wrongValue("What show's function returns", 'a Scene', scene);
    const old = this.#scene;
    try {
      if (change === this.#changes) await setUp?.(scene);
      if (change === this.#changes) await Promise.race([scene.ready(), this.#superseded()]);
      if (change !== this.#changes) return null;
      if (this.#canvas) scene.run(this.#canvas);
      this.#scene = scene;
    } finally {
      if (scene !== this.#scene && scene !== source) scene.dispose();
    }
    this.#last = [source, setUp, { onProgress: options?.onProgress }];
    if (old !== scene) old?.dispose();
    return scene;
  }

  #superseded(): Promise<null> {
    return new Promise((resolve) => {
      this.#cancelPending = () => resolve(null);
    });
  }

  /** Null if a later change supersedes it. */
  async #load(address: string | URL, options: LoadOptions | undefined): Promise<Scene | null> {
    const given = options?.signal;
    // loadScene reports what is wrong with such options.
    if (
      options !== undefined &&
      (typeof options !== 'object' || !options || (given !== undefined && !given?.addEventListener))
    )
      return loadScene(address, options);
    const controller = new AbortController();
    const abort = () => controller.abort(given?.reason);
    this.#cancelPending = abort;
    if (given?.aborted) abort();
    given?.addEventListener('abort', abort);
    try {
      return await loadScene(address, { ...options, signal: controller.signal });
    } catch (error) {
      if (controller.signal.aborted && !given?.aborted) return null;
      throw error;
    } finally {
      given?.removeEventListener('abort', abort);
    }
  }

  /** Repeats the last `show` that succeeded, with a fresh scene. */
  async restart(): Promise<Scene | null> {
    if (this.#last && !(this.#last[0] instanceof Scene)) return this.show(...this.#last);
    throw new FwglError(
      'INVALID_ARGUMENT',
      'To restart, the stage must have shown a file, or a function that makes a scene.',
    );
  }

  /** Disposes the current scene, and cancels any that is loading. */
  dispose(): void {
    this.#changes++;
    this.#cancelPending?.();
    this.#scene?.dispose();
    this.#scene = null;
    this.#last = null;
  }
}
