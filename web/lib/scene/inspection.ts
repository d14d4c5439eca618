// Picking, ray casts, and why an object cannot be seen.

import { type Canvas, isCanvas } from '../canvases.js';
import { fractionOfCanvas } from '../element-points.js';
import { FwglError, wrongValue } from '../errors.js';
import { type GraphNode, receiveNode } from '../graph/graph-node.js';
import { plugins, type Ray, type Viewport } from '../graph/plugins.js';
import { engine, native } from '../native/engine.js';
import type { CanvasRenderer } from '../renderer/canvas-renderer.js';
import { type PointerRay, Projection, type ScreenPoint } from '../renderer/projection.js';
import type { SceneRenderer } from '../renderer/scene-renderer.js';
import { sendViewport } from '../renderer/viewport.js';
import { toTriple } from '../values/point.js';
import { passes, type RayFilter, sendFilter } from './ray-filter.js';
import type { GraphicObject } from './shapes/graphic-object.js';

/**
 * Where a ray hits an object, in world space.
 * @public
 */
export interface Hit {
  /** The object that was hit. For cloth it is the node that has the cloth, and for water the `Wave`. */
  object: GraphicObject;
  /** The point on the object's surface. */
  point: [number, number, number];
  /** The unit normal, on the side that the ray came from. It is interpolated where the mesh is smooth. */
  normal: [number, number, number];
  /** The distance from the ray's origin, or from the camera. */
  distance: number;
  /** The mesh's texture coordinates there. */
  uv: [number, number];
  /** The triangle's index in the object's mesh, from 0. It is -1 for a line or a point. */
  triangle: number;
  /** Which of the object's points, line segments or triangles it is, from 0. */
  index: number;
}

/**
 * A mouse or pointer event on a canvas, or anything like one.
 * @public
 */
export interface PointerLike {
  /** CSS pixels from the window's left. */
  readonly clientX: number;
  /** CSS pixels from the window's top. */
  readonly clientY: number;
  /** The canvas. If it is anything else, the canvas of the latest draw is used. */
  readonly target?: unknown;
}

/** The engine's hit, unless a plugin has a nearer one. */
function receiveHit(scene: GraphNode, filter: RayFilter, getRay: () => Ray): Hit | null {
  const [x, y, z, nx, ny, nz, u, v, distance, index, triangle] = engine.scratch;
  const object = receiveNode(scene) as GraphicObject | null;
  let hit: Hit | null = object && {
    object,
    point: [x, y, z],
    normal: [nx, ny, nz],
    distance,
    uv: [u, v],
    triangle,
    index,
  };
  const getShortRay = () => Object.assign(getRay(), hit && { far: hit.distance });
  for (const plugin of plugins) {
    const other = plugin.castRay?.(scene, getShortRay, (node) => passes(filter, node));
    if (other) hit = { ...other, index: other.triangle } as Hit;
  }
  return hit;
}

export function raycast(
  scene: GraphNode,
  origin: unknown,
  direction: unknown,
  maxDistance: unknown,
  filter: RayFilter = {},
): Hit | null {
  if (typeof maxDistance !== 'number' || !(maxDistance >= 0))
    throw wrongValue('maxDistance', 'a number from 0 up', maxDistance);
  const [from, along] = [toTriple("The ray's origin", origin), toTriple("The ray's direction", direction)];
  engine.scratch.set([...from, ...along]);
  sendFilter(filter);
  native.castRay(scene._handle, maxDistance);
  return receiveHit(scene, filter, () => ({ origin: from, direction: along, near: 0, far: maxDistance }));
}

/** `x` and `y` go from 0 to 1 across the picture. */
export function pickIn(scene: GraphNode, viewport: Viewport, x: number, y: number, filter: RayFilter): Hit | null {
  if (!(x >= 0 && x <= 1 && y >= 0 && y <= 1)) return null;
  const camera = sendViewport(viewport);
  sendFilter(filter);
  native.pick(scene._handle, camera, x, y);
  return receiveHit(scene, filter, () => {
    native.getPickRay(scene._handle, sendViewport(viewport), x, y);
    const [ox, oy, oz, dx, dy, dz, near, far] = engine.scratch;
    return { origin: [ox, oy, oz], direction: [dx, dy, dz], near, far };
  });
}

function rendererOn({ canvases }: SceneRenderer, canvas: unknown, caller = 'pick'): CanvasRenderer {
  const renderer = canvases.get(canvas as Canvas);
  if (renderer) return renderer;
  throw new FwglError('INVALID_ARGUMENT', `${caller} needs a canvas that shows this scene: call draw or run first.`);
}

export function pickPixel(
  renderer: SceneRenderer,
  x: unknown,
  y: unknown,
  canvas: unknown,
  filter: RayFilter,
): Hit | null {
  if (!Number.isFinite(x) || !Number.isFinite(y))
    throw wrongValue("pick's arguments", 'a pointer event, or x and y', [x, y]);
  const { viewport } = canvas == null ? renderer : rendererOn(renderer, canvas);
  return pickIn(renderer.scene, viewport, (x as number) / viewport.width, (y as number) / viewport.height, filter);
}

export function pickPointer(
  renderer: SceneRenderer,
  { clientX, clientY, target }: PointerLike,
  filter: RayFilter,
): Hit | null {
  const { canvas, viewport } = rendererOn(renderer, isCanvas(target) ? target : renderer.lastDrawn?.canvas);
  return pickIn(
    renderer.scene,
    viewport,
    ...fractionOfCanvas(canvas as HTMLCanvasElement, { clientX, clientY }),
    filter,
  );
}

export function toScreen(renderer: SceneRenderer, point: unknown, canvas: unknown): ScreenPoint {
  const on = canvas == null ? renderer.lastDrawn : rendererOn(renderer, canvas, 'toScreen');
  return new Projection(renderer.scene, (on ?? renderer).viewport, on?.canvas).toScreen(toTriple('The point', point));
}

export function rayAt(renderer: SceneRenderer, event: PointerLike): PointerRay {
  if (!Number.isFinite(event?.clientX + event?.clientY)) throw wrongValue("rayAt's argument", 'a pointer event', event);
  const { canvas, viewport } = rendererOn(
    renderer,
    isCanvas(event.target) ? event.target : renderer.lastDrawn?.canvas,
    'rayAt',
  );
  return new Projection(renderer.scene, viewport).rayThrough(...fractionOfCanvas(canvas as HTMLCanvasElement, event));
}

export function diagnose({ scene, viewport, lastDrawn }: SceneRenderer, top: GraphNode): string[] {
  native.diagnose(scene._handle, sendViewport(viewport), top._handle);
  const sentences = engine.receive().text().split('\0').slice(0, -1);
  const canvas = lastDrawn?.canvas;
  if (canvas && 'isConnected' in canvas && canvas.clientWidth * canvas.clientHeight === 0)
    sentences.unshift(`The canvas ${canvas.isConnected ? 'takes up no room on' : 'has not been added to'} the page.`);
  return sentences;
}
