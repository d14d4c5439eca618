import { wrongValue } from '../../errors.js';

/**
 * A seeded pseudorandom number generator, which gives the same numbers on every machine. It is not cryptographic.
 * @public
 */
export class Random {
  // The generator is sfc32, whose counter gives every seed a period of at least 2^32.
  readonly #state = new Int32Array(4);

  /** @param seed - A whole number. */
  constructor(seed = 1) {
    this.restart(seed);
  }

  /** Restarts the sequence from a seed. */
  restart(seed: number): void {
    if (!Number.isInteger(seed)) throw wrongValue('A seed', 'a whole number', seed);
    this.#state.set([0, seed, Math.floor(seed / 2 ** 32), 1]);
    // Seeds that are close together would otherwise start alike.
    for (let i = 0; i < 12; i++) this.next();
  }

  /** A number in [0, 1), like `Math.random()`. */
  next(): number {
    const state = this.#state;
    const result = (state[0] + state[1] + state[3]++) | 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + result;
    return (result >>> 0) / 2 ** 32;
  }

  /** A uniform random number from `low` up to `high`. */
  between(low: number, high: number): number {
    if (!Number.isFinite(low) || !Number.isFinite(high)) throw wrongValue("between's ends", 'two numbers', [low, high]);
    return low + (high - low) * this.next();
  }

  /** A random integer, with both ends included: `whole(1, 6)` rolls a die. */
  whole(low: number, high: number): number {
    if (!Number.isInteger(low) || !Number.isInteger(high) || low > high)
      throw wrongValue("whole's ends", 'two whole numbers, the lower first', [low, high]);
    return low + Math.floor((high - low + 1) * this.next());
  }

  /** True with this probability, from 0 to 1. */
  chance(probability: number): boolean {
    if (!Number.isFinite(probability)) throw wrongValue('A probability', 'a number from 0 to 1', probability);
    return this.next() < probability;
  }

  /** A random item of a list. */
  pick<T>(list: ArrayLike<T>): T {
    if (!(list?.length > 0)) throw wrongValue("pick's argument", 'a list that is not empty', list);
    return list[this.whole(0, list.length - 1)];
  }

  /** A copy of a list, in a random order. */
  shuffle<T>(list: Iterable<T>): T[] {
    if (!list?.[Symbol.iterator]) throw wrongValue("shuffle's argument", 'a list', list);
    const items = [...list];
    for (let i = items.length - 1; i > 0; i--) {
      const other = this.whole(0, i);
      [items[i], items[other]] = [items[other], items[i]];
    }
    return items;
  }
}
