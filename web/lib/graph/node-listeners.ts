// Keeps nodes' pointer listeners. What calls them is input/node-events, a script that the first listener or cursor
// fetches, so a page that has neither pays nothing.
import { loadPart, reportLater, wrongValue } from '../errors.js';
import { native } from '../native/engine.js';
import { checkAlive, type GraphNode, isAlive } from './graph-node.js';
import type { Listener, ListenerHost } from './listener-host.js';
import { addPlugin } from './plugins.js';

const types = ['click', 'pointerenter', 'pointerleave', 'pointerdown', 'pointerup', 'pointermove'];

const host: ListenerHost = { listeners: new WeakMap(), addPlugin, isAlive };
let waiting: Set<GraphNode> | undefined;

/** Call it when a node's listeners, cursor or alt text have changed. */
export function noteInteractive(node: GraphNode): void {
  if (host.refresh) host.refresh(node);
  else if (waiting) waiting.add(node);
  else if (typeof document !== 'undefined') {
    const nodes = new Set([node]);
    waiting = nodes;
    // What the user does meanwhile is handled when the script arrives.
    const early: PointerEvent[] = [];
    const loading = new AbortController();
    for (const type of types.slice(3))
      addEventListener(type, (event) => early.push(event as PointerEvent), { capture: true, signal: loading.signal });
    const started = loadPart(import('#part/node-events'))
      .then(({ start }) => start(host, nodes, early), reportLater)
      .finally(() => {
        loading.abort();
        waiting = undefined;
      });
    addPlugin({ ready: () => started });
  }
}

/** Returns a function that removes the listener. `others` are the events that only this kind of node has. */
export function listen(
  node: GraphNode,
  type: string,
  call: unknown,
  others: string[],
  cursor?: () => string,
): () => void {
  if (!types.includes(type) && !others.includes(type))
    throw wrongValue('The event', `one of '${[...others, ...types].join("', '")}'`, type);
  if (typeof call !== 'function') throw wrongValue('The listener', 'a function', call);
  checkAlive(node);
  const own = host.listeners.get(node) ?? new Set();
  const listener = { type, call, cursor } as Listener;
  const update = () => {
    // The scene's own listeners do not make every line and point a target.
    if (isAlive(node) && !others.includes('warning')) native.setHasListeners(node._handle, own.size);
    noteInteractive(node);
  };
  host.listeners.set(node, own.add(listener));
  update();
  return () => void (own.delete(listener) && update());
}
