import { fractionOfCanvas } from '../element-points.js';
import { wrongValue } from '../errors.js';
import { type GraphNode, isAlive } from '../graph/graph-node.js';
import { listen } from '../graph/node-listeners.js';
import type { Vec3 } from '../math/types.js';
import * as vec from '../math/vec.js';
import { CanvasRenderer } from '../renderer/canvas-renderer.js';
import type { Hit } from '../scene/inspection.js';
import type { NodeEvent } from '../scene/nodes/node-events.js';
import { SceneNode } from '../scene/nodes/scene-node.js';
import type { Scene } from '../scene/scene.js';
import { checkFunction } from '../values/checks.js';
import { checkOptions } from '../values/options.js';
import { type PointLike, toTriple } from '../values/point.js';
import { dispatchPointers, isClaimed, type PointerHandlers } from './pointer-dispatcher.js';

/**
 * Options for {@link DragControls}. Planes, axes and points are in world space.
 * @public
 */
export interface DragOptions {
  /**
   * The plane that it moves in, which passes through where it was grabbed: by its two axes, or by its normal. `'ground'`
   * is `'xz'`. The default, `'view'`, faces the camera.
   */
  plane?: 'view' | 'ground' | 'xy' | 'xz' | 'yz' | PointLike;
  /** It moves only along this line, and not in a plane. */
  axis?: 'x' | 'y' | 'z' | PointLike;
  /** Is given where the node would go, and returns where it goes. It can clamp that, or snap it to a grid. */
  constrain?: (position: [number, number, number]) => PointLike;
  /** How far an arrow key moves it, when it has an `alt` and the keyboard's focus. By default that is 10 CSS pixels' worth. */
  step?: number;
  /** Called when it is grabbed. */
  onStart?: (node: SceneNode) => void;
  /** Called after each move. */
  onChange?: (node: SceneNode) => void;
  /** Called when it is let go. */
  onEnd?: (node: SceneNode) => void;
}

interface Place {
  clientX: number;
  clientY: number;
}

interface Grab {
  /** Where the pointer met the plane or the axis, and where the node then was. */
  point: Vec3;
  start: Vec3;
  normal: Vec3;
}

const planes: Record<string, Vec3> = { ground: [0, 1, 0], xz: [0, 1, 0], xy: [0, 0, 1], yz: [1, 0, 0] };
const axes: Record<string, Vec3> = { x: [1, 0, 0], y: [0, 1, 0], z: [0, 0, 1] };
const arrows: Record<string, number[]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** How far a finger may miss by, in CSS pixels. */
const touchReach = 16;
/** Nearer to edge-on than this sine, a small move of the pointer would send the node to the horizon. */
const minSine = 0.02;

function directionOf(name: string, value: unknown, named: Record<string, Vec3>, others = ''): Vec3 {
  const given = typeof value === 'string' ? Object.hasOwn(named, value) && named[value] : toTriple(name, value);
  if (given && vec.length(given) > 0 && vec.length(given) < Infinity) return vec.normalize(given);
  throw wrongValue(name, `${others}'${Object.keys(named).join("', '")}' or a direction`, value);
}

/** All the controls of a canvas hear of a press, and share its picks. */
const picks = /* @__PURE__ */ new WeakMap<PointerEvent, Hit | null>();
const draggable = /* @__PURE__ */ new WeakMap<GraphNode, DragControls>();

/** The innermost draggable node at or above an object. */
function controlsOf(object: GraphNode | null | undefined): DragControls | undefined {
  for (let node = object; node; node = node._parent) if (draggable.get(node)?.enabled) return draggable.get(node);
  return undefined;
}

function grabbedBy(event: PointerEvent, scene: Scene, canvas: HTMLCanvasElement): Hit | null {
  if (picks.has(event)) return picks.get(event) ?? null;
  const [x, y] = fractionOfCanvas(canvas, event);
  let hit: Hit | null = null;
  // A finger also tries two rings of eight points around itself.
  for (let i = 0; !hit && i <= (event.pointerType === 'touch' ? 16 : 0); i++) {
    const [reach, angle] = [(Math.ceil(i / 8) * touchReach) / 2, (i * Math.PI) / 4];
    const [dx, dy] = [(reach * Math.cos(angle)) / canvas.clientWidth, (reach * Math.sin(angle)) / canvas.clientHeight];
    hit = scene._pickForEvent(canvas, x + dx, y + dy, 4);
    if (!controlsOf(hit?.object)) hit = null;
  }
  picks.set(event, hit);
  return hit;
}

/**
 * Lets the mouse or a finger drag a node, by itself or any descendant. Camera controls keep still meanwhile, and the page
 * does not scroll. With an `alt`, Tab reaches the node and the arrow keys move it.
 * @public
 */
export class DragControls {
  /** The node that it moves. */
  readonly node: SceneNode;
  /** While this is false, the node cannot be dragged. */
  enabled = true;

  readonly #canvas: HTMLCanvasElement;
  readonly #options: DragOptions;
  readonly #normal: Vec3 | undefined;
  readonly #axis: Vec3 | undefined;
  readonly #grabs: Map<number, Grab>;
  readonly #listening = new AbortController();

