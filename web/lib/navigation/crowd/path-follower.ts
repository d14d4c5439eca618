// One order of an agent's, from its first point to its last. Detour steers along each leg's way. The last stretch is
// steered here, since Detour would slow at every point of a route, and creep up to the last.
import type { SceneNode } from 'fwgl';
import { toPoint } from '../checks.js';
import { noPath, type Path, type Paths, type Spot, type Way } from '../query/path-query.js';
import { distance, levelDistance, type Point } from '../recast.js';
import type { Gait, Seat } from './crowd.js';

export type Ending = 'arrive' | 'blocked';

export interface Order {
  points: Point[];
  /** Where in `points` to begin. */
  first?: number;
  loop?: boolean;
  wait?: number;
  /** A node that the one point follows. */
  quarry?: SceneNode;
  /** Whether its points are announced. */
  isRoute?: boolean;
}

/** What a journey needs of its agent. */
export interface Traveller extends Gait {
  stopDistance: number;
  /** Of a node's agent, or 0. */
  radiusOf(node: SceneNode): number;
  tell(event: 'waypoint', index: number): void;
}

/** The part of its acceleration that an agent plans to brake with. The rest is for steering. */
const braking = 0.7;
/** Seconds without getting on, close to its point and elsewhere, after which it searches again, and then gives up. */
const patience = { near: 0.6, far: 2 };
/** Seconds between searches for a quarry that is not in a straight line, and of rest after a round that took no time. */
const pause = 0.25;
/** Far from its point, Detour needs no help, and the agent's progress is checked only once in so many seconds. */
const longestCoast = 0.2;

export class Journey {
  readonly order: Order;
  /** Its way may no longer be there, or the best. */
  isStale = false;
  /** Whether it is going straight at another agent, and so should not avoid it. */
  isCharging = false;
  #index: number;
  #leg: Way | null = null;
  /** The way that `preview` found to the next point, which saves a search if nothing has changed by the next step. */
  #foreseen: { way: Way; from: Point; to: Point; paths: Paths; edition: number } | null = null;
  #isHoming = false;
  #rest = 0;
  /** Seconds until the next check, and since the last. */
  #coast = 0;
  #coasted = 0;
  #sinceSearch = 0;
  /** Where the quarry was a step ago. */
  #quarryWas: Point | null = null;
  #progress = { from: [0, 0, 0] as Point, left: Infinity, seconds: 0, hasRetried: false };

  constructor(order: Order) {
    this.order = order;
    this.#index = order.first ?? 0;
  }

