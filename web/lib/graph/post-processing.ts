// The part that draws bloom, ambient occlusion, depth of field and post effects is downloaded when one is first used.

import { FwglError } from '../errors.js';
import { loadEnginePart, native, usesCpu } from '../native/engine.js';
import { type GraphNode, isAlive } from './graph-node.js';
import { warningLogOf } from './warnings.js';

/** Undefined if there is nothing to wait for. A failure is a warning of the scene, which is drawn without them. */
export function loadPostProcessing(scene: GraphNode): Promise<void> | undefined {
  if (usesCpu || !isAlive(scene) || !native.lacksPostPart(scene._handle)) return undefined;
  return loadEnginePart('post').catch((error: unknown) => {
    if (isAlive(scene) && error instanceof FwglError) warningLogOf(scene).addOnce(error);
  });
}
