import { wrongValue } from '../errors.js';
import { type GraphNode, isAlive, rootOf } from '../graph/graph-node.js';
import { addPlugin, type Plugin, plugins } from '../graph/plugins.js';
import { clamp, dampingShare, lerp, toDegrees, toRadians } from '../math/scalar.js';
import type { Vec3 } from '../math/types.js';
import * as vec from '../math/vec.js';
import { type Camera, checkCamera } from '../scene/nodes/camera.js';
import { SceneNode } from '../scene/nodes/scene-node.js';
import type { GraphicObject } from '../scene/shapes/graphic-object.js';
import { applyOptions, checkOptions } from '../values/options.js';
import { type PairLike, type PointLike, toPair, toTriple } from '../values/point.js';
import { WeakList } from '../values/weak-list.js';
import { Obstacles } from './obstacles.js';
import { dispatchPointers, isClaimed, type PointerHandlers } from './pointer-dispatcher.js';

/**
 * Options for {@link FollowCamera}. Each but `canvas` sets the property of its name.
 * @public
 */
export interface FollowOptions {
  /** How far the camera is from the point that it looks at, with nothing in the way: 5 by default. */
  distance?: number;
  /** Degrees above the horizon, from -85 to 85: 20 by default. */
  pitch?: number;
  /** Degrees about Y, from the camera's being on the target's +Z side in the world. It starts behind the target. */
  yaw?: number;
  /** From the target's origin to the point that is looked at, along the world's axes. By default that is near its top. */
  offset?: PointLike;
  /** The seconds by which the camera lags: 0.12 by default. With 0 it is rigid. */
  damping?: number;
  /**
   * How the yaw changes. With `'trail'`, the default, the camera is pulled along as on a lead, which suits a person. With
   * `'behind'` it swings behind the target's +Z, which suits a vehicle. With `'never'` only you or a drag changes it.
   */
  turn?: 'trail' | 'behind' | 'never';
  /** How far the camera keeps from walls: 0.3 by default. */
  radius?: number;
  /** Which objects it keeps out of: by default, all that are visible and are not a part of the target. */
  collide?: boolean | ((object: GraphicObject) => boolean);
  /** A drag on this canvas looks around. */
  canvas?: HTMLCanvasElement;
}

/** Where the camera is, in world space. */
interface Pose {
  /** Where the target's point was. */
  anchor: Vec3;
  /** The point that is looked at, which lags behind it. */
  focus: Vec3;
  yaw: number;
  distance: number;
}

const maxPitch = 85;
const degreesPerPixel = 0.3;
/** The seconds that it takes to back away after a wall, and to swing behind the target. */
const easing = 0.35;

/** A camera keeps its follower alive. */
const byCamera = /* @__PURE__ */ new WeakMap<Camera, FollowCamera>();
const all = /* @__PURE__ */ new WeakList<FollowCamera>();

function followersIn(scene: GraphNode): FollowCamera[] {
  return all
    .items()
    .filter((each) => byCamera.get(each.camera) === each && each.enabled && rootOf(each.target) === scene);
}

const plugin: Plugin = {
  lateUpdate(scene, seconds) {
    for (const follower of followersIn(scene)) follower._advance(seconds);
  },
  aroundDraw(scene, _, draw) {
    // Only the innermost plugin sees a node of the game systems where it is drawn, between two of their steps.
    plugins.push(...plugins.splice(plugins.indexOf(plugin), 1));
    for (const follower of followersIn(scene)) follower._place();
    return draw();
  },
};

const yawOf = ([x, , z]: Vec3) => toDegrees(Math.atan2(x, z));
/** The same turn, by the short way. */
const wrapped = (degrees: number) => degrees - 360 * Math.round(degrees / 360);

function checked(name: string, value: number, min = -Infinity): number {
  if (Number.isFinite(value) && value >= min) return value;
  throw wrongValue(name, min === 0 ? 'a number, 0 or more' : 'a finite number', value);
}

/**
 * A third-person camera. It follows a node smoothly, and comes closer when a wall is in the way. It moves in each
 * update of the node's scene, and needs no physics.
 * @public
 */
export class FollowCamera {
  /** The camera that it moves. */
  readonly camera: Camera;
  /** While this is false, the camera is left alone. */
  enabled = true;

