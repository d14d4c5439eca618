import { wrongValue } from '../errors.js';
import { type GraphNode, isAlive, isScene, rootOf } from '../graph/graph-node.js';
import { addPlugin, type Plugin } from '../graph/plugins.js';
import * as mat from '../math/mat.js';
import type { Vec3 } from '../math/types.js';
import * as vec from '../math/vec.js';
import { CanvasRenderer } from '../renderer/canvas-renderer.js';
import { Projection } from '../renderer/projection.js';
import { SceneNode } from '../scene/nodes/scene-node.js';
import type { Scene } from '../scene/scene.js';
import type { GraphicObject } from '../scene/shapes/graphic-object.js';
import { checkOptions } from '../values/options.js';
import { type PointLike, toTriple } from '../values/point.js';
import { WeakList } from '../values/weak-list.js';
import { placementOver } from './pin-placement.js';

/**
 * Options for {@link Pin}.
 * @public
 */
export interface PinOptions {
  /** The point that the element's centre follows, in the node's own space: its origin by default. */
  offset?: PointLike;
  /** Whether it hides while an opaque object is in front. With no `offset`, the node itself does not count. */
  hideWhenCovered?: boolean;
  /** The way that the surface there faces, in the node's own space. While that is away, it counts as covered. */
  normal?: PointLike | null;
  /** The canvas to follow, if the scene is on several. By default, the first on the page that draws it. */
  canvas?: HTMLCanvasElement;
}

/** A ray through a skinned model is too dear for every frame. */
const coverInterval = 100;
/** A surface within this share of the distance is taken to be the one that the point is on. */
const surfaceShare = 0.01;
const maxSeenThrough = 8;
const styleNames = ['position', 'left', 'top', 'translate', 'visibility'] as const;

const pins = /* @__PURE__ */ new WeakList<Pin>();
/** A pin lives as long as its node, whether or not the program keeps it. */
const pinsOfNode = /* @__PURE__ */ new WeakMap<GraphNode, Set<Pin>>();

function isWithin(node: GraphNode, top: GraphNode): boolean {
  for (let each: GraphNode | null = node; each; each = each._parent) if (each === top) return true;
  return false;
}

function isShown(node: GraphNode): boolean {
  for (let each = node; each._parent; each = each._parent) if (!(each as SceneNode).visible) return false;
  return true;
}

const isSeeThrough = ({ material }: GraphicObject): boolean =>
  Boolean(material && (material.opacity < 0.5 || material.transmission > 0.5));

let isSweepDue = false;
const disposal: Plugin = {
  beforeDispose() {
    if (isSweepDue) return;
    isSweepDue = true;
    queueMicrotask(() => {
      isSweepDue = false;
      for (const pin of pins.items()) pin._hideIfOrphaned();
    });
  },
};

/** All reads of the layout come before any write, so that the browser lays the page out once. */
function follow(renderer: CanvasRenderer, scene: GraphNode, camera: GraphNode | null, hasDrawn: boolean): void {
  const canvas = renderer.canvas as HTMLCanvasElement;
  if (!canvas.isConnected) return;
  const followers = pins.items().filter((pin) => pin._follows(canvas, scene));
  if (followers.length === 0) return;
  const projection = new Projection(scene, { ...renderer.viewport, camera }, canvas);
  const place = placementOver(canvas);
  for (const write of followers.map((pin) => pin._measure(scene, projection, place, hasDrawn))) write();
}

/** A canvas that is drawn once still moves when the window's size changes. */
function followResize(): void {
  for (const pin of pins.items()) pin._refresh();
}

/**
 * Makes an HTML element follow a node, for a label, a tooltip or a button. It is placed with each draw, and hidden while
 * the node is hidden or out of view. It sets the element's `position`, `left`, `top`, `translate` and `visibility`.
 * @public
 */
export class Pin {
  /** What it follows. On a scene, it stays at a point of the world. */
  readonly node: SceneNode | Scene;
  /** What it moves. One that is not on the page is added after the canvas. */
  readonly element: HTMLElement;

  readonly #ownStyles: string[];
  #offset: Vec3 = [0, 0, 0];
  #normal: Vec3 | null = null;
  #hideWhenCovered = false;
  #chosenCanvas: HTMLCanvasElement | undefined;
  #canvas: HTMLCanvasElement | undefined;
  #hasAddedElement = false;
  #isDisposed = false;
  #isInView = false;
  /** Undefined until it has been checked since it came into view. */
  #isCovered: boolean | undefined;
  #projection: Projection | undefined;
  #coverTimer: ReturnType<typeof setTimeout> | undefined;
  #translate = '';

  constructor(node: SceneNode | Scene, element: HTMLElement, options: PinOptions = {}) {
    if (!(node instanceof SceneNode) && !isScene(node)) throw wrongValue("A pin's node", 'a node or a scene', node);
    if (typeof element?.getBoundingClientRect !== 'function')
      throw wrongValue("A pin's element", 'an HTML element', element);
    checkOptions(options, ['canvas', 'normal', 'hideWhenCovered', 'offset']);
    const { offset = [0, 0, 0], normal = null, hideWhenCovered = false, canvas } = options as PinOptions;
    if (canvas !== undefined && typeof canvas?.getContext !== 'function')
      throw wrongValue("A pin's canvas", 'a <canvas>', canvas);
    this.node = node;
    this.element = element;
    this.#chosenCanvas = canvas;
    Object.assign(this, { offset, normal, hideWhenCovered });
    this.#ownStyles = styleNames.map((name) => element.style[name]);
    Object.assign(element.style, { position: 'absolute', left: '0', top: '0', visibility: 'hidden' });

    pins.add(this);
    pinsOfNode.set(node, (pinsOfNode.get(node) ?? new Set()).add(this));
    CanvasRenderer.afterDraw = follow;
    addPlugin(disposal);
    addEventListener('resize', followResize);
  }

