// The wasm module of Recast and Detour. Its objects stay inside fwgl/navigation, and their creators free them.
import start from '@recast-navigation/wasm/wasm';
import { FwglError } from 'fwgl';
import { type Glue, instantiate } from '../native/wasm.js';
import { runtime, WasmLoader } from '../systems/index.js';

export type Module = typeof start;
export type Raw<Name extends keyof Module> = Module[Name] extends new (...args: never[]) => infer T ? T : never;

/** Defined once `loader` has started. */
export let recast: Module;

export const loader = new WasmLoader(
  'fwgl/navigation',
  () => new URL('./fwgl-navigation.wasm', import.meta.url),
  async (module) => {
    recast = await instantiate(start as unknown as Glue<Module>, module);
    return recast;
  },
);

/** Tests a dtStatus for DT_FAILURE. */
export function hasFailed(status: number): boolean {
  return status >>> 31 === 1;
}

/** For Recast's build steps, which fail only when memory runs out. */
export function checkAllocation(succeeded: boolean): void {
  if (!succeeded)
    throw new FwglError('OUT_OF_MEMORY', 'There is not enough memory for this navmesh. Give it a larger cellSize.');
}

const abandoned = new FinalizationRegistry<ResourceScope>((scope) => scope.free());

/** Owns wasm objects, and frees them together in reverse order. */
export class ResourceScope {
  readonly #frees: (() => void)[] = [];

  /**
   * @param owner - If it is garbage-collected first, the objects are freed then.
   * @param bytes - An estimate of their size, which the garbage collector cannot see.
   */
  constructor(owner?: object, bytes = 0) {
    if (owner) abandoned.register(owner, this);
    runtime.addMemoryPressure(bytes);
  }

  /** @param free - Must not refer to the owner. */
  own<T>(object: T, free: (object: T) => void = recast.destroy): T {
    this.#frees.push(() => free(object));
    return object;
  }

  /** For wrappers whose contents need their own `destroy` call. */
  ownWrapper<T extends { destroy(): void }>(wrapper: T): T {
    return this.own(wrapper, () => {
      wrapper.destroy();
      recast.destroy(wrapper);
    });
  }

  /** Owns one of the module's arrays, and copies these values into it. */
  ownArray<T extends { resize(size: number): void; getDataPointer(): number }>(
    array: T,
    values: Uint8Array | Uint32Array | Float32Array,
  ): T {
    this.own(array).resize(values.length);
    recast.HEAPU8.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), array.getDataPointer());
    return array;
  }

  free(): void {
    for (const free of this.#frees.splice(0).reverse()) free();
  }
}

/** Runs `work` with a scope that is freed afterwards, even if it throws. */
export function withScope<T>(work: (scope: ResourceScope) => T): T {
  const scope = new ResourceScope();
  try {
    return work(scope);
  } finally {
    scope.free();
  }
}

export function listOf(array: Raw<'UnsignedIntArray'>, count: number): number[] {
  const first = array.getDataPointer() / 4;
  return Array.from(recast.HEAPU32.subarray(first, first + count));
}

export function horizontalDistance(a: ArrayLike<number>, b: ArrayLike<number>): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[2] - b[2]) ** 2);
}