  #target: SceneNode;
  #distance = 5;
  #pitch = 20;
  #offset: Vec3;
  #damping = 0.12;
  #turn: NonNullable<FollowOptions['turn']> = 'trail';
  #radius = 0.3;
  #collide: NonNullable<FollowOptions['collide']> = true;
  /** A frame may be worked out twice, so the pose that it starts from is kept. */
  #before: Pose;
  #pose: Pose;
  #seconds = 0;
  #isStale = true;
  readonly #listening = new AbortController();

  /** It takes the place of any other that has this camera. */
  constructor(camera: Camera, target: SceneNode, options: FollowOptions = {}) {
    checkCamera("FollowCamera's camera", camera);
    const names = ['distance', 'pitch', 'yaw', 'offset', 'damping', 'turn', 'radius', 'collide'];
    checkOptions(options, ['canvas', ...names]);
    const { canvas, ...settings } = options as FollowOptions;
    if (canvas !== undefined && typeof canvas?.setPointerCapture !== 'function')
      throw wrongValue("FollowCamera's canvas", 'a <canvas>', canvas);
    this.camera = camera;
    this.#target = this.#checkTarget(target);
    const { min, max } = target.bounds();
    const anchor = target.worldPosition;
    this.#offset = [0, lerp(min[1], max[1], 0.8) - anchor[1], 0];
    this.#pose = this.#before = { anchor, focus: anchor, yaw: wrapped(yawOf(target.forward) + 180), distance: 0 };
    applyOptions(this, settings, names);
    this.snap();
    byCamera.get(camera)?.dispose();
    byCamera.set(camera, this);
    all.add(this);
    addPlugin(plugin);
    if (canvas) this.#followDrags(canvas);
  }

  /** The node that it follows. */
  get target(): SceneNode {
    return this.#target;
  }

  set target(node: SceneNode) {
    this.#target = this.#checkTarget(node);
  }

  /** How far the camera is from the point that it looks at, with nothing in the way. */
  get distance(): number {
    return this.#distance;
  }

  set distance(value: number) {
    this.#distance = checked('distance', value, 0);
  }

  /** Degrees above the horizon. It is clamped to the range from -85 to 85. */
  get pitch(): number {
    return this.#pitch;
  }

  set pitch(degrees: number) {
    this.#pitch = clamp(checked('pitch', degrees), -maxPitch, maxPitch);
    this.#isStale = true;
  }

  /** Degrees about Y. At 0 the camera looks along the world's -Z. */
  get yaw(): number {
    return this.#pose.yaw;
  }

  set yaw(degrees: number) {
    this.#pose = this.#before = { ...this.#pose, yaw: wrapped(checked('yaw', degrees)) };
    this.#seconds = 0;
    this.#isStale = true;
  }

