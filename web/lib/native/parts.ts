// Unless it is told which file to use, a page starts with the engine's core, and fetches the other parts when it needs them.
// scripts/lib/split.mjs cuts them. Bundlers look for exactly this form of URL, and copy the file.
import { FwglError, messageOf } from '../errors.js';
import { platform } from '../platform.js';
import { compile, once, type WasmSource } from './wasm.js';

export type Part = 'files' | 'xml' | 'animation' | 'cpu';

const addresses: Record<Part, () => URL> = {
  files: () => new URL('./fwgl-files.wasm', import.meta.url),
  xml: () => new URL('./fwgl-xml.wasm', import.meta.url),
  animation: () => new URL('./fwgl-animation.wasm', import.meta.url),
  cpu: () => new URL('./fwgl-cpu.wasm', import.meta.url),
};

/** The module, and whether it is just the core. A site that serves only fwgl.wasm gets that. */
export async function compileEngine(given: WasmSource | undefined): Promise<[WebAssembly.Module, boolean]> {
  const core =
    given == null &&
    platform.fetchesParts &&
    (await compile(new URL('./fwgl-core.wasm', import.meta.url)).catch(() => null));
  return core ? [core, true] : [await compile(given ?? new URL('./fwgl.wasm', import.meta.url)), false];
}

/** A part shares the core's memory, and puts its functions in the core's table. */
export function partsOf(core: WebAssembly.Instance): Record<Part, () => Promise<unknown>> {
  const loaderOf = (part: Part) =>
    once(async () => {
      const module = await compile(addresses[part]());
      const [{ module: name }] = WebAssembly.Module.imports(module);
      await WebAssembly.instantiate(module, { [name]: core.exports }).catch((cause) => {
        throw new FwglError('INVALID_WASM', `fwgl-${part}.wasm is some other file (${messageOf(cause)}).`, { cause });
      });
    });
  const [files, xml] = [loaderOf('files'), loaderOf('xml')];
  return { files, xml: () => Promise.all([files(), xml()]), animation: loaderOf('animation'), cpu: loaderOf('cpu') };
}
