// Fetches a standalone module with its script, and runs its jobs.
import { FwglError, loadPart } from '../errors.js';
import { standalone } from '../native/standalone.js';
import { once } from '../native/wasm.js';
import type { Jobs } from './job.js';
import type { JobOptions, Script } from './serve.js';

interface Exports<Served extends Jobs> {
  script: Script<Served>;
}

/** Fetches the module and its script, the first time that it is called. */
export type JobModule<Served extends Jobs = Jobs> = () => Promise<{
  script: Script<Served>;
  wasm: WebAssembly.Module;
  workerUrl: string;
}>;

/**
 * A worker needs the script as a file of its own. Vite and webpack copy a file that a `new URL` names, under a new name,
 * and the page imports that same copy. esbuild copies nothing, but makes a chunk of an `import()`, which serves as well.
 */
async function fetchScript<Served extends Jobs>(importChunk: () => Promise<Exports<Served>>, copy: URL) {
  const name = /\/(fwgl-\w+)\.js$/.exec(copy.pathname)?.[1];
  const copied: Partial<Exports<Served>> = name
    ? {}
    : await import(/* @vite-ignore */ /* webpackIgnore: true */ copy.href).catch(() => ({}));
  const script = copied.script ?? (await loadPart(importChunk())).script;
  // Without code splitting, the script's URL is that of the whole program.
  const isChunk = new RegExp(`^http.*/${name}[^/]*$`).test(script.url);
  return { script, workerUrl: isChunk ? script.url : copy.href };
}

/** Bundlers follow only literal names, so each module's are spelt out where it is defined. */
export function defineModule<Served extends Jobs>(
  importChunk: () => Promise<Exports<Served>>,
  findScript: () => URL,
  compileWasm: () => Promise<WebAssembly.Module>,
): JobModule<Served> {
  const fetchOnce = once(() => fetchScript(importChunk, findScript()));
  return async () => {
    const [fetched, wasm] = await Promise.all([fetchOnce(), compileWasm()]);
    return { ...fetched, wasm };
  };
}

/** Runs a job in a worker if it is long and one can start, and otherwise on this thread. */
export async function runJob<Served extends Jobs, Name extends keyof Served & string>(
  module: JobModule<Served>,
  name: Name,
  input: Parameters<Served[Name]>[1],
  options: JobOptions = {},
): Promise<Awaited<ReturnType<Served[Name]>>> {
  const { script, wasm, workerUrl } = await module();
  const call = { name, input, wasm, maxMemory: standalone.maxMemory };
  return (await script.run(call, options, workerUrl, FwglError)) as Awaited<ReturnType<Served[Name]>>;
}
