// A scene's triangles, as the vision module has them. A node is sent when a cone first comes near it, and again if it changes.
import { GraphicObject, type Scene, type SceneNode } from 'fwgl';
import { componentsOn, handlesOf, type Owner, placeLength, readPlaces, trianglesOf } from '../../systems/index.js';
import { type VisionModule, visionModule } from './module.js';

export interface Blocker {
  readonly node: SceneNode;
  /** In the module, or -1 before it is sent. */
  id: number;
  /** Its world matrix and its own size when it was sent. */
  form: number[];
  /** From its origin to its farthest corner. */
  reach: number;
  /** Differs after each change of any blocker. */
  edition: number;
}

/** Elements whose nodes block nothing. */
const characters = new Set(['agent', 'character', 'vision']);
/** A node may grow toward a cone without moving, so this many are measured again at each look. */
const measuredEachTime = 4;
/** The properties that size a primitive. */
const measures = ['radius', 'height', 'topRadius', 'tube'];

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

/** Numbers that differ when the node's triangles do. */
function formOf(node: SceneNode): number[] {
  const form = node.worldMatrix;
  const shape = node as unknown as Record<string, number | null> & { size?: number | Iterable<number> };
  const { size } = shape;
  if (typeof size === 'object') form.push(...size);
  else for (const name of measures) if (name in shape) form.push(shape[name] ?? -1);
  return form;
}

export function areEqual(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

export function isShown(node: SceneNode): boolean {
  for (let up: SceneNode | null = node; up; up = up.parentNode) if (!up.visible) return false;
  return true;
}

function reachOf(node: SceneNode): number {
  const { min, max } = node.bounds();
  const origin = node.worldMatrix.slice(12, 15);
  return Math.hypot(...origin.map((at, axis) => Math.max(at - min[axis], max[axis] - at)));
}

export class Blockers {
  readonly #scene: Scene;
  #holding: Holding | undefined;
  #list: Blocker[] = [];
  #nodes: SceneNode[] = [];
  #handles: Float64Array = new Float64Array(0);
  #places = this.#handles;
  #nextMeasured = 0;
  /** Whether each of the list is shown and sent, since the last survey: 0 for not known, 1 for yes, 2 for no. */
  #states = new Uint8Array(0);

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
    if (nodes.length === 0) return module;
    this.#places = readPlaces(this.#handles);
    this.#states.fill(0);
    for (let i = Math.min(measuredEachTime, nodes.length); i > 0; i--) {
      const blocker = this.#list[this.#nextMeasured++ % nodes.length];
      if (!areEqual(formOf(blocker.node), blocker.form)) blocker.reach = reachOf(blocker.node);
    }
    return module;
  }

  /** Those that may be within a level distance of a point, as of the last survey. */
  near([x, , z]: number[], distance: number, except: Set<Owner>): Blocker[] {
    const places = this.#places;
    return this.#list.filter((blocker, i) => {
      const [dx, dz] = [places[i * placeLength] - x, places[i * placeLength + 2] - z];
      if (!(dx * dx + dz * dz <= (distance + blocker.reach) ** 2) || except.has(blocker.node)) return false;
      this.#states[i] ||= this.#send(blocker) ? 1 : 2;
      return this.#states[i] === 1;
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
    this.#list = nodes.map((node) => old.get(node) ?? { node, id: -1, form: [], reach: reachOf(node), edition: 0 });
    for (const node of nodes) old.delete(node);
    for (const { id } of old.values()) if (taken.delete(id)) ids.release(id);
    this.#nodes = nodes;
    this.#handles = handlesOf(nodes);
    this.#states = new Uint8Array(nodes.length);
  }

  /** Brings the module's copy up to date, unless the node is hidden. */
  #send(blocker: Blocker): boolean {
    const { node } = blocker;
    if (!isShown(node)) return false;
    const form = formOf(node);
    if (areEqual(form, blocker.form)) return true;
    const { ids, taken } = this.#holding as Holding;
    if (blocker.id < 0) blocker.id = ids.take();
    taken.add(blocker.id);
    const { positions, indices } = trianglesOf([node]);
    ids.module.sendBytes(new Uint8Array(positions.buffer), new Uint8Array(indices.buffer));
    ids.module.api.setBlocker(blocker.id, positions.length / 3);
    Object.assign(blocker, { form, reach: reachOf(node), edition: ++editions });
    return true;
  }
}
