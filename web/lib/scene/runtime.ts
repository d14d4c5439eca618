import { locate, nameOf, readBytes, resolve } from '../files.js';
import { addPlugin } from '../graph/plugins.js';
import { nodeOfHandle } from '../graph/references.js';
import { addWarnings } from '../graph/warnings.js';
import { engine, hasEnginePart, isRunning, loadEnginePart, onEngineLost } from '../native/engine.js';
import { Exchange } from '../native/exchange.js';
import { addMemoryPressure } from '../native/pressure.js';
import { compile } from '../native/wasm.js';
import { cacheKeyOf } from '../resolvers.js';
import { toUtf8 } from '../text.js';
import { suggestion, unknownOption } from '../values/options.js';
import { TextBillboard } from './shapes/billboards.js';

/**
 * The internals that the game systems use. Each system is a script of its own, and would otherwise bundle a second
 * engine. `fwgl` exports this as `_runtime`, which its types leave out, and a bundler drops if no system is imported.
 */
export const runtime = {
  addPlugin,
  addWarnings,
  addMemoryPressure,
  hasEnginePart,
  loadEnginePart,
  nodeOfHandle,
  /** A system tests for this, since importing `Label` would make every page that can load a file fetch its part. */
  TextBillboard,
  suggestion,
  unknownOption,
  isRunning,
  onEngineLost,
  engine: () => engine,
  Exchange,
  compile,
  locate,
  resolve,
  nameOf,
  cacheKeyOf,
  readBytes,
  toUtf8,
};