  get destination(): Point {
    return [...this.order.points[this.order.loop ? this.#index : this.order.points.length - 1]];
  }

  /** For an agent that has been put somewhere else. */
  forgetWay(): void {
    this.#leg = null;
    this.#coast = 0;
  }

  /** What is left of it, or one round. */
  preview(paths: Paths, start: Spot | null): Path {
    if (!start) return noPath(paths.tiles.isEmpty ? 'empty' : 'off-mesh');
    const { points, loop } = this.order;
    const ahead = [...points.slice(this.#index), ...(loop ? points.slice(0, this.#index + 1) : [])];
    const corners = [start];
    let [from, isComplete] = [start, false];
    ahead.forEach((point, i) => {
      const way = paths.find(from, point);
      if (i === 0) this.#foreseen = { way, from: start.point, to: point, paths, edition: paths.tiles.edition };
      const isLast = !loop && i === ahead.length - 1;
      isComplete = isLast ? way.isComplete : isComplete || way.isComplete;
      if (!way.isComplete && !isLast) return;
      for (const corner of way.corners) corners.push(corner);
      from = way.end;
    });
    return paths.toPath(corners, isComplete);
  }

  /** Tells the seat what to do in this step, and says how the journey has ended, if it has. */
  steer(agent: Traveller, seat: Seat, paths: Paths, seconds: number): Ending | null {
    if (this.#rest > 0) {
      this.#rest -= seconds;
      if (this.#rest > 1e-9) return null;
    }
    this.#coasted += seconds;
    if (this.#coasted < this.#coast) return null;
    const { points, loop, wait = 0, quarry, isRoute } = this.order;
    if (quarry?.disposed) return 'blocked';
    const isFleeing = quarry ? this.#track(quarry, agent, seconds) : false;
    let reached = 0;
    for (let tried = 0; tried < points.length; tried++) {
      const isLast = !loop && this.#index === points.length - 1;
      const leg = this.#leg ?? this.#search(seat, paths);
      if (!leg) return 'blocked';
      const ending =
        leg.isComplete || isLast ? this.#approach(agent, seat, paths, seconds, isLast, isFleeing) : 'blocked';
      if (!ending) return null;
      if (ending === 'arrive' && isRoute) agent.tell('waypoint', this.#index);
      if (isLast) return ending;
      this.#index = (this.#index + 1) % points.length;
      this.forgetWay();
      this.#restartProgress(seat, false);
      if (leg.isComplete) reached++;
      if (ending === 'arrive' && wait > 0) break;
    }
    if (reached === 0) return 'blocked';
    this.#rest = wait || pause;
    seat.halt();
    return null;
  }

  /** Moves the goal after the quarry, and says whether that is moving. */
  #track(quarry: SceneNode, agent: Traveller, seconds: number): boolean {
    const now = toPoint('', quarry);
    const isFleeing = this.#quarryWas !== null && distance(now, this.#quarryWas) > agent.speed * seconds * 0.05;
    this.#quarryWas = now;
    this.#sinceSearch += seconds;
    const isDue = this.#sinceSearch >= pause || (this.#isHoming && this.#leg?.isComplete);
    if (isDue && distance(now, this.order.points[0]) > agent.radius / 20) {
      this.order.points[0] = now;
      this.#leg = null;
      this.#progress.left = Infinity;
    }
    return isFleeing;
  }

  #search(seat: Seat, paths: Paths): Way | null {
    const start = seat.spot;
    if (!start) return null;
    const [goal, known] = [this.order.points[this.#index], this.#foreseen];
    const isKnown =
      known?.paths === paths &&
      known.edition === paths.tiles.edition &&
      known.to === goal &&
      known.way.polygons[0] === start.polygon &&
      distance(known.from, start.point) === 0;
    this.#leg = isKnown ? known.way : paths.find(start, goal);
    this.#foreseen = null;
    seat.walk(start, this.#leg);
    this.isStale = this.#isHoming = this.isCharging = false;
    this.#sinceSearch = 0;
    return this.#leg;
  }

  #approach(
    agent: Traveller,
    seat: Seat,
    paths: Paths,
    seconds: number,
    isLast: boolean,
    isFleeing: boolean,
  ): Ending | null {
    const { radius, speed, acceleration } = agent;
    const { quarry, points, wait } = this.order;
    const { end, isComplete } = this.#leg as Way;
    const { position } = seat;
    const goal = points[this.#index];
    const { height } = paths.tiles.field;

    const otherRadius = quarry ? agent.radiusOf(quarry) : 0;
    const spare = isLast ? Math.max(agent.stopDistance, otherRadius && otherRadius + radius) : 0;
    const toEnd = levelDistance(position, end.point);
    const toGoal =
      spare > 0 && Math.abs(goal[1] - position[1]) <= height ? levelDistance(position, goal) - spare : Infinity;
    const left = Math.min(toEnd, toGoal);
    const stops = (isLast || wait) && !isFleeing;
    const brakingLength = (speed * speed) / (2 * acceleration * braking);
    const stride = speed * seconds;
    let slack = radius * (seat.hasNeighbours ? 0.25 : 0.05);
    // A point on the way is left early enough to round the corner, but not so early that the corner is lost.
    if (!stops) slack = Math.max(slack, stride, isFleeing ? 0 : Math.min(brakingLength * 0.6, 2 * radius));

    const toHoming = left - Math.max(2 * radius, brakingLength) - 2 * stride;
    const elapsed = this.#coasted;
    this.#coasted = 0;
    // At half the time that it needs, since others may shove it along.
    this.#coast = quarry || this.#isHoming ? 0 : Math.min(toHoming / speed / 2, longestCoast);
    if (!this.#isHoming && toHoming <= 0) {
      const { spot } = seat;
      const isThere = toEnd <= slack && Math.abs(end.point[1] - position[1]) <= height / 2;
      this.#isHoming = isThere || (spot !== null && paths.straight(spot, end.point) !== null);
      this.isCharging = this.#isHoming && otherRadius > 0;
    }
    if (this.#isHoming) {
      if (left <= slack) return isComplete || toGoal <= slack ? 'arrive' : 'blocked';
      const pace = stops ? Math.min(speed, Math.sqrt(2 * acceleration * braking * left), left / seconds) : speed;
      seat.drive(((end.point[0] - position[0]) / toEnd) * pace, ((end.point[2] - position[2]) / toEnd) * pace);
    }
    return this.#isStuck(agent, seat, left, elapsed) ? 'blocked' : null;
  }

  #restartProgress(seat: Seat, hasRetried: boolean): void {
    this.#progress = { from: [...seat.position], left: Infinity, seconds: 0, hasRetried };
  }

  /** Near its end it must get closer, or it could circle a taken place for ever. Elsewhere a way may lead off at first. */
  #isStuck({ radius, speed, acceleration }: Traveller, seat: Seat, left: number, seconds: number): boolean {
    const progress = this.#progress;
    const isNear = this.#isHoming || seat.isOnLastStretch;
    if (
      speed === 0 ||
      (isNear ? left < progress.left - radius / 4 : levelDistance(seat.position, progress.from) > radius)
    ) {
      if (progress.left !== Infinity || !isNear) progress.hasRetried = false;
      progress.left = isNear ? left : Infinity;
      progress.seconds = 0;
      for (let axis = 0; axis < 3; axis++) progress.from[axis] = seat.position[axis];
      return false;
    }
    progress.seconds += seconds;
    // A sluggish agent needs time to turn about and to cover that ground.
    const allowance = radius / speed + (2 * speed) / acceleration;
    if (progress.seconds < (this.#isHoming ? patience.near : patience.far) + allowance) return false;
    if (progress.hasRetried) return true;
    this.#restartProgress(seat, true);
    this.forgetWay();
    return false;
  }
}
