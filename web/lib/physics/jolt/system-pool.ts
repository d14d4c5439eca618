// A pool of Jolt PhysicsSystems, whose capacity is fixed. A scene starts in the smallest tier, moves up when
// that is full of bodies or contacts, and releases its system when it is empty or has long been idle.
import { FwglError } from 'fwgl';
import { runtime } from '../../systems/index.js';
import { checkStarted, growMemory, type Jolt, jolt, perModule, using, wordOf } from './module.js';

/** Each further tier is twice the one before. */
const tiers = [
  { bodies: 128, contacts: 1024 },
  { bodies: 1024, contacts: 6144 },
  { bodies: 4096, contacts: 20_480 },
  { bodies: 10_000, contacts: 45_056 },
];

export function capacityOf(tier: number): { bodies: number; contacts: number } {
  const listed = Math.min(tier, tiers.length - 1);
  const factor = 2 ** (tier - listed);
  return { bodies: tiers[listed].bodies * factor, contacts: tiers[listed].contacts * factor };
}

/** Even layers are for static bodies, and odd ones for moving bodies. */
export const objectLayers = 128;
/** What is kept free for bodies and for what Jolt allocates in a step. */
const reserveBytes = 6 * 2 ** 20;
const minGrowthBytes = 32 * 2 ** 20;
const defaultScratchBytes = 10 * 2 ** 20;

export interface PooledSystem {
  readonly tier: number;
  readonly capacity: number;
  readonly contacts: number;
  readonly bytes: number;
  readonly joltInterface: Jolt.JoltInterface;
  readonly system: Jolt.PhysicsSystem;
  readonly bodies: Jolt.BodyInterface;
  readonly layerPairs: Jolt.ObjectLayerPairFilterTable;
}

/** Reused, because that is faster, and because Jolt leaks 3 kB for each one that is freed while another exists. */
const freeSystems = perModule<PooledSystem[]>(() => []);

/** Holds a pooled system, which it can be asked to give up. */
export interface PoolUser {
  suspend(): void;
}

/** Least recently used first. */
export const poolUsers = perModule(() => new Set<PoolUser>());

const freeBytes = (): number => jolt.JoltInterface.prototype.sGetFreeMemory();

/**
 * How many bytes of the physics heap scenes are using, and the size of that heap, which never shrinks.
 * @public
 */
export function physicsMemoryUse(): { bytes: number; heapBytes: number } {
  checkStarted();
  const heapBytes = jolt.HEAPU8.length;
  return { bytes: freeSystems().reduce((bytes, pooled) => bytes - pooled.bytes, heapBytes - freeBytes()), heapBytes };
}

/** Tests for fragmentation. A failed malloc throws here too, but unlike one inside Jolt it corrupts nothing. */
export function canAllocate(blocks: readonly number[]): boolean {
  const heap = jolt as unknown as { _webidl_malloc(bytes: number): number; _webidl_free(address: number): void };
  const addresses: number[] = [];
  try {
    for (const bytes of blocks) addresses.push(heap._webidl_malloc(bytes));
    return true;
  } catch {
    return false;
  } finally {
    for (const address of addresses) heap._webidl_free(address);
  }
}

/** Jolt aborts when an allocation fails, so large ones are checked first. */
export function ensureMemory(bytes: number | readonly number[], what: string): void {
  const blocks = [bytes].flat();
  const total = blocks.reduce((sum, block) => sum + block, reserveBytes);
  while (freeBytes() < total || !canAllocate(blocks)) {
    const spare = freeSystems().shift();
    if (spare) jolt.destroy(spare.joltInterface);
    if (spare || growMemory(Math.max(total - freeBytes(), minGrowthBytes))) continue;
    // The last user is the caller.
    const [oldest, another] = poolUsers();
    const mend = 'Dispose of scenes that are finished with, or give large meshes simpler shapes.';
    if (!another) throw new FwglError('OUT_OF_MEMORY', `The physics has no room for ${what}. ${mend}`);
    oldest.suspend();
  }
  // If its scene is dropped, only a finalizer frees it.
  runtime.addMemoryPressure(total - reserveBytes);
}

