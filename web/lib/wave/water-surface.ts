// The component behind a Wave: its `<wave>` element, with its profiles, its time and its surface.
import { FwglError, type Mesh, type SceneNode } from 'fwgl';
import { withErrorContext } from '../errors.js';
import * as box from '../math/box.js';
import * as mat from '../math/mat.js';
import * as vec from '../math/vec.js';
import {
  Component,
  checkValue,
  type Ray,
  runtime,
  type Simulation,
  type SurfaceHit,
  type Water,
} from '../systems/index.js';
import { LocalSpace } from './local-space.js';
import { loader, type WaveModule } from './module.js';
import { bakeMesh } from './renderer.js';
import { elements } from './schema.generated.js';
import { WaveSystem } from './system.js';
import { viewpointOf } from './viewpoint.js';

/**
 * A point on the water's surface, in world space.
 * @public
 */
export interface WavePoint {
  /** Its current position. */
  position: [number, number, number];
  /** The unit normal, pointing out of the water. */
  normal: [number, number, number];
  /** The water's velocity there, in units per second. */
  velocity: [number, number, number];
  /** The amount there, from the profile's channel of this name: 0 to 1. */
  foam: number;
  /** The amount there, from the profile's channel of this name: 0 to 1. */
  spray: number;
}

/**
 * The water's surface above or below a world position.
 * @public
 */
export interface WaveSample extends Omit<WavePoint, 'position'> {
  /** The surface's y. */
  height: number;
  /** In a tube, the y of the lip's underside. In the open it is null. */
  ceiling: number | null;
}

/** In the order of the module's layers. */
const files = ['src', 'blendSrc'] as const;

interface Load {
  address: string | null;
  done: Promise<void>;
  isPending: boolean;
  controller?: AbortController;
}

const finalizers = new FinalizationRegistry<() => void>((free) => free());

/** @param s - A SurfacePoint of engine/effects/wave/water_surface.hpp. */
function worldPoint(s: Float64Array, space: LocalSpace): WavePoint {
  return {
    position: mat.transformPoint(space.matrix, s),
    normal: space.normalToWorld([s[3], s[4], s[5]]),
    velocity: mat.transformDirection(space.matrix, [s[6], s[7], s[8]]),
    foam: s[9],
    spray: s[10],
  };
}

export abstract class WaterSurface extends Component implements Water {
  declare readonly node: SceneNode;

  readonly module: WaveModule;
  readonly id: number;
  /** Incremented at each change of an attribute. */
  version = 0;
  #seconds = 0;
  /** How far the sequence has advanced, in frames. */
  #sequenceOffset = 0;
  /** Seconds by which the drawn frame is ahead of the last fixed step. */
  #lead = 0;
  #isCurrent = false;
  /** The module's memory is hidden from the garbage collector, which must be told as it grows. */
  #netBytes = 0;
  readonly #loads: Load[] = files.map(() => ({ address: null, done: Promise.resolve(), isPending: false }));

  constructor(node: SceneNode, options?: object) {
    const module = loader.get();
    super(node, options);

    this.module = module;
    this.id = module.api.createSea();
    finalizers.register(this, module.api.destroySea.bind(null, this.id));
    this.#sendSwell(this.swell);
  }

  get time(): number {
    return this.#seconds + this.#lead;
  }

  set time(seconds: number) {
    this.module.api.endFade(this.id);
    this.#seconds = this.#sequenceOffset = 0;
    this.advance(seconds, 0);
  }

  advance(seconds: number, lead: number): void {
    this.#seconds += seconds;
    this.#sequenceOffset += (seconds * this.speed) / this.spacing;
    this.#lead = lead;
    this.#isCurrent = false;
  }

