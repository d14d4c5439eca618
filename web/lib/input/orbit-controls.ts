import { wrongValue } from '../errors.js';
import { GraphNode, isAlive } from '../graph/graph-node.js';
import * as mat from '../math/mat.js';
import { clamp, toRadians } from '../math/scalar.js';
import * as vec from '../math/vec.js';
import type { Camera } from '../scene/nodes/camera.js';
import { drawnAspectOf, framingOf } from '../scene/nodes/framing.js';
import type { SceneNode } from '../scene/nodes/scene-node.js';
import type { Scene } from '../scene/scene.js';
import { checkOptions, isOptions } from '../values/options.js';
import { type PointLike, toTriple } from '../values/point.js';
import { axesOf } from './axes.js';
import { type Contact, Controls } from './controls.js';
import { backOf, mixPoses, nearestTurn, type OrbitPose, poseOf, setPose } from './orbit-pose.js';
import {
  checkOrbitOptions,
  checkSetting,
  type OrbitOptions,
  type OrbitSettings,
  orbitDefaults,
} from './orbit-settings.js';
import { ScrollSharing } from './scroll-sharing.js';

/**
 * A camera's place about its target. In {@link OrbitControls.flyTo}, whatever is left out stays as it is.
 * @public
 */
export interface OrbitView {
  /** The point that it looks at, in the space of the camera's parent. */
  target?: PointLike;
  /** Degrees about the up vector, from +Z towards +X. */
  yaw?: number;
  /** Degrees above the target. */
  pitch?: number;
  /** The distance from the target. */
  distance?: number;
  /** The height of an orthographic camera's view. */
  viewHeight?: number;
  /** A perspective camera's vertical field of view, in degrees. */
  fovY?: number;
}

interface Flight {
  from: OrbitPose;
  to: OrbitPose;
  seconds: number;
  elapsed: number;
  finish(hasArrived: boolean): void;
}

/** Looking straight up or down, the up vector would give no direction. */
const steepest = 89.5;
const zoomPerNotch = 1.12;
/** A held key counts as a drag of this many canvas heights a second. */
const keySpeed = 0.35;
/** Motion that is left over and smaller than this, in canvas heights, is made at once. */
const negligible = 1e-4;

const prefersStillness = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

/**
 * Each setting is a property of the controls too.
 * @public
 */
export interface OrbitControls extends OrbitSettings {}

/**
 * Orbits a camera around its target. A drag or the arrow keys rotate it. The wheel, a pinch, or + and - zoom. A drag
 * with the right button, with Shift or with two fingers pans. Keys count while the canvas has the focus.
 *
 * On a page that scrolls, the wheel and vertical swipes scroll it until the visitor clicks, taps or tabs to the canvas.
 * For a visitor who asks for reduced motion, it does not rotate by itself, and flights are cuts.
 * @public
 */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the constructor defines each of the settings
export class OrbitControls extends Controls {
  readonly #settings: OrbitSettings;
  #home: OrbitPose | undefined;
  /** The motion that damping has yet to make: turning and panning in canvas heights, and the logarithm of the zoom. */
  #pending = [0, 0, 0, 0, 0];
  #flight: Flight | undefined;
  #idleSeconds = Infinity;
  /** The yaw that it last set, which tells how many whole turns it has made. */
  #lastYaw = 0;

  constructor(camera: Camera, canvas: HTMLCanvasElement, options: OrbitOptions = {}) {
    const names = Object.keys(orbitDefaults) as (keyof OrbitSettings)[];
    checkOptions(options, ['keys', 'onChange', 'captureScroll', ...names.reverse()]);
    const settings = checkOrbitOptions(options);
    super(camera, canvas, options, options.captureScroll ? undefined : ScrollSharing);
    this.#settings = settings;
    for (const name of names) {
      const set = (value: unknown) => {
        checkSetting(name, value);
        Object.assign(settings, { [name]: value });
        this._wake();
      };
      Object.defineProperty(this, name, { get: () => settings[name], set, enumerable: true });
    }
    // Limits apply from the next frame, so that the program can still place the camera.
    this._wake();
  }

