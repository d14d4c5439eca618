import type { PointLike, SceneNode } from 'fwgl';
import { Component, define, isShown, type Simulation, trianglesOf } from '../../systems/index.js';
import { elements } from '../elements.js';
import { checkStarted } from '../recast.js';
import { NavigationSystem } from '../system.js';
import { type Footprint, footprintOf } from './footprint.js';
import { visibleDescendants } from './input-geometry.js';

/**
 * See the properties of {@link Obstacle}.
 * @public
 */
export interface ObstacleOptions {
  /** A box about the node's origin. By default, it fits all that is in the node. */
  size?: number | PointLike | null;
  /** Whether it blocks: true by default. */
  enabled?: boolean;
}

/**
 * Cuts its node out of the scene's {@link NavMesh}, wherever that is moved. It is `<obstacle>` in a scene file.
 * @public
 */
export class Obstacle extends Component {
  /** The node that is in the way. */
  declare readonly node: SceneNode;
  /** A box about the node's origin, which reads back as three numbers. With null, it fits all that is in the node. */
  declare size: number | PointLike | null;
  /** Whether it blocks. */
  declare enabled: boolean;

  /** It takes the place of any that the node has. */
  constructor(node: SceneNode, options?: ObstacleOptions) {
    checkStarted();
    super(node, options);
  }

  /** @internal */
  override _enter(simulation: Simulation): void {
    simulation.system(NavigationSystem).addObstacle(this);
  }

  /** @internal */
  override _leave(simulation: Simulation): void {
    simulation.system(NavigationSystem).removeObstacle(this);
  }

  /** @internal */
  _blocks(): boolean {
    return isShown(this.node) && this.enabled;
  }

  /** @internal */
  _footprint(): Footprint | null {
    const size = this.size as number[] | null;
    if (!size) {
      const { positions, indices } = trianglesOf([this.node, ...visibleDescendants(this.node)]);
      return footprintOf([...new Set(indices)].flatMap((index) => [...positions.subarray(index * 3, index * 3 + 3)]));
    }
    const matrix = this.node.worldMatrix;
    const corners = Array.from({ length: 8 }, (_, corner) =>
      size.map((length, axis) => length * (((corner >> axis) & 1) - 0.5)),
    );
    return footprintOf(
      corners.flatMap(([x, y, z]) =>
        [0, 1, 2].map((i) => matrix[i] * x + matrix[4 + i] * y + matrix[8 + i] * z + matrix[12 + i]),
      ),
    );
  }
}

define(Obstacle, 'obstacle', elements.obstacle);
