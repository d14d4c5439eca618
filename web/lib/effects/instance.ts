// One effect at work in one scene: its half in wasm, and its draw.
import { type SceneNode, Texture } from 'fwgl';
import type { Handle } from '../native/api.js';
import { type Component, isShown, runtime, type Simulation } from '../systems/index.js';
import { flatten } from '../values/lists.js';
import { toTriple } from '../values/point.js';
import { type EffectsModule, needModule } from './module.js';
import { type EffectKind, EffectRenderer } from './renderer.js';
import { packEmitter, packTrail, type Values } from './settings.js';

/** For a scene that is dropped without being disposed. */
const abandoned = new FinalizationRegistry<{ module: EffectsModule; handle: Handle }>(({ module, handle }) =>
  module.api.destroy(handle),
);

/** About what the module keeps for each, which the garbage collector cannot see. */
const recordBytes = 64;

export class EffectInstance {
  readonly module = needModule();
  readonly handle: Handle;
  /** The node's, as it last was. */
  readonly matrix = Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
  /** What it follows. With none, it is freed soon after it has nothing left to show. */
  node: SceneNode | null = null;
  /** Seconds for which it has had nothing to do. */
  idle = 0;
  /** How long it is then kept, if it has no node. */
  idleTimeout = 0;
  readonly #simulation: Simulation;
  readonly #kind: EffectKind;
  #renderer: EffectRenderer | null = null;
  #isAppearanceCurrent = false;
  #isHidden = false;
  #isLit = false;
  #source: Texture | string | null = null;
  #texture: Texture | null = null;
  /** The one that it made from an address, which it must free. */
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

  /** It is not drawn while the image loads, and is drawn without one that fails. */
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

  /** Tells the module where the node is now. */
  syncTransform(): void {
    if (this.node && !this.node.disposed) {
      const engine = runtime.engine();
      engine.api.getMatrix(this.node._handle, 1);
      this.matrix.set(engine.scratch);
    }
    this.module.scratch.set(this.matrix);
    this.module.api.put(this.handle);
  }

  /** It makes no more, and what it has made lives on. */
  detach(): void {
    this.module.api.stop(this.handle);
    this.node = null;
  }

  /** False once it is of no more use. */
  advance(seconds: number): boolean {
    const { api } = this.module;
    // A bone may go before the node that has the effect does.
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
