import { onMemoryGrowth } from '../assets/engine-memory.js';
import { unlessOutOfMemory } from '../assets/idle-images.js';
import { forgetFreedPageImages } from '../assets/page-images.js';
import { type Canvas, checkCanvas, hasCanvases, isCanvas } from '../canvases.js';
import { type FwglError, wrongValue } from '../errors.js';
import { locate } from '../files.js';
import { loadContactShadow } from '../graph/contact-shadow.js';
import { loadDrawingParts } from '../graph/drawing-parts.js';
import { collectWhenUnreachable } from '../graph/garbage.js';
import { checkAlive, GraphNode, isAlive, receiveNode, registerKind, rootOf } from '../graph/graph-node.js';
import { imagesSettled } from '../graph/images.js';
import { listen } from '../graph/node-listeners.js';
import { loadPhysicalMaterials } from '../graph/physical-materials.js';
import { plugins, runUpdate } from '../graph/plugins.js';
import { loadPostProcessing } from '../graph/post-processing.js';
import { warningLogOf } from '../graph/warnings.js';
import { engine, hasEnginePart, native } from '../native/engine.js';
import type { FrameStats } from '../renderer/canvas-renderer.js';
import { checkedPixelRatio, type Loop } from '../renderer/frame-loop.js';
import type { PointerRay, ScreenPoint } from '../renderer/projection.js';
import { SceneRenderer } from '../renderer/scene-renderer.js';
import { renderToPng } from '../renderer/software.js';
import { applyOptions, checkOptions, isOptions } from '../values/options.js';
import type { PointLike } from '../values/point.js';
import { disposeWithImages } from './disposal.js';
import { EnvironmentSettings, environmentOptions, type SceneOptions } from './environment.js';
import { evictDetached } from './eviction.js';
import {
  diagnose,
  type Hit,
  type PointerLike,
  pickIn,
  pickPixel,
  pickPointer,
  rayAt,
  raycast,
  toScreen,
} from './inspection.js';
import { type Camera, checkCamera } from './nodes/camera.js';
import { Light } from './nodes/light.js';
import type { NodeEvent, NodeEventName } from './nodes/node-events.js';
import { finishConstruction, SceneNode } from './nodes/scene-node.js';
import { checkFilter, type PickOptions, pickFilter, type RaycastOptions } from './ray-filter.js';
import { type SnapshotOptions, snapshotViewport } from './snapshot.js';

// A node's module cannot import this one, which imports it, so the members that name a Scene or a Hit are here.
declare module './nodes/scene-node.js' {
  interface NodeReference {
    /** The node or the scene that has the component, the clip or the texture. */
    owner: Scene | SceneNode;
  }
}

declare module './nodes/scene-node.js' {
  interface SceneNode {
    /** The scene that it is in, at any depth, or null. */
    readonly scene: Scene | null;
  }
}

declare module './nodes/node-events.js' {
  interface NodeEvent {
    /** Where the pointer is, or for `pointerleave` where it last was. For the keyboard, it is the node's middle. */
    readonly hit: Hit;
    /** The node that the event started at: the object that was hit, or the node that has the keyboard's focus. */
    readonly target: SceneNode;
    /** The node or the scene whose listener this is. */
    readonly currentTarget: Scene | SceneNode;
  }
}

Object.defineProperty(SceneNode.prototype, 'scene', {
  get(): GraphNode | null {
    checkAlive(this);
    const root = rootOf(this);
    return root instanceof Scene ? root : null;
  },
});

onMemoryGrowth(() => unlessOutOfMemory(evictDetached));

/**
 * The options of {@link Scene.run}.
 * @public
 */
export interface RunOptions {
  /** As for {@link Scene.draw}. */
  camera?: Camera | null;
  /** The most canvas pixels for each CSS pixel: 2 by default. A phone's 3 would take more than twice the work. */
  maxPixelRatio?: number;
  /**
   * Whether a picture that stands still is refined for a few frames, which smooths edges, shadows and ambient occlusion,
   * before drawing stops: true by default. With false, the loop shows exactly what {@link Scene.draw} does.
   */
  refine?: boolean;
}

