import type { SceneNode } from 'fwgl';
import * as box from '../../math/box.js';
import * as mat from '../../math/mat.js';
import * as vec from '../../math/vec.js';
import { Component, define, isShown, type Simulation, trianglesOf } from '../../systems/index.js';
import { loader } from '../recast.js';
import { elements } from '../schema.generated.js';
import { NavigationSystem } from '../system.js';
import { type Footprint, footprintOf } from './footprint.js';
import { visibleDescendants } from './input-geometry.js';

/**
 * Options for an {@link Obstacle}. Each sets the property of the same name.
 * @public
 */
export interface ObstacleOptions {
  // engine/schema/navigation.ts gives the members.
}

/**
 * A dynamic obstacle, which carves its node out of the scene's {@link NavMesh} as it moves: `<obstacle>`.
 * @public
 */
export class Obstacle extends Component {
  /** The node that it is attached to. */
  declare readonly node: SceneNode;

  /** Replaces the node's existing component of this kind. */
  constructor(node: SceneNode, options?: ObstacleOptions) {
    loader.get();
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
    const corners = box.corners({ min: vec.scale(size, -0.5), max: vec.scale(size, 0.5) });
    return footprintOf(corners.flatMap((corner) => mat.transformPoint(matrix, corner)));
  }
}

define(Obstacle, 'obstacle', elements.obstacle);
