// A running effect in one scene: its state in wasm, and its renderer.
import { type SceneNode, Texture } from 'fwgl';
import * as mat from '../math/mat.js';
import type { Handle } from '../native/api.js';
import { type Component, isShown, runtime, type Simulation } from '../systems/index.js';
import { flatten } from '../values/lists.js';
import { toTriple } from '../values/point.js';
import { type EffectsModule, loader } from './module.js';
import { type EffectKind, EffectRenderer } from './renderer.js';
import { packEmitter, packTrail, type Values } from './settings.js';

/** Frees the effects of a scene that is garbage-collected without being disposed. */
const abandoned = new FinalizationRegistry<{ module: EffectsModule; handle: Handle }>(({ module, handle }) =>
  module.api.destroy(handle),
);

/** Approximate wasm memory per record, which the garbage collector cannot see. */
const recordBytes = 64;

export class EffectInstance {
  readonly module = loader.get();
  readonly handle: Handle;
  /** The node's last known world matrix. */
  readonly matrix = Float64Array.from(mat.identity);
  /** The node that it follows. Without one, it is freed once it has been empty for `idleTimeout` seconds. */
  node: SceneNode | null = null;
  /** Seconds for which it has been stopped and empty. */
  idle = 0;
  idleTimeout = 0;
  readonly #simulation: Simulation;
  readonly #kind: EffectKind;
  #renderer: EffectRenderer | null = null;
  #isAppearanceCurrent = false;
  #isHidden = false;
  #isLit = false;
  #source: Texture | string | null = null;
  #texture: Texture | null = null;
  /** A texture that it loaded from a URL, and so must dispose. */
  #ownTexture: Texture | null = null;
  #isLoading = false;
  #maxRecords = 0;

  constructor(simulation: Simulation, kind: EffectKind) {
    this.#simulation = simulation;
    this.#kind = kind;
    this.handle = kind === 'emitter' ? this.module.api.createEmitter() : this.module.api.createTrail();
    abandoned.register(this, { module: this.module, handle: this.handle });
  }

  configure(values: Values): void {
    this.module.sendLists([this.#kind === 'emitter' ? packEmitter(values) : packTrail(values)]);
    this.module.api.configure(this.handle);
    if (this.#isLit !== (values.lit === true)) this.#isAppearanceCurrent = false;
    this.#isLit = values.lit === true;
  }

  /** The effect is hidden while the image loads, and is drawn untextured if that fails. */
  setTexture(source: Texture | URL | null, about?: Component): void {
    const key = source instanceof URL ? source.href : source;
    if (key === this.#source) return;
    const texture = source instanceof URL ? new Texture(source, { wrap: 'clamp' }) : source;
    this.#ownTexture?.dispose();
    this.#ownTexture = source instanceof URL ? texture : null;
    this.#source = key;
    this.#isLoading = texture !== null && !texture.disposed && texture.state !== 'ready';
    const use = (loaded: Texture | null) => {
      if (this.#source !== key) return;
      this.#texture = loaded;
      this.#isAppearanceCurrent = this.#isLoading = false;
    };
    if (!texture || !this.#isLoading) use(texture);
    else {
      const loading = texture.ready().then(use, (error: unknown) => {
        use(null);
        if (!texture.disposed) throw error;
      });
      this.#simulation.waitFor(loading, about);
    }
  }

  /** Sends the node's current world matrix to the module. */
  syncTransform(): void {
    if (this.node && !this.node.disposed) {
      const engine = runtime.engine();
      engine.api.getMatrix(this.node._handle, 1);
      this.matrix.set(engine.scratch);
    }
    this.module.scratch.set(this.matrix);
    this.module.api.setTransform(this.handle);
  }

  /** Stops emitting. What has been emitted stays until its lifetime ends. */
  detach(): void {
    this.module.api.stop(this.handle);
    this.node = null;
  }

  /** Returns false once it can be freed. */
  advance(seconds: number): boolean {
    const { api } = this.module;
    // A bone may be disposed before the node that has the effect.
    if (this.node?.disposed) api.stop(this.handle);
    const isBusy = api.isPlaying(this.handle) === 1 || api.countRecords(this.handle) > 0;
    this.idle = isBusy ? 0 : this.idle + seconds;
    if (!isBusy && !this.node) return this.idle < this.idleTimeout;
    this.syncTransform();
    api.advance(this.handle, seconds);
    const records = api.countRecords(this.handle);
    if (records > this.#maxRecords) runtime.addMemoryPressure((records - this.#maxRecords) * recordBytes);
    this.#maxRecords = Math.max(this.#maxRecords, records);
    return true;
  }

  emitAt(positions: unknown, velocities: unknown): void {
    const lists = [flatten('positions', positions, toTriple), flatten('velocities', velocities ?? [], toTriple)];
    this.syncTransform();
    this.module.sendLists(lists);
    this.module.api.emitAt(this.handle);
  }

  draw(): void {
    const { module, handle, node } = this;
    const made = this.#isLoading ? 0 : module.api.countRecords(handle);
    if (made > 0 && node && !node.disposed) this.#isHidden = !isShown(node);
    const records = this.#isHidden ? 0 : made;
    if (records > 0) {
      this.#renderer ??= new EffectRenderer(this.#simulation.scene, this.#kind, runtime.engine());
      if (!this.#isAppearanceCurrent)
        this.#renderer.setAppearance(this.#texture?.disposed ? null : this.#texture, this.#isLit);
      this.#isAppearanceCurrent = true;
      this.syncTransform();
      module.api.takeChanges(handle);
      const { scratch } = module;
      for (let i = 0; i < 9; i += 3) {
        if (scratch[i + 2] > 0)
          this.#renderer.data.write(new Float32Array(scratch.buffer, scratch[i + 1], scratch[i + 2] * 4), scratch[i]);
      }
    }
    this.#renderer?.update(records, this.matrix);
  }

  dispose(): void {
    this.module.api.destroy(this.handle);
    this.#renderer?.dispose();
    if (runtime.isRunning()) this.#ownTexture?.dispose();
  }
}
