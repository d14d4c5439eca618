import { checkMemoryGrowth } from '../assets/engine-memory.js';
import { checkImageUseSoon } from '../assets/image-jobs.js';
import { FwglError, wrongValue } from '../errors.js';
import type { Handle } from '../native/api.js';
import { engine, native } from '../native/engine.js';
import { checkOptions } from '../values/options.js';
import type { Bounds } from '../values/point.js';
import { collectWhenUnreachable } from './garbage.js';
import {
  append,
  checkAlive,
  descendantsOf,
  GraphNode,
  isSceneNode,
  markDead,
  receiveNode,
  unlink,
  wrapNode,
} from './graph-node.js';
import { forgetTree, restoreTree } from './idle-trees.js';
import { noteInteractive } from './node-listeners.js';
import { type Attachment, plugins } from './plugins.js';
import { destroySubtree } from './references.js';

/**
 * Statistics of a node and its descendants, hidden ones included.
 * @public
 */
export interface Measures {
  /** How many nodes there are, counting the top one unless it is a scene. */
  nodes: number;
  /** How many triangles there are. A shared mesh counts once for each node that uses it. */
  triangles: number;
  /** The total surface area, in world units. */
  area: number;
  /** The bounding box of all the geometry, in world space. */
  bounds: Bounds;
}

/**
 * Options for {@link NodeContainer.addObject}.
 * @public
 */
export interface AddOptions {
  /** Whether the node stays where it is in the world, by getting a new local transform: false by default. */
  keepWorld?: boolean;
}

/**
 * The parent's side of the scene graph, which scenes and nodes share. `Child` is always {@link SceneNode}.
 * @public
 */
export class NodeContainer<Child extends GraphNode> extends GraphNode {
  /** Its children, including cameras and lights, as a new array. */
  get objects(): Child[] {
    checkAlive(this);
    const children: Child[] = [];
    for (let child = this._first; child; child = child._next) children.push(child as Child);
    return children;
  }

  /** Its own components (bodies, agents, emitters and so on), as a new array. `Body.of(node)` finds one by class. */
  get components(): Attachment[] {
    checkAlive(this);
    return plugins.flatMap((plugin) => plugin.componentsOf?.(this) ?? []);
  }

  /** Adds `node` as its last child, removing it from any other parent. By default it keeps its local transform. */
  addObject<T extends Child>(node: T, options?: AddOptions): T {
    checkNode("addObject's argument", node);
    restoreTree(node);
    // `nodes.forEach(scene.addObject, scene)` passes an index.
    if (options != null && typeof options !== 'number') checkOptions(options, ['keepWorld']);
    if (options?.keepWorld) native.attachKeepingWorld(this._handle, node._handle);
    else native.attach(this._handle, node._handle);
    const oldParent = node._parent;
    unlink(node);
    append(this, node);
    notifyMoved(node, oldParent);
    return node;
  }

  /**
   * Removes a child, which can be added again later, and is garbage collected once the program drops it. Removing it
   * twice is harmless.
   */
  removeObject<T extends Child>(node: T): T {
    checkNode("removeObject's argument", node);
    checkAlive(this);
    checkAlive(node);
    if (!node._parent) return node;
    if (node._parent !== this) {
      throw new FwglError('INVALID_ARGUMENT', 'removeObject takes a direct child, but this node has another parent.');
    }
    restoreTree(node);
    native.detach(node._handle);
    unlink(node);
    notifyMoved(node, this);
    collectWhenUnreachable(node);
    checkMemoryGrowth();
    return node;
  }

  /** Removes all of its children, as {@link NodeContainer.removeObject} does. */
  clear(): this {
    for (const child of this.objects) this.removeObject(child);
    return this;
  }

  /** Its descendants of a class, such as `Light`, depth first, as a new array. */
  findAll<T extends Child>(type: abstract new (...args: never[]) => T): T[];
  /** Its descendants that pass a test, depth first, as a new array. With no test, it gives all of them. */
  findAll<T extends Child = Child>(test?: (node: Child) => unknown): T[];
  findAll(test?: unknown): GraphNode[] {
    checkAlive(this);
    if (test === undefined) return descendantsOf(this);
    if (typeof test !== 'function')
      throw wrongValue(
        "findAll's argument",
        "a class such as Light, or a function such as (node) => node.id === 'leg'",
        test,
      );
    const isClass = test.prototype instanceof GraphNode;
    return descendantsOf(this).filter((node) => (isClass ? node instanceof test : !node.disposed && test(node)));
  }

  /** The first node with this id, searching depth first from this one, which is included; or null. */
  find<T extends Child = Child>(id: string): T | null {
    if (typeof id !== 'string') throw wrongValue("find's id", 'a string', id);
    engine.sendText(id);
    native.findNode(this._handle);
    return receiveNode(this) as T | null;
  }

  /** The world-space bounding box of it and its descendants. With no geometry, that is a point at its position. */
  bounds(): Bounds {
    return measure(this, false).bounds;
  }

  /** Counts nodes and triangles, and measures area and bounds. It visits every triangle. */
  measure(): Measures {
    return measure(this, true);
  }

  /**
   * Frees it and its descendants immediately. Calling it twice is harmless. If something outside them, such as a
   * hinge, refers to one of them, the scene gets a warning.
   */
  dispose(): void {
    for (const plugin of plugins) plugin.beforeDispose?.(this);
    const warn = destroySubtree(this);
    markDead(this);
    forgetTree(this);
    warn?.();
    checkImageUseSoon();
  }
}

function checkNode(name: string, node: unknown): void {
  if (!isSceneNode(node)) throw wrongValue(name, 'a node, such as a Cube, a Camera or a Light', node);
}

function notifyMoved(node: GraphNode, oldParent: GraphNode | null): void {
  for (const plugin of plugins) plugin.nodeMoved?.(node, oldParent);
}

function measure(top: GraphNode, withArea: boolean): Measures {
  restoreTree(top);
  native.measure(top._handle, Number(withArea));
  const [x0, y0, z0, x1, y1, z1, nodes, triangles, area] = engine.scratch;
  const bounds: Bounds = { min: [x0, y0, z0], max: [x1, y1, z1] };
  for (const plugin of plugins) plugin.expandBounds?.(top, bounds);
  return { nodes, triangles, area, bounds };
}

/** Makes objects for a tree that the engine has built, and frees the tree if that fails. */
export function wrapTree<T extends GraphNode>(root: Handle): T {
  try {
    native.listTree(root);
  } catch (error) {
    native.destroyNode(root);
    throw error;
  }
  const path: GraphNode[] = [];
  const withCursors = [];
  for (const answer = engine.receive(); !answer.finished; ) {
    const node = wrapNode(answer.number(), answer.number());
    const depth = answer.number();
    if (depth > 0) append(path[depth - 1], node);
    path[depth] = node;
    if (answer.number()) withCursors.push(node);
  }
  withCursors.forEach(noteInteractive);
  collectWhenUnreachable(path[0]);
  return path[0] as T;
}
