// The rules. They know the water only through wave.sample, so they work on any profile, and with no canvas.

import { clamp, damp } from 'fwgl/math';
import type { Wave, WaveSample } from 'fwgl/wave';

export type Outcome = 'riding' | 'finished' | 'foam' | 'lip' | 'lost';

const [startX, finishX] = [-140, 140];
/** The place in the sequence where a ride starts: just ahead of the falling lip. */
const takeOff = 12;
/** The board's base speed. The curl's speed varies around it, so staying with it takes work. */
const cruiseSpeed = 6;
/** Radians from the line of the crest. */
const maxTurn = 0.75;
/** The room that a crouching surfer needs. */
const minHeadroom = 1.1;
/** Seconds in white water that a surfer can stand. */
const maxFoamSeconds = 0.6;
const tubeBonus = 5;

export class Ride {
  readonly #wave: Wave;
  x = startX;
  z = 1.6;
  /** Radians from +X. More than 0 is up the face. */
  heading = 0;
  speed = cruiseSpeed;
  water: WaveSample;
  score = 0;
  tubeSeconds = 0;
  outcome: Outcome = 'riding';
  #inFoam = 0;

  constructor(wave: Wave) {
    this.#wave = wave;
    wave.time = 0;
    wave.start = takeOff + startX / wave.spacing;
    this.water = wave.sample(this.x, this.z) as WaveSample;
  }

  /** From 0 to 1. */
  get progress(): number {
    return (this.x - startX) / (finishX - startX);
  }

  get isInTube(): boolean {
    return this.outcome === 'riding' && this.water.ceiling !== null;
  }

  /**
   * @param turn - From -1, down the face, to 1, up it.
   * @param pump - From -1, which stalls and lets the tube catch up, to 1.
   */
  step(turn: number, pump: number, seconds: number): void {
    this.#wave.speed = cruiseSpeed + 1.7 * Math.sin(this.#wave.time * 0.3) ** 3 + 0.65;
    if (this.outcome === 'riding') this.#steer(turn, pump, seconds);
    else this.speed = damp(this.speed, 0, 2, seconds);
    this.x += Math.cos(this.heading) * this.speed * seconds;
    // On a steep face most of the way is up or down, and on a wall the board slips.
    const [, level, shoreward] = this.water.normal;
    const slip = Math.max(shoreward - 0.72, 0) * 7;
    this.z += (slip - Math.sin(this.heading) * this.speed * level) * seconds;
    this.water = this.#wave.sample(this.x, this.z) ?? this.water;
    if (this.outcome !== 'riding') return;

    if (this.isInTube) this.tubeSeconds += seconds;
    this.score += (4 + Math.max(shoreward, 0) * 16) * (this.isInTube ? tubeBonus : 1) * seconds;
    this.#inFoam = this.water.foam > 0.6 ? this.#inFoam + seconds : 0;
    this.outcome = this.#judge();
  }

  #steer(turn: number, pump: number, seconds: number): void {
    this.heading = damp(this.heading, turn * maxTurn, 4, seconds);
    // The board gains speed going downhill, and has no drive out on the flat.
    const flat = clamp((this.z - 3.5) / 4, 0, 1);
    const pace = (cruiseSpeed * (1 + pump * 0.4 - flat * 0.6)) / Math.cos(this.heading * 0.8);
    const downhill = -Math.sin(this.heading) * this.water.normal[2];
    this.speed = damp(this.speed, pace, 2, seconds) + downhill * 9.8 * seconds;
  }

  #judge(): Outcome {
    const { ceiling, height } = this.water;
    if (ceiling !== null && ceiling - height < minHeadroom) return 'lip';
    if (this.#inFoam > maxFoamSeconds) return 'foam';
    if (this.z < -4 || this.z > 12) return 'lost';
    return this.x >= finishX ? 'finished' : 'riding';
  }
}
