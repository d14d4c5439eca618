// The components of fwgl/navigation.
import type { Module } from './notation.js';

export default {
  components: {
    navmesh: {
      on: 'scene',
      class: 'NavMesh',
      options: 'NavMeshOptions',
      attributes: {
        /** The agent radius, which is the clearance from walls, obstacles and edges: 0.4 by default. */
        radius: { type: 'number', default: 0.4, min: 0.001, max: 1e4 },
        /** The agent height, which is the minimum headroom: 1.8 by default. */
        height: { type: 'number', default: 1.8, min: 0.001, max: 1e5 },
        /** The maximum step height: 0.4 by default. */
        climb: { type: 'number', default: 0.4, min: 0, max: 1e5 },
        /** The maximum walkable slope, in degrees: 45 by default. */
        slope: { type: 'number', default: 45, above: 0, max: 80 },
        /** The voxel size for baking. With null, the default, it is a quarter of the radius, or more in a very large level. */
        cellSize: { type: 'number', default: null, min: 0.0001, max: 1e4 },
        /** Ids of nodes to leave out of the bake, with their descendants. */
        ignore: { type: 'reference', scope: 'every', list: 'words', default: [] },
        /** The URL of a file from `save`, to load instead of baking. `scene.ready()` waits for it. */
        src: { type: 'address', default: null },
        /** Whether the mesh, and each agent's circle and path, are drawn: false by default. */
        debug: { type: 'flag', default: false },
      },
    },

    agent: {
      class: 'Agent',
      options: 'AgentOptions',
      attributes: {
        /** The maximum speed in units per second: 3.5 by default. */
        speed: { type: 'number', default: 3.5, min: 0, max: 1e5 },
        /** The maximum acceleration in units per second squared: 20 by default. */
        acceleration: { type: 'number', default: 20, above: 0, max: 1e7 },
        /** The turning speed in degrees per second: 540 by default. At 0 the node is never rotated. */
        turnSpeed: { type: 'number', default: 540, min: 0 },
        /** Its radius for avoiding other agents. With null, the default, it is the navmesh's. */
        radius: { type: 'number', default: null, min: 0.001, max: 1e4 },
        /** The height of the node's origin above the ground. With null, the default, its lowest point touches the ground. */
        offset: { type: 'number', default: null },
        /** The distance from its goal at which it has arrived: 0 by default. */
        stopDistance: { type: 'number', default: 0, min: 0 },
        /** Whether it steers around other agents (local avoidance): true by default. */
        avoids: { type: 'flag', default: true },
        /** A patrol route that it walks from the start: world-space waypoints, three numbers each. */
        route: { type: 'numbers', default: [], optionType: 'ArrayLike<number> | readonly ArrayLike<number>[]' },
        /** Whether it starts its route again after the last waypoint. */
        loop: { type: 'flag', default: false, options: 'RouteOptions' },
        /** Seconds to wait at each waypoint of its route. */
        wait: { type: 'number', default: 0, min: 0, options: 'RouteOptions' },
      },
    },

    obstacle: {
      class: 'Obstacle',
      options: 'ObstacleOptions',
      attributes: {
        /**
         * The size of a box centred on the node, read back as three numbers. With null, the default, the obstacle fits the
         * node and its descendants.
         */
        size: { type: 'triple', default: null, above: 0, spreads: true, tsType: 'number | PointLike' },
        /** Whether it blocks: true by default. */
        enabled: { type: 'flag', default: true },
      },
    },
  },
} satisfies Module;
