// WebGL2 contexts. Browsers drop the oldest past about 16, so only a page's first few canvases get one of their
// own, which is the quickest way to the screen. The rest share one, and are given a copy of its picture.

import { forgetFreedHeldImages, rescueHeldImages } from '../assets/held-images.js';
import { uploadVideo } from '../assets/page-images.js';
import { type Canvas, makeCanvas, noWebGl2 } from '../canvases.js';
import type { Handle } from '../native/api.js';
import { engine, glLayer, isRunning, native } from '../native/engine.js';
import { UploadSteps } from '../upload-budget.js';
import { WeakList } from '../values/weak-list.js';

const maxOwnContexts = 4;
/**
 * The engine draws into buffers of its own, which it discards after each frame. The canvas keeps only the finished
 * picture, which `toDataURL` and `drawImage` can then read at any time.
 */
const attributes: WebGLContextAttributes = { antialias: false, depth: false, preserveDrawingBuffer: true };

// A canvas keeps its context for as long as it lives, released or not.
const own = new WeakList<Context>();
let shared: Context | undefined;

/** Half floats need not be multisampled even where they can be drawn into. */
function enableFloatTargets(gl: WebGL2RenderingContext): boolean {
  if (!gl.getExtension('EXT_color_buffer_float') && !gl.getExtension('EXT_color_buffer_half_float')) return false;
  const counts: Int32Array | null = gl.getInternalformatParameter(gl.RENDERBUFFER, gl.RGBA16F, gl.SAMPLES);
  return counts?.includes(4) ?? false;
}

export class Context {
  readonly gl: WebGL2RenderingContext;
  /** Called when the browser gives the context back after taking it away. */
  onRestored: (() => void) | undefined;
  readonly uploadSteps = new UploadSteps();
  #engine: object | undefined;
  #id = 0;
  #renderer: Handle = 0;

  private constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
    gl.canvas.addEventListener('webglcontextlost', (event) => {
      // Without this the browser never restores it.
      event.preventDefault();
      this.free();
    });
    gl.canvas.addEventListener('webglcontextrestored', () => this.onRestored?.());
  }

  static mayOwn(): boolean {
    return own.items().length < maxOwnContexts;
  }

  /** Undefined if the canvas has a context of another type, or there is no WebGL2. */
  static ownedBy(canvas: Canvas): Context | undefined {
    const context = Context.#on(canvas);
    if (context) own.add(context);
    return context;
  }

  static shared(): Context {
    shared ??= Context.#on(makeCanvas(1, 1));
    if (!shared) throw noWebGl2();
    return shared;
  }

  static #on(canvas: Canvas): Context | undefined {
    const gl = canvas.getContext('webgl2', attributes) as WebGL2RenderingContext | null;
    return gl ? new Context(gl) : undefined;
  }

  /** Makes it the engine's current context, and returns its renderer. */
  activate(): Handle {
    if (this.#engine !== engine) {
      this.#id = glLayer().registerContext(this.gl, { majorVersion: 2 });
      Object.assign(glLayer(), { uploadVideo, enableFloatTargets });
      this.#engine = engine;
      this.#renderer = 0;
    }
    glLayer().makeContextCurrent(this.#id);
    this.#renderer ||= this.#createRenderer();
    return this.#renderer;
  }

  #createRenderer(): Handle {
    const { gl } = this;
    // Emscripten looks for the extension under this name.
    const { multiDrawWebgl } = Object.assign(gl, { multiDrawWebgl: gl.getExtension('WEBGL_multi_draw') });
    const clipControl = gl.getExtension('EXT_clip_control');
    clipControl?.clipControlEXT(clipControl.LOWER_LEFT_EXT, clipControl.ZERO_TO_ONE_EXT);
    // The program may have made the context itself, with other attributes.
    const { antialias, alpha } = gl.getContextAttributes() ?? {};
    const features = [multiDrawWebgl, gl.getExtension('KHR_parallel_shader_compile'), clipControl, alpha && !antialias];
    engine.scratch.set([gl.getParameter(gl.MAX_TEXTURE_SIZE) ?? 0, ...features.map((has) => (has ? 1 : 0))]);
    return native.createRenderer();
  }

  get #inUse(): boolean {
    return isRunning() && this.#engine === engine;
  }

  freeUnused(): void {
    if (this.#inUse) native.tidyRenderer(this.activate());
  }

  /** Frees all of its GPU objects. They are made again if it is drawn with. */
  free(): void {
    if (this.#inUse) {
      rescueHeldImages(this.gl);
      glLayer().makeContextCurrent(this.#id);
      native.destroyRenderer(this.#renderer);
      glLayer().makeContextCurrent(0);
      glLayer().deleteContext(this.#id);
    }
    this.#engine = undefined;
  }
}

/** A draw does this too, but there may be no further draw. */
export function freeUnusedGpuObjects(): void {
  forgetFreedHeldImages();
  for (const context of [...own.items(), shared]) context?.freeUnused();
}

let isFreeingQueued = false;

/** Once for any number of calls in a task. */
export function freeUnusedGpuObjectsSoon(): void {
  if (isFreeingQueued) return;
  isFreeingQueued = true;
  queueMicrotask(() => {
    isFreeingQueued = false;
    freeUnusedGpuObjects();
  });
}
