// What navigation keeps for one scene.
import { FwglError } from 'fwgl';
import { type Simulation, type System, trianglesOf } from '../systems/index.js';
import { Walking } from './crowd/crowd-manager.js';
import { Sketch } from './debug-draw.js';
import { bake, emptyField } from './mesh/bake.js';
import type { Field } from './mesh/heightfield.js';
import { levelNodes } from './mesh/input-geometry.js';
import type { NavMesh } from './mesh/navmesh.js';
import type { Obstacle } from './mesh/obstacle.js';
import { Tiles } from './mesh/tiled-mesh.js';
import { Paths } from './query/path-query.js';

export class Navigation implements System {
  readonly turn = 'navigation';
  readonly walking: Walking;
  navmesh: NavMesh | null = null;
  /** Stands for the `src` that is on its way, if one is. */
  loading: object | null = null;
  readonly #simulation: Simulation;
  /** With the world matrix at which each was last cut out, or null if it has not been. */
  readonly #obstacles = new Map<Obstacle, { matrix: number[]; reach: number } | null>();
  #paths: Paths | null = null;
  #sketch: Sketch | null = null;

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
    this.walking = new Walking(simulation);
  }

  /** The mesh, baked if need be, with the obstacles where they are now. */
  paths(): Paths | null {
    if (!this.navmesh || this.loading) return null;
    const { navmesh } = this;
    if (!this.#paths && !this.#succeeds(() => this.bake(navmesh))) this.use(emptyField(navmesh));
    const { tiles } = this.#paths as Paths;
    for (const obstacle of this.#obstacles.keys()) this.#place(obstacle, tiles);
    // A tile that fails keeps its old polygons, and the rest are still made.
    while (!this.#succeeds(() => tiles.update()));
    return this.#paths;
  }

  bake(navmesh: NavMesh): void {
    const level = trianglesOf(levelNodes(this.#simulation.scene, new Set(navmesh._referenced('ignore'))));
    if (!this.use(bake(level, navmesh)).isEmpty) return;
    const { radius, height, slope } = navmesh;
    const cause =
      level.indices.length === 0
        ? 'the scene has no ground. Add some, such as a plane that is not hidden, ignored or moving'
        : `no ground faces up within ${slope} degrees with room for a radius of ${radius} and a height of ${height}`;
    this.#simulation.warn(new FwglError('INVALID_SCENE', `It is empty, since ${cause}.`), navmesh);
  }

  /** A failure keeps the old mesh. */
  use(field: Field): Tiles {
    const tiles = new Tiles(field);
    let paths: Paths;
    try {
      tiles.update();
      paths = new Paths(tiles);
    } catch (error) {
      tiles.holder.free();
      throw error;
    }
    this.dropMesh();
    this.#paths = paths;
    return tiles;
  }

  /** The next use bakes another. */
  dropMesh(): void {
    this.#eraseSketch();
    this.walking.dismiss();
    this.#paths?.tiles.holder.free();
    this.#paths = this.loading = null;
    for (const obstacle of this.#obstacles.keys()) this.#obstacles.set(obstacle, null);
  }

  addObstacle(obstacle: Obstacle): void {
    this.#obstacles.set(obstacle, null);
  }

  removeObstacle(obstacle: Obstacle): void {
    this.#obstacles.delete(obstacle);
    this.#paths?.tiles.setOutline(obstacle, null);
  }

  step(seconds: number): void {
    if (this.walking.all.size === 0 || this.loading) return;
    if (!this.navmesh) {
      const message = 'The scene has agents but no navmesh. Add <navmesh/> to <scene>, or call new NavMesh(scene).';
      if ([...this.walking.all].some(({ agent }) => agent.moving))
        this.#simulation.warn(new FwglError('INVALID_SCENE', message));
    }
    this.walking.step(this.paths(), seconds);
  }

  draw(): void {
    // Obstacles are drawn between their steps, and cutting them out there would make the game depend on its frame rate.
    const paths = this.navmesh?.debug ? (this.#isStepped() ? this.#paths : this.paths()) : null;
    if (!paths) {
      this.#eraseSketch();
      return;
    }
    this.#sketch ??= new Sketch(this.#simulation.scene, paths.tiles);
    this.#sketch.draw(this.walking.all, paths);
  }

  end(): void {
    this.dropMesh();
  }

  #isStepped(): boolean {
    return this.#simulation.stepCount > 0 && this.walking.all.size > 0 && this.#paths !== null;
  }

  #eraseSketch(): void {
    this.#sketch?.erase();
    this.#sketch = null;
  }

  /** Its error is a warning, so that the game goes on. */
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

  /** Cuts it out again if any of it may have moved by half a cell. */
  #place(obstacle: Obstacle, tiles: Tiles): void {
    const last = this.#obstacles.get(obstacle);
    if (!obstacle._blocks()) {
      if (last) tiles.setOutline(obstacle, null);
      this.#obstacles.set(obstacle, null);
      return;
    }
    const matrix = obstacle.node.worldMatrix;
    if (last) {
      const change = (at: number): number => Math.hypot(...[at, at + 1, at + 2].map((i) => matrix[i] - last.matrix[i]));
      const turned = Math.max(
        ...[0, 4, 8].map((at) => change(at) / (Math.hypot(...last.matrix.slice(at, at + 3)) || 1e-9)),
      );
      if (change(12) + turned * last.reach < tiles.field.cellSize / 2) return;
    }
    const outline = obstacle._outline();
    const reach = outline
      ? Math.hypot(...outline.min.map((low, i) => Math.max(matrix[12 + i] - low, outline.max[i] - matrix[12 + i])))
      : 0;
    if (!outline) {
      const message = 'It has no triangles to fit, so it blocks nothing. Give it a size.';
      this.#simulation.warn(new FwglError('INVALID_SCENE', message), obstacle);
    }
    tiles.setOutline(obstacle, outline);
    this.#obstacles.set(obstacle, { matrix, reach: Math.max(reach, 1e-3) });
  }
}
