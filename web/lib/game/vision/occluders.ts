// Mirrors a scene's geometry in the vision module. A node is sent when a cone first nears it, or after it changes.
import { GraphicObject, type Point4D, type Scene, type SceneNode } from 'fwgl';
import * as box from '../../math/box.js';
import * as mat from '../../math/mat.js';
import { componentsOn, isShown, type Owner, runtime, trianglesOf } from '../../systems/index.js';
import { loader, type VisionModule } from './module.js';

/** Nodes with these components do not occlude. */
const characters = new Set(['agent', 'character', 'vision']);
/** The properties that size a primitive. */
const sizeProperties = ['size', 'radius', 'height', 'topRadius', 'tube'];
const axes = ['x', 'y', 'z'] as const;

/** Allocates occluder ids in one instance of the module. */
class IdPool {
  readonly module = loader.get();
  readonly #free: number[] = [];
  #count = 0;

  take(): number {
    return this.#free.pop() ?? this.#count++;
  }

  release(id: number): void {
    this.module.sendBytes();
    this.module.api.setBlocker(id, 0);
    this.#free.push(id);
  }
}

interface Allocation {
  ids: IdPool;
  taken: Set<number>;
}

let currentIds: IdPool | undefined;
let lastVersion = 0;

function releaseAll({ ids, taken }: Allocation): void {
  if (ids === currentIds) for (const id of taken) ids.release(id);
  taken.clear();
}

/** Frees the occluders of a scene that is garbage-collected without being disposed. */
const abandoned = new FinalizationRegistry(releaseAll);

export function areEqual(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

export class Occluder {
  readonly node: SceneNode;
  /** Its id in the module, or -1 before it is sent. */
  id = -1;
  /** Unique to each upload of any occluder. It is 0 while the module's copy is out of date. */
  version = 0;
  /** Whether it is visible, or null if that has not been computed since the last sync. */
  isShown: boolean | null = null;
  readonly #sizeProperties: string[];
  /** Its last known world matrix, followed by its size properties. */
  readonly #snapshot = new Float64Array(16 + sizeProperties.length).fill(Number.NaN);
  /** Whether it has a skin or morphs, which can change its shape at any time. */
  readonly #isDeformed: boolean;
  /** From its origin to its farthest corner. It is computed lazily. */
  #boundingRadius: number | null = null;

  constructor(node: SceneNode) {
    this.node = node;
    this.#isDeformed = runtime.engine().api.isDeformed(node._handle) === 1;
    this.#sizeProperties = sizeProperties.filter((name) => name in node);
  }

  /** Runs for every node of the scene at every query, so it allocates no arrays. */
  sync(): void {
    const engine = runtime.engine();
    engine.api.getMatrix(this.node._handle, 1);
    const matrix = engine.scratch;
    let [hasMoved, isReshaped] = [false, this.#isDeformed];
    for (let i = 0; i < 12; i++) isReshaped = this.#record(i, matrix[i]) || isReshaped;
    for (let i = 12; i < 15; i++) hasMoved = this.#record(i, matrix[i]) || hasMoved;
    let at = 16;
    for (const name of this.#sizeProperties) {
      const value = (this.node as unknown as Record<string, Point4D | number | null>)[name] ?? -1;
      if (typeof value === 'number') isReshaped = this.#record(at++, value) || isReshaped;
      else for (const axis of axes) isReshaped = this.#record(at++, value[axis]) || isReshaped;
    }
    this.isShown = null;
    if (hasMoved || isReshaped) this.version = 0;
    if (isReshaped) this.#boundingRadius = null;
  }

  /** Whether any of it may be within a horizontal distance of a point. */
  isNear(x: number, z: number, distance: number): boolean {
    this.#boundingRadius ??= box.radiusAbout(this.node.bounds(), mat.column(this.#snapshot, 3));
    return (this.#snapshot[12] - x) ** 2 + (this.#snapshot[14] - z) ** 2 <= (distance + this.#boundingRadius) ** 2;
  }

  /** Returns whether the value has changed. */
  #record(at: number, value: number): boolean {
    if (this.#snapshot[at] === value) return false;
    this.#snapshot[at] = value;
    return true;
  }
}

export class Occluders {
  readonly #scene: Scene;
  #allocation: Allocation | undefined;
  #list: Occluder[] = [];
  #nodes: SceneNode[] = [];

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  /** Updates the list of occluders and their transforms from the scene. */
  sync(): VisionModule {
    const module = loader.get();
    if (currentIds?.module !== module) currentIds = new IdPool();
    if (this.#allocation?.ids !== currentIds) {
      this.clear();
      this.#allocation = { ids: currentIds, taken: new Set() };
      abandoned.register(this, this.#allocation);
    }
    const nodes = this.#listNodes();
    if (!areEqual(nodes, this.#nodes)) this.#replaceNodes(nodes);
    for (const occluder of this.#list) occluder.sync();
    return module;
  }

  /** The occluders that may be within a horizontal distance of a point. Stale ones are sent to the module. */
  near([x, , z]: number[], distance: number, except: Set<Owner>): Occluder[] {
    return this.#list.filter((occluder) => {
      if (except.has(occluder.node) || !occluder.isNear(x, z, distance)) return false;
      occluder.isShown ??= isShown(occluder.node);
      if (occluder.isShown && occluder.version === 0) this.#send(occluder);
      return occluder.isShown;
    });
  }

  clear(): void {
    if (this.#allocation) releaseAll(this.#allocation);
    this.#list = [];
    this.#nodes = [];
  }

  #listNodes(): SceneNode[] {
    const nodes: SceneNode[] = [];
    for (let node = this.#scene._first as SceneNode | null; node; ) {
      const blocks = !componentsOn(node).some((each) => characters.has(each._xml.name.toLowerCase()));
      if (blocks && node instanceof GraphicObject) nodes.push(node);
      let next = blocks ? node._first : null;
      for (let up: Owner = node; !next && up !== this.#scene; up = up._parent as Owner) next = up._next;
      node = next as SceneNode | null;
    }
    return nodes;
  }

  #replaceNodes(nodes: SceneNode[]): void {
    const { ids, taken } = this.#allocation as Allocation;
    const old = new Map(this.#list.map((occluder) => [occluder.node, occluder]));
    this.#list = nodes.map((node) => old.get(node) ?? new Occluder(node));
    for (const node of nodes) old.delete(node);
    for (const { id } of old.values()) if (taken.delete(id)) ids.release(id);
    this.#nodes = nodes;
  }

  #send(occluder: Occluder): void {
    const { ids, taken } = this.#allocation as Allocation;
    const isNew = occluder.id < 0;
    if (isNew) occluder.id = ids.take();
    taken.add(occluder.id);
    const { positions, indices } = trianglesOf([occluder.node]);
    ids.module.sendBytes(new Uint8Array(positions.buffer), new Uint8Array(indices.buffer));
    ids.module.api.setBlocker(occluder.id, positions.length / 3);
    occluder.version = ++lastVersion;
    // The module keeps a BVH too, and if the scene is dropped, only a finalizer frees them.
    if (isNew) runtime.addMemoryPressure(positions.byteLength + indices.byteLength * 4);
  }
}
