// The bones, where they are in the rest pose. The figure faces +Z, so its left is +X.
import { aboutZ, add, rotate } from './math.mjs';

export const upperArmLength = 0.28;
export const forearmLength = 0.25;
/** Takes a left arm that hangs straight down to its place in the A-pose. */
export const armRest = aboutZ(40);
export const [hip, knee, ankle, ball, heel] = [
  [0.098, 0.92, 0],
  [0.098, 0.51, 0],
  [0.098, 0.09, 0],
  [0.098, 0.022, 0.125],
  [0.098, 0, -0.074],
];

/**
 * A point of the hanging left arm, measured from its shoulder joint, in the rest pose.
 * @param {number[]} point
 */
export const onArm = (point) => add([0.2, 1.42, -0.005], rotate(point, armRest));

/** @typedef {{ name: string, parent: string | null, at: number[] }} Bone */

/**
 * @param {string | null} parent
 * @param {Record<string, number[]>} positions
 * @param {'' | 'left' | 'right'} side
 * @returns {Bone[]}
 */
function limb(parent, positions, side = '') {
  return Object.entries(positions).map(([name, [x, y, z]], i, all) => ({
    name: side + name,
    parent: i === 0 ? parent : side + all[i - 1][0],
    at: [side === 'right' ? -x : x, y, z],
  }));
}

const arm = {
  Shoulder: [0.04, 1.43, -0.005],
  UpperArm: onArm([0, 0, 0]),
  Forearm: onArm([0, -upperArmLength, 0]),
  Hand: onArm([0, -upperArmLength - forearmLength, 0]),
};
const leg = { Thigh: hip, Shin: knee, Foot: ankle, Toes: ball };

/** Parents come before their children. */
export const bones = [
  ...limb(null, {
    hips: [0, 0.98, 0],
    spine: [0, 1.08, 0],
    chest: [0, 1.24, 0],
    neck: [0, 1.48, -0.015],
    head: [0, 1.58, -0.01],
  }),
  ...limb('chest', arm, 'left'),
  ...limb('chest', arm, 'right'),
  ...limb('hips', leg, 'left'),
  ...limb('hips', leg, 'right'),
];

export const restPositions = Object.fromEntries(bones.map(({ name, at }) => [name, at]));
