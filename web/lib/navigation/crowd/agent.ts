// The members of the empty interfaces here are generated from engine/schema/navigation.ts.
import { type PointLike, SceneNode } from 'fwgl';
import { wrongValue } from '../../errors.js';
import * as vec from '../../math/vec.js';
import { Component, checkValue, define, type Simulation } from '../../systems/index.js';
import { checkFunction } from '../../values/checks.js';
import { toPoint, toPoints } from '../checks.js';
import { noPath, type Path } from '../query/path-query.js';
import { loader } from '../recast.js';
import { elements } from '../schema.generated.js';
import { NavigationSystem } from '../system.js';
import { AgentController, type AgentEvent } from './agent-controller.js';
import { type MoveRequest, PathFollower } from './path-follower.js';

/**
 * Options for an {@link Agent}. Each sets the property of the same name.
 * @public
 */
export interface AgentOptions extends RouteOptions {}

/**
 * How an agent follows waypoints.
 * @public
 */
export interface RouteOptions {}

/**
 * A navmesh agent, which finds paths on the scene's {@link NavMesh} and steers its node along them: `<agent>`.
 * @public
 */
export class Agent extends Component {
  /** The node that it is attached to. */
  declare readonly node: SceneNode;

  readonly #controller = new AgentController(this);
  readonly #listeners: Record<AgentEvent, Set<(index: number) => void>> = {
    arrive: new Set(),
    blocked: new Set(),
    waypoint: new Set(),
  };
  /** False once the program has given it another request than its `route`. */
  #isOnRoute = true;

  /** Replaces the node's existing component of this kind. */
  constructor(node: SceneNode, options?: AgentOptions) {
    loader.get();
    super(node, options);
  }

  /** Whether it is following a path or a direction. */
  get moving(): boolean {
    this._current();
    return this.#controller.follower !== null || this.#controller.direction !== null;
  }

  /** Its horizontal velocity, in units per second. */
  get velocity(): [number, number, number] {
    return [...(this.#controller.crowdAgent?.velocity ?? [0, 0, 0])];
  }

  /** The end of its path, the next waypoint of a loop, or null. */
  get destination(): [number, number, number] | null {
    this._current();
    return this.#controller.follower?.destination ?? null;
  }

  /** The remaining corners of its path, from its current position. Each read runs a path search. */
  get path(): [number, number, number][] {
    return this.#preview().points;
  }

  /** Walks to a world position, or pursues a node as that moves. Returns the current path. */
  goTo(goal: PointLike | SceneNode): Path {
    return this.#startRequest({
      points: [toPoint("goTo's goal", goal)],
      target: goal instanceof SceneNode ? goal : undefined,
    });
  }

  /** Walks through waypoints in order, skipping those that it cannot reach. Returns the whole current path. */
  follow(points: readonly (PointLike | SceneNode)[] | ArrayLike<number>, options: RouteOptions = {}): Path {
    const route = toPoints("follow's points", points);
    if (route.length === 0) throw wrongValue("follow's points", 'at least one point', points);
    const { loop = false, wait = 0, ...unknown } = options ?? {};
    if (Object.keys(unknown).length > 0)
      throw wrongValue("An option of follow's", 'loop or wait', Object.keys(unknown)[0]);
    checkValue('loop', elements.agent.attributes.loop, loop);
    checkValue('wait', elements.agent.attributes.wait, wait);
    return this.#startRequest({ points: route, loop, wait, isRoute: true });
  }

  /** Resumes its `route` at the nearest waypoint. With no route, it stops. */
  patrol(): void {
    this.stop();
    const here = toPoint('', this.node);
    const distances = toPoints('route', this.route).map((point) => vec.distance(point, here));
    this.#startRoute(distances.reduce((best, away, i) => (away < distances[best] ? i : best), 0));
  }

  /** Keeps walking in a world-space direction. A length of 1 or more is full speed, and 0 stops it. */
  move(direction: PointLike): void {
    const [x, , z] = toPoint("move's direction", direction);
    const length = Math.hypot(x, z);
    this.stop();
    if (length > 0) this.#controller.direction = [x / Math.max(length, 1), z / Math.max(length, 1)];
  }

  /** Faces a point or a node whenever it is standing still, until it is told to move or stop. */
  face(target: PointLike | SceneNode): void {
    const point = toPoint('What face is given', target);
    this._current();
    this.#controller.facing =
      target instanceof SceneNode ? () => (target.disposed ? null : toPoint('', target)) : () => point;
  }

  /** Brakes, and cancels its movement without firing an event. */
  stop(): void {
    this._current();
    this.#controller.cancelRequest();
    this.#isOnRoute = false;
  }

  /** Listens for arriving, being blocked, or reaching a waypoint (by index). Returns a function that unsubscribes. */
  on(event: 'arrive' | 'blocked' | 'waypoint', listener: (index: number) => void): () => void {
    if (!Object.hasOwn(this.#listeners, event))
      throw wrongValue("An agent's event", "'arrive', 'blocked' or 'waypoint'", event);
    checkFunction('The listener', listener);
    this.#listeners[event].add(listener);
    return () => void this.#listeners[event].delete(listener);
  }

  /** @internal */
  _emit(event: AgentEvent, index: number): void {
    for (const listener of [...this.#listeners[event]]) listener(index);
  }

  /** @internal */
  override _enter(simulation: Simulation): void {
    simulation.system(NavigationSystem).crowdManager.add(this.#controller);
    if (this.#isOnRoute) this.#startRoute(0);
  }

  /** @internal */
  override _leave(simulation: Simulation): void {
    simulation.system(NavigationSystem).crowdManager.remove(this.#controller);
  }

  /** @internal */
  override _changed(name: string, simulation: Simulation): boolean {
    const { crowdManager } = simulation.system(NavigationSystem);
    crowdManager.refresh(this.#controller);
    if (name === 'offset') crowdManager.removeFromCrowd(this.#controller);
    if (name === 'route' || (this.#isOnRoute && (name === 'loop' || name === 'wait'))) this.#startRoute(0);
    return true;
  }

  #startRoute(first: number): void {
    const points = toPoints('route', this.route);
    this.#controller.cancelRequest();
    this.#isOnRoute = true;
    if (points.length > 0)
      this.#controller.follower = new PathFollower({ points, first, loop: this.loop, wait: this.wait, isRoute: true });
  }

  #startRequest(request: MoveRequest): Path {
    this.stop();
    this.#controller.follower = new PathFollower(request);
    return this.#preview();
  }

  #preview(): Path {
    const navigation = this._current()?.system(NavigationSystem);
    const { follower } = this.#controller;
    const query = follower && navigation?.query();
    return follower && navigation && query
      ? follower.preview(query, navigation.crowdManager.locationOf(this.#controller, query))
      : noPath('empty');
  }
}

function checkRoute({ route }: Record<string, unknown>): void {
  if (route !== undefined) toPoints('route', checkValue('route', elements.agent.attributes.route, route));
}

define(Agent, 'agent', elements.agent, checkRoute);