  /** Where the camera is now. Keep it, and {@link OrbitControls.flyTo} brings the camera back. */
  get view(): Required<OrbitView> & { target: [number, number, number] } {
    return this.#pose();
  }

  /**
   * Moves the camera smoothly, within the limits, to a view or until a node fills the picture. The visitor can
   * interrupt it.
   * @param seconds - How long it takes: 0.8 by default. With 0, the camera is there on return.
   * @returns A promise of true on arrival, or of false if the flight was cut short.
   */
  flyTo(goal: SceneNode | Scene | OrbitView, seconds = 0.8): Promise<boolean> {
    if (!Number.isFinite(seconds) || seconds < 0) throw wrongValue("flyTo's time", 'seconds, 0 or more', seconds);
    const from = this.#pose();
    const to = goal instanceof GraphNode ? this.#poseFraming(goal, from) : checkedPose(goal, from);
    const { minYaw, maxYaw } = this.#settings;
    const isFree = !Number.isFinite(minYaw) && !Number.isFinite(maxYaw);
    if (isFree) to.yaw = nearestTurn(to.yaw, from.yaw);
    else if (to.yaw < minYaw || to.yaw > maxYaw) to.yaw = this.#yawNearLimits(to.yaw);
    this.stop();
    if (this._isDisposed) return Promise.resolve(false);
    this.#home ??= from;
    if (seconds === 0 || prefersStillness()) {
      this.#place(to);
      this._changed(false);
      return Promise.resolve(true);
    }
    this._wake();
    return new Promise((finish) => {
      this.#flight = { from, to: this.#limited(to), seconds, elapsed: 0, finish };
    });
  }

