// Steps all the agents of one scene.
import { FwglError } from 'fwgl';
import type { Vec3 } from '../../math/types.js';
import { handlesOf, readTransforms, type Simulation, transformLength, writeTransforms } from '../../systems/index.js';
import { toPoint } from '../checks.js';
import type { PathQuery } from '../query/path-query.js';
import type { MeshLocation } from '../query/polygon-search.js';
import { type AgentController, controllers } from './agent-controller.js';
import { Crowd } from './crowd.js';

/** How many agents replan in each step after the mesh changes. Detour keeps the rest on the mesh meanwhile. */
const replansPerStep = 8;

export class CrowdManager {
  readonly all = new Set<AgentController>();
  readonly #simulation: Simulation;
  /** Null after `all` has changed. */
  #list: AgentController[] | null = null;
  #handles: Float64Array = new Float64Array(0);
  #movedHandles = this.#handles;
  #crowd: Crowd | null = null;
  #query: PathQuery | null = null;
  #version = 0;
  #nextToReplan = 0;

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
  }

  add(controller: AgentController): void {
    this.all.add(controller);
    controllers.set(controller.agent.node, controller);
    this.#simulation.interpolation.add(controller.agent.node);
    this.#list = null;
    this.refresh(controller);
  }

  remove(controller: AgentController): void {
    this.all.delete(controller);
    if (controllers.get(controller.agent.node) === controller) controllers.delete(controller.agent.node);
    this.#simulation.interpolation.remove(controller.agent.node);
    this.#list = null;
    this.removeFromCrowd(controller);
  }

  /** After an attribute has changed. */
  refresh(controller: AgentController): void {
    controller.readAttributes(this.#query?.tiles.heightfield.radius ?? 0);
    if (this.#crowd && controller.radius > this.#crowd.maxRadius) this.freeCrowd();
  }

  /** The next step adds it again, at its node's position. */
  removeFromCrowd(controller: AgentController): void {
    controller.crowdAgent?.remove();
    controller.crowdAgent = null;
    controller.position[0] = Number.NaN;
    controller.follower?.invalidatePath();
  }

  /** Must be called before the mesh is freed. */
  freeCrowd(): void {
    for (const controller of this.all) this.removeFromCrowd(controller);
    this.#crowd?.scope.free();
    this.#crowd = this.#query = null;
  }

  /** Where an agent is on the mesh, even between steps. */
  locationOf(controller: AgentController, query: PathQuery): MeshLocation | null {
    const origin = toPoint('', controller.agent.node);
    if (controller.crowdAgent && !controller.wasMoved(new Float64Array(origin), 0))
      return controller.crowdAgent.location ?? query.nearest(controller.crowdAgent.position);
    if (!controller.crowdAgent) controller.measureOffset();
    return query.locate([origin[0], origin[1] - controller.offset, origin[2]]);
  }

  step(query: PathQuery | null, seconds: number): void {
    if (!this.#list) {
      this.#list = [...this.all];
      this.#handles = handlesOf(this.#list.map(({ agent }) => agent.node));
      this.#movedHandles = this.#handles.slice();
    }
    const list = this.#list;
    if (query) this.#updateCrowd(list, query, seconds);
    else for (const controller of list) controller.steer(null, seconds);
    for (const controller of list) {
      // A listener may make a new request, which clears the pending events.
      while (controller.pendingEvents.length > 0 && !controller.agent.disposed)
        controller.agent._emit(...(controller.pendingEvents.shift() as AgentController['pendingEvents'][0]));
    }
  }

  #updateCrowd(list: AgentController[], query: PathQuery, seconds: number): void {
    const crowd = this.#crowdFor(list, query);
    const transforms = readTransforms(this.#handles);
    const hasChanged = this.#version !== query.tiles.version;
    this.#version = query.tiles.version;
    for (let i = 0; i < list.length; i++) {
      const controller = list[i];
      const at = i * transformLength;
      if (controller.wasMoved(transforms, at) || (hasChanged && !controller.crowdAgent))
        this.#addToCrowd(controller, crowd, query, [transforms[at], transforms[at + 1], transforms[at + 2]]);
      else if (hasChanged) this.#onMeshChanged(controller, query);
    }
    this.#replanStale(list);
    for (const controller of list) controller.steer(query, seconds);
    crowd.update(seconds);

    let count = 0;
    for (let i = 0; i < list.length; i++) {
      if (!list[i].updateTransform(query, transforms, i * transformLength, seconds)) continue;
      if (count < i) transforms.copyWithin(count * transformLength, i * transformLength, (i + 1) * transformLength);
      this.#movedHandles[count++] = this.#handles[i];
    }
    if (count > 0) writeTransforms(this.#movedHandles.subarray(0, count), transforms);
  }

  #crowdFor(list: AgentController[], query: PathQuery): Crowd {
    if (this.#crowd && this.#query === query && this.#crowd.capacity >= list.length) return this.#crowd;
    this.freeCrowd();
    for (const controller of list) controller.readAttributes(query.tiles.heightfield.radius);
    const radius = list.reduce((most, controller) => Math.max(most, controller.radius), query.tiles.heightfield.radius);
    this.#crowd = new Crowd(query, Math.max(2 ** Math.ceil(Math.log2(list.length)), 16), radius);
    this.#query = query;
    return this.#crowd;
  }

  #addToCrowd(controller: AgentController, crowd: Crowd, query: PathQuery, origin: Vec3): void {
    if (Number.isNaN(controller.position[0])) controller.measureOffset();
    const location = query.locate([origin[0], origin[1] - controller.offset, origin[2]]);
    if (location) {
      if (controller.crowdAgent) controller.crowdAgent.teleport(location);
      else controller.crowdAgent = crowd.addAgent(location, controller);
      controller.follower?.invalidatePath();
      controller.position[1] = Number.NaN;
      return;
    }
    this.removeFromCrowd(controller);
    Object.assign(controller.position, origin);
    const message =
      'It is nowhere near the navmesh, so it cannot walk. Put it on ground that is wide enough to stand on.';
    if (!query.tiles.isEmpty) this.#simulation.warn(new FwglError('INVALID_SCENE', message), controller.agent);
  }

  /** An agent that an obstacle has covered is moved to the nearest point of the mesh. */
  #onMeshChanged({ crowdAgent, follower }: AgentController, query: PathQuery): void {
    if (follower) follower.isStale = true;
    if (!crowdAgent || crowdAgent.location) return;
    const location = query.nearest(crowdAgent.position);
    if (location) crowdAgent.teleport(location);
    follower?.invalidatePath();
  }

  #replanStale(list: AgentController[]): void {
    for (let looked = 0, searches = 0; looked < list.length && searches < replansPerStep; looked++) {
      this.#nextToReplan = (this.#nextToReplan + 1) % list.length;
      const { follower } = list[this.#nextToReplan];
      if (!follower?.isStale) continue;
      follower.isStale = false;
      follower.invalidatePath();
      searches++;
    }
  }
}
