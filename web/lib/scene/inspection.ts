// Questions about what a scene shows.

import { fractionOfCanvas } from '../element-points.js';
import { FwglError, wrongValue } from '../errors.js';
import { followPath, type GraphNode } from '../graph/container.js';
import type { SceneState } from '../graph/warnings.js';
import { engine, native } from '../native/engine.js';
import { isCanvas } from '../renderer/context.js';
import { latestViewport, sendViewport, type Viewport } from '../renderer/viewport.js';
import { toTriple } from '../values/point.js';
import type { GraphicObject } from './shapes/graphic-object.js';

/**
 * Where a ray meets an object, in the world.
 * @public
 */
export interface Hit {
  /** What the ray met. */
  object: GraphicObject;
  /** On the object's surface. */
  point: [number, number, number];
  /** Of length 1, on the side that the ray came from. It is smooth where the mesh is. */
  normal: [number, number, number];
  /** From the ray's origin, or from the camera. */
  distance: number;
  /** The mesh's texture coordinates there. */
  uv: [number, number];
  /** Its number in the object's mesh, from 0. */
  triangle: number;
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
  /** The canvas. If it is anything else, that of the latest draw serves. */
  readonly target?: unknown;
}

function receiveHit(scene: GraphNode): Hit | null {
  const [x, y, z, nx, ny, nz, u, v, distance, triangle] = engine.scratch;
  const object = followPath(scene) as GraphicObject | null;
  return object && { object, point: [x, y, z], normal: [nx, ny, nz], distance, uv: [u, v], triangle };
}

export function raycast(scene: GraphNode, origin: unknown, direction: unknown, maxDistance: unknown): Hit | null {
  if (typeof maxDistance !== 'number' || !(maxDistance >= 0))
    throw wrongValue('maxDistance', 'a number from 0 up', maxDistance);
  const numbers = [...toTriple("The ray's origin", origin), ...toTriple("The ray's direction", direction)];
  engine.scratch.set(numbers);
  native.castRay(scene._handle, maxDistance);
  return receiveHit(scene);
}

/** `x` and `y` are in parts of the picture. */
function pickIn(scene: GraphNode, { width, height, pixelRatio, camera }: Viewport, x: number, y: number): Hit | null {
  if (!(x >= 0 && x <= 1 && y >= 0 && y <= 1)) return null;
  sendViewport(width, height, pixelRatio);
  native.pick(scene._handle, camera?._handle ?? 0, x, y);
  return receiveHit(scene);
}

export function pickPixel(state: SceneState, x: unknown, y: unknown, canvas: unknown): Hit | null {
  if (!Number.isFinite(x) || !Number.isFinite(y))
    throw wrongValue("pick's arguments", 'a pointer event, or x and y', [x, y]);
  const viewport = canvas == null ? latestViewport(state) : latestViewport({ lastDrawn: surfaceOf(state, canvas) });
  return pickIn(state.scene, viewport, (x as number) / viewport.width, (y as number) / viewport.height);
}

function surfaceOf(state: SceneState, canvas: unknown): SceneState['lastDrawn'] {
  const surface = [...state.surfaces].find((each) => each.canvas === canvas);
  if (surface) return surface;
  throw new FwglError('INVALID_ARGUMENT', 'pick needs a canvas that shows this scene: call draw or run first.');
}

export function pickPointer(state: SceneState, { clientX, clientY, target }: PointerLike): Hit | null {
  const surface = surfaceOf(state, isCanvas(target) ? target : state.lastDrawn?.canvas);
  const [x, y] = fractionOfCanvas(surface?.canvas as HTMLCanvasElement, { clientX, clientY });
  return pickIn(state.scene, latestViewport({ lastDrawn: surface }), x, y);
}

export function diagnose(state: SceneState, top: GraphNode): string[] {
  const { width, height, pixelRatio, camera } = latestViewport(state);
  sendViewport(width, height, pixelRatio);
  native.diagnose(state.scene._handle, camera?._handle ?? 0, top._handle);
  const sentences = engine.receive().text().split('\0').slice(0, -1);
  const canvas = state.lastDrawn?.canvas;
  if (canvas && 'isConnected' in canvas && canvas.clientWidth * canvas.clientHeight === 0)
    sentences.unshift(`The canvas ${canvas.isConnected ? 'takes up no room on' : 'has not been added to'} the page.`);
  return sentences;
}
