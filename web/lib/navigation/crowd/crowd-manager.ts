// The agents of one scene, and their step.
import { FwglError } from 'fwgl';
import { handlesOf, placeLength, readPlaces, type Simulation, writePlaces } from '../../systems/index.js';
import { toPoint } from '../checks.js';
import type { Paths, Spot } from '../query/path-query.js';
import type { Point } from '../recast.js';
import { type Walker, walkers } from './agent-controller.js';
import { Crowd } from './crowd.js';

/** After the mesh has changed, so many agents search again in each step. Detour keeps the rest on the mesh meanwhile. */
const searchesEachStep = 8;

export class Walking {
  readonly all = new Set<Walker>();
  readonly #simulation: Simulation;
  /** Null after `all` has changed. */
  #list: Walker[] | null = null;
  #handles: Float64Array = new Float64Array(0);
  #movedHandles = this.#handles;
  #crowd: Crowd | null = null;
  #paths: Paths | null = null;
  #edition = 0;
  #nextSearcher = 0;

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
  }

  add(walker: Walker): void {
    this.all.add(walker);
    walkers.set(walker.agent.node, walker);
    this.#simulation.smoothing.add(walker.agent.node);
    this.#list = null;
    this.refresh(walker);
  }

  remove(walker: Walker): void {
    this.all.delete(walker);
    if (walkers.get(walker.agent.node) === walker) walkers.delete(walker.agent.node);
    this.#simulation.smoothing.remove(walker.agent.node);
    this.#list = null;
    this.unseat(walker);
  }

  /** After an attribute has changed. */
  refresh(walker: Walker): void {
    walker.readAttributes(this.#paths?.tiles.field.radius ?? 0);
    if (this.#crowd && walker.radius > this.#crowd.largestRadius) this.dismiss();
  }

  /** It is seated again, where its node is, in the next step. */
  unseat(walker: Walker): void {
    walker.seat?.leave();
    walker.seat = null;
    walker.place[0] = Number.NaN;
    walker.journey?.forgetWay();
  }

  /** Frees the crowd, as must be done before its mesh is. */
  dismiss(): void {
    for (const walker of this.all) this.unseat(walker);
    this.#crowd?.holder.free();
    this.#crowd = this.#paths = null;
  }

  /** Where an agent is on the mesh, even between steps. */
  spotOf(walker: Walker, paths: Paths): Spot | null {
    const origin = toPoint('', walker.agent.node);
    if (walker.seat && !walker.wasMoved(new Float64Array(origin), 0))
      return walker.seat.spot ?? paths.nearest(walker.seat.position);
    if (!walker.seat) walker.measureOffset();
    return paths.standing([origin[0], origin[1] - walker.offset, origin[2]]);
  }

  step(paths: Paths | null, seconds: number): void {
    if (!this.#list) {
      this.#list = [...this.all];
      this.#handles = handlesOf(this.#list.map(({ agent }) => agent.node));
      this.#movedHandles = this.#handles.slice();
    }
    const list = this.#list;
    if (paths) this.#walk(list, paths, seconds);
    else for (const walker of list) walker.steer(null, seconds);
    for (const walker of list) {
      // A listener may give a new order, which empties the news.
      while (walker.news.length > 0 && !walker.agent.disposed)
        walker.agent._tell(...(walker.news.shift() as Walker['news'][0]));
    }
  }

  #walk(list: Walker[], paths: Paths, seconds: number): void {
    const crowd = this.#crowdFor(list, paths);
    const places = readPlaces(this.#handles);
    const hasChanged = this.#edition !== paths.tiles.edition;
    this.#edition = paths.tiles.edition;
    for (let i = 0; i < list.length; i++) {
      const walker = list[i];
      const at = i * placeLength;
      if (walker.wasMoved(places, at) || (hasChanged && !walker.seat))
        this.#seat(walker, crowd, paths, [places[at], places[at + 1], places[at + 2]]);
      else if (hasChanged) this.#rescue(walker, paths);
    }
    this.#searchAgain(list);
    for (const walker of list) walker.steer(paths, seconds);
    crowd.update(seconds);

    let count = 0;
    for (let i = 0; i < list.length; i++) {
      if (!list[i].follow(paths, places, i * placeLength, seconds)) continue;
      if (count < i) places.copyWithin(count * placeLength, i * placeLength, (i + 1) * placeLength);
      this.#movedHandles[count++] = this.#handles[i];
    }
    if (count > 0) writePlaces(this.#movedHandles.subarray(0, count), places);
  }

  #crowdFor(list: Walker[], paths: Paths): Crowd {
    if (this.#crowd && this.#paths === paths && this.#crowd.room >= list.length) return this.#crowd;
    this.dismiss();
    for (const walker of list) walker.readAttributes(paths.tiles.field.radius);
    const radius = list.reduce((most, walker) => Math.max(most, walker.radius), paths.tiles.field.radius);
    this.#crowd = new Crowd(paths, Math.max(2 ** Math.ceil(Math.log2(list.length)), 16), radius);
    this.#paths = paths;
    return this.#crowd;
  }

  #seat(walker: Walker, crowd: Crowd, paths: Paths, origin: Point): void {
    if (Number.isNaN(walker.place[0])) walker.measureOffset();
    const spot = paths.standing([origin[0], origin[1] - walker.offset, origin[2]]);
    if (spot) {
      if (walker.seat) walker.seat.putAt(spot);
      else walker.seat = crowd.seat(spot, walker);
      walker.journey?.forgetWay();
      walker.place[1] = Number.NaN;
      return;
    }
    this.unseat(walker);
    Object.assign(walker.place, origin);
    const message =
      'It is nowhere near the navmesh, so it cannot walk. Put it on ground that is wide enough to stand on.';
    if (!paths.tiles.isEmpty) this.#simulation.warn(new FwglError('INVALID_SCENE', message), walker.agent);
  }

  /** After the mesh has changed. One that an obstacle has covered steps out to the nearest ground. */
  #rescue({ seat, journey }: Walker, paths: Paths): void {
    if (journey) journey.isStale = true;
    if (!seat || seat.spot) return;
    const spot = paths.nearest(seat.position);
    if (spot) seat.putAt(spot);
    journey?.forgetWay();
  }

  #searchAgain(list: Walker[]): void {
    for (let looked = 0, searches = 0; looked < list.length && searches < searchesEachStep; looked++) {
      this.#nextSearcher = (this.#nextSearcher + 1) % list.length;
      const { journey } = list[this.#nextSearcher];
      if (!journey?.isStale) continue;
      journey.isStale = false;
      journey.forgetWay();
      searches++;
    }
  }
}