  /** The module, with this surface brought up to date. */
  current(): WaveModule {
    const { module, id } = this;
    if (this.#isCurrent) return module;
    this.#configure(this.uniform ? 0 : this.detail);
    const row = this.start + this.#sequenceOffset + (this.#lead * this.speed) / this.spacing;
    const netBytes = module.api.moveTo(id, this.time, row);
    if (netBytes > this.#netBytes) runtime.addMemoryPressure(netBytes - this.#netBytes);
    this.#netBytes = netBytes;
    this.#isCurrent = true;
    return module;
  }

  #configure(detail: number): void {
    this.module.scratch.set([...this.size, this.length, this.spacing, this.speed, this.blend, this.cellSize, detail]);
    this.module.api.configure(this.id);
  }

  /** Without `y`, it samples the face under any lip. */
  surfaceAt(x: number, y: number | undefined, z: number): WaveSample | null {
    const space = new LocalSpace(this.node);
    if (space.isSingular) return null;
    const own = space.pointToLocal([x, y ?? space.matrix[13], z]);
    const module = this.current();
    const found = module.api.sample(this.id, own[0], y === undefined ? -Infinity : own[1], own[2]);
    if (found === 0) return null;
    const s = module.scratch;
    const { position, normal, velocity, foam, spray } = worldPoint(s, space);
    const ceiling = found === 2 ? mat.transformPoint(space.matrix, [s[0], s[11], s[2]])[1] : null;
    return { height: position[1], normal, velocity, foam, spray, ceiling };
  }

  pointAt(x: number, z: number): WavePoint {
    const space = new LocalSpace(this.node);
    const module = this.current();
    module.api.pointAt(this.id, x, z);
    return worldPoint(module.scratch, space);
  }

  /** Waits for its profile files, including any that are set meanwhile. Rejects if one fails. */
  async ready(): Promise<void> {
    do await Promise.all(files.map((_, layer) => this.#load(layer)));
    while (files.some((name, layer) => this.#loads[layer].isPending || this.#loads[layer].address !== this[name]));
  }

  /** Uses bytes that have already been read as its profile. Invalid ones throw, and change nothing. */
  setProfile(text: Uint8Array, address: string): void {
    this._current();
    this.#sendProfile(0, text);
    this.#loads[0].controller?.abort();
    this.#loads[0] = { address, done: Promise.resolve(), isPending: false };
    this.sequence = null;
    this.src = address;
  }

  override _set(name: string, value: unknown): void {
    if (this.disposed) this._current();
    if (name === 'swell') this.#sendSwell(checkValue(name, elements.wave.attributes.swell, value) as number[]);
    if (name === 'sequence') {
      const frames = checkValue(name, elements.wave.attributes.sequence, value) as number[] | null;
      if (frames?.length === 0)
        throw new FwglError('INVALID_ARGUMENT', "sequence needs at least one frame. For the file's own, give null.");
      // Otherwise it is checked when the file arrives.
      if (this.#loads[0].address === this.src && !this.#loads[0].isPending) this.#sendSequence(frames, this.fade);
    }
    super._set(name, value);
    this.version++;
    this.#isCurrent = false;
  }

  override _boundingPoints(): number[][] {
    const [matrix, module] = [this.node.worldMatrix, this.current()];
    module.api.measure(this.id);
    const corners = box.corners({ min: module.scratch, max: module.scratch.subarray(3) });
    return corners.map((corner) => mat.transformPoint(matrix, corner));
  }

  _castRay({ origin, direction, near, far }: Ray): SurfaceHit | null {
    const module = this.current();
    module.scratch.set([...origin, ...direction, near, far]);
    if (!module.api.castRay(this.id)) return null;
    const [distance, ...normal] = module.scratch.subarray(0, 4);
    const [x, , z] = vec.addScaled(origin, direction, distance);
    return { distance, normal, uv: [0.5 + x / this.size[0], 0.5 - z / this.size[1]], triangle: 0 };
  }

  /** The whole sea, with levels of detail around the active camera. A uniform grid would have millions of vertices. */
  override async _bakeMesh(): Promise<Mesh> {
    await this.ready().catch((error) => {
      // A scene has warned of the file, and shows open water.
      if (!this._entered) throw error;
    });
    const camera = this._entered?.scene.activeCamera ?? null;
    this.current();
    this.#configure(this.detail);
    try {
      // Zero normals cull nothing.
      return bakeMesh(this, viewpointOf(new LocalSpace(this.node), camera, 1).fill(0, 3));
    } finally {
      this.#isCurrent = false;
    }
  }

  override _checkFile(bytes: Uint8Array): void {
    const { api } = this.module;
    const spare = api.createSea();
    try {
      this.module.sendBytes(runtime.toUtf8(bytes));
      api.setProfile(spare, 0);
    } finally {
      api.destroySea(spare);
    }
  }

  override _enter(simulation: Simulation): void {
    simulation.waters.add(this);
    simulation.surfaces.add(this);
    simulation.system(WaveSystem).add(this);
    for (const name of files) this._changed(name, simulation);
  }

  override _leave(simulation: Simulation): void {
    simulation.waters.delete(this);
    simulation.surfaces.delete(this);
    simulation.system(WaveSystem).remove(this);
    // The profiles are nearly all of its memory, and the rest goes when it is collected.
    if (!this.disposed) return;
    for (const layer of files.keys()) {
      this.#loads[layer].controller?.abort();
      this.#sendProfile(layer, null);
    }
  }

  override _changed(name: string, simulation: Simulation): boolean {
    const layer = (files as readonly string[]).indexOf(name);
    if (layer >= 0) simulation.waitFor(this.#load(layer), this);
    return true;
  }

  #load(layer: number): Promise<void> {
    const address = this[files[layer]];
    if (this.#loads[layer].address === address) return this.#loads[layer].done;
    this.#loads[layer].controller?.abort();
    const controller = new AbortController();
    const load: Load = { address, done: Promise.resolve(), isPending: true, controller };
    const isWanted = () => this.#loads[layer] === load && !this.disposed;
    const read = async () => {
      const url = address ? this._locate(address) : null;
      const text = url && (await runtime.readBytes(url, controller.signal));
      if (!isWanted()) return;
      withErrorContext(url ? runtime.nameOf(url) : '', () => this.#sendProfile(layer, text));
      if (layer === 0) this.#sendSequence(this.sequence, 0);
    };
    this.#loads[layer] = load;
    load.done = read()
      .catch((error) => {
        if (isWanted()) throw error;
      })
      .finally(() => {
        load.isPending = false;
      });
    return load.done;
  }

  #sendProfile(layer: number, text: Uint8Array | null): void {
    if (text) {
      this.module.sendBytes(runtime.toUtf8(text));
      this.module.api.setProfile(this.id, layer);
      // A point of a few characters becomes three texels.
      runtime.addMemoryPressure(text.length * 4);
    } else this.module.api.clearProfile(this.id, layer);
    this.#isCurrent = false;
  }

  #sendSequence(frames: readonly number[] | null, fade: number): void {
    this.module.sendLists([frames ?? []]);
    this.module.api.setSequence(this.id, this.time, fade);
    if (fade === 0) this.module.api.endFade(this.id);
  }

  #sendSwell(numbers: readonly number[]): void {
    this.module.sendLists([numbers]);
    this.module.api.setSwell(this.id);
  }
}
