import { type FwglError, wrongValue } from '../errors.js';
import type { GraphNode } from '../graph/graph-node.js';
import { warningLogOf } from '../graph/warnings.js';
import { platform } from '../platform.js';
import { Scene } from '../scene/scene.js';

/**
 * The options that every writer takes as its last argument.
 * @public
 */
export interface SaveOptions {
  /** Called for each thing that the file cannot hold. Without it, these become warnings of the scene. */
  onWarning?: (warning: FwglError) => void;
}

/** Checks the options, and gives the function that reports warnings. */
export function reporterFor(top: GraphNode, options: SaveOptions): (warnings: FwglError[]) => void {
  if (typeof options !== 'object' || options === null)
    throw wrongValue('The options', 'an object such as { onWarning }', options);
  const { onWarning } = options;
  if (onWarning !== undefined && typeof onWarning !== 'function')
    throw wrongValue('onWarning', 'a function', onWarning);
  return (warnings) => {
    for (const warning of warnings) {
      if (onWarning) onWarning(warning);
      else if (!(top instanceof Scene)) platform.warn(warning);
      // Saving again must not repeat the same warnings.
      else warningLogOf(top).addOnce(warning);
    }
  };
}