  /** The point that it follows, in the node's own space. Returns a copy. */
  get offset(): [number, number, number] {
    return [...this.#offset];
  }

  set offset(point: PointLike) {
    this.#offset = toTriple('offset', point);
    this._refresh();
  }

  /** The way that the surface there faces, in the node's own space, or null. Returns a copy. */
  get normal(): [number, number, number] | null {
    return this.#normal && [...this.#normal];
  }

  set normal(direction: PointLike | null) {
    this.#normal = direction === null ? null : toTriple('normal', direction);
    this._refresh();
  }

  /** Whether it hides while it is covered. The element then has the attribute `data-covered`. */
  get hideWhenCovered(): boolean {
    return this.#hideWhenCovered;
  }

  set hideWhenCovered(hides: boolean) {
    if (typeof hides !== 'boolean') throw wrongValue('hideWhenCovered', 'true or false', hides);
    this.#hideWhenCovered = hides;
    this._refresh();
  }

  /** Whether the element shows now. */
  get visible(): boolean {
    return this.#isInView && !this.#isCovered;
  }

  /** Gives the element back as it was. Calling it twice is harmless. */
  dispose(): void {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    this.#isInView = false;
    clearTimeout(this.#coverTimer);
    pinsOfNode.get(this.node)?.delete(this);
    for (const [i, name] of styleNames.entries()) this.element.style[name] = this.#ownStyles[i];
    this.element.removeAttribute('data-covered');
    if (this.#hasAddedElement) this.element.remove();
  }

  /** @internal */
  _refresh(): void {
    this.#isCovered = undefined;
    const shown = isAlive(this.node) ? CanvasRenderer.showing(null, rootOf(this.node))?.canvas : undefined;
    const canvas = this.#chosenCanvas ?? this.#canvas ?? shown;
    if (canvas && !this.#isDisposed) CanvasRenderer.requestRedraw(canvas);
  }

  /** @internal */
  _hideIfOrphaned(): void {
    if (this.#isDisposed || isAlive(this.node)) return;
    this.#isInView = false;
    this.#show();
  }

  /** @internal */
  _follows(canvas: HTMLCanvasElement, scene: GraphNode): boolean {
    if (this.#isDisposed) return false;
    const isFree = this.#chosenCanvas ? canvas === this.#chosenCanvas : !this.#isInView || !this.#canvas?.isConnected;
    if (isFree && rootOf(this.node) === scene) this.#canvas = canvas;
    if (canvas !== this.#canvas) return false;
    if (!this.element.parentNode && !this.#hasAddedElement) {
      canvas.after(this.element);
      this.#hasAddedElement = true;
    }
    return true;
  }

  /**
   * Returns the writes that are needed.
   * @internal
   */
  _measure(scene: GraphNode, projection: Projection, place: ReturnType<typeof placementOver>, hasDrawn: boolean) {
    const isThere = rootOf(this.node) === scene && isShown(this.node);
    const point = isThere ? projection.toScreen(mat.transformPoint(this.#toWorld(), this.#offset)) : undefined;
    this.#isInView = Boolean(point?.inView);
    this.#projection = projection;
    if (!this.#isInView || !this.#hideWhenCovered) this.#isCovered = undefined;
    else if (this.#isCovered === undefined) this.#isCovered = this.#findCover();
    else if (hasDrawn) this.#coverTimer ??= setTimeout(() => this.#checkCover(), coverInterval);
    const translate = point?.inView ? place(this.element, point) : this.#translate;
    return (): void => {
      if (translate !== this.#translate) this.element.style.translate = translate;
      this.#translate = translate;
      this.#show();
    };
  }

  #toWorld(): readonly number[] {
    return this.node instanceof SceneNode ? this.node.worldMatrix : mat.identity;
  }

  #show(): void {
    const { element } = this;
    const visibility = this.visible ? this.#ownStyles[styleNames.indexOf('visibility')] : 'hidden';
    if (element.style.visibility !== visibility) element.style.visibility = visibility;
    element.toggleAttribute('data-covered', this.#isCovered === true);
  }

  #checkCover(): void {
    this.#coverTimer = undefined;
    if (this.#isCovered === undefined || !isAlive(this.node) || !isScene(rootOf(this.node))) return;
    this.#isCovered = this.#findCover();
    this.#show();
  }

  #findCover(): boolean {
    const toWorld = this.#toWorld();
    const point = mat.transformPoint(toWorld, this.#offset);
    const { origin, direction } = (this.#projection as Projection).rayTo(point);
    if (this.#normal && vec.dot(mat.transformDirection(toWorld, this.#normal), direction) > 0) return true;
    const ignoresOwn = vec.isZero(this.#offset) && !isScene(this.node);
    const distance = vec.distance(origin, point);
    const end = distance * (1 - surfaceShare);
    const scene = rootOf(this.node) as Scene;
    for (let count = 0, start = 0; count < maxSeenThrough && start < end; count++) {
      const hit = scene.raycast(vec.addScaled(origin, direction, start), direction, end - start);
      if (!hit) break;
      if (!isSeeThrough(hit.object) && !(ignoresOwn && isWithin(hit.object, this.node))) return true;
      start += hit.distance + distance * 1e-4;
    }
    return false;
  }
}
