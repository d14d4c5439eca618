import { Lines, Material, Mesh, type Scene } from 'fwgl';
import type { Vec3 } from '../math/types.js';
import { addDerived, disposeDerived } from '../systems/index.js';
import { toPoint } from './checks.js';
import type { AgentController } from './crowd/agent-controller.js';
import type { TiledMesh } from './mesh/tiled-mesh.js';
import type { PathQuery } from './query/path-query.js';

const circleSides = 20;

function show(node: Lines | Mesh, positions: ArrayLike<number>): void {
  node.visible = positions.length > 0;
  if (node.visible) node.update({ positions });
}

function segmentsOf(points: Vec3[]): number[] {
  return points.slice(1).flatMap((point, i) => [...points[i], ...point]);
}

export class DebugDraw {
  readonly #scene: Scene;
  readonly #tiles: TiledMesh;
  readonly #parts: Record<'ground' | 'edges' | 'agents', Lines | Mesh>;
  #version = -1;

  constructor(scene: Scene, tiles: TiledMesh) {
    this.#scene = scene;
    this.#tiles = tiles;
    const shared = {
      material: new Material({ model: 'unlit' }),
      position: [0, tiles.heightfield.cellHeight / 2, 0],
      castsShadow: false,
      receivesShadow: false,
      visible: false,
    };
    const line = [0, 0, 0, 1, 0, 0];
    this.#parts = {
      ground: new Mesh({ ...shared, positions: [...line, 0, 0, -1], color: '#30c0ff50' }),
      edges: new Lines({ ...shared, positions: line, color: '#8adcff' }),
      agents: new Lines({ ...shared, positions: line, color: '#ffe14d', width: 2 }),
    };
    for (const part of Object.values(this.#parts)) addDerived(scene, part);
    this.#parts.agents.translate(0, tiles.heightfield.cellHeight / 2, 0);
  }

  draw(controllers: Iterable<AgentController>, query: PathQuery): void {
    const tiles = this.#tiles;
    if (this.#version !== tiles.version) {
      this.#version = tiles.version;
      show(this.#parts.ground, tiles.triangles());
      const edgesOf = (corners: Vec3[]): number[] => segmentsOf(tiles.followGround([...corners, corners[0]]));
      show(this.#parts.edges, Array.from(tiles.polygons(), edgesOf).flat());
    }
    const lines = Array.from(controllers, ({ agent, crowdAgent, follower, radius, offset }) => {
      if (!crowdAgent) return [];
      const [x, y, z] = toPoint('', agent.node);
      const circle = Array.from({ length: circleSides + 1 }, (_, i): Vec3 => {
        const angle = (2 * Math.PI * i) / circleSides;
        return [x + radius * Math.cos(angle), y - offset, z + radius * Math.sin(angle)];
      });
      return [...segmentsOf(circle), ...segmentsOf(follower?.preview(query, crowdAgent.location).points ?? [])];
    });
    show(this.#parts.agents, lines.flat());
  }

  dispose(): void {
    for (const part of Object.values(this.#parts)) disposeDerived(this.#scene, part);
  }
}
