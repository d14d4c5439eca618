// Recast and Detour's module. Its objects never leave this folder, and each is freed by whatever made it.
import start from '@recast-navigation/wasm/wasm';
import { FwglError } from 'fwgl';
import { messageOf } from '../errors.js';
import { type Glue, instantiate, type WasmSource } from '../native/wasm.js';
import { runtime } from '../systems/index.js';

export type Module = typeof start;
export type Raw<Name extends keyof Module> = Module[Name] extends new (...args: never[]) => infer T ? T : never;
export type Point = [number, number, number];

/** It is there once `checkStarted` passes. */
export let recast: Module;

export async function startRecast(wasm: WasmSource): Promise<void> {
  const module = await runtime.compile(wasm, 'fwgl/navigation');
  try {
    recast = await instantiate(start as unknown as Glue<Module>, module);
  } catch (cause) {
    const message = `This wasm file is not the one that goes with this version of fwgl/navigation (${messageOf(cause)}).`;
    throw new FwglError('INVALID_WASM', message, { cause });
  }
}

export function checkStarted(): void {
  if (recast !== undefined) return;
  const message = "Navigation is not ready. Import init from 'fwgl/navigation', and await init() first.";
  throw new FwglError('NOT_INITIALIZED', message);
}

/** Of a status of Detour's. */
export function hasFailed(status: number): boolean {
  return status >>> 31 === 1;
}

/** For Recast's steps, which fail only for want of memory. */
export function checkAllocation(succeeded: boolean): void {
  if (!succeeded)
    throw new FwglError('OUT_OF_MEMORY', 'There is not enough memory for this navmesh. Give it a larger cellSize.');
}

const abandoned = new FinalizationRegistry<ResourceScope>((scope) => scope.free());

/** Objects of the module that are freed together, the last first. */
export class ResourceScope {
  readonly #frees: (() => void)[] = [];

  /**
   * @param owner - If it is collected first, they are freed then.
   * @param bytes - About how much they will take, which the garbage collector cannot see.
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

  /** For the wrappers that have a `destroy` of their own for what is inside them. */
  ownWrapper<T extends { destroy(): void }>(wrapper: T): T {
    return this.own(wrapper, () => {
      wrapper.destroy();
      recast.destroy(wrapper);
    });
  }

  /** One of the module's arrays, with a copy of these values. */
  ownArray<T extends { resize(size: number): void; getDataPointer(): number }>(
    array: T,
    values: Uint8Array | Uint32Array | Float32Array,
  ): T {
    this.own(array).resize(values.length);
    recast.HEAPU8.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), addressOf(array));
    return array;
  }

  free(): void {
    for (const free of this.#frees.splice(0).reverse()) free();
  }
}

/** Frees what `work` has held, however it ends. */
export function withScope<T>(work: (scope: ResourceScope) => T): T {
  const scope = new ResourceScope();
  try {
    return work(scope);
  } finally {
    scope.free();
  }
}

export function addressOf(array: { getDataPointer(): number }): number {
  return array.getDataPointer();
}

export function listOf(array: Raw<'UnsignedIntArray'>, count: number): number[] {
  const first = addressOf(array) / 4;
  return Array.from(recast.HEAPU32.subarray(first, first + count));
}

export function horizontalDistance(a: ArrayLike<number>, b: ArrayLike<number>): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[2] - b[2]) ** 2);
}

export function distance(a: ArrayLike<number>, b: ArrayLike<number>): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);
}