  /** From the target's origin to the point that is looked at, along the world's axes. Returns a copy. */
  get offset(): [number, number, number] {
    return [...this.#offset];
  }

  set offset(point: PointLike) {
    this.#offset = toTriple('offset', point).map((each) => checked('Each number of offset', each)) as Vec3;
  }

  /** The seconds by which the camera lags. */
  get damping(): number {
    return this.#damping;
  }

  set damping(seconds: number) {
    this.#damping = checked('damping', seconds, 0);
  }

  /** How the yaw changes: see {@link FollowOptions.turn}. */
  get turn(): 'trail' | 'behind' | 'never' {
    return this.#turn;
  }

  set turn(mode: 'trail' | 'behind' | 'never') {
    if (!['trail', 'behind', 'never'].includes(mode)) throw wrongValue('turn', "'trail', 'behind' or 'never'", mode);
    this.#turn = mode;
  }

  /** How far the camera keeps from walls. */
  get radius(): number {
    return this.#radius;
  }

  set radius(value: number) {
    this.#radius = checked('radius', value, 0);
  }

  /** Which objects it keeps out of: all, none, or those that pass a test. */
  get collide(): boolean | ((object: GraphicObject) => boolean) {
    return this.#collide;
  }

  set collide(test: boolean | ((object: GraphicObject) => boolean)) {
    if (typeof test !== 'boolean' && typeof test !== 'function')
      throw wrongValue('collide', 'true, false or a function', test);
    this.#collide = test;
  }

  /** Turns a stick's x and y into a direction along the ground, of the same length, where up is away from the camera. */
  moveDirection(stick: PairLike): [number, number, number] {
    const [x, y] = toPair("moveDirection's argument", stick);
    const [sin, cos] = [Math.sin(toRadians(this.yaw)), Math.cos(toRadians(this.yaw))];
    return [x * cos - y * sin, 0, -x * sin - y * cos];
  }

  /** Puts the camera in its place at once, as after a teleport. */
  snap(): void {
    const anchor = this.#anchor();
    this.#before = { anchor, focus: anchor, yaw: this.yaw, distance: this.#distance };
    this.#seconds = 0;
    this.#isStale = true;
    this._place();
  }

  /** Leaves the camera where it is, and removes its event listeners. */
  dispose(): void {
    if (byCamera.get(this.camera) === this) byCamera.delete(this.camera);
    this.#listening.abort();
  }

  /** @internal */
  _advance(seconds: number): void {
    this.#before = this.#pose;
    this.#seconds = seconds;
    this.#isStale = true;
    this._place();
  }

  /** @internal */
  _place(): void {
    const { camera } = this;
    if (!isAlive(camera) || !isAlive(this.#target)) return;
    const anchor = this.#anchor();
    if (!this.#isStale && vec.distance(anchor, this.#pose.anchor) === 0) return;
    this.#isStale = false;
    const before = this.#before;
    const shareAfter = (lag: number) => (lag > 0 ? dampingShare(1 / lag, this.#seconds) : 1);
    // The corners of the near plane must stay out too.
    const radius = Math.max(this.#radius, camera.nearPlaneDistance * 1.5);
    const obstacles = new Obstacles(this.#target, this.#collide, radius);
    const focus = obstacles.reach(anchor, this.#lag(before, anchor, shareAfter(this.#damping)));

    let { yaw } = before;
    const moved = vec.subtract(focus, before.focus);
    if (this.#turn === 'behind') yaw += wrapped(yawOf(this.#target.forward) + 180 - yaw) * shareAfter(easing);
    // A jump of more than the lead's length is a teleport, which turns nothing.
    if (this.#turn === 'trail' && vec.length(moved) < this.#distance * Math.cos(toRadians(this.#pitch)))
      yaw = yawOf(vec.subtract(vec.scale(this.#backAt(yaw), this.#distance), moved));
    const back = this.#backAt(yaw);
    const wanted = lerp(before.distance, this.#distance, shareAfter(this.#damping && easing));
    const distance = Math.max(obstacles.sweep(focus, back, wanted), 1e-3);

    this.#pose = { anchor, focus, yaw: wrapped(yaw), distance };
    camera.worldPosition = vec.addScaled(focus, back, distance);
    camera.lookAt(focus);
  }

  /** Exponential decay toward a point that has moved steadily, solved exactly, so the lag is the same at any frame rate. */
  #lag(before: Pose, anchor: Vec3, share: number): Vec3 {
    const moved = vec.subtract(anchor, before.anchor);
    const gap = vec.scale(vec.subtract(before.focus, before.anchor), 1 - share);
    return vec.addScaled(vec.add(anchor, gap), moved, this.#seconds > 0 ? (-share * this.#damping) / this.#seconds : 0);
  }

  #anchor(): Vec3 {
    return vec.add(this.#target.worldPosition, this.#offset);
  }

  #backAt(yaw: number): Vec3 {
    const [around, up] = [toRadians(yaw), toRadians(this.#pitch)];
    return [Math.sin(around) * Math.cos(up), Math.sin(up), Math.cos(around) * Math.cos(up)];
  }

  #checkTarget(node: unknown): SceneNode {
    if (node instanceof SceneNode && node !== this.camera) return node;
    throw wrongValue("FollowCamera's target", 'a node other than its camera', node);
  }

  #followDrags(canvas: HTMLCanvasElement): void {
    const { signal } = this.#listening;
    const { touchAction } = canvas.style;
    canvas.style.touchAction = 'none';
    signal.addEventListener('abort', () => Object.assign(canvas.style, { touchAction }));
    const handlers: PointerHandlers<{ last: PointerEvent }> = {
      press: (event) => (this.enabled && !isClaimed(event) ? { last: event } : undefined),
      drag: (press, event) => {
        this.yaw -= (event.clientX - press.last.clientX) * degreesPerPixel;
        this.pitch += (event.clientY - press.last.clientY) * degreesPerPixel;
        press.last = event;
      },
    };
    dispatchPointers(canvas, handlers, signal);
  }
}
