// Animation is a part of the engine's wasm, which a page fetches only if it needs it.
import { FwglError } from '../errors.js';
import { engine, hasEnginePart, loadEnginePart, native } from '../native/engine.js';

let begunIn: object | undefined;

function begin(): void {
  native.beginAnimation();
  begunIn = engine;
}

/** Whether the animation system has been started in the current engine. */
export function hasAnimation(): boolean {
  return begunIn === engine;
}

/** Starts the animation system if its part has been downloaded, and returns whether it is running. */
export function tryStartAnimation(): boolean {
  if (!hasAnimation() && hasEnginePart('animation')) begin();
  return hasAnimation();
}

export function requireAnimation(): void {
  if (tryStartAnimation()) return;
  throw new FwglError('NOT_INITIALIZED', 'Nothing has brought animation yet: put `await loadAnimation()` before this.');
}

/**
 * Downloads the engine's animation module. Loaders and `tween` do so automatically, so only a page that makes all of
 * its clips or joints in code has to call it.
 * @public
 */
export async function loadAnimation(): Promise<void> {
  await loadEnginePart('animation');
  begin();
}
