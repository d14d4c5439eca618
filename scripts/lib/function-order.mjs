// Gzip finds repeats only within the last 32 KiB, and codes near ones in fewer bits. So a module compresses better when
// functions that are alike are next to each other.

/** Functions are compared by their shingles: every run of this many bytes. */
const shingleBytes = 4;
/** A shingle counts half as much when it was last seen this many bytes ago. */
const halfLife = 8000;

/** @typedef {{ holders: number[], lastSeen: number }} Shingle */

/** The distinct shingles of each function. @param {Buffer[]} bodies */
function shinglesOf(bodies) {
  /** @type {Map<number, Shingle>} */
  const all = new Map();
  return bodies.map((body, index) => {
    const own = [];
    for (let at = 0; at + shingleBytes <= body.length; at++) {
      const key = body.readIntLE(at, shingleBytes);
      const shingle = all.get(key) ?? { holders: [], lastSeen: Number.NEGATIVE_INFINITY };
      if (shingle.holders.at(-1) === index) continue;
      shingle.holders.push(index);
      all.set(key, shingle);
      own.push(shingle);
    }
    return own;
  });
}

/**
 * A greedy order: the next function is the one with the largest share of its shingles in the code just before it. Rare
 * shingles count for more, since common ones are near wherever a function goes.
 * @param {Buffer[]} bodies
 * @returns {number[]} Their indices.
 */
export function orderBySimilarity(bodies) {
  const shingles = shinglesOf(bodies);
  const scores = bodies.map(() => 0);
  const left = new Set(bodies.keys());
  const order = [];
  let position = 0;
  while (left.size > 0) {
    const next = [...left].reduce((best, index) => (scores[index] > scores[best] ? index : best));
    left.delete(next);
    order.push(next);
    position += bodies[next].length;
    const decay = 0.5 ** (bodies[next].length / halfLife);
    for (const index of left) scores[index] *= decay;
    for (const shingle of shingles[next]) {
      const gain = (1 - 0.5 ** ((position - shingle.lastSeen) / halfLife)) / Math.sqrt(shingle.holders.length);
      for (const index of shingle.holders) scores[index] += gain / shingles[index].length;
      shingle.lastSeen = position;
    }
  }
  return order;
}