/**
 * Whatever can hold nodes. A function that takes one can add, find, measure and animate in a scene or a node alike.
 * @public
 */
export type SceneOrNode = Scene | SceneNode;

function rendererOf(scene: Scene): SceneRenderer {
  scene._renderer ??= new SceneRenderer(scene);
  return scene._renderer;
}

/**
 * The root of a scene graph of objects, cameras and lights. It can be drawn on any number of canvases.
 * @public
 */
export class Scene extends EnvironmentSettings {
  /** @internal */
  static readonly _kind: number = registerKind('scene', this);

  // A scene that is loaded does not run this class's constructor, so these are set when they are needed.
  /** @internal */
  declare _renderer: SceneRenderer | undefined;
  /** @internal */
  declare _findBase: (() => URL) | undefined;

  constructor(options?: SceneOptions) {
    super(native.createNode(new.target._kind));
    if (options !== undefined) finishConstruction(this, () => applyOptions(this, options, environmentOptions));
    collectWhenUnreachable(this);
  }

  /** The camera that is used when a draw names none: the first that was added, unless you set another in the scene. */
  get activeCamera(): Camera | null {
    native.findActiveCamera(this._handle);
    return receiveNode(this) as Camera | null;
  }

  set activeCamera(camera: Camera) {
    checkCamera('activeCamera', camera);
    native.setActiveCamera(this._handle, camera._handle);
  }

  /** The scene's clock: the seconds that {@link Scene.update} has been given so far. */
  get time(): number {
    return native.getTime(this._handle);
  }

  /**
   * The base for its relative URLs: the URL of its scene file or archive after any redirects, or else the page's
   * folder.
   */
  get baseUrl(): string {
    checkAlive(this);
    return (this._findBase?.() ?? locate('./')).href;
  }

  /**
   * The attributes that its scene file wrote on `<scene>`, even with their default values, by the names written there.
   * It is empty for a scene that is not from such a file.
   */
  get fileAttributes(): string[] {
    checkAlive(this);
    if (!hasEnginePart('xml')) return [];
    native.listSceneAttributes(this._handle);
    const answer = engine.receive();
    return answer.rest(() => answer.text());
  }

  /** Statistics of the latest draw. Returns a copy. */
  get stats(): FrameStats {
    checkAlive(this);
    return { ...rendererOf(this).stats };
  }

  /** What went wrong without stopping the scene, such as a missing texture or an unknown attribute. Returns a copy. */
  get warnings(): FwglError[] {
    checkAlive(this);
    const log = warningLogOf(this);
    log.gather();
    return [...log.warnings];
  }

  /** The same as `addObject`, for a camera. */
  addCamera<T extends Camera>(camera: T): T {
    checkCamera("addCamera's argument", camera);
    return this.addObject(camera);
  }

  /**
   * The same as `addObject`, for a light. A scene with no light or environment map is drawn unlit, in plain colours.
   */
  addLight<T extends Light>(light: T): T {
    if (!((light as unknown) instanceof Light)) throw wrongValue("addLight's argument", 'a Light', light);
    return this.addObject(light);
  }

  /** Advances animation and the game systems by this many seconds. {@link Scene.run} calls it for you. */
  update(seconds: number): void {
    if (typeof seconds !== 'number') throw wrongValue("update's argument", 'a number of seconds', seconds);
    runUpdate(this, seconds);
  }

  /**
   * Renders one frame now, at the canvas's own size. The frame is redrawn automatically when a texture arrives.
   * @param camera - By default, the active camera. If the scene has none, the view frames all of it.
   */
  draw(canvas: Canvas, camera?: Camera | null): void {
    if (camera != null) checkCamera("draw's camera", camera);
    checkAlive(this);
    rendererOf(this).draw(canvas, camera ?? null);
  }

