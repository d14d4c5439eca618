// The parts of scenes/robot-arm.xml. As V-ART expects, they are modelled in place, with every joint at 0.
import { lathe, objFile, surfaceLines } from './obj.mjs';

/** @typedef {import('./obj.mjs').Rings} Solid Rings of points, with a crease at each ring. */

const shoulder = [0, 1.05];
const elbow = [-0.45, 2.6];
const wrist = [1.05, 3.2];

/**
 * A bevelled bar with round ends, along Z from `back` to `front`. Each end is [x, y, radius].
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} back
 * @param {number} front
 * @returns {Solid}
 */
function bar(from, to, back, front, stepsPerEnd = 9) {
  const bevel = Math.min(front - back, from[2], to[2]) * 0.18;
  const heading = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const isDrum = from === to;
  const ring = (/** @type {number} */ inset, /** @type {number} */ z) =>
    [to, from].flatMap(([x, y, radius], end) =>
      Array.from({ length: isDrum ? stepsPerEnd : stepsPerEnd + 1 }, (_, i) => {
        const angle = heading + (end - 0.5 + i / stepsPerEnd) * Math.PI;
        return [x + (radius - inset) * Math.cos(angle), y + (radius - inset) * Math.sin(angle), z];
      }),
    );
  return [ring(bevel, back), ring(0, back + bevel), ring(0, front - bevel), ring(bevel, front)];
}

/** @type {(center: number[], radius: number, halfDepth: number) => Solid} */
function drum(center, radius, halfDepth) {
  const end = [...center, radius];
  return bar(end, end, -halfDepth, halfDepth);
}

/** @type {(solid: Solid, move: (point: number[]) => number[]) => Solid} */
const moved = (solid, move) => solid.map((ring) => ring.map(move));

/** @type {(from: number[], to: number[], inner: number, outer: number) => Solid[]} */
const cheeks = (from, to, inner, outer) => [bar(from, to, inner, outer), bar(from, to, -outer, -inner)];

/** Takes Y to the hand's own axis, which starts at the wrist. */
const alongHand = (/** @type {Solid} */ solid) => moved(solid, ([x, y, z]) => [wrist[0] + y, wrist[1] - x, z]);

/** Lays a bar flat, so that its outline is in X and Z from the wrist. */
const inHand = (/** @type {Solid} */ solid) => moved(solid, ([x, y, z]) => [wrist[0] + x, wrist[1] - z, y]);

/** @param {number} side 1 is +Z. */
function finger(side) {
  const [knuckle, bend, end] = [
    [0.5, 0.15 * side, 0.065],
    [0.72, 0.24 * side, 0.052],
    [0.96, 0.16 * side, 0.03],
  ];
  return {
    steel: [bar(knuckle, bend, -0.07, 0.07, 4), bar(bend, end, -0.055, 0.055, 4)].map(inHand),
    dark: [inHand(bar([0.87, 0.15 * side, 0.028], [0.99, 0.135 * side, 0.028], -0.07, 0.07, 4))],
  };
}

/** @type {Record<string, Record<string, Solid[]>>} Each part's solids, by their material. */
const parts = {
  floor: {
    floor: [
      lathe(
        [
          [3, -0.2],
          [3, -0.04],
          [2.96, 0],
        ],
        64,
      ),
    ],
  },
  pedestal: {
    dark: [
      lathe([
        [0.85, 0],
        [0.85, 0.1],
        [0.8, 0.14],
        [0.62, 0.16],
        [0.56, 0.36],
      ]),
    ],
    steel: [
      lathe([
        [0.5, 0.36],
        [0.5, 0.43],
      ]),
    ],
  },
  turret: {
    paint: [
      lathe([
        [0.6, 0.43],
        [0.6, 0.56],
        [0.52, 0.64],
      ]),
      ...cheeks([0, 0.8, 0.37], [...shoulder, 0.34], 0.23, 0.38),
    ],
    dark: [drum(shoulder, 0.24, 0.46)],
    steel: [drum(shoulder, 0.11, 0.49)],
  },
  upperArm: {
    paint: [
      bar([...shoulder, 0.31], [-0.3, 2.083, 0.23], -0.21, 0.21),
      ...cheeks([-0.24, 1.877, 0.2], [...elbow, 0.28], 0.17, 0.29),
    ],
    dark: [drum(elbow, 0.2, 0.36)],
    steel: [drum(elbow, 0.09, 0.39)],
  },
  forearm: {
    shell: [bar([...elbow, 0.25], [0.65, 3.04, 0.16], -0.155, 0.155)],
    paint: cheeks([0.45, 2.96, 0.13], [...wrist, 0.17], 0.125, 0.205),
    dark: [drum(wrist, 0.11, 0.25)],
  },
  hand: {
    steel: [
      alongHand(
        lathe(
          [
            [0.085, 0],
            [0.085, 0.27],
          ],
          16,
        ),
      ),
    ],
    dark: [
      alongHand(
        lathe(
          [
            [0.12, 0.26],
            [0.16, 0.3],
            [0.16, 0.41],
          ],
          16,
        ),
      ),
    ],
    paint: [inHand(bar([0.48, -0.15, 0.1], [0.48, 0.15, 0.1], -0.12, 0.12, 6))],
  },
  leftJaw: finger(-1),
  rightJaw: finger(1),
};

export function robotArm() {
  return objFile('robot-arm.mtl', parts, (solids) => solids.flatMap((solid) => surfaceLines(solid, { capped: true })));
}
