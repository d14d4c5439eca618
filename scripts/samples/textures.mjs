// The sample textures, each as a function from a pixel to its colour.

/** @typedef {[number, number, number]} Rgb */

/**
 * A number from 0 to 1 that depends only on the whole numbers given.
 * @param {...number} cell
 */
function hash(...cell) {
  let state = 2166136261;
  for (const part of cell) {
    state = Math.imul(state ^ part, 2654435761);
    state ^= state >>> 15;
  }
  return (state >>> 0) / 2 ** 32;
}

/**
 * Value noise, from 0 to 1.
 * @param {...number} point
 */
function noise(...point) {
  let sum = 0;
  for (let corner = 0; corner < 2 ** point.length; corner++) {
    const cell = point.map((value, axis) => Math.floor(value) + ((corner >> axis) & 1));
    const nearness = point.map((value, axis) => 1 - Math.abs(value - cell[axis]));
    sum += hash(...cell) * nearness.reduce((weight, t) => weight * t * t * (3 - 2 * t), 1);
  }
  return sum;
}

/**
 * Few distinct shades keep the files small.
 * @param {Rgb} color
 * @param {number} factor
 * @returns {Rgb}
 */
function shade([r, g, b], factor) {
  const step = Math.round(factor * 20) / 20;
  return [r * step, g * step, b * step];
}

/** @type {(x: number, y: number) => Rgb} */
function crate(x, y) {
  const [size, frame] = [128, 15];
  const [fromSide, fromEnd] = [Math.min(x, size - 1 - x), Math.min(y, size - 1 - y)];
  const edge = Math.min(fromSide, fromEnd);
  const brace = Math.abs(x + y - size + 1);
  const grain = (/** @type {number} */ along, /** @type {number} */ across) =>
    0.85 + 0.25 * noise(along / 30, across / 1.7);
  if (Math.hypot(fromSide - 7, fromEnd - 7) < 2.3) return [78, 74, 72];
  if (edge === 0 || edge === frame || (fromEnd === frame && fromSide < frame)) return [92, 60, 28];
  if (edge < frame) return shade([214, 162, 96], fromEnd < frame ? grain(x, y) : grain(y, x));
  if (brace < 10) return shade([206, 152, 88], grain(x - y, (x + y) / 1.4));
  const plank = Math.floor((x - frame) / 19.5);
  if (brace < 12 || (x - frame) % 19.5 < 1) return [84, 54, 26];
  return shade([176, 122, 64], grain(y + plank * 90, x) * (edge < frame + 4 || brace < 16 ? 0.8 : 1));
}

/** @type {(x: number, y: number) => Rgb} */
function bricks(x, y) {
  const course = Math.floor(y / 16);
  const along = (x + (course % 2) * 16) % 128;
  if (y % 16 < 2 || along % 32 < 2) return [176, 168, 156];
  return shade([172, 82, 58], 0.75 + 0.3 * hash(course, Math.floor(along / 32)) + 0.15 * noise(x / 3, y / 3));
}

/** A tangent-space normal map: each brick has a bevel and a rough face. @type {(x: number, y: number) => Rgb} */
function brickNormals(x, y) {
  const heightAt = (/** @type {number} */ across, /** @type {number} */ down) => {
    const [u, v] = [(across + 128 + (Math.floor(down / 16) & 1) * 16) % 32, (down + 128) % 16];
    return Math.min(Math.max(Math.min(u - 1, 32 - u, v - 1, 16 - v), 0), 2) + 0.6 * noise(across / 3, down / 3);
  };
  const normal = [heightAt(x - 1, y) - heightAt(x + 1, y), heightAt(x, y + 1) - heightAt(x, y - 1), 2.5];
  const [r, g, b] = normal.map((value) => 128 + Math.round((value / Math.hypot(...normal)) * 16) * 8);
  return [r, g, b];
}

/** @type {(x: number, y: number) => Rgb} */
function tiles(x, y) {
  if (x % 64 < 2 || y % 64 < 2) return [70, 78, 88];
  return shade((x >> 6) % 2 === (y >> 6) % 2 ? [150, 160, 170] : [118, 129, 141], 0.95 + 0.1 * noise(x / 9, y / 9));
}

/** @type {(x: number, y: number) => Rgb} */
function planet(x, y) {
  const [longitude, latitude] = [(x / 256) * 2 * Math.PI, (0.5 - (y + 0.5) / 128) * Math.PI];
  const point = [
    Math.cos(latitude) * Math.cos(longitude),
    Math.sin(latitude),
    Math.cos(latitude) * Math.sin(longitude),
  ];
  const height = [2, 4, 8, 16].reduce(
    (sum, scale) => sum + noise(...point.map((value) => value * scale + 40)) / scale,
    0,
  );
  if (Math.abs(latitude) + height / 2 > 1.42) return [236, 242, 246];
  if (height < 0.5) return shade([44, 104, 190], 0.55 + height);
  return height < 0.515 ? [208, 196, 140] : shade([86, 156, 74], 1.9 - height * 1.6);
}

export const textures = {
  crate: { width: 128, height: 128, colorAt: crate },
  bricks: { width: 128, height: 128, colorAt: bricks },
  'bricks-normal': { width: 128, height: 128, colorAt: brickNormals },
  tiles: { width: 128, height: 128, colorAt: tiles },
  planet: { width: 256, height: 128, colorAt: planet },
};
