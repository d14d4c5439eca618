// The engine is a main module, fwgl-core.wasm, and parts: side modules that are linked into it on first use.
// fwgl.wasm is the main module with the same parts inside it, as custom sections.
import { compile, type WasmSource } from './wasm.js';

// cmake/wasm.cmake builds them. Bundlers look for exactly this form of URL, and copy the file.
const addresses = {
  files: () => new URL('./fwgl-files.wasm', import.meta.url),
  xml: () => new URL('./fwgl-xml.wasm', import.meta.url),
  animation: () => new URL('./fwgl-animation.wasm', import.meta.url),
  components: () => new URL('./fwgl-components.wasm', import.meta.url),
  cpu: () => new URL('./fwgl-cpu.wasm', import.meta.url),
};

export type Part = keyof typeof addresses;
export const allParts = Object.keys(addresses) as Part[];

/** Parts that must be linked along with another. */
export const companions: Partial<Record<Part, Part>> = { xml: 'files' };

/** Falls back to fwgl.wasm if the site does not serve fwgl-core.wasm. */
export function compileMain(given: WasmSource | undefined): Promise<WebAssembly.Module> {
  if (given != null) return compile(given);
  return compile(new URL('./fwgl-core.wasm', import.meta.url)).catch(() =>
    compile(new URL('./fwgl.wasm', import.meta.url)),
  );
}

export function embeddedPart(main: WebAssembly.Module, part: Part): ArrayBuffer | undefined {
  return WebAssembly.Module.customSections(main, `part ${part}`)[0];
}

export function compilePart(main: WebAssembly.Module, part: Part): Promise<WebAssembly.Module> {
  return compile(embeddedPart(main, part) ?? addresses[part]());
}
