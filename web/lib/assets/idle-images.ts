// Evicts images that nothing shows, such as those of a disposed scene, from the engine's memory.
//
// The program may still have their Textures or Materials, and may use them again; only the garbage collector can tell,
// and wasm memory never shrinks. So the bytes move to ArrayBuffers that those objects hold. They are then ordinary
// garbage, or are put back when one of the objects is next used. A fetch is stopped and started again in the same way.
import { FwglError } from '../errors.js';
import type { Handle } from '../native/api.js';
import { engine, native } from '../native/engine.js';
import { addMemoryPressure } from '../native/pressure.js';
import { type ImageWork, isImageAlive, isLoading, suspend, track } from './image-jobs.js';
import type { WrapperCache } from './wrapper-cache.js';

export interface Holder {
  readonly _handle: Handle;
}

type Holders = Map<Holder, WrapperCache<Holder>>;

interface IdleImage {
  image: Handle;
  holders: Holders;
  /** By the ImagePart of bindings/core/lifetime.cpp. */
  parts?: Uint8Array[];
  work?: ImageWork;
}

/** Smaller images and meshes are not worth moving. */
export const minBytes = 2 ** 12;

const idleImages = new WeakMap<Holder, Set<IdleImage>>();

function takeParts(image: Handle): Uint8Array[] | undefined {
  native.listImageParts(image);
  const { pieces } = engine.receiveWritten();
  const [pixels, file] = pieces;
  // Of an image that the page holds, the engine has only the file.
  if (isLoading(image) || pixels.length + file.length < minBytes) return undefined;
  const parts = pieces.map((piece) => piece.slice());
  native.dropImageParts(image);
  addMemoryPressure(parts.reduce((sum, part) => sum + part.length, 0));
  return parts;
}

/**
 * The objects that hold each image. An image is left out if one has been collected, as nothing could keep its bytes.
 */
function findHolders(
  images: Handle[],
  textures: WrapperCache<Holder>[],
  materials: WrapperCache<Holder>,
): Map<Handle, Holders> {
  engine.sendLists([images]);
  native.retireImages();
  const found = new Map<Handle, Holders>();
  const incomplete: Handle[] = [];
  for (const answer = engine.receive(); !answer.finished; ) {
    const [image, texture, material] = [answer.number(), answer.number(), answer.number()];
    const wrappers = texture ? textures.find((each) => each.find(texture)) : materials;
    const holder = wrappers?.find(texture || material);
    if (wrappers && holder) found.set(image, (found.get(image) ?? new Map()).set(holder, wrappers));
    else incomplete.push(image);
  }
  for (const image of incomplete) found.delete(image);
  return found;
}

/** For images that may have lost their last node. Those that anything else uses are left alone. */
export function retireImages(
  images: Handle[],
  textures: WrapperCache<Holder>[],
  materials: WrapperCache<Holder>,
): void {
  for (const [image, holders] of findHolders(images, textures, materials)) {
    const work = suspend(image);
    const parts = work ? undefined : takeParts(image);
    if (!work && !parts) continue;
    const idle = { image, holders, parts, work };
    for (const [holder, wrappers] of holders) {
      idleImages.set(holder, (idleImages.get(holder) ?? new Set()).add(idle));
      wrappers.forget(holder);
    }
  }
}

/** Runs a step that only saves memory, and skips it if there is not the memory to run it. */
export function unlessOutOfMemory<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch (error) {
    if (error instanceof RangeError || (error instanceof FwglError && error.code === 'OUT_OF_MEMORY')) return undefined;
    throw error;
  }
}

/** Must be called before a Texture, a Shader or a Material is assigned to anything, or its images are read. */
export function restoreImages(holder: Holder | null): void {
  const images = holder && idleImages.get(holder);
  if (!images) return;
  for (const idle of images) {
    const { image, holders, parts = [], work } = idle;
    if (isImageAlive(image)) {
      parts.forEach((bytes, part) => {
        engine.sendBytes(bytes);
        native.restoreImagePart(image, part);
      });
      if (work) track(image, work);
    }
    for (const [each, wrappers] of holders) {
      idleImages.get(each)?.delete(idle);
      wrappers.remember(each);
    }
  }
  idleImages.delete(holder);
}

/** For a Texture that has been freed. Its image may live on for other holders. */
export function leaveImages(holder: Holder): void {
  for (const idle of idleImages.get(holder) ?? []) {
    idle.holders.delete(holder);
    if (!isImageAlive(idle.image)) idle.parts = undefined;
  }
  idleImages.delete(holder);
}
