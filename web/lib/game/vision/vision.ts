import { FwglError, type PointLike, type Scene, SceneNode } from 'fwgl';
import { wrongValue } from '../../errors.js';
import * as mat from '../../math/mat.js';
import { Component, define, type Simulation, sceneOf } from '../../systems/index.js';
import { checkFunction } from '../../values/checks.js';
import { toTriple } from '../../values/point.js';
import { elements } from '../schema.generated.js';
import { loader } from './module.js';
import { VisionSystem } from './vision-system.js';

/**
 * Options for a {@link Vision}. Each sets the property of the same name.
 * @public
 */
export interface VisionOptions {
  // engine/schema/game.ts gives the members.
}

type Listener = (target: SceneNode) => void;

function checkNode(name: string, node: unknown): void {
  if (!(node instanceof SceneNode)) throw wrongValue(name, 'a node', node);
}

/**
 * A vision cone along a node's +Z, whose line of sight the scene's geometry blocks: `<vision>` in a scene file.
 * @public
 */
export class Vision extends Component {
  /** The node that it is attached to. */
  declare readonly node: SceneNode;

  readonly #watched = new Set<SceneNode>();
  readonly #lastSeen = new WeakMap<SceneNode, number[]>();
  readonly #listeners = { seen: new Set<Listener>(), lost: new Set<Listener>() };
  #seen: SceneNode[] = [];

  /** Replaces the node's existing component of this kind. */
  constructor(node: SceneNode, options?: VisionOptions) {
    loader.get();
    super(node, options);
  }

  /** The targets that were in sight at the last step. */
  get seen(): SceneNode[] {
    return [...this.#seen];
  }

  /** Tests the line of sight to a node or a world position. Outside a scene it returns false. */
  sees(target: SceneNode | PointLike): boolean {
    const aimed = target instanceof SceneNode ? target : toTriple('What sees is given, if not a node,', target);
    const simulation = this._current();
    if (!simulation || !this.enabled) return false;
    if (aimed instanceof SceneNode && (aimed.disposed || sceneOf(aimed) !== simulation.scene)) return false;
    return simulation.system(VisionSystem).sync().sees(this, aimed);
  }

  /** The visible ground, as world-space triangles of nine numbers each. */
  floor(): Float32Array {
    const simulation = this._current();
    return simulation && this.enabled ? simulation.system(VisionSystem).sync().floor(this) : new Float32Array(0);
  }

  /** Adds a target, in addition to those in `targets`. */
  watch(target: SceneNode): this {
    checkNode('A target', target);
    this.#watched.add(target);
    return this;
  }

  /** Removes a target that `watch` added. If it was in sight, `lost` fires at the next step. */
  unwatch(target: SceneNode): this {
    checkNode('A target', target);
    this.#watched.delete(target);
    return this;
  }

  /** A target's last known world position, or null if it has never been seen. */
  lastSeen(target: SceneNode): [number, number, number] | null {
    checkNode('A target', target);
    const position = this.#lastSeen.get(target);
    return position ? [position[0], position[1], position[2]] : null;
  }

  /** Listens for a target coming into sight or leaving it. Returns a function that removes the listener. */
  on(event: 'seen' | 'lost', listener: (target: SceneNode) => void): () => void {
    if (event !== 'seen' && event !== 'lost') throw wrongValue("A vision's event", "'seen' or 'lost'", event);
    checkFunction('The listener', listener);
    this.#listeners[event].add(listener);
    return () => void this.#listeners[event].delete(listener);
  }

  /** @internal */
  override _enter(simulation: Simulation): void {
    simulation.system(VisionSystem).visions.add(this);
    // Code may add its targets later, but in a file a missing id is most likely a typo.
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
   * Stores what was seen in this step, and returns a function that emits the events.
   * @internal
   */
  _record(seen: SceneNode[]): () => void {
    const before = this.#seen;
    this.#seen = seen;
    for (const target of seen) this.#lastSeen.set(target, mat.column(target.worldMatrix, 3));
    return () => {
      for (const target of before) if (!seen.includes(target)) this.#emit('lost', target);
      for (const target of seen) if (!before.includes(target)) this.#emit('seen', target);
    };
  }

  #emit(event: 'seen' | 'lost', target: SceneNode): void {
    for (const listener of [...this.#listeners[event]]) if (!this.disposed) listener(target);
  }
}

define(Vision, 'vision', elements.vision);
