import { type Canvas, checkCanvas, freeUnusedGpuObjects } from '../display/context.js';
import { type Loop, Runner } from '../display/loop.js';
import { snapshot } from '../display/snapshot.js';
import { type FrameStats, Surface } from '../display/surface.js';
import { type FwglError, wrongValue } from '../errors.js';
import { native } from '../native/engine.js';
import type { Color, ColorLike } from '../values/color.js';
import { Branch, checkAlive, followPath, registerKind } from './branch.js';
import { Camera } from './camera.js';
import { collectWhenUnreachable } from './collection.js';
import { Light } from './light.js';
import { Property } from './property.js';
import { SceneState } from './scene-state.js';

const background = new Property('scene', 'background');

export function stateOf(scene: Scene): SceneState {
  scene._extra ??= new SceneState(scene);
  return scene._extra as SceneState;
}

function checkCamera(name: string, camera: unknown): void {
  if (!(camera instanceof Camera)) throw wrongValue(name, 'a Camera', camera);
}

/**
 * A graph of objects, cameras and lights, which can be drawn on any number of canvases.
 * @public
 */
export class Scene extends Branch {
  /** @internal */
  static readonly _kind: number = registerKind('scene', this);

  constructor() {
    super(native.createNode(new.target._kind));
    collectWhenUnreachable(this);
  }

  /** Dark by default. With null, the page shows through. Live. */
  get background(): Color | null {
    return background.optionalColor(this);
  }

  set background(color: ColorLike | null) {
    background.setColor(this, color);
  }

  /** The camera that draws when none is named: the first that was added, unless another in the scene is set. */
  get activeCamera(): Camera | null {
    native.findActiveCamera(this._handle);
    return followPath(this) as Camera | null;
  }

  set activeCamera(camera: Camera) {
    checkCamera('activeCamera', camera);
    native.setActiveCamera(this._handle, camera._handle);
  }

  /** The seconds that {@link Scene.update} has been given so far. */
  get time(): number {
    return native.getTime(this._handle);
  }

  /** Of the latest draw. A copy. */
  get stats(): FrameStats {
    checkAlive(this);
    return { ...stateOf(this).stats };
  }

  /** What went wrong without stopping the scene, such as a missing texture or an unknown attribute. A copy. */
  get warnings(): FwglError[] {
    checkAlive(this);
    stateOf(this).gatherWarnings();
    return [...stateOf(this).warnings];
  }

  /** The same as `addObject`, for a camera. */
  addCamera<T extends Camera>(camera: T): T {
    checkCamera("addCamera's argument", camera);
    return this.addObject(camera);
  }

  /** The same as `addObject`, for a light. A scene with no light is drawn in its plain colours. */
  addLight<T extends Light>(light: T): T {
    if (!((light as unknown) instanceof Light)) throw wrongValue("addLight's argument", 'a Light', light);
    return this.addObject(light);
  }

  /** Moves the scene on by this many seconds. {@link Scene.run} calls it for you. */
  update(seconds: number): void {
    if (typeof seconds !== 'number') throw wrongValue("update's argument", 'a number of seconds', seconds);
    native.update(this._handle, seconds);
  }

  /**
   * Draws now, at the canvas's own size, and again by itself when a texture arrives.
   * @param camera - By default, the active camera. If the scene has none, all of it is framed.
   */
  draw(canvas: Canvas, camera?: Camera | null): void {
    if (camera != null) checkCamera("draw's camera", camera);
    checkAlive(this);
    Surface.of(canvas).show(stateOf(this), camera ?? null);
  }

  /**
   * Draws every frame, following the canvas's CSS size and the screen's pixel ratio. A frame is `onFrame`, then
   * `update`, then the drawing; the scene is updated once, however many canvases show it. A throw stops the loop.
   * @param onFrame - Is given the seconds since the last frame, which are never more than a quarter.
   * @param camera - As for {@link Scene.draw}.
   */
  run(canvas: Canvas, onFrame?: ((seconds: number) => void) | null, camera?: Camera | null): Loop {
    if (onFrame != null && typeof onFrame !== 'function') throw wrongValue("run's onFrame", 'a function', onFrame);
    if (camera != null) checkCamera("run's camera", camera);
    checkAlive(this);
    const state = stateOf(this);
    state.runner ??= new Runner(state);
    return state.runner.start(Surface.of(canvas), onFrame ?? null, camera ?? null);
  }

  /** Lets go of a canvas that shows this scene: its loop stops, and what was kept for drawing on it is freed. */
  release(canvas: Canvas): void {
    checkCanvas(canvas);
    for (const surface of stateOf(this).surfaces) if (surface.canvas === canvas) surface.release();
  }

  /**
   * A PNG of the scene as it is, once its textures have arrived.
   * It has the size and camera of the latest draw; before any, it is 800 by 600.
   */
  async snapshot(): Promise<Blob> {
    await this.ready();
    checkAlive(this);
    return snapshot(stateOf(this));
  }

  /** Resolves when all of its textures have arrived or failed. Failures are in {@link Scene.warnings}. */
  ready(): Promise<void> {
    return stateOf(this).ready();
  }

  /**
   * Calls `listener` for each new warning. While a scene has no listener, browsers show its warnings in the console.
   * @returns A function that removes the listener.
   */
  on(event: 'warning', listener: (warning: FwglError) => void): () => void {
    if (event !== 'warning') throw wrongValue('The event', "'warning'", event);
    if (typeof listener !== 'function') throw wrongValue('The listener', 'a function', listener);
    checkAlive(this);
    const state = stateOf(this);
    state.listeners.add(listener);
    state.watchImages();
    return () => void state.listeners.delete(listener);
  }

  /** Frees the scene and all that is in it, and releases its canvases. Doing so twice is harmless. */
  override dispose(): void {
    super.dispose();
    for (const surface of stateOf(this).surfaces) surface.release();
    freeUnusedGpuObjects();
  }
}
