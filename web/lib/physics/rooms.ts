// Jolt's worlds are of a fixed size, in a memory of a fixed size. So a scene starts in a small one, moves to a larger
// when that is full, and gives it back when it is empty.
import { FwglError } from 'fwgl';
import { checkStarted, type Jolt, jolt, lasting, using, wordOf } from './jolt.js';

const sizes = [
  { bodies: 128, contacts: 1024 },
  { bodies: 1024, contacts: 6144 },
  { bodies: 4096, contacts: 20_480 },
  { bodies: 10_000, contacts: 45_056 },
];

/** Half are for things that stay, and half for things that move. */
export const objectLayers = 128;
/** What is kept free for bodies and for what Jolt allocates in a step. */
const reserveBytes = 6 * 2 ** 20;
const joltsOwnScratchBytes = 10 * 2 ** 20;

export interface Room {
  readonly size: number;
  readonly capacity: number;
  readonly bytes: number;
  readonly main: Jolt.JoltInterface;
  readonly system: Jolt.PhysicsSystem;
  readonly bodies: Jolt.BodyInterface;
  readonly pairs: Jolt.ObjectLayerPairFilterTable;
}

/** They are used again, which is quicker, and because Jolt loses 3 kB with each that is freed while another lives. */
const spares = lasting<Room[]>(() => []);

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
function hasBlock(bytes: number): boolean {
  const heap = jolt as unknown as { _webidl_malloc(bytes: number): number; _webidl_free(address: number): void };
  try {
    heap._webidl_free(heap._webidl_malloc(bytes));
    return true;
  } catch {
    return false;
  }
}

/** Jolt stops for good when an allocation fails, so large ones are asked about first. */
export function needMemory(bytes: number, what: string): void {
  while (freeBytes() < bytes + reserveBytes || !hasBlock(bytes)) {
    const spare = spares().shift();
    if (!spare) {
      const mend = 'Dispose of scenes that are finished with, or give large meshes simpler shapes.';
      throw new FwglError('OUT_OF_MEMORY', `The physics has no room in its 128 MB for ${what}. ${mend}`);
    }
    jolt.destroy(spare.main);
  }
}

function build(size: number): Room {
  const { bodies, contacts } = sizes[size];
  const scratchBytes = contacts * 560 + bodies * 256 + 2 ** 19;
  needMemory(scratchBytes + contacts * 640, size > 0 ? `more than ${sizes[size - 1].bodies} bodies` : 'another scene');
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
  return { size, capacity: bodies, bytes, main, system, bodies: system.GetBodyInterfaceNoLock(), pairs };
}

/** The smallest, or the next larger than this one. */
export function takeRoom(full: Room | null): Room {
  const size = full ? full.size + 1 : 0;
  if (full && size === sizes.length) {
    const mend = 'Put one static body on a group of scenery, and dispose of bodies that have left the game.';
    throw new FwglError('LIMIT_EXCEEDED', `A scene can have ${full.capacity} bodies. ${mend}`);
  }
  const at = spares().findIndex((room) => room.size === size);
  return at < 0 ? build(size) : spares().splice(at, 1)[0];
}

/** It must be empty. */
export function giveBack(room: Room): void {
  room.system.SetContactListener(jolt.wrapPointer(0, jolt.ContactListener));
  // Steps make it forget its contacts, which would change how the next scene starts.
  for (let i = 0; i < 2; i++) room.main.Step(1 / 60, 1);
  room.system.OptimizeBroadPhase();
  spares().push(room);
}
