import { FwglError, type SceneNode, Texture } from 'fwgl';
import { wrongValue } from '../errors.js';
import { Component, checkImage, type Simulation } from '../systems/index.js';
import type { EffectInstance } from './instance.js';
import { loader } from './module.js';
import type { EffectOptions } from './options.js';
import type { EffectKind } from './renderer.js';
import { EffectSystem } from './system.js';

/** Setting one of these restarts the effect. */
const restarting = ['bone', 'autoplay', 'space', 'seed', 'warmUp'];

/**
 * The base class of {@link Emitter} and {@link Trail}. An effect is hidden with its node. When the node leaves the
 * scene, what has been emitted stays until its lifetime ends.
 * @public
 */
export abstract class Effect extends Component {
  /** The node that it is attached to. */
  declare readonly node: SceneNode;

  #instance: EffectInstance | null = null;
  /** Remembers a `play` or `stop` that was called while it was in no scene. */
  #startsPlaying: boolean | null = null;
  #ownTexture: Texture | null = null;

  /** @internal */
  constructor(node: SceneNode, options: EffectOptions) {
    loader.get();
    super(node, options);
  }

  /** Whether it is emitting. */
  get playing(): boolean {
    const instance = this.disposed ? null : this._instance();
    return instance?.module.api.isPlaying(instance.handle) === 1;
  }

  /** Starts it from the beginning, unless it is already playing. */
  play(): this {
    const instance = this._instance();
    if (!instance) this.#startsPlaying = true;
    instance?.syncTransform();
    instance?.module.api.play(instance.handle);
    return this;
  }

  /** Stops emitting. What has been emitted stays until its lifetime ends. */
  stop(): this {
    const instance = this._instance();
    if (!instance) this.#startsPlaying = false;
    instance?.module.api.stop(instance.handle);
    return this;
  }

  /** Removes all that has been emitted. Call it when you teleport the node, which would otherwise leave a streak. */
  clear(): this {
    const instance = this._instance();
    instance?.module.api.clear(instance.handle);
    return this;
  }

  /** Overrides `texture` with a `Texture` object; null removes the override. It is not saved or cloned. */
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

  #apply(instance: EffectInstance): void {
    instance.configure(this._values);
    const address = this.texture as string | null;
    instance.setTexture(this.#ownTexture ?? (address ? this._locate(address) : null), this);
  }
}
