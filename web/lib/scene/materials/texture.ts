import { leaveImages, restoreImages } from '../../assets/idle-images.js';
import { checkImageUseSoon, failureOf, imageSettled, isImageAlive, isLoading } from '../../assets/image-jobs.js';
import { loadBlob, loadImage, ownImage, type Pixels, setPixels } from '../../assets/images.js';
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
import { propertiesOf, spread } from '../../graph/property.js';
import { deadHandle, type Handle } from '../../native/api.js';
import { engine, native } from '../../native/engine.js';
import { isAddress } from '../../native/wasm.js';
import { freeUnusedGpuObjectsSoon } from '../../renderer/context.js';
import { applyOptions } from '../../values/options.js';
import { isList, type PairLike, type Point4D } from '../../values/point.js';
import { Camera } from '../nodes/camera.js';

/**
 * What a texture shows outside 0 to 1: the image again, its edge, or its mirror image.
 * @public
 */
export type Wrap = 'repeat' | 'clamp' | 'mirror';

/**
 * For {@link Texture}, whose properties these set.
 * @public
 */
export interface TextureOptions {
  /** Sets both `wrapU` and `wrapV`: `'repeat'` by default. */
  wrap?: Wrap;
  /** What shows beyond the image's left and right edges. */
  wrapU?: Wrap;
  /** What shows beyond its top and bottom edges. */
  wrapV?: Wrap;
  /** `'linear'`, the default, blends neighbouring pixels; `'nearest'` keeps them square. */
  filter?: 'linear' | 'nearest';
  /** Whether smaller copies are used from afar, which stops shimmering. True by default. */
  mipmaps?: boolean;
  /** How many times the image fits across and up the surface: 1 by default. */
  tiling?: number | PairLike;
  /** Which point of the image lies at the surface's bottom left, in image widths (x) and heights (y). */
  offset?: PairLike;
  /** Turns the picture anticlockwise about the middle of the surface, in degrees. */
  rotation?: number;
  /**
   * Whether the surface is tiled before the picture is turned, as in glTF. It shows only if x and y tile differently.
   */
  tilesFirst?: boolean;
  /** Which of a mesh's texture coordinates it follows: 0 by default, or 1 for `secondUvs`. */
  uvSet?: number;
  /** The width and height of a camera's picture, in pixels: 512 by default. */
  resolution?: number | PairLike;
}

const properties = propertiesOf(
  'texture',
  'wrap',
  'wrapU',
  'wrapV',
  'filter',
  'mipmaps',
  'offset',
  'rotation',
  'tiling',
  'tilesFirst',
  'uvSet',
  'resolution',
);
/** With a camera's id after it, this is the address of that camera's picture. */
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
 * An image, and how it lies on a surface. It is grey while it loads; if it fails, it is a magenta checker and the
 * scene has a warning. Textures of one address share their pixels. It is freed when nothing uses it, or by
 * {@link Texture.dispose}.
 * @public
 */
export class Texture {
  /** @internal */
  _handle: Handle;

  /**
   * @param source - The address of a PNG, JPEG, GIF, BMP, TGA or HDR, or in a browser a WebP; such a file as a `Blob`;
   * pixels, a canvas or an image of the page, which are copied; a video, which plays; or a camera, whose picture it shows.
   */
  constructor(source: string | URL | Blob | Pixels | PageImage | Camera, options: TextureOptions = {}) {
    const isObject = source instanceof Blob || source instanceof Camera || isPageImage(source) || isPixels(source);
    if (isAddress(source) ? source === '' : !isObject) {
      const wanted = "an image's address, a Blob, { width, height, data }, a canvas, a video or a Camera";
      throw wrongValue("A texture's source", wanted, source);
    }
    let name = source instanceof Blob ? ((source as File).name ?? '') : '';
    if (isAddress(source)) name = String(source);
    engine.sendText(source instanceof Camera ? cameraPrefix + source.id : name);
    this._handle = native.createTexture();
    textures.add(this);
    applyOptions(this, options, Object.keys(properties));
    const image = native.getTextureImage(this._handle);
    if (source instanceof Camera) native.showCamera(image, source._handle);
    else if (image) return;
    else if (isAddress(source)) loadImage(this._handle, locate(source));
    else if (source instanceof Blob) loadBlob(this._handle, source, name || 'The Blob');
    else if (isPageImage(source)) showPageImage(ownImage(this._handle), source);
    else setPixels(ownImage(this._handle), source);
  }

