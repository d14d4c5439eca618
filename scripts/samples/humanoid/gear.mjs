// Gloved fists, boots, belt and collar. They cover the suit's open ends.
import { aboutX, aboutZ, add, multiply } from './math.mjs';
import { palette } from './palette.mjs';
import { blendWeights, blob, bothSides, loft, moved, tube } from './polygons.mjs';
import { ankle, ball, forearmLength, onArm, upperArmLength } from './skeleton.mjs';

const { brass, leather, skin, trim } = palette;

/** Modelled hanging from the wrist, with the palm to -X and the thumb to +Z. */
function fist() {
  const weights = { leftHand: 1 };
  const fingers = [-0.036, -0.012, 0.012, 0.036].flatMap((z) =>
    blob([-0.009, -0.092 + Math.abs(z - 0.008) * 0.16, z], [0.025, 0.039, 0.0155], {
      color: skin,
      weights,
      bands: 3,
      roundness: 0.6,
      rotation: aboutZ(80),
    }),
  );
  const thumb = blob([-0.03, -0.06, 0.04], [0.017, 0.038, 0.017], {
    color: skin,
    weights,
    bands: 3,
    roundness: 0.7,
    rotation: multiply(aboutZ(-30), aboutX(5)),
  });
  const glove = blob([0.001, -0.047, 0], [0.036, 0.054, 0.052], { color: leather, weights, sides: 8, roundness: 0.6 });
  const wrap = tube(
    [
      [-0.012, 0.029, 0.035, -0.035],
      [0.02, 0.037, 0.04, -0.04],
      [0.085, 0.045, 0.047, -0.047],
      [0.092, 0.034, 0.036, -0.036],
    ],
    { sides: 10, color: trim, weights: blendWeights('leftHand', -0.02, 'leftForearm', 0.02) },
  );
  const wrist = [0, -upperArmLength - forearmLength, 0];
  return moved([...fingers, ...thumb, ...glove, ...wrap], (at) => onArm(add(wrist, at)));
}

/** From heel to toe: z, half the width, and the height. */
const footProfile = [
  [-0.072, 0.028, 0.07],
  [-0.045, 0.047, 0.125],
  [0.035, 0.052, 0.135],
  [0.09, 0.057, 0.092],
  [ball[2], 0.058, 0.076],
  [0.175, 0.05, 0.066],
  [0.205, 0.026, 0.045],
];
const soleHeight = 0.024;

/**
 * @param {number[]} color
 * @param {(halfWidth: number, height: number) => number[][]} section The [x, y] corners, clockwise from the front.
 */
function alongFoot(color, section) {
  const rings = footProfile.map(([z, halfWidth, height]) => {
    const leftToes = (Math.sign(z - ball[2]) + 1) / 2;
    const weights = { leftFoot: 1 - leftToes, leftToes };
    return section(halfWidth, height).map(([x, y]) => ({ at: [x, y, z], color, weights }));
  });
  const cap = (/** @type {typeof rings[0]} */ ring) => ring.map((vertex) => ({ ...vertex }));
  return [...loft(rings), cap(rings[0]).reverse(), cap(rings[rings.length - 1])];
}

function boot() {
  const upper = alongFoot(leather, (x, y) => [
    [-x * 0.95, soleHeight / 2],
    [x * 0.95, soleHeight / 2],
    [x * 0.9, y * 0.65],
    [x * 0.42, y],
    [-x * 0.42, y],
    [-x * 0.9, y * 0.65],
  ]);
  const sole = alongFoot(trim, (x) => [
    [-x - 0.003, 0],
    [x + 0.003, 0],
    [x + 0.003, soleHeight],
    [-x - 0.003, soleHeight],
  ]);
  const shaft = tube(
    [
      [0.07, 0.044, 0.06, -0.06],
      [0.14, 0.046, 0.052, -0.056],
      [0.2, 0.051, 0.05, -0.06],
      [0.27, 0.061, 0.055, -0.074],
      [0.277, 0.045, 0.04, -0.058],
    ],
    { sides: 10, color: leather, weights: blendWeights('leftFoot', 0.07, 'leftShin', 0.17) },
  );
  // The sole is a little longer than the upper, so that their ends are not in one plane.
  const longSole = moved(sole, ([x, y, z]) => [x, y, z + (z - ball[2]) * 0.01]);
  return moved([...upper, ...longSole, ...shaft], (at) => add(at, [ankle[0], 0, 0]));
}

function belt() {
  const weights = blendWeights('hips', 0.975, 'spine', 1.255);
  const strap = tube(
    [
      [0.992, 0.16, 0.094, -0.108],
      [0.996, 0.173, 0.107, -0.12],
      [1.058, 0.157, 0.105, -0.101],
      [1.063, 0.14, 0.09, -0.085],
    ],
    { sides: 16, color: leather, weights, roundness: 0.88 },
  );
  const options = { color: brass, weights: weights(1.027), sides: 8, bands: 3, roundness: 0.4 };
  return [...strap, ...blob([0, 1.027, 0.105], [0.034, 0.031, 0.011], options)];
}

function collar() {
  const band = tube(
    [
      [1.465, 0.088, 0.078, -0.094],
      [1.495, 0.08, 0.07, -0.09],
      [1.52, 0.068, 0.055, -0.08],
      [1.515, 0.045, 0.03, -0.06],
    ],
    { sides: 12, color: trim, weights: blendWeights('chest', 1.495, 'neck', 1.555) },
  );
  return moved(band, ([x, y, z]) => [x, y - z * 0.12, z]);
}

export const gear = () => [...bothSides([...fist(), ...boot()]), ...belt(), ...collar()];
