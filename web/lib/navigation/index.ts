/**
 * Navigation meshes, pathfinding and crowd steering, built on Recast and Detour.
 * @packageDocumentation
 */
import type { WasmSource } from 'fwgl';
import { startEngine } from '../systems/index.js';
import { loader } from './recast.js';

export { Agent, type AgentOptions, type RouteOptions } from './crowd/agent.js';
export { NavMesh, type NavMeshOptions } from './mesh/navmesh.js';
export { Obstacle, type ObstacleOptions } from './mesh/obstacle.js';
export type { Path } from './query/path-query.js';

/**
 * Starts navigation, and the engine if that has not been. It can be called again, and retried after a failure.
 * @param options - `wasm` says where fwgl-navigation.wasm is, if it is not beside this script.
 * @public
 */
export async function init(options: { wasm?: WasmSource } = {}): Promise<void> {
  await Promise.all([startEngine(), loader.start(options)]);
}
