// Brings textures their pixels, and remembers which are on their way and which have failed.
import { FwglError, inPlace, messageOf } from '../errors.js';
import type { Handle } from '../native/api.js';
import { engine, isRunning, native } from '../native/engine.js';
import { encodeText } from '../native/exchange.js';
import type { Pixels } from '../scene/texture.js';
import { decodeImage, isWebp, readingFor } from './decode-image.js';
import { nameOf, readBytes, resolve } from './files.js';
import { findFile } from './find-file.js';

const loading = new Map<Handle, Promise<void>>();
const failures = new Map<Handle, FwglError>();
const listeners: ((images: Set<Handle>) => void)[] = [];
let round: { images: Set<Handle>; announced: Promise<void> } | undefined;

export function onImagesSettled(listener: (images: Set<Handle>) => void): void {
  listeners.push(listener);
}

export function isLoading(image: Handle): boolean {
  return loading.has(image);
}

/** Resolves after the canvases that show the image have been drawn again. */
export async function imageSettled(image: Handle): Promise<void> {
  await loading.get(image);
}

export function hasFailures(): boolean {
  return failures.size > 0;
}

export function failureOf(image: Handle): FwglError | undefined {
  return failures.get(image);
}

function isWanted(image: Handle): boolean {
  return isRunning() && native.describeImage(image) >= 0;
}

/** Images that settle together are announced together, so that a canvas is drawn once for all of them. */
function announce(image: Handle): Promise<void> {
  if (!round) {
    const images = new Set<Handle>();
    const announced = new Promise<void>((done) => setTimeout(done)).then(() => {
      round = undefined;
      for (const failed of failures.keys()) if (!isWanted(failed)) failures.delete(failed);
      for (const listener of listeners) listener(images);
    });
    round = { images, announced };
  }
  round.images.add(image);
  return round.announced;
}

/** The image that the texture has been given, and whether it has yet to be filled. */
function link(texture: Handle, address: string, reading: number): [Handle, boolean] {
  engine.sendText(address);
  const isNew = native.linkImage(texture, reading) === 1;
  return [native.getTextureImage(texture), isNew];
}

type Read = () => Promise<{ bytes: Uint8Array<ArrayBuffer>; url?: URL; isInEngine?: boolean }>;

async function fill(image: Handle, name: string, reading: number, read: Read): Promise<void> {
  let keepsFile = false;
  try {
    const { bytes, url, isInEngine } = await read();
    if (!isWanted(image)) return;
    if (!isInEngine) {
      const address = encodeText(url?.href ?? '');
      engine.sendBytes(bytes, address);
      native.setImageFile(image, address.length);
    }
    // Node cannot decode it, but can still put it in a file for a browser.
    keepsFile = isWebp(bytes) && typeof createImageBitmap === 'undefined';
    const { width, height, data } = await decodeImage(bytes, name, reading);
    if (!isWanted(image)) return;
    inPlace(name, () => {
      engine.sendBytes(data);
      native.finishImage(image, width, height);
    });
  } catch (cause) {
    if (!isWanted(image)) return;
    native.failImage(image, Number(keepsFile));
    const known = cause instanceof FwglError;
    failures.set(
      image,
      new FwglError(known ? cause.code : 'INVALID_IMAGE', `Texture ${known ? '' : `${name}: `}${messageOf(cause)}`, {
        cause,
      }),
    );
  }
}

function track(image: Handle, name: string, reading: number, read: Read): void {
  const settled = fill(image, name, reading, read).then(() => announce(image));
  loading.set(
    image,
    settled.finally(() => loading.delete(image)),
  );
}

function start(texture: Handle, address: string, name: string, reading: number, read: Read): void {
  const [image, isNew] = link(texture, address, reading);
  if (isNew) track(image, name, reading, read);
}

export function loadImage(texture: Handle, url: URL): void {
  start(texture, url.href, nameOf(url), 0, async () => ({ bytes: await readBytes(url) }));
}

/** For an image that a file names. An address that makes no sense fails as a missing image does. */
export function loadNamedImage(texture: Handle, reference: string, base: URL, isPath: boolean, reading: number): void {
  let url: URL | undefined;
  try {
    url = resolve(reference, base, isPath);
  } catch {
    // findFile meets the same error, and looks further.
  }
  start(texture, url?.href ?? '', url ? nameOf(url) : reference, readingFor(reference, reading), () =>
    findFile(reference, base, isPath, readBytes),
  );
}

/** For an image whose file came inside a model or an archive. */
export function decodeEmbedded(image: Handle, name: string, holder: URL, reading: number): void {
  const bytes = engine.bytesAt(native.getImageFile(image), engine.scratch[0]).slice();
  track(image, `"${name}" in ${nameOf(holder)}`, reading, async () => ({ bytes, isInEngine: true }));
}

export function loadBlob(texture: Handle, blob: Blob, name: string): void {
  start(texture, '', name, 0, async () => ({ bytes: new Uint8Array(await blob.arrayBuffer()) }));
}

export function setPixels(texture: Handle, { width, height, data }: Pixels): void {
  const [image] = link(texture, '', 0);
  engine.sendBytes(
    data instanceof Uint8Array || data instanceof Uint8ClampedArray ? data : Uint8ClampedArray.from(data),
  );
  native.finishImage(image, width, height);
}
