// Tracks the pending promises of tweens and playbacks, as their nodes move between trees or are disposed.

import { type GraphNode, isAlive, isInScene, isScene, rootOf } from '../graph/graph-node.js';
import { engine, isRunning, native, onEngineLost } from '../native/engine.js';
import { WeakList } from '../values/weak-list.js';
import { dispatchEvents, findPlayer, type Player } from './player.js';
import { hasAnimation } from './start.js';

type Resolvers = Map<number, () => void>;

const maxEagerPromises = 1000;

/** Keyed by the root of each tree, so that a dropped scene is collected along with whatever awaits its tweens. */
const resolversByRoot = new WeakMap<GraphNode, Resolvers>();
const allResolvers = new WeakList<Resolvers>();

onEngineLost(() => {
  for (const resolvers of allResolvers.items()) for (const id of resolvers.keys()) resolveTween(resolvers, id);
});

function resolversOf(root: GraphNode): Resolvers {
  let resolvers = resolversByRoot.get(root);
  if (!resolvers) {
    resolvers = new Map();
    resolversByRoot.set(root, resolvers);
    allResolvers.add(resolvers);
  }
  return resolvers;
}

function resolveTween(resolvers: Resolvers | undefined, id: number): void {
  resolvers?.get(id)?.();
  resolvers?.delete(id);
}

function promiseOf(root: GraphNode, id: number): Promise<void> {
  return new Promise((resolve) => resolversOf(root).set(id, resolve));
}

/** A promise that is made only when something waits for it. */
class LazyPromise {
  readonly #node: GraphNode;
  readonly #id: number;
  readonly #firstRoot: GraphNode;
  #promise: Promise<void> | undefined;

  static {
    // Promise's own `catch` and `finally` work through `then`.
    Object.setPrototypeOf(LazyPromise.prototype, Promise.prototype);
  }

  constructor(node: GraphNode, id: number, firstRoot: GraphNode) {
    this.#node = node;
    this.#id = id;
    this.#firstRoot = firstRoot;
  }

  // biome-ignore lint/suspicious/noThenProperty: it is meant to be awaited
  then(...handlers: Parameters<Promise<void>['then']>): Promise<unknown> {
    const node = this.#node;
    const hasLeft = isScene(this.#firstRoot) && !isInScene(node);
    const isOver = !isAlive(node) || hasLeft || !native.hasTween(node._handle, this.#id);
    this.#promise ??= isOver ? Promise.resolve() : promiseOf(rootOf(node), this.#id);
    return this.#promise.then(...handlers);
  }
}

/** A promise costs several times as much as its tween, in garbage collection, so past a limit they are made lazily. */
export function tweenFinished(node: GraphNode, id: number): Promise<void> {
  const root = rootOf(node);
  if (resolversOf(root).size < maxEagerPromises) return promiseOf(root, id);
  return new LazyPromise(node, id, root) as unknown as Promise<void>;
}

/** Must follow each call that may end a tween in the node's tree. */
export function resolveFinishedTweens(node: GraphNode): void {
  if (!hasAnimation()) return;
  for (let count = native.takeFinishedTweens(); count > 0; count = native.takeFinishedTweens()) {
    const resolvers = resolversByRoot.get(rootOf(node));
    const ids = engine.scratch;
    for (let i = 0; i < count; i++) resolveTween(resolvers, ids[i]);
  }
}

function awaitedIn(top: GraphNode): { tweens: number[]; players: Player[] } | undefined {
  if (!hasAnimation() || top.disposed || !native.listAwaited(top._handle)) return undefined;
  const answer = engine.receive();
  const numbers = answer.rest(() => answer.number());
  return {
    tweens: numbers.filter((number) => number < 0).map((number) => -number),
    players: numbers.flatMap((number) => (number > 0 && findPlayer(number)) || []),
  };
}

/** Moves a subtree's pending promises to its new root. Call it after the node has left the tree of `oldRoot`. */
export function followMove(node: GraphNode, oldRoot: GraphNode): void {
  const before = resolversByRoot.get(oldRoot);
  if (!before && !isScene(oldRoot)) return;
  const root = rootOf(node);
  const hasLeft = isScene(oldRoot) && !isScene(root);
  const awaited = root !== oldRoot && (hasLeft || before?.size) ? awaitedIn(node) : undefined;
  if (!awaited) return;
  for (const id of awaited.tweens) {
    const resolve = before?.get(id);
    if (resolve) resolversOf(root).set(id, resolve);
    before?.delete(id);
  }
  // Nothing is updated outside a scene, so these would never resolve. The microtask skips a node that was reparented.
  if (hasLeft)
    queueMicrotask(() => {
      if (!isInScene(node)) for (const id of awaited.tweens) resolveTween(resolversByRoot.get(rootOf(node)), id);
      for (const player of awaited.players) if (!isInScene(player._owner)) player._finish?.();
    });
}

/** Resolves a subtree's pending promises. Call it before the subtree is disposed. */
export function resolveAllIn(top: GraphNode): void {
  const awaited = awaitedIn(top);
  if (!awaited) return;
  const resolvers = resolversByRoot.get(rootOf(top));
  for (const id of awaited.tweens) resolveTween(resolvers, id);
  if (awaited.players.length === 0) return;
  // There may be no further update to dispatch their events. The closure also keeps the players alive until then.
  queueMicrotask(() => {
    if (isRunning()) dispatchEvents();
    for (const player of awaited.players) player._finish?.();
  });
}
