// The part that draws glTF's material extensions is downloaded when a material first uses one.

import { FwglError } from '../errors.js';
import { loadEnginePart, native } from '../native/engine.js';
import { type GraphNode, isAlive } from './graph-node.js';
import { warningLogOf } from './warnings.js';

/** Undefined if there is nothing to wait for. A failure is a warning of the scene, which is drawn without them. */
export function loadPhysicalMaterials(scene?: GraphNode): Promise<void> | undefined {
  if (!native.lacksMaterialsPart()) return undefined;
  return loadEnginePart('materials').catch((error: unknown) => {
    if (scene && isAlive(scene) && error instanceof FwglError) warningLogOf(scene).addOnce(error);
  });
}
