// The graph's mirror in JavaScript. It is what keeps a node the same object, and tells the garbage collector
// which nodes can be reached. The engine checks each change first, and the mirror follows.

import { checkImageUseSoon } from '../assets/image-jobs.js';
import { FwglError, wrongValue } from '../errors.js';
import { deadHandle, type Handle } from '../native/api.js';
import { engine, hot, native } from '../native/engine.js';
import type { SceneNode } from '../scene/nodes/scene-node.js';
import { collectWhenUnreachable } from './garbage.js';
import { type NodeKind, nodeKinds } from './kinds.js';
import { type Attachment, hooks } from './plugins.js';
import { destroy } from './references.js';

/**
 * A box along the world's axes.
 * @public
 */
export interface Bounds {
  /** The corner with the least x, y and z. */
  min: [number, number, number];
  /** The corner with the greatest. */
  max: [number, number, number];
}

/**
 * What a subtree holds, hidden nodes included.
 * @public
 */
export interface Measures {
  /** With the top one, unless that is a scene. */
  nodes: number;
  /** A mesh counts once for each node that has it. */
  triangles: number;
  /** Of all surfaces, as they are in the world. */
  area: number;
  /** The box around all of its geometry, in the world. */
  bounds: Bounds;
}

const classes: (abstract new (...args: never[]) => GraphNode)[] = [];

/** Names the class that stands for nodes of a kind, and returns the kind's number. */
export function registerKind(kind: NodeKind, type: abstract new (...args: never[]) => GraphNode): number {
  const index = nodeKinds.indexOf(kind);
  classes[index] = type;
  return index;
}

/**
 * Whatever has children.
 * @public
 */
export class GraphNode {
  /** @internal */
  _handle: Handle;
  /** @internal */
  _parent: GraphNode | null = null;
  /** @internal */
  _first: GraphNode | null = null;
  /** @internal */
  _next: GraphNode | null = null;
  /**
   * In a first child, this is the last child.
   * @internal
   */
  _previous: GraphNode | null = null;
  /**
   * What few nodes need, kept apart so that the many stay small.
   * @internal
   */
  _extra: object | null = null;

  /** @internal */
  constructor(handle: Handle) {
    this._handle = handle;
  }

  /** Its children, cameras and lights among them, as a new array. */
  get objects(): SceneNode[] {
    checkAlive(this);
    const children: SceneNode[] = [];
    for (let child = this._first; child; child = child._next) children.push(child as SceneNode);
    return children;
  }

  /** Its own bodies, agents, emitters and the like, as a new array. `Body.of(node)` finds one by its class. */
  get components(): Attachment[] {
    checkAlive(this);
    return [...(hooks.components?.(this) ?? [])];
  }

  /** Whether it, or a node that it was in, has been disposed. */
  get disposed(): boolean {
    return !hot._isAlive(this._handle);
  }

  /** Makes `node` its last child, taking it from any other parent. The node keeps its local transform. */
  addObject<T extends SceneNode>(node: T): T {
    checkNode("addObject's argument", node);
    native.attach(this._handle, node._handle);
    unlink(node);
    append(this, node);
    hooks.moved?.(node);
    return node;
  }

  /** Detaches a child, which can be added again later. If the program lets go of it, it is freed. Twice is harmless. */
  removeObject<T extends SceneNode>(node: T): T {
    checkNode("removeObject's argument", node);
    checkAlive(this);
    checkAlive(node);
    if (!node._parent) return node;
    if (node._parent !== this) {
      throw new FwglError('INVALID_ARGUMENT', 'removeObject takes a direct child, but this node has another parent.');
    }
    native.detach(node._handle);
    unlink(node);
    hooks.moved?.(node);
    collectWhenUnreachable(node);
    return node;
  }

  /** The first node with this id, depth first, starting with itself; or null. */
  find<T extends SceneNode = SceneNode>(id: string): T | null {
    if (typeof id !== 'string') throw wrongValue("find's id", 'a string', id);
    engine.sendText(id);
    native.findNode(this._handle);
    return followPath(this) as T | null;
  }

  /** The box around all geometry in it, in the world. With no geometry, it is the node's own position. */
  bounds(): Bounds {
    return measure(this, false).bounds;
  }

  /** Counts and sizes. It visits every triangle. */
  measure(): Measures {
    return measure(this, true);
  }

  /** Frees it and everything in it, at once. Doing so twice is harmless. If a hinge or the like names it, that is a warning. */
  dispose(): void {
    const warn = destroy(this);
    hooks.moved?.(this);
    unlink(this);
    markDead(this);
    warn?.();
    checkImageUseSoon();
  }
}

export function checkAlive(branch: GraphNode): void {
  if (!hot._isAlive(branch._handle)) throw engine.takeError();
}

export function isScene(branch: GraphNode): boolean {
  return branch instanceof classes[nodeKinds.indexOf('scene')];
}

function checkNode(name: string, node: unknown): void {
  if (!(node instanceof classes[0])) throw wrongValue(name, 'a node, such as a Cube, a Camera or a Light', node);
}

function measure(branch: GraphNode, withArea: boolean): Measures {
  native.measure(branch._handle, Number(withArea));
  const [x0, y0, z0, x1, y1, z1, nodes, triangles, area] = engine.scratch;
  const bounds: Bounds = { min: [x0, y0, z0], max: [x1, y1, z1] };
  return { nodes, triangles, area, bounds: hooks.bounds?.(branch, bounds) ?? bounds };
}

function append(parent: GraphNode, child: GraphNode): void {
  const first = parent._first;
  child._parent = parent;
  if (first?._previous) {
    child._previous = first._previous;
    first._previous._next = child;
    first._previous = child;
  } else {
    parent._first = child;
    child._previous = child;
  }
}

function unlink(child: GraphNode): void {
  const { _parent: parent, _next: next, _previous: previous } = child;
  if (!parent?._first || !previous) return;
  (next ?? parent._first)._previous = previous;
  if (parent._first === child) parent._first = next;
  else previous._next = next;
  child._parent = null;
  child._next = null;
  child._previous = null;
  checkImageUseSoon();
}

/** Also undoes the links, so that a disposed node that the program still holds keeps no others alive. */
function markDead(top: GraphNode): void {
  for (let node: GraphNode | null = top; node; ) {
    while (node._first) node = node._first;
    const parent: GraphNode | null = node._parent;
    node._handle = deadHandle;
    unlink(node);
    node = parent;
  }
}

/** The node at the end of the path that the engine has just given, which runs from it up to `top`. */
export function followPath(top: GraphNode): GraphNode | null {
  const answer = engine.receive();
  const path = answer.rest(() => answer.number());
  let node = path.pop() === undefined ? null : top;
  while (node && path.length > 0) {
    const handle = path.pop();
    for (node = node._first; node && node._handle !== handle; ) node = node._next;
  }
  return node;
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
  for (const answer = engine.receive(); !answer.finished; ) {
    const handle = answer.number();
    // This runs only the constructor that takes a handle. Small handles stay small integers in the object.
    const node: GraphNode = Reflect.construct(
      GraphNode,
      [handle < 2 ** 30 ? handle | 0 : handle],
      classes[answer.number()],
    );
    const depth = answer.number();
    if (depth > 0) append(path[depth - 1], node);
    path[depth] = node;
  }
  collectWhenUnreachable(path[0]);
  return path[0] as T;
}
