// What graph/node-listeners.ts shares with the script of input/node-events, which must bundle no second engine.
import type { GraphNode } from './graph-node.js';
import type { Plugin } from './plugins.js';

export interface Listener {
  type: string;
  call: (event: object) => void;
  /** For a node that has no cursor of its own. */
  cursor?: () => string;
}

export interface ListenerHost {
  listeners: WeakMap<GraphNode, Set<Listener>>;
  addPlugin(plugin: Plugin): void;
  isAlive(node: GraphNode): boolean;
  /** The script sets it. */
  refresh?(node: GraphNode): void;
}