  /**
   * Starts a render loop, which follows the canvas's CSS size and the device pixel ratio. Each frame calls `onFrame`,
   * then `update`, and then draws, unless nothing has changed or the canvas is off screen. The scene is updated once a
   * frame, however many canvases show it. An exception stops the loop.
   * @param onFrame - Receives the delta time: the seconds since the last frame, capped at 0.25.
   * @param options - Or just a camera.
   */
  run(canvas: Canvas, onFrame?: ((seconds: number) => void) | null, options?: RunOptions | Camera | null): Loop {
    if (onFrame != null && typeof onFrame !== 'function') throw wrongValue("run's onFrame", 'a function', onFrame);
    if (isOptions(options)) checkOptions(options, ['camera', 'maxPixelRatio', 'refine']);
    const {
      camera = null,
      maxPixelRatio = 2,
      refine = true,
    } = (isOptions(options) ? options : { camera: options }) as RunOptions;
    if (camera !== null) checkCamera("run's camera", camera);
    if (typeof refine !== 'boolean') throw wrongValue('refine', 'true or false', refine);
    checkedPixelRatio(maxPixelRatio);
    checkAlive(this);
    return rendererOf(this).run(canvas, { onFrame: onFrame ?? null, camera, maxPixelRatio, refine });
  }

  /**
   * Waits for the scene's files, and then compiles the shaders and uploads the data that its next draw on this canvas
   * needs. Where the browser can compile in the background, the page goes on meanwhile.
   * @param camera - As for {@link Scene.draw}.
   */
  async prepare(canvas: Canvas, camera?: Camera | null): Promise<void> {
    checkCanvas(canvas);
    if (camera != null) checkCamera("prepare's camera", camera);
    await this.ready();
    await rendererOf(this).prepare(canvas, camera ?? null);
  }

  /** Releases a canvas that shows this scene: its render loop stops, and its GPU resources are freed. */
  release(canvas: Canvas): void {
    rendererOf(this).release(canvas);
  }

  /**
   * A screenshot of the scene as a PNG, once its textures have loaded. By default it has the size and camera of the
   * latest draw; before any, it is 800 by 600.
   */
  async snapshot(options: SnapshotOptions = {}): Promise<Blob> {
    await this.ready();
    checkAlive(this);
    const viewport = snapshotViewport(rendererOf(this), options);
    if (hasCanvases()) return rendererOf(this).snapshot(viewport);
    return new Blob([await renderToPng(this, viewport)], { type: 'image/png' });
  }

  /**
   * Projects a point of the world onto a canvas, through the camera as it is now.
   * @param canvas - By default, that of the latest draw. Before any, the picture is 800 by 600.
   */
  toScreen(point: PointLike, canvas?: Canvas): ScreenPoint {
    checkAlive(this);
    return toScreen(rendererOf(this), point, canvas);
  }

  /** The ray from the camera through a pointer, which may be outside the canvas, as it can be during a drag. */
  rayAt(event: PointerLike): PointerRay {
    checkAlive(this);
    return rayAt(rendererOf(this), event);
  }

  /**
   * Picking: the object under a pointer, on the canvas that the event came from, or null.
   * @param options - With these, even if they are empty, lines and points are picked too.
   */
  pick(event: PointerLike, options?: PickOptions): Hit | null;
  /**
   * The object at a pixel, counted in the canvas's own pixels from its top left.
   * @param canvas - By default, that of the latest draw. Before any, the picture is 800 by 600.
   */
  pick(x: number, y: number, canvas?: Canvas | null, options?: PickOptions): Hit | null;
  /** The same, on the canvas of the latest draw. */
  pick(x: number, y: number, options: PickOptions): Hit | null;
  pick(x: number | PointerLike, y?: unknown, canvas?: unknown, options?: PickOptions): Hit | null {
    checkAlive(this);
    const renderer = rendererOf(this);
    // `events.map(scene.pick, scene)` passes an index.
    if (typeof (x as PointerLike | null)?.clientX === 'number')
      return pickPointer(renderer, x as PointerLike, typeof y === 'number' ? {} : pickFilter(y as PickOptions));
    if (isOptions(canvas) && !isCanvas(canvas)) return pickPixel(renderer, x, y, null, pickFilter(canvas));
    return pickPixel(renderer, x, y, canvas, pickFilter(options));
  }

