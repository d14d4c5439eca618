// The parts that put blended surfaces in order and that draw outlines are downloaded when a scene first needs them.

import { FwglError } from '../errors.js';
import { loadEnginePart, native, usesCpu } from '../native/engine.js';
import { type GraphNode, isAlive } from './graph-node.js';
import { warningLogOf } from './warnings.js';

/** In the order of the bits that `lackedDrawingParts` returns. */
const parts = ['outline', 'transparency'] as const;

/**
 * Undefined if there is nothing to wait for. A failure is a warning of the scene, which is drawn without them.
 * @param tried - After a draw: the parts that it must not ask for again, to which it adds.
 */
export function loadDrawingParts(top: GraphNode, tried?: Set<string>): Promise<unknown> | undefined {
  // The software renderer sorts its fragments itself.
  const lacked = isAlive(top) ? native.lackedDrawingParts(top._handle, tried ? 0 : 1) & (usesCpu ? 1 : 3) : 0;
  if (lacked === 0) return undefined;
  const loads = parts
    .filter((part, bit) => (lacked >> bit) & 1 && !tried?.has(part))
    .map((part) => {
      tried?.add(part);
      return loadEnginePart(part).catch((error: unknown) => {
        if (isAlive(top) && error instanceof FwglError) warningLogOf(top).addOnce(error);
      });
    });
  return loads.length > 0 ? Promise.all(loads) : undefined;
}