function build(tier: number): PooledSystem {
  const { bodies, contacts } = capacityOf(tier);
  const scratchBytes = contacts * 560 + bodies * 256 + 2 ** 19;
  // There are two caches of contacts, each with two tables, and lists for the bodies.
  const [cacheBytes, tableBytes] = [contacts * 296, contacts * 24];
  const blocks = [scratchBytes, cacheBytes, cacheBytes, tableBytes, tableBytes, bodies * 256];
  ensureMemory(blocks, tier > 0 ? `more than ${capacityOf(tier - 1).bodies} bodies` : 'another scene');
  const before = freeBytes();
  const layerPairs = new jolt.ObjectLayerPairFilterTable(objectLayers);
  const broadPhaseLayers = new jolt.BroadPhaseLayerInterfaceTable(objectLayers, 2);
  for (const moves of [0, 1]) {
    using(new jolt.BroadPhaseLayer(moves), (broadPhaseLayer) => {
      for (let layer = moves; layer < objectLayers; layer += 2)
        broadPhaseLayers.MapObjectToBroadPhaseLayer(layer, broadPhaseLayer);
    });
  }
  // Jolt precomputes here which broad-phase layers each object layer tests. `layerOf` sets the real pairs later.
  for (let layer = 0; layer < objectLayers; layer++)
    for (const other of [0, 1]) layerPairs.EnableCollision(layer, other);
  const joltInterface = using(new jolt.JoltSettings(), (settings) => {
    settings.mMaxBodies = bodies;
    settings.mMaxBodyPairs = contacts * 3;
    settings.mMaxContactConstraints = contacts;
    settings.mObjectLayerPairFilter = layerPairs;
    settings.mBroadPhaseLayerInterface = broadPhaseLayers;
    settings.mObjectVsBroadPhaseLayerFilter = new jolt.ObjectVsBroadPhaseLayerFilterTable(
      broadPhaseLayers,
      2,
      layerPairs,
      objectLayers,
    );
    // mTempAllocatorSize, the fourth field, has no setter.
    const field = wordOf(settings) + 3;
    if (jolt.HEAPU32[field] !== defaultScratchBytes) throw new Error("Jolt's settings are laid out in a new way.");
    jolt.HEAPU32[field] = scratchBytes;
    return new jolt.JoltInterface(settings);
  });
  const system = joltInterface.GetPhysicsSystem();
  const bytes = before - freeBytes();
  const bodyInterface = system.GetBodyInterfaceNoLock();
  return { tier, capacity: bodies, contacts, bytes, joltInterface, system, bodies: bodyInterface, layerPairs };
}

export function acquireSystem(tier: number): PooledSystem {
  const at = freeSystems().findIndex((pooled) => pooled.tier === tier);
  return at < 0 ? build(tier) : freeSystems().splice(at, 1)[0];
}

/** Returns false if Jolt's contact buffers overflowed. */
export function stepSystem(
  { joltInterface, system }: PooledSystem,
  seconds: number,
  listener: Jolt.ContactListener | null,
): boolean {
  system.SetContactListener(listener ?? jolt.wrapPointer(0, jolt.ContactListener));
  // The bindings drop the errors that PhysicsSystem::Update returns. They are the seventh word of its
  // PhysicsUpdateContext, to which the first word of the temp allocator's memory points.
  const words = jolt.HEAPU32;
  const scratch = words[wordOf(joltInterface.GetTempAllocator()) + 1] >>> 2;
  words[scratch] = 0;
  // Jolt is stable up to 1/60 s, so a longer step is divided into substeps.
  joltInterface.Step(seconds, Math.min(Math.ceil(seconds * 59), 16));
  const context = words[scratch] >>> 2;
  // When every body is asleep, Jolt makes no context.
  if (context === 0) return true;
  const [owner, errors] = [words[context], words[context + 6]];
  if (owner !== jolt.getPointer(system)) throw new Error("Jolt's step is laid out in a new way.");
  return errors === 0;
}

/** The system must have no bodies. */
export function releaseSystem(pooled: PooledSystem): void {
  // Two empty steps clear its contact caches, which would otherwise affect the next scene.
  for (let i = 0; i < 2; i++) stepSystem(pooled, 1 / 60, null);
  pooled.system.OptimizeBroadPhase();
  freeSystems().push(pooled);
}
