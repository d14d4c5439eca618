import { type ColorLike, FwglError, type PointLike, type Scene, SceneNode } from 'fwgl';
import { wrongValue } from '../../errors.js';
import { Component, define, type Simulation, sceneOf } from '../../systems/index.js';
import { toTriple } from '../../values/point.js';
import { visionElement } from './elements.js';
import { visionModule } from './module.js';
import { VisionSystem } from './vision-system.js';

/**
 * See the properties of {@link Vision}.
 * @public
 */
export interface VisionOptions {
  /** Degrees from its left edge to its right: 90 by default. */
  angle?: number;
  /** Degrees from its lower edge to its upper. At 180, the default, the node's tilt does not matter. */
  verticalAngle?: number;
  /** How far it reaches over the ground, and also up and down: 10 by default. */
  distance?: number;
  /** Where it looks from, in the node's own space: the origin by default. */
  eye?: PointLike;
  /** Ids of the nodes to watch for. */
  targets?: string | readonly string[];
  /** What of a node must be in sight. With `feet`, the default, it is seen just when it stands in the drawn cone. */
  aim?: 'feet' | 'middle' | 'any';
  /** Ids of nodes that it sees through. */
  ignore?: string | readonly string[];
  /** While false, it sees nothing and is not drawn. True by default. */
  enabled?: boolean;
  /** Whether it is drawn on the floor: false by default. */
  show?: boolean;
  /** Of the drawing, with its opacity: a see-through yellow by default. */
  color?: ColorLike;
}

type Listener = (target: SceneNode) => void;

function checkNode(name: string, node: unknown): void {
  if (!(node instanceof SceneNode)) throw wrongValue(name, 'a node', node);
}

/**
 * A cone of vision along a node's +Z, which the scene's geometry blocks. It is `<vision>` in a scene file.
 * @public
 */
export class Vision extends Component {
  /** The node that looks. */
  declare readonly node: SceneNode;
  /** Degrees from its left edge to its right. */
  declare angle: number;
  /** Degrees from its lower edge to its upper. At 180, the node's tilt does not matter. */
  declare verticalAngle: number;
  /** How far it reaches over the ground, and also up and down. */
  declare distance: number;
  /** Where it looks from, in the node's own space. */
  declare eye: readonly [number, number, number];
  /** Ids of the nodes to watch for. */
  declare targets: readonly string[];
  /** What of a node must be in sight. With `feet`, it is seen just when it stands in the drawn cone. */
  declare aim: 'feet' | 'middle' | 'any';
  /** Ids of nodes that it sees through. */
  declare ignore: readonly string[];
  /** While false, it sees nothing and is not drawn. */
  declare enabled: boolean;
  /** Whether it is drawn on the floor. */
  declare show: boolean;
  /** Of the drawing, with its opacity. It reads back as four numbers. */
  declare color: ColorLike;

  readonly #watched = new Set<SceneNode>();
  readonly #lastSeen = new WeakMap<SceneNode, number[]>();
  readonly #listeners = { seen: new Set<Listener>(), lost: new Set<Listener>() };
  #seen: SceneNode[] = [];

  /** It takes the place of any that the node has. */
  constructor(node: SceneNode, options?: VisionOptions) {
    visionModule();
    super(node, options);
  }

  /** The targets that were in sight at the last step. */
  get seen(): SceneNode[] {
    return [...this.#seen];
  }

  /** Whether a node, or a point of the world, is in sight now. Nothing is, from outside a scene. */
  sees(target: SceneNode | PointLike): boolean {
    const aimed = target instanceof SceneNode ? target : toTriple('What sees is given, if not a node,', target);
    const simulation = this._current();
    if (!simulation || !this.enabled) return false;
    if (aimed instanceof SceneNode && (aimed.disposed || sceneOf(aimed) !== simulation.scene)) return false;
    return simulation.system(VisionSystem).sync().sees(this, aimed);
  }

  /** The ground that is in sight now, as triangles in the world of nine numbers each. */
  floor(): Float32Array {
    const simulation = this._current();
    return simulation && this.enabled ? simulation.system(VisionSystem).sync().floor(this) : new Float32Array(0);
  }

  /** Adds a target, beside those that `targets` names. */
  watch(target: SceneNode): this {
    checkNode('A target', target);
    this.#watched.add(target);
    return this;
  }

  /** Takes away a target that `watch` added. If it was in sight, it is lost at the next step. */
  unwatch(target: SceneNode): this {
    checkNode('A target', target);
    this.#watched.delete(target);
    return this;
  }

  /** Where a target's origin was in the world when it was last in sight, or null if it never was. */
  lastSeen(target: SceneNode): [number, number, number] | null {
    checkNode('A target', target);
    const position = this.#lastSeen.get(target);
    return position ? [position[0], position[1], position[2]] : null;
  }

  /** Listens for a target coming into sight or leaving it. It gives a function that stops listening. */
  on(event: 'seen' | 'lost', listener: (target: SceneNode) => void): () => void {
    if (event !== 'seen' && event !== 'lost') throw wrongValue("A vision's event", "'seen' or 'lost'", event);
    if (typeof listener !== 'function') throw wrongValue('The listener', 'a function', listener);
    this.#listeners[event].add(listener);
    return () => void this.#listeners[event].delete(listener);
  }

  /** @internal */
  override _enter(simulation: Simulation): void {
    simulation.system(VisionSystem).visions.add(this);
    // Code may add its targets later, but in a file it is most likely a slip.
    if (!this._source.file || this._source.isInherited) return;
    const missing = [...this.targets, ...this.ignore].find((id) => !/#\d+$/.test(id) && !simulation.scene.find(id));
    if (missing)
      simulation.warn(new FwglError('UNKNOWN_NAME', `No node of the scene has the id "${missing}" yet.`), this);
  }

  /** @internal */
  override _leave(simulation: Simulation): void {
    simulation.system(VisionSystem).remove(this);
    this.#seen = [];
  }

  /** @internal */
  override _changed(): boolean {
    return true;
  }

  /** @internal */
  _isWatching(): boolean {
    return this.#seen.length > 0 || (this.enabled && (this._isNaming('targets') || this.#watched.size > 0));
  }

  /** @internal */
  _watchedIn(scene: Scene): SceneNode[] {
    for (const node of this.#watched) if (node.disposed) this.#watched.delete(node);
    return [...this.#watched].filter((node) => sceneOf(node) === scene);
  }

  /**
   * Keeps what a step has seen, and gives the function that tells the listeners.
   * @internal
   */
  _record(seen: SceneNode[]): () => void {
    const before = this.#seen;
    this.#seen = seen;
    for (const target of seen) this.#lastSeen.set(target, target.worldMatrix.slice(12, 15));
    return () => {
      for (const target of before) if (!seen.includes(target)) this.#emit('lost', target);
      for (const target of seen) if (!before.includes(target)) this.#emit('seen', target);
    };
  }

  #emit(event: 'seen' | 'lost', target: SceneNode): void {
    for (const listener of [...this.#listeners[event]]) if (!this.disposed) listener(target);
  }
}

define(Vision, 'vision', visionElement);
