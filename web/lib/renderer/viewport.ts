// Tells the engine the size of the picture. bindings/views.hpp is the other side.

import type { Viewport } from '../graph/plugins.js';
import type { Handle } from '../native/api.js';
import { engine } from '../native/engine.js';
import { labelHooks } from './text/hooks.js';

/** What a scene has before its first draw. */
export const defaultViewport: Viewport = { width: 800, height: 600, pixelRatio: 1, camera: null };

/** Comes just before each call that looks at a scene through a camera. Returns the camera's handle. */
export function sendViewport({ width, height, pixelRatio, camera }: Viewport): Handle {
  labelHooks.typeset?.();
  const { scratch } = engine;
  scratch[0] = width;
  scratch[1] = height;
  scratch[2] = pixelRatio;
  return camera?._handle ?? 0;
}
