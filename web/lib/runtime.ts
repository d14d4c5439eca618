// What the engine lends to the game systems, so that none has a second copy of it.

import { dispatchEvents } from './animation/player.js';
import { resolveFinishedTweens } from './animation/promises.js';
import { hasAnimation } from './animation/start.js';
import { locate, nameOf, readBytes, resolve } from './files.js';
import type { GraphNode } from './graph/container.js';
import { hooks } from './graph/plugins.js';
import { nodeNear } from './graph/references.js';
import { addWarnings } from './graph/warnings.js';
import { engine, isRunning, native } from './native/engine.js';
import { Exchange } from './native/exchange.js';
import { addMemoryPressure } from './native/pressure.js';
import { compile } from './native/wasm.js';
import { toUtf8 } from './text.js';

function advance(scene: GraphNode, seconds: number): void {
  native.update(scene._handle, seconds);
  resolveFinishedTweens(scene);
  dispatchEvents();
}

export function update(scene: GraphNode, seconds: number): void {
  (hooks.update ?? advance)(scene, seconds);
}

export function lend() {
  return {
    hooks,
    addMemoryPressure,
    advance,
    addWarnings,
    hasAnimation,
    nodeNear,
    isRunning,
    engine: () => engine,
    Exchange,
    compile,
    locate,
    resolve,
    nameOf,
    readBytes,
    toUtf8,
  };
}
