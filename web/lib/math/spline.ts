// Yuksel, Schaefer and Keyser, "Parameterization and applications of Catmull-Rom curves" (2011). With knots spaced by
// the square root of each chord, a segment has no cusp and no loop.
import { FwglError, wrongValue } from '../errors.js';
import { toNumber, toVector } from './public/arguments.js';
import { clamp } from './scalar.js';
import type { Vec3 } from './types.js';
import * as vec from './vec.js';

/**
 * Options for {@link Spline}.
 * @public
 */
export interface SplineOptions {
  /** Whether the last point is joined smoothly to the first: false by default. */
  closed?: boolean;
}

/** A cubic's coefficients, from the constant term up. */
type Cubic = [Vec3, Vec3, Vec3, Vec3];

/** How many entries each segment has in the table of arc lengths. */
const steps = 16;

/** Three-point Gauss-Legendre quadrature from 0 to 1: each place, and its weight. */
const quadrature = [
  [0.1127016653792583, 0.2777777777777778],
  [0.5, 0.4444444444444444],
  [0.8872983346207417, 0.2777777777777778],
];

/** The segment from `b` to `c`, in Hermite form. */
function segmentThrough(a: Vec3, b: Vec3, c: Vec3, d: Vec3): Cubic {
  const [before, chord, after] = [vec.subtract(b, a), vec.subtract(c, b), vec.subtract(d, c)];
  const span = Math.sqrt(vec.length(chord));
  const tangentBeside = (other: Vec3) => {
    const otherSpan = Math.sqrt(vec.length(other));
    const share = span / (span + otherSpan);
    return vec.addScaled(vec.scale(chord, 1 - share), other, (share * span) / otherSpan);
  };
  const [start, end] = [tangentBeside(before), tangentBeside(after)];
  const cubic = vec.addScaled(vec.add(start, end), chord, -2);
  return [b, start, vec.subtract(vec.subtract(chord, start), cubic), cubic];
}

function velocityOf([, c1, c2, c3]: Cubic, u: number): Vec3 {
  return vec.addScaled(c1, vec.addScaled(c2, c3, 1.5 * u), 2 * u);
}

function arcLength(cubic: Cubic, from: number, to: number): number {
  let sum = 0;
  for (const [place, weight] of quadrature) sum += weight * vec.length(velocityOf(cubic, from + (to - from) * place));
  return sum * (to - from);
}

function readPoints(points: unknown): Vec3[] {
  if (!Array.isArray(points))
    throw wrongValue("A Spline's points", 'an array such as [[0, 0, 0], [1, 2, 0], [3, 0, 1]]', points);
  return Array.from(points, (each, i) => {
    const point = toVector(`Point ${i} of a Spline`, each);
    if (!(vec.length(point) < 1e30)) throw wrongValue(`Point ${i} of a Spline`, 'three finite numbers', point);
    return point;
  });
}

/**
 * A smooth curve through points: a centripetal Catmull-Rom spline. Places along it are fractions of its length, so
 * equal steps cover equal distances. It never changes once it is made.
 * @public
 */
export class Spline {
  readonly #points: Vec3[];
  readonly #closed: boolean;
  readonly #segments: Cubic[] = [];
  /** The arc length up to the start of each step of each segment, and then the total. */
  readonly #lengths: Float64Array;

