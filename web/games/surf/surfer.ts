// Puts the board on the water, and bends the humanoid's bones into a surfer's stance.

import type { SceneNode } from 'fwgl';
import { damp, toDegrees, toRadians } from 'fwgl/math';
import type { Ride } from './ride.js';

/** The length from the hips to the ankles, and the rest of the hips' height. */
const [legLength, legExtra] = [0.83, 0.15];
const legSpread = 21;

export class Surfer {
  readonly #node: SceneNode;
  readonly #rider: SceneNode;
  /** From 0, which is standing tall, to 1. */
  #crouch = 0;
  /** From 0 to 1, after a wipeout. */
  #fall = 0;

  constructor(node: SceneNode) {
    this.#node = node;
    this.#rider = node.find('rider') as SceneNode;
  }

  follow(ride: Ride, seconds: number): void {
    const { x, z, heading, water, outcome } = ride;
    // The slopes of the water ahead of the board and to its left.
    const [nx, ny, nz] = water.normal;
    const ahead = toDegrees(Math.atan2(nz * Math.sin(heading) - nx * Math.cos(heading), ny));
    const aside = toDegrees(Math.atan2(nz * Math.cos(heading) + nx * Math.sin(heading), ny));
    this.#node.setPosition(x, water.height, z).setRotation(0, 90 + toDegrees(heading), 0);
    this.#node.rotate(-ahead, 0, 0).rotate(0, 0, aside * 0.75);

    const hasFallen = outcome === 'foam' || outcome === 'lip';
    this.#fall = hasFallen ? damp(this.#fall, 1, 3, seconds) : 0;
    this.#crouch = damp(this.#crouch, ride.isInTube ? 1 : 0.3 + Math.abs(heading) * 0.6, 6, seconds);
    // The body stays more upright than the board, and leans into a turn.
    const lean = aside * 0.4 + heading * 22 - this.#fall * 110;
    this.#rider.setPosition(0, 0.1 - this.#fall * 0.4, -0.05).setRotation(-lean, -72, 0);
    this.#pose(heading, hasFallen || outcome === 'finished');
  }

  #pose(heading: number, raisesArms: boolean): void {
    const bend = 22 + this.#crouch * 36;
    const bone = (name: string) => this.#rider.find(name) as SceneNode;
    bone('hips').setPosition(0, legExtra + legLength * Math.cos(toRadians(bend)) * Math.cos(toRadians(legSpread)), 0);
    bone('spine').setRotation(10 + this.#crouch * 24, 14, 0);
    bone('chest').setRotation(this.#crouch * 10, 14 + heading * 25, 0);
    bone('head').setRotation(-8 - this.#crouch * 20, 36, 0);
    for (const [side, way] of [
      ['left', 1],
      ['right', -1],
    ] as const) {
      bone(`${side}Thigh`).setRotation(-bend, 0, way * legSpread);
      bone(`${side}Shin`).setRotation(bend * 2, 0, 0);
      bone(`${side}Foot`).setRotation(-bend, 0, -way * legSpread);
      bone(`${side}UpperArm`).setRotation(-15, 0, way * (raisesArms ? 105 : 28) + heading * 25);
      bone(`${side}Forearm`).setRotation(-25, 0, 0);
    }
  }
}
