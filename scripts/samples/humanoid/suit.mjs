// Jacket and trousers as one seamless surface: a coarse cage of the left half, mirrored and subdivided.
import { palette } from './palette.mjs';
import { around, flipped, joinedToMirror, loft, outlineAt } from './polygons.mjs';
import { hip, onArm } from './skeleton.mjs';
import { subdivide } from './subdivide.mjs';

/** @import { Vertex, Weights } from './polygons.mjs' */

/** @type {(at: number[], weights: Weights) => Vertex} */
const vertex = (at, weights) => ({ at, weights, color: at[1] < 1 ? palette.trousers : palette.jacket });

/**
 * Five vertices, from the middle of the front to the middle of the back.
 * @param {number[]} size The height, half the width, and the z of the front and of the back.
 * @param {Weights} weights
 * @param {Weights} flankWeights For the three that are not in the middle.
 */
function halfRing([y, ...size], weights, flankWeights = weights) {
  return around(5, (_, i) => {
    const [x, z] = outlineAt(i / 8, size, 0.8);
    return vertex([x, y, z], x === 0 ? weights : flankWeights);
  });
}

function torsoRings() {
  const shoulders = halfRing(
    [1.44, 0.2, 0.1, -0.11],
    { chest: 1 },
    { chest: 0.25, leftShoulder: 0.55, leftUpperArm: 0.2 },
  );
  shoulders[2] = vertex([0.215, 1.485, -0.005], { leftShoulder: 0.65, leftUpperArm: 0.35 });
  return [
    halfRing([0.89, 0.198, 0.098, -0.135], { hips: 0.7, leftThigh: 0.3 }, { hips: 0.45, leftThigh: 0.55 }),
    halfRing([0.985, 0.18, 0.106, -0.125], { hips: 1 }, { hips: 0.92, leftThigh: 0.08 }),
    halfRing([1.06, 0.15, 0.1, -0.092], { hips: 0.7, spine: 0.3 }),
    halfRing([1.14, 0.158, 0.108, -0.095], { hips: 0.1, spine: 0.8, chest: 0.1 }),
    halfRing([1.24, 0.178, 0.13, -0.112], { spine: 0.4, chest: 0.6 }),
    halfRing([1.32, 0.185, 0.15, -0.128], { chest: 1 }, { chest: 0.72, leftShoulder: 0.15, leftUpperArm: 0.13 }),
    shoulders,
    halfRing([1.5, 0.065, 0.04, -0.075], { chest: 0.8, neck: 0.2 }),
  ];
}
const armpitRow = 5;

/** @type {[number, number, number, Weights][]} How far down the arm, half its width and depth, and its bones. */
const sleeve = [
  [0.085, 0.072, 0.074, { leftShoulder: 0.12, leftUpperArm: 0.88 }],
  [0.16, 0.064, 0.07, { leftUpperArm: 1 }],
  [0.235, 0.054, 0.056, { leftUpperArm: 0.97, leftForearm: 0.03 }],
  [0.28, 0.052, 0.055, { leftUpperArm: 0.5, leftForearm: 0.5 }],
  [0.33, 0.058, 0.059, { leftUpperArm: 0.03, leftForearm: 0.97 }],
  [0.48, 0.039, 0.042, { leftForearm: 1 }],
];

/** @type {[number, number, number, number, Weights][]} The height, half the width, front, back, and its bones. */
const trouserLeg = [
  [0.79, 0.098, 0.108, -0.108, { hips: 0.06, leftThigh: 0.94 }],
  [0.68, 0.092, 0.104, -0.092, { leftThigh: 1 }],
  [0.57, 0.074, 0.086, -0.07, { leftThigh: 0.97, leftShin: 0.03 }],
  [0.51, 0.07, 0.086, -0.062, { leftThigh: 0.5, leftShin: 0.5 }],
  [0.445, 0.07, 0.072, -0.076, { leftThigh: 0.03, leftShin: 0.97 }],
  [0.35, 0.076, 0.066, -0.096, { leftShin: 1 }],
  [0.22, 0.05, 0.046, -0.058, { leftShin: 1 }],
];

export function suit() {
  const rings = torsoRings();
  const torso = rings.slice(1).flatMap((upper, row) => {
    const columns = row === armpitRow ? [0, 3] : [0, 1, 2, 3];
    return columns.map((i) => [rings[row][i], rings[row][i + 1], upper[i + 1], upper[i]]);
  });

  // Each limb's rings have six vertices, and start at the front on the inner side.
  const [armpit, shoulders] = rings.slice(armpitRow);
  const armhole = [armpit[1], ...shoulders.slice(1, 4), armpit[3], armpit[2]];
  const arm = sleeve.map(([down, halfWidth, halfDepth, weights]) =>
    around(6, (turns) => {
      const [x, z] = outlineAt(turns - 1 / 12, [halfWidth, halfDepth, -halfDepth]);
      return vertex(onArm([x, -down, z]), weights);
    }),
  );
  const crotch = vertex([0, 0.825, -0.005], { hips: 0.6, leftThigh: 0.4 });
  const leg = trouserLeg.map(([y, halfWidth, front, back, weights]) =>
    around(6, (turns) => {
      const [x, z] = outlineAt(turns - 1 / 12, [halfWidth, front, back]);
      return vertex([hip[0] + x, y, z], weights);
    }),
  );
  const limbs = flipped([...loft([armhole, ...arm]), ...loft([[...rings[0], crotch], ...leg])]);
  return subdivide(joinedToMirror([...torso, ...limbs]));
}
