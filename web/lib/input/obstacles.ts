import type { Vec3 } from '../math/types.js';
import * as vec from '../math/vec.js';
import { raycast } from '../scene/inspection.js';
import type { SceneNode } from '../scene/nodes/scene-node.js';
import type { GraphicObject } from '../scene/shapes/graphic-object.js';

/** The most surfaces that one ray passes because the program's test refuses them. */
const maxPassed = 32;

/** What a camera must keep out of: the visible objects of a node's scene, other than that node. */
export class Obstacles {
  readonly #own: SceneNode;
  readonly #test: boolean | ((object: GraphicObject) => boolean);
  readonly #radius: number;

  constructor(own: SceneNode, test: boolean | ((object: GraphicObject) => boolean), radius: number) {
    this.#own = own;
    this.#test = test;
    this.#radius = radius;
  }

  /** `to`, or as near to it as the camera can get from `from`. */
  reach(from: Vec3, to: Vec3): Vec3 {
    const length = vec.distance(from, to);
    if (length < 1e-9) return to;
    const free = this.#cast(from, vec.subtract(to, from), length + this.#radius) - this.#radius;
    return free >= length ? to : vec.lerp(from, to, Math.max(free, 0) / length);
  }

  /**
   * How far a ball can go along a unit vector that is not upright, up to `length`. Five parallel rays stand for a sphere
   * cast: one from its middle, and one from each side.
   */
  sweep(from: Vec3, direction: Vec3, length: number): number {
    const radius = this.#radius;
    const right = vec.normalize(vec.cross(direction, [0, 1, 0]));
    const up = vec.cross(right, direction);
    let free = this.#cast(from, direction, length + radius);
    for (const side of [right, up, vec.scale(right, -1), vec.scale(up, -1)]) {
      // Beside a wall, a ray must not start inside it.
      const start = vec.addScaled(from, side, this.#cast(from, side, radius) * 0.99);
      free = this.#cast(start, direction, free);
    }
    return Math.max(free - radius, 0);
  }

  /** The distance to the first obstacle, or `length` if there is none. */
  #cast(from: Vec3, direction: Vec3, length: number): number {
    const [{ scene }, test, unit] = [this.#own, this.#test, vec.normalize(direction)];
    for (let passed = 0, start = 0; scene && test && passed < maxPassed && start < length; passed++) {
      const filter = { ignore: this.#own, unpickableToo: true };
      const hit = raycast(scene, vec.addScaled(from, unit, start), unit, length - start, filter);
      if (!hit) break;
      if (test === true || test(hit.object)) return start + hit.distance;
      start += hit.distance + length * 1e-4;
    }
    return length;
  }
}
