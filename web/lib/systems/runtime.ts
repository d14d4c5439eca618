// The engine's internals, and walks through its graph.
import { _runtime, FwglError, init, loadAnimation, Scene, type SceneNode } from 'fwgl';
import { messageOf } from '../errors.js';
import type { ExchangeApi } from '../native/api.js';
import type { Exchange, StartModule } from '../native/exchange.js';
import type { WasmSource } from '../native/wasm.js';

export const runtime = _runtime;
export const suggestion = runtime.suggestion;

/** What can have components. */
export type Owner = Scene | SceneNode;

/** What every system that works on a scene awaits in its `init`. */
export async function startEngine(): Promise<void> {
  await init();
  await loadAnimation();
}

/**
 * Starts one of the modules of cmake/systems.cmake. It does not need the engine.
 * @param onLost - Is called after a trap, when the instance must be dropped.
 */
export async function startModule<Api extends ExchangeApi>(
  glue: StartModule,
  wasm: WasmSource,
  onLost?: () => void,
): Promise<Exchange<Api>> {
  return runtime.Exchange.start<Api>(glue, await runtime.compile(wasm), 2 ** 31, (cause) => {
    onLost?.();
    return new FwglError('ENGINE_LOST', `It stopped on a fault (${messageOf(cause)}). Call its init() again.`, {
      cause,
    });
  });
}

/** Parents first. */
export function* subtreeOf(top: Owner): Generator<Owner> {
  for (let node: Owner | null = top; node; ) {
    yield node;
    let next = node._first;
    for (let up: Owner = node; !next && up !== top; up = up._parent as Owner) next = up._next;
    node = next as Owner | null;
  }
}

export function sceneOf(node: Owner): Scene | null {
  let root = node;
  while (root._parent) root = root._parent as Owner;
  return root instanceof Scene && !root.disposed ? root : null;
}

/** Whether neither it nor any node that it is in is hidden. */
export function isShown(node: SceneNode): boolean {
  for (let up: SceneNode | null = node; up; up = up.parentNode) if (!up.visible) return false;
  return true;
}

/** For messages. */
export function nameOfNode(node: Owner): string {
  if (node instanceof Scene) return 'the scene';
  return node.id ? `"${node.id}"` : `a ${node.constructor.name} with no id`;
}
