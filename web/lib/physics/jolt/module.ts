// Jolt's wasm module, and the scratch values through which arguments are passed to it.
import { FwglError, type WasmSource } from 'fwgl';
import startJolt from 'jolt-physics/wasm';
import { messageOf } from '../../errors.js';
import type { Numbers, Vec3 } from '../../math/types.js';
import { type Glue, instantiate } from '../../native/wasm.js';
import { startEngine, WasmLoader } from '../../systems/index.js';

export type { default as Jolt } from 'jolt-physics/wasm';

/** @internal */
export type JoltModule = typeof startJolt;

/**
 * Options for {@link init}.
 * @public
 */
export interface PhysicsInitOptions {
  /** Where `fwgl-physics.wasm` is, if it is not beside the script. */
  wasm?: WasmSource;
}

/** Its heap views are valid until the next `growMemory`. */
export let jolt: JoltModule;

/** Adds to Jolt's heap, which never grows by itself. Returns false if the memory is not to be had. */
export let growMemory: (bytes: number) => boolean;

const pageBytes = 2 ** 16;

/** Jolt's script, which makes new heap views each time that it is handed its instance. */
const glue: Glue<JoltModule> = (options) =>
  (startJolt as unknown as Glue<JoltModule>)({
    ...options,
    instantiateWasm: (imports, done) =>
      options.instantiateWasm(imports, (instance, module) => {
        const [memory] = Object.values(instance.exports).filter((each) => each instanceof WebAssembly.Memory);
        growMemory = (bytes) => {
          try {
            memory.grow(Math.ceil(bytes / pageBytes));
          } catch {
            return false;
          }
          done(instance, module);
          return true;
        };
        done(instance, module);
      }),
  });

const loader = new WasmLoader(
  'fwgl/physics',
  () => new URL('./fwgl-physics.wasm', import.meta.url),
  async (module) => {
    jolt = await instantiate(glue, module);
    return jolt;
  },
);

/**
 * Starts the engine and the physics. It may be called again, and retried after a failure.
 * @public
 */
export async function init(options: PhysicsInitOptions = {}): Promise<void> {
  await Promise.all([startEngine(), loader.start(options)]);
}

export function checkStarted(): void {
  if (jolt !== undefined && !isLive(jolt)) throw lostError();
  loader.get();
}

export function isLive(module: JoltModule): boolean {
  return module === loader.instance;
}

export function lostError(cause?: unknown): FwglError {
  const fault = cause ? ` (${messageOf(cause)})` : '';
  const message = `The physics stopped on a fault${fault}. Call its init() again, and load the scene anew.`;
  return new FwglError('ENGINE_LOST', message, { cause });
}

/** Runs work in which Jolt allocates. A trap leaves its heap corrupt, so the module is then abandoned. */
export function guarded<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    loader.drop();
    throw lostError(error);
  }
}

/** Returns a getter for a value that is made lazily, once per module instance, and never freed. */
export function perModule<T>(make: () => T): () => T {
  let owner: JoltModule | undefined;
  let value: T;
  return () => {
    if (owner !== jolt) [value, owner] = [make(), jolt];
    return value;
  };
}

/** Frees one of Jolt's objects once it has been used. */
export function using<Thing, T>(thing: Thing, work: (thing: Thing) => T): T {
  try {
    return work(thing);
  } finally {
    jolt.destroy(thing);
  }
}

const scratch = perModule(() => ({
  vectors: Array.from({ length: 4 }, () => new jolt.Vec3()),
  point: new jolt.RVec3(),
  rotation: new jolt.Quat(),
  id: new jolt.BodyID(),
}));
let lastVector = 0;

/** Returns a scratch value, which is valid for the next three calls. */
export function toVec3(from: ArrayLike<number>): startJolt.Vec3 {
  lastVector = (lastVector + 1) & 3;
  const result = scratch().vectors[lastVector];
  result.Set(from[0], from[1], from[2]);
  return result;
}

/** Returns a scratch value, which is valid until the next call. So do the two functions below. */
export function toRVec3(from: Numbers): startJolt.RVec3 {
  const result = scratch().point;
  result.Set(from[0], from[1], from[2]);
  return result;
}

export function toQuat(transform: Numbers = [0, 0, 0, 0, 0, 0, 1]): startJolt.Quat {
  const result = scratch().rotation;
  const [x, y, z, w] = [transform[3], transform[4], transform[5], transform[6]];
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  result.Set(x / length, y / length, z / length, w / length);
  return result;
}

export function toBodyId(value: number): startJolt.BodyID {
  const result = scratch().id;
  jolt.HEAPU32[wordOf(result)] = value;
  return result;
}

/** An object's address in 32-bit words, which indexes HEAPU32 and HEAPF32. */
export function wordOf(thing: object): number {
  return jolt.getPointer(thing) >>> 2;
}

export function fromVec3(from: startJolt.Vec3 | startJolt.RVec3): Vec3 {
  const [floats, at] = [jolt.HEAPF32, wordOf(from)];
  return [floats[at], floats[at + 1], floats[at + 2]];
}

/** Filters that let everything through. */
export const passAllFilters = perModule(() => ({
  tree: new jolt.BroadPhaseLayerFilter(),
  layer: new jolt.ObjectLayerFilter(),
  shape: new jolt.ShapeFilter(),
}));