  /**
   * Copies its canvas again, after you have drawn on that. A texture that was made from pixels is given new ones, of any size.
   */
  update(pixels?: Pixels): void {
    const image = native.getTextureImage(this._handle);
    if (pixels !== undefined && !isPixels(pixels))
      throw wrongValue("update's argument", '{ width, height, data }', pixels);
    if (this.source !== '' || this.state !== 'ready' || native.getImageFile(image) !== 0)
      throw new FwglError(
        'INVALID_ARGUMENT',
        'Only a texture that was made from a canvas or from pixels can be updated.',
      );
    restoreImages(this);
    if (pixels) setPixels(image, pixels);
    else if (!copyPageImage(image)) throw wrongValue("update's argument", 'the new pixels', pixels);
  }

  /** The address as it was written, or a `File`'s name; otherwise empty. */
  get source(): string {
    native.getTextureSource(this._handle);
    return engine.receive().text();
  }

  /** How far its image has come. */
  get state(): 'loading' | 'ready' | 'failed' {
    const image = native.getTextureImage(this._handle);
    // Its fetch stopped if its scene was disposed, and the program turns out to want it.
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
   * Frees it at once, and takes it off every object, material and scene that has it. Its pixels go too, and a download
   * stops, unless another texture of the same address shares them. Doing so twice is harmless.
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

  /** Sets both `wrapU` and `wrapV`, and reads as `wrapU`. It is `'repeat'` by default. */
  get wrap(): Wrap {
    return properties.wrap.choice(this);
  }

  set wrap(value: Wrap) {
    properties.wrap.setText(this, value);
  }

  /** Across the image. */
  get wrapU(): Wrap {
    return properties.wrapU.choice(this);
  }

  set wrapU(value: Wrap) {
    properties.wrapU.setText(this, value);
  }

  /** Up the image. */
  get wrapV(): Wrap {
    return properties.wrapV.choice(this);
  }

  set wrapV(value: Wrap) {
    properties.wrapV.setText(this, value);
  }

  /** `'linear'`, the default, blends neighbouring pixels; `'nearest'` keeps them square. */
  get filter(): 'linear' | 'nearest' {
    return properties.filter.choice(this);
  }

  set filter(value: 'linear' | 'nearest') {
    properties.filter.setText(this, value);
  }

  /** Whether smaller copies are used from afar, which stops shimmering. True by default. */
  get mipmaps(): boolean {
    return properties.mipmaps.flag(this);
  }

  set mipmaps(value: boolean) {
    properties.mipmaps.setFlag(this, value);
  }

  /** How many times the image fits across (x) and up (y) the surface. Live. */
  get tiling(): Point4D {
    return properties.tiling.point(this);
  }

  set tiling(value: number | PairLike) {
    properties.tiling.setPair(this, spread(value, 2));
  }

  /** Which point of the image lies at the surface's bottom left, in image widths (x) and heights (y). Live. */
  get offset(): Point4D {
    return properties.offset.point(this);
  }

  set offset(value: PairLike) {
    properties.offset.setPair(this, value);
  }

  /** Turns the picture anticlockwise about the middle of the surface, in degrees. */
  get rotation(): number {
    return properties.rotation.number(this);
  }

  set rotation(value: number) {
    properties.rotation.setNumber(this, value);
  }

  /** Whether the surface is tiled before the picture is turned, as in glTF. It shows only if x and y tile differently. */
  get tilesFirst(): boolean {
    return properties.tilesFirst.flag(this);
  }

  set tilesFirst(value: boolean) {
    properties.tilesFirst.setFlag(this, value);
  }

  /** Which of a mesh's texture coordinates it follows: 0, or 1 for `secondUvs` where the mesh has them. */
  get uvSet(): number {
    return properties.uvSet.number(this);
  }

  set uvSet(value: number) {
    properties.uvSet.setNumber(this, value);
  }

  /** The width and height of a camera's picture, in pixels: 512 by default. Live. */
  get resolution(): Point4D {
    return properties.resolution.point(this);
  }

  set resolution(value: number | PairLike) {
    properties.resolution.setPair(this, spread(value, 2));
  }
}
