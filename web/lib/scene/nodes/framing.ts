// Placing a camera so that a node fills its picture.

import { wrongValue } from '../../errors.js';
import { GraphNode, isScene, rootOf } from '../../graph/graph-node.js';
import { restoreTree } from '../../graph/idle-trees.js';
import { addPlugin, type Plugin, plugins } from '../../graph/plugins.js';
import * as mat from '../../math/mat.js';
import { toRadians } from '../../math/scalar.js';
import type { Vec3 } from '../../math/types.js';
import * as vec from '../../math/vec.js';
import { engine, native } from '../../native/engine.js';
import { CanvasRenderer } from '../../renderer/canvas-renderer.js';
import { defaultViewport } from '../../renderer/viewport.js';
import { checkOptions } from '../../values/options.js';
import { type Point4D, type PointLike, toTriple } from '../../values/point.js';
import type { SceneNode } from './scene-node.js';

/**
 * Options for {@link Camera.frame}.
 * @public
 */
export interface FrameOptions {
  /** The side to look from, as a direction in world space from the node to the camera. By default, the camera's own. */
  from?: PointLike;
  /** The share of the picture's width and height to leave free, half of it at each edge: 0.1 by default. */
  margin?: number;
  /** Whether the node must still fit as the camera orbits it, or it turns on the spot. False by default. */
  turntable?: boolean;
  /** Whether it may look beside the node's centre, so that opposite margins are equal. It suits a view that stays still. */
  recenter?: boolean;
  /** The picture's width divided by its height. By default, that of the canvas on which the camera draws. */
  aspectRatio?: number;
}

/** What framing needs of a `Camera`, whose module imports this one. */
export interface Framable extends SceneNode {
  get target(): Point4D | null;
  set target(point: PointLike | null);
  readonly upVec: Point4D;
  readonly projection: string;
  readonly fovY: number;
  readonly aspectRatio: number | null;
  readonly fit: string;
  viewHeight: number;
  nearPlaneDistance: number;
  farPlaneDistance: number;
}

/** The points are in the space of the camera's parent. */
export interface Framing {
  target: Vec3;
  position: Vec3;
  viewHeight: number;
  near: number;
  far: number;
}

/** The aspect ratio of the canvas on which a camera has drawn, or else its scene has. */
export function drawnAspectOf(camera: GraphNode): number | undefined {
  const renderer = CanvasRenderer.showing(camera, rootOf(camera));
  if (!renderer) return undefined;
  const { clientWidth, clientHeight } = renderer.canvas as HTMLCanvasElement;
  const { width, height } = renderer.viewport;
  // A render loop is about to follow the canvas's CSS size.
  return renderer.stopLoop && clientWidth * clientHeight > 0 ? clientWidth / clientHeight : width / height;
}

/** The box around what the engine does not measure, such as water and cloth. Its sides are infinite if it is empty. */
function pluginBounds(top: GraphNode): number[] {
  const origin = isScene(top) ? [0, 0, 0] : mat.column((top as SceneNode).worldMatrix, 3);
  const bounds = { min: [...origin] as Vec3, max: [...origin] as Vec3 };
  for (const plugin of plugins) plugin.expandBounds?.(top, bounds);
  const isEmpty = vec.distance(bounds.min, bounds.max) === 0;
  return [...bounds.min, ...bounds.max].map((at, i) => (isEmpty ? (i < 3 ? Infinity : -Infinity) : at));
}

export function framingOf(camera: Framable, top: GraphNode, options: FrameOptions, canvasAspect: number): Framing {
  if (!(top instanceof GraphNode)) throw wrongValue('What is to be framed', 'a node or a scene', top);
  checkOptions(options, ['aspectRatio', 'from', 'recenter', 'turntable', 'margin']);
  const { from, margin = 0.1, turntable, recenter, aspectRatio = canvasAspect } = options as FrameOptions;
  if (typeof margin !== 'number' || !(margin >= 0 && margin < 1))
    throw wrongValue('margin', 'a number from 0 up to, but not, 1', margin);
  if (!Number.isFinite(aspectRatio) || aspectRatio <= 0)
    throw wrongValue('aspectRatio', 'a number above 0', aspectRatio);
  const { worldMatrix } = camera;
  const back = vec.normalize(from === undefined ? mat.column(worldMatrix, 2) : toTriple('from', from));
  if (!(vec.length(back) > 0)) throw wrongValue('from', 'a direction other than (0, 0, 0)', from);
  const toWorld = camera.parentNode?.worldMatrix ?? mat.identity;
  const toParent = mat.invert(toWorld) ?? mat.identity;

  // The view's half width and height, as multiples of the half height that the camera states.
  const own = camera.aspectRatio ?? aspectRatio;
  const shape = camera.fit === 'contain' ? [Math.max(own, aspectRatio), Math.max(1, own / aspectRatio)] : [own, 1];
  const [wide, high] = shape.map((side) => side * (1 - margin));
  const tanHalf = Math.tan(toRadians(camera.fovY / 2));
  const up = vec.normalize(mat.transformDirection(toWorld, camera.upVec.toArray()));
  restoreTree(top);
  engine.scratch.set([...back, ...up, wide * tanHalf, high * tanHalf, ...pluginBounds(top)]);
  native.getFraming(top._handle, camera._handle, Number(Boolean(turntable)), Number(Boolean(recenter)));
  const [x, y, z, radius, fitted, halfWidth, halfHeight] = engine.scratch;

  const center = [x, y, z];
  const isFlat = camera.projection === 'orthographic';
  const present = vec.distance(mat.column(worldMatrix, 3), center);
  // An orthographic camera gains nothing by coming closer, and a point has no size to fit.
  const distance = (isFlat || radius === 0 ? Math.max(present, radius * 3) : fitted) || 1;
  const size = radius || distance;
  const { viewHeight, nearPlaneDistance: near, farPlaneDistance: far } = camera;
  return {
    target: mat.transformPoint(toParent, center),
    position: mat.transformPoint(toParent, vec.addScaled(center, back, distance)),
    viewHeight: (isFlat && 2 * Math.max(halfWidth / wide, halfHeight / high)) || viewHeight,
    near: near < size / 5 ? near : size / 100,
    far: far > (distance + size) * 2 ? far : (distance + size) * 20,
  };
}

/** Cameras that were framed before their picture's shape was known, and how to do it again once it is. */
const provisional = /* @__PURE__ */ new WeakMap<object, (aspect: number) => void>();

const refitAtFirstDraw: Plugin = {
  aroundDraw(scene, { camera, width, height }, draw) {
    const used = camera ?? (scene as GraphNode & { activeCamera: GraphNode | null }).activeCamera ?? scene;
    const refit = provisional.get(used);
    provisional.delete(used);
    refit?.(width / height);
    return draw();
  },
};

export function frame(camera: Framable, top: GraphNode, options: FrameOptions): void {
  const stateOf = () => [camera.worldMatrix, camera.viewHeight, camera.fovY, (top as SceneNode).worldMatrix].join();
  const apply = (aspect: number) => {
    const { target, position, viewHeight, near, far } = framingOf(camera, top, options, aspect);
    Object.assign(camera, { position, target, viewHeight, farPlaneDistance: far, nearPlaneDistance: near });
  };
  const known = drawnAspectOf(camera);
  apply(known ?? defaultViewport.width / defaultViewport.height);
  provisional.delete(camera);
  if (known || options.aspectRatio) return;
  const state = stateOf();
  provisional.set(camera, (aspect) => !top.disposed && stateOf() === state && apply(aspect));
  addPlugin(refitAtFirstDraw);
}
