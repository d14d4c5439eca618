import { type PointLike, SceneNode } from 'fwgl';
import { wrongValue } from '../../errors.js';
import { Component, checkValue, define, type Simulation } from '../../systems/index.js';
import { toPoint, toPoints } from '../checks.js';
import { elements } from '../elements.js';
import { noPath, type Path } from '../query/path-query.js';
import { checkStarted, distance } from '../recast.js';
import { NavigationSystem } from '../system.js';
import { AgentController, type AgentEvent } from './agent-controller.js';
import { type MoveRequest, PathFollower } from './path-follower.js';

/**
 * See the properties of {@link Agent}.
 * @public
 */
export interface AgentOptions extends RouteOptions {
  /** Units a second: 3.5 by default. */
  speed?: number;
  /** Units a second, each second: 20 by default. */
  acceleration?: number;
  /** Degrees a second: 540 by default. At 0 the node is never turned. */
  turnSpeed?: number;
  /** The room that it takes among other agents. By default it is the mesh's. */
  radius?: number | null;
  /** How far the node's origin is above the ground. By default, the node's lowest point stands on it. */
  offset?: number | null;
  /** It has arrived when this near to its goal: 0 by default. */
  stopDistance?: number;
  /** Whether it steers round other agents: true by default. */
  avoids?: boolean;
  /** Points of the world, three numbers each, that it walks from the start. */
  route?: ArrayLike<number> | readonly ArrayLike<number>[];
}

/**
 * How points are walked through.
 * @public
 */
export interface RouteOptions {
  /** Whether to begin again after the last. */
  loop?: boolean;
  /** Seconds to stand at each. */
  wait?: number;
}

/**
 * Walks its node over the scene's {@link NavMesh}, round obstacles and other agents. It is `<agent>` in a scene file.
 * @public
 */
export class Agent extends Component {
  /** The node that walks. */
  declare readonly node: SceneNode;
  /** Units a second. */
  declare speed: number;
  /** Units a second, each second. */
  declare acceleration: number;
  /** Degrees a second. At 0 the node is never turned. */
  declare turnSpeed: number;
  /** The room that it takes among other agents. With null it is the mesh's. */
  declare radius: number | null;
  /** How far the node's origin is above the ground. With null, the node's lowest point stands on it. */
  declare offset: number | null;
  /** It has arrived when this near to its goal. */
  declare stopDistance: number;
  /** Whether it steers round other agents. */
  declare avoids: boolean;
  /** Points of the world, three numbers each, that it walks from the start. */
  declare route: readonly number[];
  /** Whether it walks `route` again and again. */
  declare loop: boolean;
  /** Seconds that it stands at each point of `route`. */
  declare wait: number;

  readonly #controller = new AgentController(this);
  readonly #listeners: Record<AgentEvent, Set<(index: number) => void>> = {
    arrive: new Set(),
    blocked: new Set(),
    waypoint: new Set(),
  };
  /** Whether the program has left it to its `route`. */
  #isOnRoute = true;

  /** It takes the place of any that the node has. */
  constructor(node: SceneNode, options?: AgentOptions) {
    checkStarted();
    checkRoute(options?.route);
    super(node, options);
  }

  /** Whether it has an order that has not ended. */
  get moving(): boolean {
    this._current();
    return this.#controller.follower !== null || this.#controller.direction !== null;
  }

  /** Over the ground, in units a second. */
  get velocity(): [number, number, number] {
    return [...(this.#controller.crowdAgent?.velocity ?? [0, 0, 0])];
  }

  /** The point that its order ends at, the next point of a loop, or null. */
  get destination(): [number, number, number] | null {
    this._current();
    return this.#controller.follower?.destination ?? null;
  }

  /** The corners that are left, starting where it stands. They are searched for on each reading. */
  get path(): [number, number, number][] {
    return this.#preview().points;
  }

  /** Walks to a point of the world, or after a node as that moves. It gives the path as of now. */
  goTo(goal: PointLike | SceneNode): Path {
    return this.#startRequest({
      points: [toPoint("goTo's goal", goal)],
      target: goal instanceof SceneNode ? goal : undefined,
    });
  }

  /** Walks through points in turn, passing over those that it cannot reach. It gives the whole path as of now. */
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

  /** Goes back to its `route`, at the nearest point. With no route, it stops. */
  patrol(): void {
    this.stop();
    const here = toPoint('', this.node);
    const distances = toPoints('route', this.route).map((point) => distance(point, here));
    this.#startRoute(distances.reduce((best, away, i) => (away < distances[best] ? i : best), 0));
  }

  /** Walks in a direction of the world until told otherwise. A length of 1 or more is full speed, and of 0 stops it. */
  move(direction: PointLike): void {
    const [x, , z] = toPoint("move's direction", direction);
    const length = Math.hypot(x, z);
    this.stop();
    if (length > 0) this.#controller.direction = [x / Math.max(length, 1), z / Math.max(length, 1)];
  }

  /** Turns toward a point or a node whenever it stands, until its next order. */
  face(target: PointLike | SceneNode): void {
    const point = toPoint('What face is given', target);
    this._current();
    this.#controller.facing =
      target instanceof SceneNode ? () => (target.disposed ? null : toPoint('', target)) : () => point;
  }

  /** Drops its order, with no event, and brakes. */
  stop(): void {
    this._current();
    this.#controller.cancelRequest();
    this.#isOnRoute = false;
  }

  /** Listens for the end of an order, or for a point of a route, whose index it is given. It gives a function that stops listening. */
  on(event: 'arrive' | 'blocked' | 'waypoint', listener: (index: number) => void): () => void {
    if (!Object.hasOwn(this.#listeners, event))
      throw wrongValue("An agent's event", "'arrive', 'blocked' or 'waypoint'", event);
    if (typeof listener !== 'function') throw wrongValue('The listener', 'a function', listener);
    this.#listeners[event].add(listener);
    return () => void this.#listeners[event].delete(listener);
  }

  /** @internal */
  _emit(event: AgentEvent, index: number): void {
    for (const listener of [...this.#listeners[event]]) listener(index);
  }

  /** @internal */
  override _set(name: string, value: unknown): void {
    if (name === 'route') checkRoute(value);
    super._set(name, value);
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

function checkRoute(route: unknown): void {
  if (route !== undefined) toPoints('route', checkValue('route', elements.agent.attributes.route, route));
}

define(Agent, 'agent', elements.agent);
