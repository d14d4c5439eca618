// The engine is a main module, fwgl-core.wasm, and parts: side modules that are linked into it on first use.
// fwgl.wasm is the main module with the same parts inside it, as custom sections.
import { platform } from '../platform.js';
import { addresses } from './parts.generated.js';
import { compile, once, type WasmSource } from './wasm.js';

export type Part = keyof typeof addresses;

/** Parts that the program's imports have asked for, through `requireAtStart`. */
const required: Part[] = [];

/** Parts that synchronous calls use if they are there. They are linked at the start where that takes no download. */
const optional: Part[] = [
  'animation',
  'components',
  'materials',
  'contact-shadow',
  'labels',
  'outline',
  'transparency',
];

const downloads: Partial<Record<Part, () => Promise<WebAssembly.Module>>> = {};

/**
 * Makes `init` wait for a part, for a class whose methods need it synchronously. Call it in a public static field, and
 * annotate the call as pure. A bundler then drops it along with the class, if the program does not import that.
 */
export function requireAtStart(part: Part): Part {
  required.push(part);
  return part;
}

function download(part: Part): Promise<WebAssembly.Module> {
  downloads[part] ??= once(() => compile(addresses[part]()));
  return downloads[part]();
}

/** Falls back to fwgl.wasm if the site does not serve fwgl-core.wasm. */
export function compileMain(given: WasmSource | undefined): Promise<WebAssembly.Module> {
  if (given != null) return compile(given);
  return compile(new URL('./fwgl-core.wasm', import.meta.url)).catch(() =>
    compile(new URL('./fwgl.wasm', import.meta.url)),
  );
}

/** The parts that `init` must wait for. */
export function startingParts(usesCpu: boolean): Part[] {
  return [...required, ...(usesCpu ? (['cpu'] as const) : []), ...(platform.defersParts ? [] : optional)];
}

/** Starts their downloads, which need not wait for the main module's. Linking reports any error. */
export function prefetchParts(parts: Part[]): void {
  for (const part of parts) download(part).catch(() => {});
}

/** Links parts into one instance of the main module. */
export class PartLinker {
  readonly #main: WebAssembly.Module;
  readonly #link: (part: WebAssembly.Module) => void;
  readonly #states = new Map<Part, Promise<void> | 'linked'>();

  constructor(main: WebAssembly.Module, link: (part: WebAssembly.Module) => void) {
    this.#main = main;
    this.#link = link;
  }

  /** Links these, and the optional parts that came inside the main module. */
  async start(parts: Part[]): Promise<void> {
    const embedded = optional.filter((part) => this.#embedded(part));
    await Promise.all([...parts, ...embedded].map((part) => this.load(part)));
  }

  has(part: Part): boolean {
    return this.#states.get(part) === 'linked';
  }

  /** After a failure, the next call tries again. */
  async load(part: Part): Promise<void> {
    if (!this.#states.has(part)) this.#states.set(part, this.#compileAndLink(part));
    await this.#states.get(part);
  }

  async #compileAndLink(part: Part): Promise<void> {
    const bytes = this.#embedded(part);
    try {
      this.#link(await (bytes ? compile(bytes) : download(part)));
      this.#states.set(part, 'linked');
    } catch (error) {
      this.#states.delete(part);
      throw error;
    }
  }

  #embedded(part: Part): ArrayBuffer | undefined {
    return WebAssembly.Module.customSections(this.#main, `part ${part}`)[0];
  }
}
