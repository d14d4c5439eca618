// One scene's navmesh, obstacles and agents.

import { FwglError, type SceneNode } from 'fwgl';
import * as box from '../math/box.js';
import * as mat from '../math/mat.js';
import * as vec from '../math/vec.js';
import { type Component, type Simulation, type System, trianglesOf } from '../systems/index.js';
import { CrowdManager } from './crowd/crowd-manager.js';
import { DebugDraw } from './debug-draw.js';
import { bake, emptyHeightfield } from './mesh/bake.js';
import type { Footprint } from './mesh/footprint.js';
import type { Heightfield } from './mesh/heightfield.js';
import { inputNodes } from './mesh/input-geometry.js';
import { TiledMesh } from './mesh/tiled-mesh.js';
import { PathQuery } from './query/path-query.js';
import type { NavmeshAttributes } from './schema.generated.js';

type NavMeshSettings = Component & NavmeshAttributes;

/** What the system uses of an Obstacle. */
interface Carver extends Component {
  readonly node: SceneNode;
  _blocks(): boolean;
  _footprint(): Footprint | null;
}

export class NavigationSystem implements System {
  readonly phase = 'navigation';
  readonly crowdManager: CrowdManager;
  navmesh: NavMeshSettings | null = null;
  /** A token for the `src` that is loading, if any. */
  loading: object | null = null;
  readonly #simulation: Simulation;
  /** Each with the world matrix at which it was last carved, or null if it has not been. */
  readonly #obstacles = new Map<Carver, { matrix: number[]; radius: number } | null>();
  #query: PathQuery | null = null;
  #debugDraw: DebugDraw | null = null;

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
    this.crowdManager = new CrowdManager(simulation);
  }

  /** Bakes the mesh if necessary, and carves the obstacles at their current positions. */
  query(): PathQuery | null {
    if (!this.navmesh || this.loading) return null;
    const { navmesh } = this;
    if (!this.#query && !this.#succeeds(() => this.bake(navmesh))) this.setHeightfield(emptyHeightfield(navmesh));
    const { tiles } = this.#query as PathQuery;
    for (const obstacle of this.#obstacles.keys()) this.#updateObstacle(obstacle, tiles);
    // A tile that fails keeps its old polygons, and the rest are still made.
    while (!this.#succeeds(() => tiles.update()));
    return this.#query;
  }

  bake(navmesh: NavMeshSettings): void {
    const geometry = trianglesOf(inputNodes(this.#simulation.scene, new Set(navmesh._referenced('ignore'))));
    if (!this.setHeightfield(bake(geometry, navmesh)).isEmpty) return;
    const { radius, height, slope } = navmesh;
    const cause =
      geometry.indices.length === 0
        ? 'the scene has no ground. Add some, such as a plane that is not hidden, ignored or moving'
        : `no ground faces up within ${slope} degrees with room for a radius of ${radius} and a height of ${height}`;
    this.#simulation.warn(new FwglError('INVALID_SCENE', `It is empty, since ${cause}.`), navmesh);
  }

  /** A failure keeps the old mesh. */
  setHeightfield(heightfield: Heightfield): TiledMesh {
    const tiles = new TiledMesh(heightfield);
    let query: PathQuery;
    try {
      tiles.update();
      query = new PathQuery(tiles);
    } catch (error) {
      tiles.scope.free();
      throw error;
    }
    this.freeMesh();
    this.#query = query;
    return tiles;
  }

  /** The next use bakes another. */
  freeMesh(): void {
    this.#removeDebugDraw();
    this.crowdManager.freeCrowd();
    this.#query?.tiles.scope.free();
    this.#query = this.loading = null;
    for (const obstacle of this.#obstacles.keys()) this.#obstacles.set(obstacle, null);
  }

  addObstacle(obstacle: Carver): void {
    this.#obstacles.set(obstacle, null);
  }

  removeObstacle(obstacle: Carver): void {
    this.#obstacles.delete(obstacle);
    this.#query?.tiles.setFootprint(obstacle, null);
  }

  step(seconds: number): void {
    if (this.crowdManager.all.size === 0 || this.loading) return;
    if (!this.navmesh) {
      const message = 'The scene has agents but no navmesh. Add <navmesh/> to <scene>, or call new NavMesh(scene).';
      if ([...this.crowdManager.all].some(({ agent }) => agent.moving))
        this.#simulation.warn(new FwglError('INVALID_SCENE', message));
    }
    this.crowdManager.step(this.query(), seconds);
  }

  draw(): void {
    // Drawing sees interpolated transforms. Carving obstacles there would make the game depend on its frame rate.
    const query = this.navmesh?.debug ? (this.#isStepped() ? this.#query : this.query()) : null;
    if (!query) {
      this.#removeDebugDraw();
      return;
    }
    this.#debugDraw ??= new DebugDraw(this.#simulation.scene, query.tiles);
    this.#debugDraw.draw(this.crowdManager.all, query);
  }

  end(): void {
    this.freeMesh();
  }

  #isStepped(): boolean {
    return this.#simulation.stepCount > 0 && this.crowdManager.all.size > 0 && this.#query !== null;
  }

  #removeDebugDraw(): void {
    this.#debugDraw?.dispose();
    this.#debugDraw = null;
  }

  /** Turns an error into a warning, so that the game goes on. */
  #succeeds(work: () => void): boolean {
    try {
      work();
      return true;
    } catch (error) {
      if (!(error instanceof FwglError)) throw error;
      this.#simulation.warn(error, this.navmesh ?? undefined);
      return false;
    }
  }

  /** Carves it again if any of it may have moved by half a cell. */
  #updateObstacle(obstacle: Carver, tiles: TiledMesh): void {
    const last = this.#obstacles.get(obstacle);
    if (!obstacle._blocks()) {
      if (last) tiles.setFootprint(obstacle, null);
      this.#obstacles.set(obstacle, null);
      return;
    }
    const matrix = obstacle.node.worldMatrix;
    if (last) {
      const change = (i: number): number => vec.distance(mat.column(matrix, i), mat.column(last.matrix, i));
      const turned = Math.max(...mat.getScale(last.matrix).map((scale, i) => change(i) / (scale || 1e-9)));
      if (change(3) + turned * last.radius < tiles.heightfield.cellSize / 2) return;
    }
    const footprint = obstacle._footprint();
    const radius = footprint ? box.radiusAbout(footprint, mat.column(matrix, 3)) : 0;
    if (!footprint) {
      const message = 'It has no triangles to fit, so it blocks nothing. Give it a size.';
      this.#simulation.warn(new FwglError('INVALID_SCENE', message), obstacle);
    }
    tiles.setFootprint(obstacle, footprint);
    this.#obstacles.set(obstacle, { matrix, radius: Math.max(radius, 1e-3) });
  }
}
