import { checkMemoryGrowth } from '../../assets/engine-memory.js';
import { studio } from '../../assets/environments.js';
import { leaveImages, restoreImages } from '../../assets/idle-images.js';
import { checkImageUseSoon, failureOf, imageSettled, isImageAlive, isLoading } from '../../assets/image-jobs.js';
import { loadBlob, loadImage, loadStudio, ownImage, type Pixels, setPixels } from '../../assets/images.js';
import {
  copyPageImage,
  forgetPageImage,
  isPageImage,
  type PageImage,
  showPageImage,
} from '../../assets/page-images.js';
import { WrapperCache } from '../../assets/wrapper-cache.js';
import { FwglError, wrongValue } from '../../errors.js';
import { locate } from '../../files.js';
import { defineProperties } from '../../graph/property.js';
import { properties } from '../../graph/schema.generated.js';
import { deadHandle, type Handle } from '../../native/api.js';
import { engine, native } from '../../native/engine.js';
import { isAddress } from '../../native/wasm.js';
import { freeUnusedGpuObjectsSoon } from '../../renderer/context.js';
import { applyOptions } from '../../values/options.js';
import { isList } from '../../values/point.js';
import { Camera } from '../nodes/camera.js';

/**
 * Options for {@link Texture}. Each sets the property of its name.
 * @public
 */
export interface TextureOptions {
  // engine/schema/materials.ts gives the members.
}

/**
 * A {@link Texture}, or the URL of an image to make one from.
 * @public
 */
export type TextureLike = Texture | string | URL;

/** Followed by a camera's id, this is the URL of that camera's render target. */
const cameraPrefix = 'camera:';
const states = ['loading', 'ready', 'failed'] as const;

/** @internal */
export const textures = new WrapperCache<Texture>(
  (handle) => native.retainTexture(handle),
  (handle) => native.releaseTexture(handle),
);

function isPixels(source: unknown): source is Pixels {
  const { width, height, data } = (source ?? {}) as Partial<Pixels>;
  return Number.isInteger(width) && Number.isInteger(height) && isList(data);
}

/**
 * An image, and how it is mapped onto a surface. It is grey while it loads. If it fails, it is a magenta checkerboard
 * and the scene gets a warning. Textures of the same URL share their pixels. It is freed when nothing uses it, or by
 * {@link Texture.dispose}.
 * @public
 */
export class Texture {
  /** @internal */
  _handle: Handle;

  /**
   * @param source - The URL of a PNG, JPEG, WebP, KTX2, GIF, BMP, TGA, HDR or EXR file; such a file as a `Blob`;
   * pixels, a canvas or an image element, which are copied; a video, which plays; a camera, whose view is rendered to
   * the texture (a render target); or `'studio'`, the built-in environment map.
   */
  constructor(source: string | URL | Blob | Pixels | PageImage | Camera, options: TextureOptions = {}) {
    const isObject = source instanceof Blob || source instanceof Camera || isPageImage(source) || isPixels(source);
    if (isAddress(source) ? source === '' : !isObject) {
      const wanted = "an image's address, a Blob, { width, height, data }, a canvas, a video or a Camera";
      throw wrongValue("A texture's source", wanted, source);
    }
    checkMemoryGrowth();
    let name = source instanceof Blob ? ((source as File).name ?? '') : '';
    if (isAddress(source)) name = String(source);
    engine.sendText(source instanceof Camera ? cameraPrefix + source.id : name);
    this._handle = native.createTexture();
    textures.add(this);
    applyOptions(this, options, optionNames);
    const image = native.getTextureImage(this._handle);
    if (source instanceof Camera) native.showCamera(image, source._handle);
    else if (image) return;
    else if (source === studio) loadStudio(this._handle);
    else if (isAddress(source)) loadImage(this._handle, locate(source));
    else if (source instanceof Blob) loadBlob(this._handle, source, name || 'The Blob');
    else if (isPageImage(source)) showPageImage(ownImage(this._handle), source);
    else setPixels(ownImage(this._handle), source);
  }

  /**
   * Copies its canvas again, after you have drawn on that. A texture that was made from pixels takes new ones, of any
   * size.
   */
  update(pixels?: Pixels): void {
    const image = native.getTextureImage(this._handle);
    if (pixels !== undefined && !isPixels(pixels))
      throw wrongValue("update's argument", '{ width, height, data }', pixels);
    restoreImages(this);
    if (this.source !== '' || this.state !== 'ready' || native.getImageFile(image) !== 0)
      throw new FwglError(
        'INVALID_ARGUMENT',
        'Only a texture that was made from a canvas or from pixels can be updated.',
      );
    if (pixels) setPixels(image, pixels);
    else if (!copyPageImage(image)) throw wrongValue("update's argument", 'the new pixels', pixels);
  }

  /** The URL as it was written, or a `File`'s name; otherwise empty. */
  get source(): string {
    native.getTextureSource(this._handle);
    return engine.receive().text();
  }

  /** Whether its image is loading, is ready, or has failed. */
  get state(): 'loading' | 'ready' | 'failed' {
    const image = native.getTextureImage(this._handle);
    // Disposing its scene may have suspended the fetch, which asking resumes.
    if (states[native.describeImage(image)] === 'loading') restoreImages(this);
    return states[native.describeImage(image)];
  }

  /** Why it failed, or null. */
  get error(): FwglError | null {
    return failureOf(native.getTextureImage(this._handle)) ?? null;
  }

  /** In pixels. It is 0 until the image is ready. */
  get width(): number {
    return this.state === 'ready' ? engine.scratch[0] : 0;
  }

  /** In pixels. It is 0 until the image is ready. */
  get height(): number {
    return this.state === 'ready' ? engine.scratch[1] : 0;
  }

  /** Resolves when the image has arrived, and rejects if it cannot be loaded or the texture is disposed. */
  async ready(): Promise<this> {
    const image = native.getTextureImage(this._handle);
    if (this.state === 'loading' || isLoading(image)) await imageSettled(image, () => this.disposed);
    if (this.error) throw this.error;
    return this;
  }

  /** Whether {@link Texture.dispose} has been called. */
  get disposed(): boolean {
    return this._handle === deadHandle;
  }

  /**
   * Frees it immediately, and removes it from every object, material and scene that uses it. Its pixels are freed and
   * its download stops, unless another texture of the same URL shares them. Calling it twice is harmless.
   */
  dispose(): void {
    if (this.disposed) return;
    const image = native.getTextureImage(this._handle);
    native.destroyTexture(this._handle);
    textures.forget(this);
    leaveImages(this);
    this._handle = deadHandle;
    checkImageUseSoon();
    if (isImageAlive(image)) return;
    forgetPageImage(image);
    freeUnusedGpuObjectsSoon();
  }
}

const optionNames = defineProperties(Texture, properties.Texture);
