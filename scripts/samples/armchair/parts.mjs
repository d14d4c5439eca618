// A lounge chair: two cushions and a pillow on a frame of turned wood. It stands on the origin, and faces +Z.
import { aboutX, aboutZ, add, multiply, rotate, scale, subtract } from '../humanoid/math.mjs';
import { piping, rod, roundedBox } from './surfaces.mjs';

/** @import { Patch, Placement } from './surfaces.mjs' */

/** @type {(position: number[], pitch: number, roll?: number) => Placement} */
const placed = (position, pitch, roll = 0) => {
  const rotation = multiply(aboutZ(roll), aboutX(pitch));
  return (point) => add(rotate(point, rotation), position);
};

/**
 * It lies flat before it is placed, and bulges along Y.
 * @param {number[]} size
 * @param {Placement} place
 * @param {number[][]} [buttons] The x and z of each button that pulls its top in.
 */
function cushion(size, place, buttons = []) {
  const [radius, crown] = [0.032, 0.03];
  const halves = scale(size, 0.5);
  /** @type {Placement} */
  const stuffed = ([x, y, z]) => {
    const bulge = crown * (1 - (x / halves[0]) ** 2) * (1 - (z / halves[2]) ** 2);
    const dents = buttons.reduce((sum, [bx, bz]) => sum + 0.024 / (1 + ((x - bx) ** 2 + (z - bz) ** 2) / 0.0016), 0);
    const height = y / halves[1];
    return place([x, y + height * bulge - Math.max(height, 0) ** 3 * dents, z]);
  };
  const seam = radius * Math.SQRT1_2;
  const [x, y, z] = halves.map((half) => half - radius);
  return [
    ...roundedBox(size, radius, stuffed, buttons.length > 0 ? 0.024 : 0.08),
    ...[1, -1].flatMap((side) => piping([x, side * (y + seam), z], seam, stuffed)),
    ...buttons.flatMap(([bx, bz]) =>
      rod(stuffed([bx, halves[1] - 0.004, bz]), stuffed([bx, halves[1] + 0.001, bz]), () => 0.012),
    ),
  ];
}

function pillow() {
  const [halfWidth, halfDepth] = [0.2, 0.115];
  const place = placed([0.03, 0.525, -0.07], 58, -2);
  /** Thick in the middle, and drawn in between its corners. @type {Placement} */
  const stuffed = ([x, y, z]) => {
    const [u, v] = [x / halfWidth, z / halfDepth];
    const fullness = Math.max((1 - u ** 2) * (1 - v ** 2), 0) ** 0.55;
    return place([x * (0.95 + 0.05 * v * v), y * (1 + 5.5 * fullness), z * (0.9 + 0.1 * u * u)]);
  };
  return roundedBox([2 * halfWidth, 0.018, 2 * halfDepth], 0.008, stuffed, 0.02);
}

const seat = placed([0, 0.375, 0.05], -7);
const back = placed([0, 0.645, -0.268], 70);
const buttons = [-0.11, 0.05].flatMap((z) => [-0.16, 0, 0.16].map((x) => [x, z]));

/** From the floor to the arm. */
const legs = [1, -1].flatMap((side) => [
  [
    [side * 0.365, 0.004, 0.36],
    [side * 0.34, 0.565, 0.26],
  ],
  [
    [side * 0.365, 0.004, -0.43],
    [side * 0.34, 0.525, -0.22],
  ],
]);

/** @type {(leg: number[][], share: number) => number[]} */
const onLeg = ([foot, top], share) => add(foot, scale(subtract(top, foot), share));
const legRadius = (/** @type {number} */ share) => 0.0125 + 0.011 * Math.sin(share * 2.5);
const shoe = 0.1;

function frame() {
  const arms = [1, -1].flatMap((side) => {
    const place = placed([side * 0.345, 0.558, 0.01], -4.8);
    // It widens toward the hand.
    return roundedBox([0.07, 0.026, 0.7], 0.012, ([x, y, z]) => place([x * (1.05 + 0.9 * z - 2 * z * z), y, z]));
  });
  const sideRails = [1, -1].flatMap((side) =>
    roundedBox([0.026, 0.052, 0.64], 0.009, placed([side * 0.351, 0.28, -0.01], -7)),
  );
  const crossRails = [0.25, -0.27].flatMap((z) =>
    roundedBox([0.7, 0.044, 0.03], 0.009, (point) => seat(add(point, [0, -0.092, z]))),
  );
  const behind = (/** @type {number} */ x, /** @type {number} */ z) => back([x, -0.098, z]);
  return [
    ...legs.flatMap((leg) => rod(onLeg(leg, shoe), leg[1], (share) => legRadius(shoe + share * (1 - shoe)))),
    ...arms,
    ...sideRails,
    ...crossRails,
    ...[-0.27, -0.135, 0, 0.135, 0.27].flatMap((x) =>
      rod(
        behind(x, 0.36),
        behind(x, -0.2),
        (share) => (Math.abs(x) > 0.2 ? 0.014 : 0.008) + 0.003 * Math.sin(share * 3),
      ),
    ),
    ...roundedBox([0.62, 0.026, 0.06], 0.012, (point) => back(add(point, [0, -0.098, -0.21]))),
    ...rod([-0.345, 0.532, -0.31], [0.345, 0.532, -0.31], () => 0.011),
  ];
}

/** Each part's material, and its surfaces. @type {Record<string, [string, Patch[]]>} */
export const parts = {
  Cushions: ['Velvet', [...cushion([0.62, 0.115, 0.6], seat), ...cushion([0.6, 0.11, 0.52], back, buttons)]],
  Pillow: ['Leather', pillow()],
  Frame: ['Oak', frame()],
  Feet: ['Brass', legs.flatMap((leg) => rod(leg[0], onLeg(leg, shoe), (share) => legRadius(share * shoe) + 0.001))],
};
