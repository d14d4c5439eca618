// Jolt's worlds are of a fixed size, in a memory of a fixed size. So a scene starts in a small one, moves to a larger
// when that is full of bodies or of contacts, and gives it back when it is empty or has long been idle.
import { FwglError } from 'fwgl';
import { host } from '../../systems/index.js';
import { checkStarted, type Jolt, jolt, lasting, using, wordOf } from './module.js';

const sizes = [
  { bodies: 128, contacts: 1024 },
  { bodies: 1024, contacts: 6144 },
  { bodies: 4096, contacts: 20_480 },
  { bodies: 10_000, contacts: 45_056 },
  { bodies: 10_000, contacts: 81_920 },
];
export const largestSize = sizes.length - 1;
export const mostBodies = sizes[largestSize].bodies;

/** Half are for things that stay, and half for things that move. */
export const objectLayers = 128;
/** What is kept free for bodies and for what Jolt allocates in a step. */
const reserveBytes = 6 * 2 ** 20;
const joltsOwnScratchBytes = 10 * 2 ** 20;

export interface Room {
  readonly size: number;
  readonly capacity: number;
  readonly contacts: number;
  readonly bytes: number;
  readonly main: Jolt.JoltInterface;
  readonly system: Jolt.PhysicsSystem;
  readonly bodies: Jolt.BodyInterface;
  readonly pairs: Jolt.ObjectLayerPairFilterTable;
}

/** They are used again, which is quicker, and because Jolt loses 3 kB with each that is freed while another lives. */
const spares = lasting<Room[]>(() => []);

/** What holds a room, and can do without it for a while. */
export interface Tenant {
  suspend(): void;
}

/** Those that have a room, with the least recently used first. */
export const tenants = lasting(() => new Set<Tenant>());

const freeBytes = (): number => jolt.JoltInterface.prototype.sGetFreeMemory();

/**
 * How much of the physics' own memory, which is of a fixed size, is in use by scenes.
 * @public
 */
export function physicsMemoryUse(): { bytes: number; heapBytes: number } {
  checkStarted();
  const heapBytes = jolt.HEAPU8.length;
  return { bytes: spares().reduce((bytes, room) => bytes - room.bytes, heapBytes - freeBytes()), heapBytes };
}

/** Free memory may be in pieces. A malloc that fails throws, but unlike one inside Jolt it leaves nothing half done. */
export function hasBlocks(blocks: readonly number[]): boolean {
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

/** Frees a spare room, or else makes one of another scene's. The last tenant is the one that is asking. */
function reclaim(): boolean {
  const [oldest, another] = tenants();
  if (spares().length === 0 && another) oldest.suspend();
  const spare = spares().shift();
  if (spare) jolt.destroy(spare.main);
  return spare !== undefined;
}

/** Jolt stops for good when an allocation fails, so large ones are asked about first. */
export function needMemory(bytes: number | readonly number[], what: string): void {
  const blocks = [bytes].flat();
  const total = blocks.reduce((sum, block) => sum + block, reserveBytes);
  while (freeBytes() < total || !hasBlocks(blocks)) {
    if (reclaim()) continue;
    const mend = 'Dispose of scenes that are finished with, or give large meshes simpler shapes.';
    throw new FwglError('OUT_OF_MEMORY', `The physics has no room in its 128 MB for ${what}. ${mend}`);
  }
  // If its scene is dropped, only a finalizer frees it.
  host.addMemoryPressure(total - reserveBytes);
}

function build(size: number): Room {
  const { bodies, contacts } = sizes[size];
  const scratchBytes = contacts * 560 + bodies * 256 + 2 ** 19;
  // There are two caches of contacts, each with two tables, and lists for the bodies.
  const [cacheBytes, tableBytes] = [contacts * 296, contacts * 24];
  const blocks = [scratchBytes, cacheBytes, cacheBytes, tableBytes, tableBytes, bodies * 256];
  needMemory(blocks, size > 0 ? `more than ${sizes[size - 1].bodies} bodies` : 'another scene');
  const before = freeBytes();
  const pairs = new jolt.ObjectLayerPairFilterTable(objectLayers);
  const trees = new jolt.BroadPhaseLayerInterfaceTable(objectLayers, 2);
  for (const moves of [0, 1]) {
    using(new jolt.BroadPhaseLayer(moves), (tree) => {
      for (let layer = moves; layer < objectLayers; layer += 2) trees.MapObjectToBroadPhaseLayer(layer, tree);
    });
  }
  // Which trees each layer searches is worked out here, once. The pairs themselves are set as layers are named.
  for (let layer = 0; layer < objectLayers; layer++) for (const other of [0, 1]) pairs.EnableCollision(layer, other);
  const main = using(new jolt.JoltSettings(), (settings) => {
    settings.mMaxBodies = bodies;
    settings.mMaxBodyPairs = contacts * 3;
    settings.mMaxContactConstraints = contacts;
    settings.mObjectLayerPairFilter = pairs;
    settings.mBroadPhaseLayerInterface = trees;
    settings.mObjectVsBroadPhaseLayerFilter = new jolt.ObjectVsBroadPhaseLayerFilterTable(
      trees,
      2,
      pairs,
      objectLayers,
    );
    // mTempAllocatorSize, the fourth field, has no setter.
    const field = wordOf(settings) + 3;
    if (jolt.HEAPU32[field] !== joltsOwnScratchBytes) throw new Error("Jolt's settings are laid out in a new way.");
    jolt.HEAPU32[field] = scratchBytes;
    return new jolt.JoltInterface(settings);
  });
  const system = main.GetPhysicsSystem();
  const bytes = before - freeBytes();
  return { size, capacity: bodies, contacts, bytes, main, system, bodies: system.GetBodyInterfaceNoLock(), pairs };
}

export function takeRoom(size: number): Room {
  const at = spares().findIndex((room) => room.size === size);
  return at < 0 ? build(size) : spares().splice(at, 1)[0];
}

/** Says whether Jolt had room for every contact. */
export function stepRoom({ main, system }: Room, seconds: number, listener: Jolt.ContactListener | null): boolean {
  system.SetContactListener(listener ?? jolt.wrapPointer(0, jolt.ContactListener));
  // The bindings drop the errors that PhysicsSystem::Update returns. They are the seventh word of its
  // PhysicsUpdateContext, to which the first thing that it puts in the scratch memory points.
  const words = jolt.HEAPU32;
  const scratch = words[wordOf(main.GetTempAllocator()) + 1] >>> 2;
  words[scratch] = 0;
  // Jolt is steady up to a sixtieth of a second at a time.
  main.Step(seconds, Math.min(Math.ceil(seconds * 59), 16));
  const context = words[scratch] >>> 2;
  // With every body asleep, it makes none.
  if (context === 0) return true;
  const [owner, errors] = [words[context], words[context + 6]];
  if (owner !== jolt.getPointer(system)) throw new Error("Jolt's step is laid out in a new way.");
  return errors === 0;
}

/** It must be empty. */
export function giveBack(room: Room): void {
  // Steps make it forget its contacts, which would change how the next scene starts.
  for (let i = 0; i < 2; i++) stepRoom(room, 1 / 60, null);
  room.system.OptimizeBroadPhase();
  spares().push(room);
}
