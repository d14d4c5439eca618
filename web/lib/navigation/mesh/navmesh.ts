import { FwglError, type PointLike, type Scene, type SceneNode } from 'fwgl';
import { withErrorContext, wrongValue } from '../../errors.js';
import * as vec from '../../math/vec.js';
import { Component, define, runtime, type Simulation } from '../../systems/index.js';
import { toPoint } from '../checks.js';
import { noPath, type Path, type PathQuery } from '../query/path-query.js';
import { horizontalDistance, loader } from '../recast.js';
import { elements } from '../schema.generated.js';
import { NavigationSystem } from '../system.js';
import { readHeightfield, writeHeightfield } from './file.js';

/**
 * Options for a {@link NavMesh}. Each sets the property of the same name.
 * @public
 */
export interface NavMeshOptions {
  // engine/schema/navigation.ts gives the members.
}

/**
 * A navigation mesh: the walkable surface of a scene, for pathfinding. It is baked from the scene's geometry when first
 * needed, and is `<navmesh>` in a scene file.
 * @public
 */
export class NavMesh extends Component {
  /** The scene that it belongs to. */
  declare readonly node: Scene;

  /** Replaces the scene's existing component of this kind. */
  constructor(scene: Scene, options?: NavMeshOptions) {
    loader.get();
    super(scene, options);
  }

  /** Whether it has no walkable surface. */
  get isEmpty(): boolean {
    return this.#query()?.tiles.isEmpty ?? true;
  }

  /** Bakes it again from the scene's current geometry. */
  bake(): this {
    this.#navigation().bake(this);
    return this;
  }

  /** Finds a short path between two points or nodes, by A*. Its `status` says whether it reaches the goal. */
  findPath(from: PointLike | SceneNode, to: PointLike | SceneNode): Path {
    const [start, goal] = [toPoint("findPath's start", from), toPoint("findPath's goal", to)];
    const query = this.#query();
    const location = query?.locate(start);
    if (!query || !location) return noPath(this.isEmpty ? 'empty' : 'off-mesh');
    const { corners, isComplete } = query.find(location, goal);
    return query.toPath(corners, isComplete);
  }

  /** The nearest point of the mesh, or null if there is none within that distance. */
  nearest(point: PointLike | SceneNode, within = Infinity): [number, number, number] | null {
    const given = toPoint("nearest's point", point);
    if (typeof within !== 'number' || !(within >= 0))
      throw wrongValue("nearest's distance", 'a number, at least 0', within);
    const query = this.#query();
    const location = query?.nearest(given);
    const found = query && location ? query.tiles.snapToGround(location.point) : null;
    return found && vec.distance(found, given) <= within ? found : null;
  }

  /** A navmesh raycast: whether both points are on the mesh, and an agent can walk straight between them. */
  isClear(from: PointLike | SceneNode, to: PointLike | SceneNode): boolean {
    const points = [toPoint("isClear's start", from), toPoint("isClear's end", to)];
    const query = this.#query();
    if (!query) return false;
    const [start, end] = points.map((point) => {
      const location = query.locate(point);
      return location && horizontalDistance(location.point, point) <= query.tiles.heightfield.cellSize
        ? location
        : null;
    });
    return start !== null && end !== null && query.raycast(start, end.point) !== null;
  }

  /** The current mesh, with obstacles carved out, as world-space triangles of nine numbers each. */
  triangles(): Float32Array {
    return this.#query()?.tiles.triangles() ?? new Float32Array(0);
  }

  /** Returns the baked mesh as the bytes of a file, for `load` or `src`. Obstacles are not included. */
  save(): Uint8Array<ArrayBuffer> {
    const query = this.#query();
    if (!query) throw new FwglError('NOT_SAVED', "This navmesh's src is still loading. Await scene.ready() first.");
    return writeHeightfield(query.tiles.heightfield);
  }

  /** Replaces the mesh with a saved one. An invalid file throws, and changes nothing. */
  load(bytes: BufferSource): this {
    if (!(bytes instanceof ArrayBuffer || ArrayBuffer.isView(bytes)))
      throw wrongValue('What load is given', 'the bytes of a file (for an address, set src)', bytes);
    const view = ArrayBuffer.isView(bytes)
      ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
      : new Uint8Array(bytes);
    this.#navigation().setHeightfield(readHeightfield(view));
    return this;
  }

  /** @internal */
  override _checkFile(bytes: Uint8Array): void {
    readHeightfield(bytes);
  }

  /** @internal */
  override _enter(simulation: Simulation): void {
    const navigation = simulation.system(NavigationSystem);
    const url = this.src ? this._locate(this.src) : null;
    navigation.freeMesh();
    navigation.navmesh = this;
    if (!url) return;
    navigation.loading = url;
    const isWanted = (): boolean => navigation.loading === url && runtime.isRunning() && !this.disposed;
    const controller = new AbortController();
    const loading = runtime.readBytes(url, controller.signal).then((bytes) => {
      if (isWanted()) withErrorContext(runtime.nameOf(url), () => navigation.setHeightfield(readHeightfield(bytes)));
    });
    const settled = loading.catch((error: unknown) => {
      if (!isWanted()) return;
      navigation.loading = null;
      throw error;
    });
    simulation.waitFor(settled, this, () => controller.abort());
  }

  /** @internal */
  override _leave(simulation: Simulation): void {
    const navigation = simulation.system(NavigationSystem);
    if (navigation.navmesh !== this) return;
    navigation.navmesh = null;
    navigation.freeMesh();
  }

  /** @internal */
  override _changed(name: string): boolean {
    return name === 'debug';
  }

  #navigation(): NavigationSystem {
    const simulation = this._current();
    if (simulation) return simulation.system(NavigationSystem);
    throw new FwglError('INVALID_SCENE', 'This navmesh could not be started. scene.warnings says why.');
  }

  #query(): PathQuery | null {
    return this._current()?.system(NavigationSystem).query() ?? null;
  }
}

define(NavMesh, 'navmesh', elements.navmesh);