  /** It takes the place of any other that has this node. */
  constructor(node: SceneNode, canvas: HTMLCanvasElement, options: DragOptions = {}) {
    if (!(node instanceof SceneNode)) throw wrongValue("DragControls' node", 'a node', node);
    if (typeof canvas?.setPointerCapture !== 'function') throw wrongValue("DragControls' canvas", 'a <canvas>', canvas);
    const callbacks = ['constrain', 'onStart', 'onEnd', 'onChange'];
    checkOptions(options, ['plane', 'axis', 'step', ...callbacks]);
    for (const name of callbacks) if (options[name] !== undefined) checkFunction(name, options[name]);
    const { plane = 'view', axis, step = 1 } = options as DragOptions;
    if (!(Number.isFinite(step) && step > 0)) throw wrongValue('step', 'a number above 0', step);
    this.node = node;
    this.#canvas = canvas;
    this.#options = { ...options };
    this.#normal = plane === 'view' ? undefined : directionOf('plane', plane, planes, "'view', ");
    this.#axis = axis === undefined ? undefined : directionOf('axis', axis, axes);

    const { signal } = this.#listening;
    const cursor = () => (this.dragging ? 'grabbing' : this.enabled ? 'grab' : '');
    signal.onabort = listen(node, 'keydown', (event: NodeEvent) => this.#nudge(event), ['keydown'], cursor);
    draggable.get(node)?.dispose();
    draggable.set(node, this);
    const handlers: PointerHandlers<Grab> = {
      claims: true,
      press: (event) => this.#press(event),
      drag: (grab, event) => {
        const point = this.enabled && this.#project(grab, event);
        if (point) this.#moveTo(vec.add(grab.start, vec.subtract(point, grab.point)));
      },
      release: () => this.#options.onEnd?.(node),
    };
    this.#grabs = dispatchPointers(canvas, handlers, signal);
    // `touch-action` would stop the page from scrolling anywhere on the canvas.
    const keepStill = (event: Event) => this.dragging && event.cancelable && event.preventDefault();
    canvas.addEventListener('touchmove', keepStill, { signal, passive: false });
  }

  /** Whether the node is being dragged now. */
  get dragging(): boolean {
    return this.#grabs.size > 0;
  }

  /** Removes its event listeners. */
  dispose(): void {
    if (draggable.get(this.node) === this) draggable.delete(this.node);
    this.#grabs.clear();
    this.#listening.abort();
  }

  /** The node's scene, if the canvas shows it. */
  get #scene(): Scene | null {
    const scene = isAlive(this.node) ? this.node.scene : null;
    return scene?._renderer?.canvases.has(this.#canvas) ? scene : null;
  }

  #press(event: PointerEvent): Grab | undefined {
    if (!isAlive(this.node)) this.dispose();
    const scene = this.#scene;
    if (!scene || !this.enabled || this.dragging || event.button !== 0 || isClaimed(event)) return undefined;
    const hit = grabbedBy(event, scene, this.#canvas);
    if (!hit || controlsOf(hit.object) !== this) return undefined;
    const grab = this.#grabAt(scene, hit.point, event);
    this.#options.onStart?.(this.node);
    return grab;
  }

  #grabAt(scene: Scene, point: Vec3, place: Place): Grab {
    const canvas = this.#canvas;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const middle = { clientX: left + width / 2, clientY: top + height / 2, target: canvas };
    const camera = (scene._renderer?.canvases.get(canvas)?.viewport.camera as SceneNode | null) ?? scene.activeCamera;
    const normal = this.#normal ?? camera?.forward ?? scene.rayAt(middle).direction;
    const grab = { point, start: this.node.worldPosition, normal };
    // A finger or a line's pick may be beside the point, and the node must not jump.
    return { ...grab, point: this.#project(grab, place) ?? point };
  }

  /** Where the pointer's ray meets the plane, or comes nearest to the axis. None if it is edge-on or behind. */
  #project({ point, normal }: Grab, { clientX, clientY }: Place): Vec3 | undefined {
    const ray = this.#scene?.rayAt({ clientX, clientY, target: this.#canvas });
    if (!ray) return undefined;
    const { origin, direction } = ray;
    const axis = this.#axis;
    // Of the planes that hold the axis, the one that faces the ray.
    const facing = axis ? vec.normalize(vec.cross(axis, vec.cross(direction, axis))) : normal;
    const sine = vec.dot(direction, facing);
    const distance = vec.dot(vec.subtract(point, origin), facing) / sine;
    if (Math.abs(sine) < minSine || !(distance > 0)) return undefined;
    const met = vec.addScaled(origin, direction, distance);
    return axis ? vec.addScaled(point, axis, vec.dot(vec.subtract(met, point), axis)) : met;
  }

  #nudge({ originalEvent, clientX, clientY, hit, target }: NodeEvent): void {
    const { key, shiftKey } = originalEvent as KeyboardEvent;
    const scene = this.#scene;
    if (!scene || !this.enabled || target !== this.node || !Object.hasOwn(arrows, key)) return;
    originalEvent.preventDefault();
    const grab = this.#grabAt(scene, hit.point, { clientX, clientY });
    const [dx, dy] = arrows[key];
    const point = this.#project(grab, { clientX: clientX + dx * 10, clientY: clientY + dy * 10 });
    if (!point) return;
    const { step, onStart, onEnd } = this.#options;
    const move = vec.subtract(point, grab.point);
    if (vec.length(move) < 1e-9) return;
    onStart?.(this.node);
    this.#moveTo(vec.addScaled(grab.start, move, (step ? step / vec.length(move) : 1) * (shiftKey ? 5 : 1)));
    onEnd?.(this.node);
  }

  #moveTo(position: Vec3): void {
    const { constrain, onChange } = this.#options;
    if (!isAlive(this.node)) return;
    this.node.worldPosition = constrain ? constrain(position) : position;
    CanvasRenderer.requestRedraw(this.#canvas);
    onChange?.(this.node);
  }
}