  /** Flies back to where the camera was before the controls first moved it. */
  reset(seconds = 0.8): Promise<boolean> {
    return this.flyTo(this.#home ?? {}, seconds);
  }

  /** Ends any flight, and any motion that damping has left. */
  stop(): void {
    this.#pending.fill(0);
    this.#endFlight(false);
  }

  /** Removes its event listeners, and ends any flight. */
  override dispose(): void {
    this.stop();
    super.dispose();
  }

  /** @internal */
  protected get _keys(): RegExp {
    const { rotate, pan, zoom } = this.#settings;
    return new RegExp(`^(${rotate || pan ? 'Arrow.*' : ''}|${zoom ? 'Equal|Minus|NumpadAdd|NumpadSubtract' : ''})$`);
  }

  /** @internal */
  protected override get _usesWheel(): boolean {
    return this.#settings.zoom;
  }

  /** @internal */
  protected override _interrupt(): void {
    this.stop();
  }

  /** @internal */
  protected _drag(dx: number, dy: number, contact: Contact, event: PointerEvent): void {
    const height = this._canvas.clientHeight || 1;
    const other = [...this._contacts.values()].find((each) => each !== contact);
    if (other) {
      const apart = Math.hypot(contact.x - other.x, contact.y - other.y);
      const before = Math.hypot(contact.x - dx - other.x, contact.y - dy - other.y);
      this.#ask(true, dx / 2 / height, dy / 2 / height, apart > 0 && before > 0 ? before / apart : 1);
    } else {
      this.#ask(event.shiftKey || event.buttons > 1, dx / height, dy / height, 1);
    }
  }

  /** @internal */
  protected _wheel(notches: number): void {
    this.#ask(false, 0, 0, zoomPerNotch ** notches);
  }

  /** @internal */
  protected _hold(seconds: number): boolean {
    const x = this._axis('ArrowLeft', 'ArrowRight');
    const y = this._axis('ArrowUp', 'ArrowDown');
    const out = this._axis('Minus NumpadSubtract', 'Equal NumpadAdd');
    if (!x && !y && !out) return false;
    const step = keySpeed * seconds;
    this.#ask(this._input.isDown('Shift'), x * step, y * step, 3 ** (out * seconds));
    return true;
  }

  /** @internal */
  protected override _animate(seconds: number): boolean {
    if (!isAlive(this.camera)) {
      this.stop();
      return false;
    }
    const { damping, autoRotate, autoRotateDelay } = this.#settings;
    const flight = this.#flight;
    this.#idleSeconds = flight || this._contacts.size > 0 ? 0 : this.#idleSeconds + seconds;
    if (flight) {
      flight.elapsed += seconds;
      const t = Math.min(flight.elapsed / flight.seconds, 1);
      this.#place(mixPoses(flight.from, flight.to, t * t * (3 - 2 * t)), false);
      if (t === 1) this.#endFlight(true);
      this._changed(false);
      return true;
    }
    const spins = autoRotate !== 0 && !prefersStillness();
    const spin = spins && this.#idleSeconds >= autoRotateDelay && this._contacts.size === 0 ? autoRotate * seconds : 0;
    const left = Math.hypot(...this.#pending);
    if (left > 0 || spin !== 0 || this.#isPastLimits()) {
      this.#move(left < negligible || damping === 0 ? 1 : 1 - Math.exp(-seconds / damping), spin);
      this._changed(left > 0);
    }
    return spins || left > 0;
  }

  /** The visitor's wish to turn or pan by these canvas heights, and to zoom out by a factor. */
  #ask(pans: boolean, dx: number, dy: number, factor: number): void {
    const { rotate, pan, zoom, rotateSpeed, panSpeed, zoomSpeed, damping } = this.#settings;
    const turn = rotate && !pans ? rotateSpeed : 0;
    const shift = pan && pans ? panSpeed : 0;
    const wish = [dx * turn, dy * turn, dx * shift, dy * shift, zoom ? Math.log(factor) * zoomSpeed : 0];
    this.#endFlight(false);
    this.#idleSeconds = 0;
    this.#pending = this.#pending.map((amount, i) => amount + (Number.isFinite(wish[i]) ? wish[i] : 0));
    if (damping === 0) this.#move(1, 0);
    else this._wake();
  }

  /** Makes a share of the pending motion. A drag across the canvas's height is a whole turn. */
  #move(share: number, spin: number): void {
    const { camera } = this;
    const [turnX, turnY, panX, panY, zoom] = this.#pending.map((amount) => amount * share);
    this.#pending = this.#pending.map((amount) => amount * (1 - share));
    const pose = this.#pose();
    this.#home ??= { ...pose };
    const isFlat = camera.projection === 'orthographic';
    pose[isFlat ? 'viewHeight' : 'distance'] *= Math.exp(zoom);
    const { minDistance, maxDistance } = this.#settings;
    if (zoom !== 0 && !isFlat)
      pose.distance = clamp(
        pose.distance,
        minDistance || camera.nearPlaneDistance,
        maxDistance || camera.farPlaneDistance,
      );
    const { viewHeight, distance } = this.#limited(pose);
    // What is at the target's distance follows the pointer.
    const span = isFlat ? viewHeight : 2 * distance * Math.tan(toRadians(pose.fovY / 2));
    const [right, up] = axesOf(camera);
    pose.target = vec.addScaled(vec.addScaled(pose.target, right, -panX * span), up, panY * span);
    pose.yaw += spin - turnX * 360;
    pose.pitch += turnY * 360;
    this.#place(pose);
  }

  #pose(): OrbitPose {
    const pose = poseOf(this.camera);
    const { minYaw, maxYaw } = this.#settings;
    if (!Number.isFinite(minYaw) && !Number.isFinite(maxYaw)) return pose;
    const yaw = nearestTurn(pose.yaw, this.#lastYaw);
    return { ...pose, yaw: yaw < minYaw - 1e-3 || yaw > maxYaw + 1e-3 ? this.#yawNearLimits(yaw) : yaw };
  }

  /** The same direction, by as many whole turns as bring it inside the limits or nearest to them. */
  #yawNearLimits(yaw: number): number {
    const { minYaw, maxYaw } = this.#settings;
    const span = Math.min(maxYaw - minYaw, 360);
    return nearestTurn(yaw, yaw < minYaw ? minYaw + span / 2 : maxYaw - span / 2);
  }

