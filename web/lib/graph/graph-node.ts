// JavaScript's mirror of the scene graph's links. It keeps each node the same object, and shows the garbage collector
// which nodes are reachable. The engine checks each change first, and the mirror follows.
import { checkImageUseSoon } from '../assets/image-jobs.js';
import { deadHandle, type Handle } from '../native/api.js';
import { engine, hot, isRunning } from '../native/engine.js';
import type { Color } from '../values/color.js';
import type { Point4D } from '../values/point.js';
import { type NodeKind, nodeKinds } from './schema.generated.js';

/**
 * A parent's children by handle, from its first child up to `last`. New children come after that, and so cost nothing.
 */
interface ChildIndex {
  byHandle: Map<Handle, GraphNode>;
  last: GraphNode | null;
}

/** What few nodes need, kept apart so that the rest stay small. */
interface Extras {
  position: Point4D | undefined;
  rotation: Point4D | undefined;
  scaling: Point4D | undefined;
  color: Color | undefined;
  childIndex: ChildIndex | undefined;
}

/**
 * A member of the scene graph: a {@link Scene} or a {@link SceneNode}.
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
  /** @internal */
  _extras: Extras | null = null;

  /** @internal */
  constructor(handle: Handle) {
    this._handle = handle;
  }

  /** Whether it, or one of its ancestors, has been disposed. */
  get disposed(): boolean {
    return !hot._isAlive(this._handle);
  }
}

type NodeClass = abstract new (...args: never[]) => GraphNode;

const classes: NodeClass[] = [];

/** Names the class that stands for nodes of a kind, and returns the kind's number. */
export function registerKind(kind: NodeKind, type: NodeClass): number {
  const index = nodeKinds.indexOf(kind);
  classes[index] = type;
  return index;
}

export function hasClass(kind: NodeKind): boolean {
  return nodeKinds.indexOf(kind) in classes;
}

export function isScene(value: unknown): boolean {
  return value instanceof classes[nodeKinds.indexOf('scene')];
}

/** Every kind but the scene extends the first, which is the group. */
export function isSceneNode(value: unknown): boolean {
  return value instanceof classes[0];
}

/** The object for a node that the engine has made. It skips the class's own constructor, which would make another. */
export function wrapNode(handle: Handle, kind: number): GraphNode {
  // Small handles stay small integers in the object.
  return Reflect.construct(GraphNode, [handle < 2 ** 30 ? handle | 0 : handle], classes[kind]);
}

export function extrasOf(node: GraphNode): Extras {
  node._extras ??= {
    position: undefined,
    rotation: undefined,
    scaling: undefined,
    color: undefined,
    childIndex: undefined,
  };
  return node._extras;
}

export function checkAlive(node: GraphNode): void {
  if (!hot._isAlive(node._handle)) throw engine.takeError();
}

/** For callbacks, which have no caller to throw to if the engine has been lost. */
export function isAlive(node: GraphNode): boolean {
  return isRunning() && !node.disposed;
}

export function rootOf(node: GraphNode): GraphNode {
  let root = node;
  while (root._parent) root = root._parent;
  return root;
}

export function isInScene(node: GraphNode): boolean {
  return isScene(rootOf(node));
}

/** Depth first, without `top` itself. */
export function descendantsOf(top: GraphNode): GraphNode[] {
  const nodes = [];
  for (let node = top._first; node; ) {
    nodes.push(node);
    let next: GraphNode | null = node._first;
    for (let at = node; !next && at !== top; at = at._parent as GraphNode) next = at._next;
    node = next;
  }
  return nodes;
}

export function append(parent: GraphNode, child: GraphNode): void {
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

export function unlink(child: GraphNode): void {
  const { _parent: parent, _next: next, _previous: previous } = child;
  if (!parent?._first || !previous) return;
  const index = parent._extras?.childIndex;
  if (index?.byHandle.delete(child._handle) && index.last === child)
    index.last = index.byHandle.size > 0 ? previous : null;
  (next ?? parent._first)._previous = previous;
  if (parent._first === child) parent._first = next;
  else previous._next = next;
  child._parent = null;
  child._next = null;
  child._previous = null;
  checkImageUseSoon();
}

/** Also undoes the links, so that a disposed node that the program still holds keeps no others alive. */
export function markDead(top: GraphNode): void {
  unlink(top);
  for (let node: GraphNode | null = top; node; ) {
    while (node._first) node = node._first;
    const parent: GraphNode | null = node._parent;
    unlink(node);
    node._handle = deadHandle;
    node = parent;
  }
}

/**
 * Amortised constant time, since each child is indexed once. The index is the parent's own, and not one table of all
 * nodes, which would keep every tree from the garbage collector.
 */
function childWithHandle(parent: GraphNode, handle: Handle): GraphNode | null {
  if (!parent._first || parent._first._handle === handle) return parent._first;
  const extras = extrasOf(parent);
  extras.childIndex ??= { byHandle: new Map(), last: null };
  const index = extras.childIndex;
  const known = index.byHandle.get(handle);
  if (known) return known;
  for (let child = index.last ? index.last._next : parent._first; child; child = child._next) {
    index.byHandle.set(child._handle, child);
    index.last = child;
    if (child._handle === handle) return child;
  }
  return null;
}

/** The node that the engine has just answered with, as a path of handles from that node up to `top`. */
export function receiveNode(top: GraphNode): GraphNode | null {
  const answer = engine.receive();
  const path = answer.rest(() => answer.number());
  let node = path.pop() === undefined ? null : top;
  while (node && path.length > 0) node = childWithHandle(node, path.pop() as Handle);
  return node;
}
