// Loads a texture's image, or a shader's text, into the engine.
import { type Fetched, nameOf, readBytes, resolve } from '../files.js';
import type { Handle } from '../native/api.js';
import { engine, native } from '../native/engine.js';
import { encodeText } from '../native/exchange.js';
import { cacheKeyOf } from '../resolvers.js';
import { toUtf8 } from '../text.js';
import { yieldIfBusy } from '../time-slice.js';
import { asShader, decodeImage, relevantFlags } from './decode-image.js';
import { deferImage, isDeferred, resumeImage } from './deferred-images.js';
import { filterEnvironment, startFiltering, studio } from './environments.js';
import { findFile } from './find-file.js';
import { holdCompressed, holdImage } from './held-images.js';
import { type ImageWork, isImageAlive, track } from './image-jobs.js';
import { sendPixels } from './send-pixels.js';

/**
 * Raw RGBA pixels, such as an `ImageData`: red, green, blue and alpha from 0 to 255, top row first.
 * @public
 */
export interface Pixels {
  /** In pixels. */
  readonly width: number;
  /** In pixels. */
  readonly height: number;
  /** Four numbers for each pixel. */
  readonly data: ArrayLike<number>;
}

/** The image that the texture has been given, and whether it has yet to be filled. */
function link(texture: Handle, address: string, flags: number): [Handle, boolean] {
  engine.sendText(address);
  const isNew = native.linkImage(texture, flags) === 1;
  return [native.getTextureImage(texture), isNew];
}

type Read = (signal: AbortSignal) => Promise<{ bytes: Uint8Array<ArrayBuffer>; url?: URL; isInEngine?: boolean }>;

function fill(image: Handle, name: string, flags: number, fetches: boolean, read: Read): void {
  const work: ImageWork = {
    name,
    subject: flags === asShader ? 'Shader' : 'Texture',
    fetches,
    async run(signal) {
      const { bytes, url, isInEngine } = await read(signal);
      await yieldIfBusy();
      const goesOn = () => !signal.aborted && isImageAlive(image);
      if (!goesOn()) return;
      if (!isInEngine) keepFile(image, bytes, url);
      if (flags === asShader) return finishShader(image, name, toUtf8(bytes));
      await decodeImage(bytes, name, flags, signal, {
        async takePixels({ width, height, data, radiance }) {
          if (!goesOn()) return;
          if (!radiance) return sendPixels(image, { width, height, data }, goesOn);
          engine.sendBytes(data, radiance);
          native.finishImage(image, width, height, 1);
        },
        takeBitmap: (bitmap, decodeAgain) => (goesOn() ? holdImage(image, name, bitmap, decodeAgain) : bitmap.close()),
        takeCompressed: (compressed) => goesOn() && holdCompressed(image, name, compressed),
      });
      await filterEnvironment(image, signal);
    },
  };
  track(image, work);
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

function start(texture: Handle, address: string, name: string, flags: number, read: Read): void {
  const [image, isNew] = link(texture, address, flags & ~isDeferred);
  if (isNew) deferImage(image, () => fill(image, name, flags & ~isDeferred, /^(https?|file):/.test(address), read));
  if (!(flags & isDeferred)) resumeImage(image);
}

export function loadImage(texture: Handle, url: URL): void {
  start(texture, cacheKeyOf(url), nameOf(url), 0, async (signal) => ({ bytes: await readBytes(url, signal) }));
}

export function loadStudio(texture: Handle): void {
  const [image, isNew] = link(texture, studio, 0);
  if (isNew) native.makeStudio(image);
  startFiltering(image);
}

/** For an image that a file names. An address that makes no sense fails as a missing image does. */
export function loadNamedImage(
  texture: Handle,
  reference: string,
  base: URL,
  isPath: boolean,
  flags: number,
  read: (url: URL, signal: AbortSignal) => Promise<Fetched>,
): void {
  if (reference === studio && !isPath && flags !== asShader) {
    loadStudio(texture);
    return;
  }
  let url: URL | undefined;
  try {
    url = resolve(reference, base, isPath);
  } catch {
    // findFile meets the same error, and looks further.
  }
  start(texture, url ? cacheKeyOf(url) : '', url ? nameOf(url) : reference, relevantFlags(reference, flags), (signal) =>
    findFile(reference, base, isPath, (each) => read(each, signal)),
  );
}

/** For an image whose file came inside a model or an archive. */
export function decodeEmbedded(image: Handle, name: string, holder: URL, flags: number): void {
  if (flags & isDeferred) {
    deferImage(image, () => decodeEmbedded(image, name, holder, flags & ~isDeferred));
    return;
  }
  const bytes = engine.bytesAt(native.getImageFile(image), engine.scratch[0]).slice();
  fill(image, `"${name}" in ${nameOf(holder)}`, flags, false, async () => ({ bytes, isInEngine: true }));
}

export function loadBlob(texture: Handle, blob: Blob, name: string): void {
  start(texture, '', name, 0, async () => ({ bytes: new Uint8Array(await blob.arrayBuffer()) }));
}

export function loadShader(texture: Handle, url: URL): void {
  start(texture, url.href, nameOf(url), asShader, async (signal) => ({ bytes: await readBytes(url, signal) }));
}

/** Shaders with the same text share an image, and so are compiled once. */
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
