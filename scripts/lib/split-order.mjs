// gzip finds repeats only nearby, and the nearer the cheaper. This puts functions that are alike next to each other.

import { Reader } from './wasm-reader.mjs';

const codeSection = 10;
/** Bytes in a row that count as a repeat. */
const runLength = 4;
/** Bytes after which a repeat counts for a third as much. */
const memory = 10_000;
/** Keeps tiny functions, which match anything, from coming first. */
const headStart = 200;

/** @param {Buffer} wasm */
function bodiesOf(wasm) {
  const reader = new Reader(wasm);
  reader.findSection(codeSection);
  return Array.from({ length: reader.number() }, () => reader.bytes(reader.number()));
}

/** Greedily: next comes the function of which most has been seen lately. @param {Buffer[]} bodies */
function orderOf(bodies) {
  /** @type {Map<string, { users: number[], seen: number }>} */
  const known = new Map();
  const runs = bodies.map((body, index) => {
    const text = body.toString('latin1');
    const own = new Set(
      Array.from({ length: Math.max(text.length - runLength, 1) }, (_, i) => text.slice(i, i + runLength)),
    );
    return Array.from(own, (key) => {
      const run = known.get(key) ?? { users: [], seen: 0 };
      known.set(key, run);
      run.users.push(index);
      return run;
    });
  });
  const likeness = new Float64Array(bodies.length);
  const waiting = new Set(bodies.keys());
  const order = [];
  // Raising what is new does the same as fading all that is old.
  for (let weight = 1; waiting.size > 0; ) {
    const share = (/** @type {number} */ index) => likeness[index] / (runs[index].length + headStart);
    const next = [...waiting].reduce((best, index) => (share(index) > share(best) ? index : best));
    waiting.delete(next);
    order.push(next);
    weight *= Math.exp(bodies[next].length / memory);
    for (const run of runs[next]) {
      // What most functions have tells nothing.
      for (const user of run.users) likeness[user] += (weight - run.seen) / Math.sqrt(run.users.length);
      run.seen = weight;
    }
  }
  return order;
}

/**
 * @param {Buffer} wasm
 * @param {string} text The same module in wasm's text format.
 * @returns {string} That text, with its functions in a better order.
 */
export function reorderFunctions(wasm, text) {
  const [head, ...functions] = text.slice(0, text.lastIndexOf('\n )') + 3).split('\n (func ');
  return `${[head, ...orderOf(bodiesOf(wasm)).map((index) => functions[index])].join('\n (func ')}\n)\n`;
}
