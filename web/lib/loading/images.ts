// Brings textures their pixels, and remembers which are on their way and which have failed.
import { FwglError, inPlace, messageOf } from '../errors.js';
import { nameOf, readBytes, resolve } from '../files.js';
import type { Handle } from '../native/api.js';
import { engine, isRunning, native } from '../native/engine.js';
import { encodeText } from '../native/exchange.js';
import type { Pixels } from '../scene/texture.js';
import { asShader, decodeImage, isWebp, readingFor } from './decode-image.js';
import { findFile } from './find-file.js';
import { toUtf8 } from './text.js';

const loading = new Map<Handle, Promise<void>>();
const failures = new Map<Handle, FwglError>();
/** Images that will fail, but whose files are still worth saving. */
const keptFiles = new Set<Handle>();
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

export function isWanted(image: Handle): boolean {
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
  const { bytes, url, isInEngine } = await read();
  if (!isWanted(image)) return;
  if (!isInEngine) keepFile(image, bytes, url);
  if (reading === asShader) return finishShader(image, name, toUtf8(bytes));
  // Node cannot decode it, but can still put it in a file for a browser.
  if (isWebp(bytes) && typeof createImageBitmap === 'undefined') keptFiles.add(image);
  const { width, height, data, radiance } = await decodeImage(bytes, name, reading);
  if (!isWanted(image)) return;
  inPlace(name, () => {
    engine.sendPieces(radiance ? [data, radiance] : [data]);
    native.finishImage(image, width, height, radiance ? 1 : 0);
  });
}

function keepFile(image: Handle, bytes: Uint8Array, url?: URL): void {
  const address = encodeText(url?.href ?? '');
  engine.sendBytes(bytes, address);
  native.setImageFile(image, address.length);
}

function finishShader(image: Handle, name: string, text: Uint8Array): void {
  engine.sendBytes(encodeText(`${name}\0`), text);
  native.finishShader(image);
}

function noteFailure(image: Handle, name: string, subject: string, cause: unknown): void {
  const keepsFile = keptFiles.delete(image);
  if (!isWanted(image)) return;
  native.failImage(image, Number(keepsFile));
  const known = cause instanceof FwglError;
  const message = `${known ? '' : `${name}: `}${messageOf(cause)}`;
  const start = message.startsWith(subject) ? '' : `${subject} `;
  failures.set(image, new FwglError(known ? cause.code : 'INVALID_IMAGE', start + message, { cause }));
}

/** The image counts as loading until `work` has filled it, or thrown. */
export function track(image: Handle, name: string, work: () => Promise<void>, reading = 0): void {
  const settled = work()
    .catch((cause) => noteFailure(image, name, reading === asShader ? 'Shader' : 'Texture', cause))
    .then(() => announce(image));
  loading.set(
    image,
    settled.finally(() => loading.delete(image)),
  );
}

function start(texture: Handle, address: string, name: string, reading: number, read: Read): void {
  const [image, isNew] = link(texture, address, reading);
  if (isNew) track(image, name, () => fill(image, name, reading, read), reading);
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
  const place = `"${name}" in ${nameOf(holder)}`;
  track(image, place, () => fill(image, place, reading, async () => ({ bytes, isInEngine: true })), reading);
}

export function loadBlob(texture: Handle, blob: Blob, name: string): void {
  start(texture, '', name, 0, async () => ({ bytes: new Uint8Array(await blob.arrayBuffer()) }));
}

export function loadShader(texture: Handle, url: URL): void {
  start(texture, url.href, nameOf(url), asShader, async () => ({ bytes: await readBytes(url) }));
}

/** Shaders of one text are one, and so are compiled once. */
export function setShaderText(texture: Handle, text: string): void {
  const [image, isNew] = link(texture, `#${text}`, asShader);
  if (!isNew) return;
  finishShader(image, '', encodeText(text));
  keepFile(image, encodeText(text));
}

/** Gives the texture an image that no other has. */
export function ownImage(texture: Handle): Handle {
  return link(texture, '', 0)[0];
}

export function setPixels(image: Handle, { width, height, data }: Pixels): void {
  engine.sendBytes(
    data instanceof Uint8Array || data instanceof Uint8ClampedArray ? data : Uint8ClampedArray.from(data),
  );
  native.finishImage(image, width, height, 0);
}