  /** @param points - At least two different points, which are copied. One that repeats the one before is passed over. */
  constructor(
    points: readonly (ArrayLike<number> | { readonly x: number; readonly y: number; readonly z: number })[],
    options: SplineOptions = {},
  ) {
    const { closed = false, ...others } = options ?? {};
    if (typeof options !== 'object' || typeof closed !== 'boolean' || Object.keys(others).length > 0)
      throw wrongValue("A Spline's options", '{ closed: true } or { closed: false }', options);
    this.#points = readPoints(points);
    this.#closed = closed;
    const knots = this.#points.filter((point, i, all) => i === 0 || vec.distance(point, all[i - 1]) > 0);
    if (closed && knots.length > 1 && vec.distance(knots[0], knots[knots.length - 1]) === 0) knots.pop();
    const count = knots.length;
    if (count < 2) throw new FwglError('INVALID_ARGUMENT', 'A Spline needs at least two different points.');

    const segmentCount = closed ? count : count - 1;
    // An open curve is continued straight on at each end.
    const knot = (i: number): Vec3 => {
      if (closed) return knots[(i + count) % count];
      return knots[i] ?? (i < 0 ? vec.lerp(knots[1], knots[0], 2) : vec.lerp(knots[i - 2], knots[i - 1], 2));
    };
    const lengths = new Float64Array(segmentCount * steps + 1);
    for (let i = 0; i < segmentCount; i++) {
      const cubic = segmentThrough(knot(i - 1), knot(i), knot(i + 1), knot(i + 2));
      this.#segments.push(cubic);
      for (let step = 0, at = i * steps; step < steps; step++, at++)
        lengths[at + 1] = lengths[at] + arcLength(cubic, step / steps, (step + 1) / steps);
    }
    this.#lengths = lengths;
  }

  /** The control points that it passes through. Returns a copy. */
  get points(): [number, number, number][] {
    return this.#points.map((point) => [...point]);
  }

  /** Whether it is a loop. */
  get closed(): boolean {
    return this.#closed;
  }

  /** Its arc length. */
  get length(): number {
    return this.#lengths[this.#lengths.length - 1];
  }

  /** The point at a fraction of its length, from 0 to 1. Beyond those, a loop goes round again and an open curve stops. */
  pointAt(fraction: number): [number, number, number] {
    const [[c0, c1, c2, c3], u] = this.#locate("pointAt's fraction", fraction);
    return vec.addScaled(c0, vec.addScaled(c1, vec.addScaled(c2, c3, u), u), u);
  }

  /** The unit vector along it, at a fraction of its length. */
  tangentAt(fraction: number): [number, number, number] {
    const [cubic, u] = this.#locate("tangentAt's fraction", fraction);
    const velocity = velocityOf(cubic, u);
    // Where the curve doubles back on itself it stands still, so the chord gives the direction.
    const chord = vec.add(vec.add(cubic[1], cubic[2]), cubic[3]);
    return vec.normalize(vec.length(velocity) > 1e-9 * vec.length(chord) ? velocity : chord);
  }

  /** `count` points at equal distances along it, from its start to its end. A loop's last is its first again. */
  sample(count: number): [number, number, number][] {
    if (!Number.isInteger(count) || count < 2 || count > 2 ** 24)
      throw wrongValue("sample's count", 'a whole number from 2 to 16,777,216', count);
    return Array.from({ length: count }, (_, i) => this.pointAt(i / (count - 1)));
  }

  /** The segment at a fraction of the length, and the parameter within it. */
  #locate(name: string, fraction: number): [Cubic, number] {
    if (!Number.isFinite(toNumber(name, fraction))) throw wrongValue(name, 'a finite number', fraction);
    const lengths = this.#lengths;
    const distance = (this.#closed ? fraction - Math.floor(fraction) : clamp(fraction, 0, 1)) * this.length;
    let low = 0;
    for (let high = lengths.length - 1; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if (lengths[middle] <= distance) low = middle;
      else high = middle;
    }
    const cubic = this.#segments[Math.floor(low / steps)];
    const [start, rest] = [(low % steps) / steps, distance - lengths[low]];
    let u = start + (rest / (lengths[low + 1] - lengths[low]) || 0) / steps;
    // Newton's method, on the arc length.
    for (let i = 0; i < 3; i++) {
      const speed = vec.length(velocityOf(cubic, u));
      if (speed > 0) u = clamp(u - (arcLength(cubic, start, u) - rest) / speed, start, start + 1 / steps);
    }
    return [cubic, u];
  }
}