  #limited(pose: OrbitPose): OrbitPose {
    const { camera } = this;
    const limits = this.#settings;
    const isFlat = camera.projection === 'orthographic';
    return {
      ...pose,
      yaw: clamp(pose.yaw, limits.minYaw, limits.maxYaw),
      pitch: clamp(clamp(pose.pitch, limits.minPitch, limits.maxPitch), -steepest, steepest),
      distance: clamp(pose.distance, limits.minDistance, limits.maxDistance || Infinity),
      viewHeight: isFlat
        ? clamp(clamp(pose.viewHeight, limits.minViewHeight, limits.maxViewHeight), 1e-6, 1e9)
        : pose.viewHeight,
    };
  }

  /** Only the limits that the program has set count: the others must leave its camera alone until the visitor acts. */
  #isPastLimits(): boolean {
    const limits = this.#settings;
    const { yaw, pitch, distance, viewHeight } = this.#pose();
    const isOutside = (value: number, least: number, most: number) =>
      Math.abs(clamp(value, least, most) - value) > 1e-6 * Math.abs(value) + 1e-9;
    return (
      isOutside(yaw, limits.minYaw, limits.maxYaw) ||
      isOutside(pitch, limits.minPitch, limits.maxPitch) ||
      isOutside(distance, limits.minDistance, limits.maxDistance || Infinity) ||
      (this.camera.projection === 'orthographic' && isOutside(viewHeight, limits.minViewHeight, limits.maxViewHeight))
    );
  }

  #place(pose: OrbitPose, limits = true): void {
    const placed = limits ? this.#limited(pose) : pose;
    this.#lastYaw = placed.yaw;
    setPose(this.camera, placed);
  }

  #poseFraming(node: GraphNode, from: OrbitPose): OrbitPose {
    const { camera, _canvas: canvas } = this;
    const aspect = drawnAspectOf(camera) ?? (canvas.clientWidth / (canvas.clientHeight || Number.NaN) || 1);
    const toWorld = camera.parentNode?.worldMatrix ?? mat.identity;
    const options = {
      from: mat.transformDirection(toWorld, backOf(camera, this.#limited(from))),
      turntable: this.#settings.autoRotate !== 0,
      margin: 0.2,
    };
    const { target, position, viewHeight, near, far } = framingOf(camera, node, options, aspect);
    Object.assign(camera, { farPlaneDistance: far, nearPlaneDistance: near });
    return { ...from, target, viewHeight, distance: vec.distance(position, target) };
  }

  #endFlight(hasArrived: boolean): void {
    this.#flight?.finish(hasArrived);
    this.#flight = undefined;
  }
}

function checkedPose(view: unknown, present: OrbitPose): OrbitPose {
  if (!isOptions(view)) throw wrongValue("flyTo's goal", 'a node, or a view such as { target, yaw, pitch }', view);
  checkOptions(view, Object.keys(present));
  const pose = { ...present, target: toTriple('target', view.target ?? present.target) };
  if (!pose.target.every(Number.isFinite)) throw wrongValue('target', 'three finite numbers', view.target);
  for (const name of ['yaw', 'pitch', 'distance', 'viewHeight', 'fovY'] as const) {
    const value = view[name] ?? present[name];
    const [least, most] = name === 'yaw' || name === 'pitch' ? [-Infinity] : [0, name === 'fovY' ? 180 : undefined];
    if (typeof value !== 'number' || !(value > least && value < (most ?? Infinity)))
      throw wrongValue(name, `a number${least === 0 ? ' above 0' : ''}${most ? ` and below ${most}` : ''}`, value);
    pose[name] = value;
  }
  return pose;
}