  /** @internal */
  _pickForEvent(canvas: Canvas, x: number, y: number, tolerance: number): Hit | null {
    const viewport = this._renderer?.canvases.get(canvas)?.viewport;
    return viewport && !viewport.camera?.disposed ? pickIn(this, viewport, x, y, { marks: 2, tolerance }) : null;
  }

  /**
   * Casts a ray in world space, and returns the first hit or null. It ignores hidden objects, those that are not
   * `pickable`, and culled back faces. The scene and each mesh are searched through a bounding volume hierarchy (BVH).
   * @param options - Or just the `maxDistance`.
   */
  raycast(origin: PointLike, direction: PointLike, options: number | RaycastOptions = {}): Hit | null {
    if (!isOptions(options)) return raycast(this, origin, direction, options);
    checkFilter(options, 'maxDistance');
    return raycast(this, origin, direction, options.maxDistance ?? Number.POSITIVE_INFINITY, options);
  }

  /**
   * Explains why objects are not visible to the camera of the latest draw, in a sentence for each. It is empty if all
   * are.
   * @param node - Limits the check to this node and its descendants.
   */
  diagnose(node?: SceneNode): string[] {
    if (node !== undefined && !(node instanceof GraphNode)) throw wrongValue("diagnose's argument", 'a node', node);
    return diagnose(rendererOf(this), node ?? this);
  }

  /**
   * Resolves when all of its textures, sounds and other files have loaded or failed, or it is disposed. Failures are in
   * {@link Scene.warnings}.
   */
  async ready(): Promise<void> {
    const log = warningLogOf(this);
    const parts = loadDrawingParts(this);
    const pending = [
      ...plugins.map((plugin) => plugin.ready?.(this)),
      loadPhysicalMaterials(this),
      loadPostProcessing(this),
      loadContactShadow(this),
    ].filter(Boolean);
    if (pending.length > 0) await Promise.all(pending);
    if (pending.length === 0 || isAlive(this)) await imagesSettled(this);
    // An image that has just arrived may need blending.
    await (parts ?? loadDrawingParts(this));
    if (isAlive(this)) log.gather();
  }

  /**
   * Calls `listener` for each new warning. While a scene has no listener, browsers show its warnings in the console.
   * @returns A function that removes the listener.
   */
  on(event: 'warning', listener: (warning: FwglError) => void): () => void;
  /** Calls `listener` for the events of all its nodes, as {@link SceneNode.on} does. */
  on(event: NodeEventName, listener: (event: NodeEvent) => void): () => void;
  /** Calls `listener` for a click or a tap that meets no object. */
  on(event: 'backgroundclick', listener: (event: Pick<NodeEvent, 'originalEvent' | 'pointerType'>) => void): () => void;
  on(event: string, listener: (event: never) => void): () => void {
    if (event !== 'warning') return listen(this, event, listener, ['warning', 'backgroundclick', 'keydown']);
    if (typeof listener !== 'function') throw wrongValue('The listener', 'a function', listener);
    checkAlive(this);
    return warningLogOf(this).listen(listener as (warning: FwglError) => void);
  }

  /**
   * Frees the scene and its nodes, stops its downloads, and releases its canvases. Textures and materials that the
   * program keeps can be used again. Calling it twice is harmless.
   */
  override dispose(): void {
    disposeWithImages(this, () => super.dispose());
    rendererOf(this).dispose();
    forgetFreedPageImages();
  }
}
