import { type ColorLike, FwglError, type PointLike, type SceneNode, Texture } from 'fwgl';
import { wrongValue } from '../errors.js';
import { Component, checkImage, type Simulation } from '../systems/index.js';
import type { Playback } from './instance.js';
import type { Blending, Curve, EffectOptions } from './options.js';
import type { Kind } from './renderer.js';
import { checked, checkFurther } from './settings.js';
import { Effects } from './system.js';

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

  #playback: Playback | null = null;
  /** What it was told while it was in no scene. */
  #startsPlaying: boolean | null = null;
  #ownTexture: Texture | null = null;

  /** @internal */
  constructor(node: SceneNode, options: EffectOptions) {
    super(node, checked(options));
  }

  /** Whether it is making more. */
  get playing(): boolean {
    const playback = this.disposed ? null : this._playback();
    return playback?.module.api.isPlaying(playback.handle) === 1;
  }

  /** Starts it from its beginning, unless it is playing. */
  play(): this {
    const playback = this._playback();
    if (!playback) this.#startsPlaying = true;
    playback?.follow();
    playback?.module.api.play(playback.handle);
    return this;
  }

  /** It makes no more, and what it has made lives on. */
  stop(): this {
    const playback = this._playback();
    if (!playback) this.#startsPlaying = false;
    playback?.module.api.stop(playback.handle);
    return this;
  }

  /** Takes away what it has made. Call it when you move its node by a jump, which would otherwise leave a streak. */
  clear(): this {
    const playback = this._playback();
    playback?.module.api.clear(playback.handle);
    return this;
  }

  /** Shows a `Texture` in place of `texture`, or with null, no longer. It is not saved or cloned. */
  setTexture(texture: Texture | null): this {
    if (texture !== null && !(texture instanceof Texture))
      throw wrongValue("setTexture's argument", 'a Texture or null', texture);
    const playback = this._playback();
    this.#ownTexture = texture;
    if (playback) this.#apply(playback);
    return this;
  }

  /**
   * Null while it is in no scene.
   * @internal
   */
  _playback(): Playback | null {
    return this._current() && this.#playback;
  }

  /** @internal */
  override _enter(simulation: Simulation): void {
    const followed = this._isNaming('bone') ? this._referenced('bone')[0] : this.node;
    if (!followed)
      throw new FwglError('UNKNOWN_NAME', `It is to follow the bone "${this.bone}", but nothing in it has that id.`);
    const playback = simulation.system(Effects).add((this.constructor as typeof Effect)._name as Kind);
    const { module, handle } = playback;
    const { seed = null, warmUp = 0 } = this._values as { seed?: number | null; warmUp?: number };
    this.#apply(playback);
    this.#playback = playback;
    playback.node = followed;
    playback.follow();
    if (seed !== null) module.api.seed(handle, seed);
    if (this.#startsPlaying ?? this.autoplay) module.api.play(handle);
    this.#startsPlaying = null;
    module.api.advance(handle, warmUp);
  }

  /** @internal */
  override _leave(): void {
    this.#playback?.letGo();
    this.#playback = null;
  }

  /** @internal */
  override _changed(name: string): boolean {
    const playback = this.#playback as Playback;
    const restarts = restarting.includes(name);
    if (restarts) playback.module.api.clear(playback.handle);
    else this.#apply(playback);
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

  #apply(playback: Playback): void {
    playback.configure(this._values);
    const address = this.texture as string | null;
    playback.setTexture(this.#ownTexture ?? (address ? this._locate(address) : null), this);
  }
}
