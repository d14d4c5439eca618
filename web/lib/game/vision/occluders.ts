// A scene's triangles, as the vision module has them. A node is sent when a cone first comes near it, and again if it changes.
import { GraphicObject, type Point4D, type Scene, type SceneNode } from 'fwgl';
import { componentsOn, host, isShown, type Owner, trianglesOf } from '../../systems/index.js';
import { type VisionModule, visionModule } from './module.js';

/** Elements whose nodes block nothing. */
const characters = new Set(['agent', 'character', 'vision']);
/** The properties that size a primitive. */
const measures = ['size', 'radius', 'height', 'topRadius', 'tube'];
const axes = ['x', 'y', 'z'] as const;

/** The ids of one instance of the module. */
class Ids {
  readonly module = visionModule();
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

interface Holding {
  ids: Ids;
  taken: Set<number>;
}

let currentIds: Ids | undefined;
let editions = 0;

function releaseAll({ ids, taken }: Holding): void {
  if (ids === currentIds) for (const id of taken) ids.release(id);
  taken.clear();
}

/** For scenes that are dropped without being disposed. */
const abandoned = new FinalizationRegistry(releaseAll);

export function areEqual(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

export class Blocker {
  readonly node: SceneNode;
  /** In the module, or -1 before it is sent. */
  id = -1;
  /** Differs after each change of any blocker. It is 0 while the module's copy is out of date. */
  edition = 0;
  /** Whether it is shown, or null if that has not been asked since the last survey. */
  isShown: boolean | null = null;
  readonly #measures: string[];
  /** Its world matrix, and then its own size. */
  readonly #form = new Float64Array(16 + measures.length).fill(Number.NaN);
  /** Whether it has a skin or morphs, which can change its shape at any time. */
  readonly #isDeformed: boolean;
  /** From its origin to its farthest corner, or null until that is next needed. */
  #reach: number | null = null;

  constructor(node: SceneNode) {
    this.node = node;
    this.#isDeformed = host.engine().api.isDeformed(node._handle) === 1;
    this.#measures = measures.filter((name) => name in node);
  }

  /** Every node of the scene does this at every look, so it makes no arrays. */
  survey(): void {
    const engine = host.engine();
    engine.api.getMatrix(this.node._handle, 1);
    const matrix = engine.scratch;
    let [hasMoved, isReshaped] = [false, this.#isDeformed];
    for (let i = 0; i < 12; i++) isReshaped = this.#note(i, matrix[i]) || isReshaped;
    for (let i = 12; i < 15; i++) hasMoved = this.#note(i, matrix[i]) || hasMoved;
    let at = 16;
    for (const name of this.#measures) {
      const value = (this.node as unknown as Record<string, Point4D | number | null>)[name] ?? -1;
      if (typeof value === 'number') isReshaped = this.#note(at++, value) || isReshaped;
      else for (const axis of axes) isReshaped = this.#note(at++, value[axis]) || isReshaped;
    }
    this.isShown = null;
    if (hasMoved || isReshaped) this.edition = 0;
    if (isReshaped) this.#reach = null;
  }

  #measureReach(): number {
    const { min, max } = this.node.bounds();
    return Math.hypot(...min.map((low, i) => Math.max(this.#form[12 + i] - low, max[i] - this.#form[12 + i])));
  }

  /** Whether any of it may be within a level distance of a place. */
  isNear(x: number, z: number, distance: number): boolean {
    this.#reach ??= this.#measureReach();
    return (this.#form[12] - x) ** 2 + (this.#form[14] - z) ** 2 <= (distance + this.#reach) ** 2;
  }

  /** Says whether the value is new. */
  #note(at: number, value: number): boolean {
    if (this.#form[at] === value) return false;
    this.#form[at] = value;
    return true;
  }
}

export class Blockers {
  readonly #scene: Scene;
  #holding: Holding | undefined;
  #list: Blocker[] = [];
  #nodes: SceneNode[] = [];

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  /** Takes in what the scene has now, and where. */
  survey(): VisionModule {
    const module = visionModule();
    if (currentIds?.module !== module) currentIds = new Ids();
    if (this.#holding?.ids !== currentIds) {
      this.clear();
      this.#holding = { ids: currentIds, taken: new Set() };
      abandoned.register(this, this.#holding);
    }
    const nodes = this.#listNodes();
    if (!areEqual(nodes, this.#nodes)) this.#replaceNodes(nodes);
    for (const blocker of this.#list) blocker.survey();
    return module;
  }

  /** Those that may be within a level distance of a point, as of the last survey. The module is given any that it lacks. */
  near([x, , z]: number[], distance: number, except: Set<Owner>): Blocker[] {
    return this.#list.filter((blocker) => {
      if (except.has(blocker.node) || !blocker.isNear(x, z, distance)) return false;
      blocker.isShown ??= isShown(blocker.node);
      if (blocker.isShown && blocker.edition === 0) this.#send(blocker);
      return blocker.isShown;
    });
  }

  clear(): void {
    if (this.#holding) releaseAll(this.#holding);
    this.#list = [];
    this.#nodes = [];
  }

  #listNodes(): SceneNode[] {
    const nodes: SceneNode[] = [];
    for (let node = this.#scene._first as SceneNode | null; node; ) {
      const blocks = !componentsOn(node).some((each) => characters.has(each._clause.name.toLowerCase()));
      if (blocks && node instanceof GraphicObject) nodes.push(node);
      let next = blocks ? node._first : null;
      for (let up: Owner = node; !next && up !== this.#scene; up = up._parent as Owner) next = up._next;
      node = next as SceneNode | null;
    }
    return nodes;
  }

  #replaceNodes(nodes: SceneNode[]): void {
    const { ids, taken } = this.#holding as Holding;
    const old = new Map(this.#list.map((blocker) => [blocker.node, blocker]));
    this.#list = nodes.map((node) => old.get(node) ?? new Blocker(node));
    for (const node of nodes) old.delete(node);
    for (const { id } of old.values()) if (taken.delete(id)) ids.release(id);
    this.#nodes = nodes;
  }

  #send(blocker: Blocker): void {
    const { ids, taken } = this.#holding as Holding;
    const isNew = blocker.id < 0;
    if (isNew) blocker.id = ids.take();
    taken.add(blocker.id);
    const { positions, indices } = trianglesOf([blocker.node]);
    ids.module.sendBytes(new Uint8Array(positions.buffer), new Uint8Array(indices.buffer));
    ids.module.api.setBlocker(blocker.id, positions.length / 3);
    blocker.edition = ++editions;
    // The module keeps a BVH too, and if the scene is dropped, only a finalizer frees them.
    if (isNew) host.addMemoryPressure(positions.byteLength + indices.byteLength * 4);
  }
}
