// Animation is a part of the engine's wasm, which a page fetches only if it needs it.
import { FwglError } from '../errors.js';
import { engine, hasEnginePart, loadEnginePart, native } from '../native/engine.js';

let begunIn: object | undefined;

function begin(): void {
  native.beginAnimation();
  begunIn = engine;
}

/** Until it has, nothing is animated. */
export function hasAnimation(): boolean {
  return begunIn === engine;
}

/** Whether it can be used now, with no download. */
export function tryStartAnimation(): boolean {
  if (!hasAnimation() && hasEnginePart('animation')) begin();
  return hasAnimation();
}

export function requireAnimation(): void {
  if (tryStartAnimation()) return;
  throw new FwglError('NOT_INITIALIZED', 'Nothing has brought animation yet: put `await loadAnimation()` before this.');
}

/**
 * Fetches the part of the engine that animates. Loaders and `tween` do so by themselves, so only a page that makes all
 * of its clips or joints in code has to call it.
 * @public
 */
export async function loadAnimation(): Promise<void> {
  await loadEnginePart('animation');
  begin();
}
