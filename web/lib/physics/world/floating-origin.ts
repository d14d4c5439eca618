// A floating origin. Jolt's positions are 32-bit floats, which cannot resolve a step's movement far from zero. So they
// are relative to a point that stays near the moving bodies, and the nodes' 64-bit positions are the true ones.
import { FwglError } from 'fwgl';
import type { Numbers } from '../../math/types.js';
import * as vec from '../../math/vec.js';
import { nameOfNode } from '../../systems/index.js';
import type { WorldState } from './world-state.js';

/** The distances from the origin at which floats are 0.1 mm and 2 mm apart. */
const [near, far] = [2 ** 10, 2 ** 14];

export class FloatingOrigin {
  readonly #world: WorldState;
  #hasWarned = false;

  constructor(world: WorldState) {
    this.#world = world;
  }

  /** Before a step. It moves only if nothing that moves is near it, so that a stray body cannot drag it away. */
  followBodies(): void {
    const { lists, softBodies, joltScene, simulation } = this.#world;
    const distanceTo = (point: Numbers) => vec.distance(point, joltScene.origin);
    const isNear = ({ transform }: { transform: Numbers }) => distanceTo(transform) < near;
    const [first = [...softBodies][0]] = lists.movers;
    if (first && !lists.movers.some(isNear) && ![...softBodies].some(isNear)) this.#moveTo(first.transform);
    if (this.#hasWarned) return;
    // The faster a body goes, the less rounding matters, so one that falls for ever is no cause for a warning.
    const stray = lists.movers.find((each) => {
      const distance = distanceTo(each.transform);
      return distance > far && distance > far * vec.length(each.velocity);
    });
    if (!stray) return;
    this.#hasWarned = true;
    const distance = Math.round(distanceTo(stray.transform));
    const message = `The body of ${nameOfNode(stray.node)} is ${distance} units from other moving bodies, so it moves in jumps or not at all.`;
    const mend = `Physics is precise within ${far} units of one place in a scene. Give distant places scenes of their own.`;
    simulation.warn(new FwglError('LIMIT_EXCEEDED', `${message} ${mend}`));
  }

  /** Before work at a point, such as a query. The next step moves it back if need be. */
  visit(point: Numbers): void {
    if (vec.distance(point, this.#world.joltScene.origin) > far) this.#moveTo(point);
  }

  #moveTo(point: Numbers): void {
    const { joltScene, objects, softBodies, hinges } = this.#world;
    const shift = vec.subtract(point, joltScene.origin).map(Math.round);
    Object.assign(joltScene.origin, vec.add(joltScene.origin, shift));
    for (const each of [...objects, ...softBodies]) each.onOriginMoved(shift);
    for (const hinge of hinges) hinge._reattach(this.#world);
  }
}
