import { type ColorLike, FwglError, type PointLike, type SceneNode, Texture } from 'fwgl';
import { wrongValue } from '../errors.js';
import { Component, checkImage, type Simulation } from '../systems/index.js';
import type { EffectInstance } from './instance.js';
import type { Blending, Curve, EffectOptions } from './options.js';
import type { EffectKind } from './renderer.js';
import { checked, checkFurther } from './settings.js';
import { EffectSystem } from './system.js';

/** Setting one of these starts the effect afresh. */
const restarting = ['bone', 'autoplay', 'space', 'seed', 'warmUp'];

/**
 * What an {@link Emitter} and a {@link Trail} have in common. It is hidden with its node. When that leaves the scene, what it
 * has made lives out its time.
 * @public
 */
export abstract class Effect extends Component {
  /** The node that has it. */
  declare readonly node: SceneNode;
  /** At birth: white by default. Colours read as red, green, blue and alpha. */
  declare color: ColorLike;
  /** At half its life. By default that is between `color` and `endColor`. */
  declare midColor: ColorLike | null;
  /** At the end of its life. By default it does not change. */
  declare endColor: ColorLike | null;
  /** From 0 to 1, over its life. By default it fades out. */
  declare opacity: Curve;
  /** `'normal'` by default. */
  declare blending: Blending;
  /** The address of an image, which the colour multiplies. */
  declare texture: string | URL | null;
  /** Where it is, in its node's coordinates. */
  declare offset: PointLike;
  /** The id of a node inside its own, such as a model's bone, for it to follow in its stead. */
  declare bone: string;
  /** Whether it starts when its node comes into a scene: true by default. */
  declare autoplay: boolean;

  #instance: EffectInstance | null = null;
  /** What it was told while it was in no scene. */
  #startsPlaying: boolean | null = null;
  #ownTexture: Texture | null = null;

  /** @internal */
  constructor(node: SceneNode, options: EffectOptions) {
    super(node, checked(options));
  }

  /** Whether it is making more. */
  get playing(): boolean {
    const instance = this.disposed ? null : this._instance();
    return instance?.module.api.isPlaying(instance.handle) === 1;
  }

  /** Starts it from its beginning, unless it is playing. */
  play(): this {
    const instance = this._instance();
    if (!instance) this.#startsPlaying = true;
    instance?.syncTransform();
    instance?.module.api.play(instance.handle);
    return this;
  }

  /** It makes no more, and what it has made lives on. */
  stop(): this {
    const instance = this._instance();
    if (!instance) this.#startsPlaying = false;
    instance?.module.api.stop(instance.handle);
    return this;
  }

  /** Takes away what it has made. Call it when you move its node by a jump, which would otherwise leave a streak. */
  clear(): this {
    const instance = this._instance();
    instance?.module.api.clear(instance.handle);
    return this;
  }

  /** Shows a `Texture` in place of `texture`, or with null, no longer. It is not saved or cloned. */
  setTexture(texture: Texture | null): this {
    if (texture !== null && !(texture instanceof Texture))
      throw wrongValue("setTexture's argument", 'a Texture or null', texture);
    const instance = this._instance();
    this.#ownTexture = texture;
    if (instance) this.#apply(instance);
    return this;
  }

  /**
   * Null while it is in no scene.
   * @internal
   */
  _instance(): EffectInstance | null {
    return this._current() && this.#instance;
  }

  /** @internal */
  override _enter(simulation: Simulation): void {
    const followed = this._isNaming('bone') ? this._referenced('bone')[0] : this.node;
    if (!followed)
      throw new FwglError('UNKNOWN_NAME', `It is to follow the bone "${this.bone}", but nothing in it has that id.`);
    const instance = simulation.system(EffectSystem).add((this.constructor as typeof Effect)._name as EffectKind);
    const { module, handle } = instance;
    const { seed = null, warmUp = 0 } = this._values as { seed?: number | null; warmUp?: number };
    this.#apply(instance);
    this.#instance = instance;
    instance.node = followed;
    instance.syncTransform();
    if (seed !== null) module.api.seed(handle, seed);
    if (this.#startsPlaying ?? this.autoplay) module.api.play(handle);
    this.#startsPlaying = null;
    module.api.advance(handle, warmUp);
  }

  /** @internal */
  override _leave(): void {
    this.#instance?.detach();
    this.#instance = null;
  }

  /** @internal */
  override _changed(name: string): boolean {
    const instance = this.#instance as EffectInstance;
    const restarts = restarting.includes(name);
    if (restarts) instance.module.api.clear(instance.handle);
    else this.#apply(instance);
    return !restarts;
  }

  /** @internal */
  override _checkFile(bytes: Uint8Array): void {
    checkImage(bytes);
  }

  /** @internal */
  override _set(name: string, value: unknown): void {
    checkFurther(name, value);
    super._set(name, value);
  }

  #apply(instance: EffectInstance): void {
    instance.configure(this._values);
    const address = this.texture as string | null;
    instance.setTexture(this.#ownTexture ?? (address ? this._locate(address) : null), this);
  }
}
