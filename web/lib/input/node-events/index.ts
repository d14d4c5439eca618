// The script fwgl-node-events.js. It listens to a canvas only while its scene has a node with a listener or a cursor.
import type { GraphNode } from '../../graph/graph-node.js';
import type { ListenerHost } from '../../graph/listener-host.js';
import { Emitter } from './emitter.js';
import { Keyboard } from './keyboard.js';
import { Pointers } from './pointers.js';
import { type EventNode, type EventScene, pathOf } from './types.js';

/** Milliseconds from a draw to the next look at what is under a still pointer. */
const updateDelay = 50;

interface Connection {
  pointers: Pointers;
  keyboard: Keyboard;
  listening: AbortController;
}

interface SceneState {
  connections: Map<HTMLCanvasElement, Connection>;
  isSyncQueued?: boolean;
  timer?: ReturnType<typeof setTimeout>;
}

let host: ListenerHost;
const interactive = new WeakSet<GraphNode>();
/** How many interactive nodes each subtree has. */
const counts = new WeakMap<GraphNode, number>();
/** Until then, no scene is searched for nodes that Tab reaches. */
let hasSeenAlt = false;
const states = new WeakMap<GraphNode, SceneState>();

function stateOf(scene: EventScene): SceneState {
  const state = states.get(scene) ?? { connections: new Map() };
  states.set(scene, state);
  return state;
}

/** Adds to the counts of a node and its ancestors. Returns their scene, if they are in one. */
function addCount(from: GraphNode | null, change: number): EventScene | undefined {
  const path = pathOf(from);
  for (const node of path) counts.set(node, (counts.get(node) ?? 0) + change);
  const root = path.at(-1);
  if (!root || !('_pickForEvent' in root)) return undefined;
  const scene = root as EventScene;
  const state = stateOf(scene);
  if (!state.isSyncQueued) queueMicrotask(() => sync(scene));
  state.isSyncQueued = true;
  return scene;
}

function refresh(node: GraphNode): EventScene | undefined {
  if (!host.isAlive(node)) return undefined;
  const [was, is] = [interactive.has(node), !!(host.listeners.get(node)?.size || (node as EventNode).cursor)];
  hasSeenAlt ||= is && !!(node as EventNode).alt;
  if (is) interactive.add(node);
  else interactive.delete(node);
  const scene = addCount(node, Number(is) - Number(was));
  if (scene && is) connect(scene);
  return scene;
}

/** Those that Tab reaches, depth first. */
function focusableNodes(scene: EventScene): EventNode[] {
  const nodes = [];
  for (const open: (GraphNode | null)[] = [scene._first]; open.length > 0; ) {
    const node = open.pop() as EventNode | null;
    if (!node) continue;
    open.push(node._next, counts.get(node) ? node._first : null);
    if (!interactive.has(node)) continue;
    const takesKeys = [...(host.listeners.get(node) ?? [])].some(({ type }) => type === 'click' || type === 'keydown');
    if (takesKeys && node.alt) nodes.push(node);
  }
  return nodes;
}

/** Listens to the canvases that show the scene, and to no others. True if there is a new one. */
function connect(scene: EventScene): boolean {
  const { connections } = stateOf(scene);
  const shown = counts.get(scene) && host.isAlive(scene) ? scene._renderer?.canvases : undefined;
  for (const [canvas, { listening }] of connections) {
    if (shown?.has(canvas)) continue;
    connections.delete(canvas);
    listening.abort();
  }
  const before = connections.size;
  for (const canvas of (shown?.keys() ?? []) as Iterable<HTMLCanvasElement>) {
    if (connections.has(canvas) || !canvas.ownerDocument) continue;
    const [emitter, listening] = [new Emitter(host, scene, canvas), new AbortController()];
    const { signal } = listening;
    connections.set(canvas, {
      pointers: new Pointers(emitter, signal),
      keyboard: new Keyboard(emitter, signal),
      listening,
    });
  }
  return connections.size > before;
}

function sync(scene: EventScene): void {
  const state = stateOf(scene);
  state.isSyncQueued = false;
  connect(scene);
  const nodes = hasSeenAlt && state.connections.size > 0 ? focusableNodes(scene) : [];
  for (const { keyboard, pointers } of state.connections.values()) {
    keyboard.setNodes(nodes);
    pointers.showCursor();
  }
}

function afterDraw(scene: EventScene): void {
  const state = stateOf(scene);
  if (connect(scene)) sync(scene);
  state.timer ??= setTimeout(() => {
    state.timer = undefined;
    for (const { pointers, keyboard } of state.connections.values()) {
      pointers.update();
      keyboard.update();
    }
  }, updateDelay);
}

/** @param early - The page's pointer events since the first of `nodes` became interactive. */
export function start(given: ListenerHost, nodes: Iterable<GraphNode>, early: PointerEvent[]): void {
  host = given;
  host.refresh = refresh;
  host.addPlugin({
    nodeMoved(node, oldParent) {
      const count = counts.get(node);
      if (!count) return;
      addCount(oldParent, -count);
      addCount(node._parent, count);
    },
    beforeDispose(top) {
      const root = pathOf(top).at(-1) as GraphNode;
      for (const { pointers } of states.get(root)?.connections.values() ?? []) pointers.leave(top);
      const count = counts.get(top);
      if (count) addCount(top, -count);
    },
    aroundDraw(scene, _, draw) {
      // A canvas joins its scene just after its first draw.
      if (counts.get(scene)) queueMicrotask(() => afterDraw(scene as EventScene));
      return draw();
    },
  });
  for (const scene of new Set(Array.from(nodes, refresh))) {
    if (!scene) continue;
    for (const event of early)
      stateOf(scene)
        .connections.get(event.target as HTMLCanvasElement)
        ?.pointers.handle(event);
  }
}
