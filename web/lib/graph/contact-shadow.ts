// The part that draws contact shadows is downloaded when a scene first has one.

import { FwglError } from '../errors.js';
import { loadEnginePart, native } from '../native/engine.js';
import { type GraphNode, isAlive } from './graph-node.js';
import { warningLogOf } from './warnings.js';

/** Undefined if there is nothing to wait for. A failure is a warning of the scene, which is drawn without it. */
export function loadContactShadow(scene: GraphNode): Promise<void> | undefined {
  if (!isAlive(scene) || !native.lacksContactShadowPart(scene._handle)) return undefined;
  return loadEnginePart('contact-shadow').catch((error: unknown) => {
    if (isAlive(scene) && error instanceof FwglError) warningLogOf(scene).addOnce(error);
  });
}
