// What the engine lends to the game systems, so that none has a second copy of it.
import { resolveFinishedTweens } from '../animation/pending.js';
import { announce } from '../animation/player.js';
import { hasBegun } from '../animation/start.js';
import { locate, nameOf, readBytes, resolve } from '../files.js';
import { toUtf8 } from '../loading/text.js';
import { engine, isRunning, native } from '../native/engine.js';
import { Exchange } from '../native/exchange.js';
import { addMemoryPressure } from '../native/pressure.js';
import { compile } from '../native/wasm.js';
import type { Branch } from './branch.js';
import { hooks } from './hooks.js';
import { nodeNear } from './references.js';
import { carryWarnings } from './scene-state.js';

function advance(scene: Branch, seconds: number): void {
  native.update(scene._handle, seconds);
  resolveFinishedTweens(scene);
  announce();
}

export function update(scene: Branch, seconds: number): void {
  (hooks.update ?? advance)(scene, seconds);
}

export function lend() {
  return {
    hooks,
    addMemoryPressure,
    advance,
    carryWarnings,
    hasAnimation: hasBegun,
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
