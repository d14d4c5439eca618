// The clips that play once and strike no blow.
import { standing } from './cycles.mjs';
import { arms, feet, foot, keyed, shoulders } from './keys.mjs';

const block = keyed(30, [
  [
    0.17,
    {
      shift: [0, -0.095, -0.04],
      hips: [7, -7, 0],
      spine: [7, 3, 0],
      chest: [7, 3, 0],
      neck: [5, 0, 0],
      head: [-3, 1, 0],
      ...shoulders([14, 9]),
      ...arms([84, -9, 14, 112, 35]),
    },
  ],
  [
    0.3,
    {
      shift: [0, -0.082, -0.032],
      spine: [6, 3, 0],
      chest: [5, 3, 0],
      head: [-6, 1, 0],
      ...shoulders([13, 7]),
      ...arms([76, -9, 14, 114, 35]),
    },
  ],
]);

const jump = keyed(60, [
  [
    0.22,
    {
      shift: [0, -0.25, -0.09],
      hips: [26, -3, 0],
      spine: [10, 2, 0],
      chest: [4, 1, 0],
      head: [-22, 0, 0],
      ...shoulders([-5, 0]),
      ...arms([-48, 16, 10, 24, 10]),
      ...feet({}),
    },
  ],
  [0.3, feet({ tilt: 3 })],
  [
    0.367,
    {
      shift: [0, 0.045, 0],
      hips: [4, -3, 0],
      spine: [-2, 2, 0],
      chest: [-4, 1, 0],
      head: [-6, 0, 0],
      ...arms([75, 22, 10, 55, 10]),
      ...feet({ tilt: 42 }),
    },
  ],
  [
    0.467,
    {
      shift: [0, 0.34, 0],
      ...shoulders([4, 14]),
      ...arms([118, 28, 10, 48, 10]),
      ...feet({ up: 0.31, forward: -0.05, tilt: 55 }),
    },
  ],
  [
    0.6,
    {
      shift: [0, 0.47, 0],
      hips: [2, -3, 0],
      spine: [6, 2, 0],
      head: [-3, 0, 0],
      ...arms([85, 42, 10, 55, 10]),
      ...feet({ up: 0.68, forward: 0.02, tilt: 35 }),
    },
  ],
  [0.733, { shift: [0, 0.34, 0], ...feet({ up: 0.39, forward: 0.03, tilt: 28 }) }],
  [
    0.833,
    {
      shift: [0, 0, -0.01],
      hips: [7, -3, 0],
      ...shoulders([2, 5]),
      ...arms([32, 42, 10, 40, 10]),
      ...feet({ tilt: 24 }),
    },
  ],
  [0.88, feet({})],
  [
    0.95,
    {
      shift: [0, -0.22, -0.08],
      hips: [23, -3, 0],
      spine: [11, 2, 0],
      chest: [6, 1, 0],
      head: [-14, 0, 0],
      ...arms([34, 22, 12, 48, 10]),
    },
  ],
  [1.3, standing],
]);

const hit = keyed(30, [
  [0.033, { head: [6, 1, 0] }],
  [
    0.1,
    {
      shift: [0, -0.035, -0.06],
      hips: [-4, -8, 0],
      spine: [-9, -4, 1],
      chest: [-11, -6, 2],
      neck: [-9, -5, 0],
      head: [-17, -12, 5],
      ...shoulders([8, 8]),
      leftArm: [22, 26, 14, 52, 10],
      rightArm: [12, 30, 14, 44, 10],
      ...foot('left', { tilt: -10 }),
    },
  ],
  [
    0.2,
    {
      shift: [0, -0.07, -0.1],
      spine: [-5, -5, 1],
      chest: [-7, -7, 2],
      head: [-11, -14, 5],
      leftArm: [28, 28, 18, 78, 10],
      rightArm: [16, 32, 16, 68, 10],
    },
  ],
  [
    0.37,
    {
      shift: [0, -0.06, -0.05],
      hips: [5, -6, 0],
      spine: [7, 1, 0],
      chest: [5, 1, 0],
      neck: [6, 0, 0],
      head: [3, -2, 0],
      ...foot('left', {}),
    },
  ],
  [0.6, standing],
]);

const fall = keyed(30, [
  [
    0.13,
    {
      shift: [0, -0.04, -0.09],
      hips: [-7, -5, 0],
      spine: [-10, 0, 0],
      chest: [-12, -4, 0],
      neck: [-8, 0, 0],
      head: [-18, -8, 0],
      ...shoulders([6, 8]),
      ...arms([30, 28, 14, 50, 10]),
      ...feet({}),
    },
  ],
  [
    0.37,
    {
      shift: [0, -0.3, -0.36],
      hips: [-24, -2, 0],
      spine: [4, 0, 0],
      chest: [4, 0, 0],
      neck: [6, 0, 0],
      head: [4, -4, 0],
      leftArm: [80, 34, 10, 42, 10],
      rightArm: [62, 42, 10, 55, 10],
      ...feet({ tilt: -16 }),
    },
  ],
  [
    0.567,
    {
      shift: [0, -0.845, -0.55],
      hips: [-58, 0, 0],
      spine: [11, 0, 0],
      chest: [10, 0, 0],
      neck: [12, 0, 0],
      head: [10, 0, 0],
      ...feet({ tilt: -35 }),
    },
  ],
  [
    0.733,
    {
      shift: [0, -0.85, -0.58],
      hips: [-90, 0, 0],
      spine: [0, 0, 0],
      chest: [1, 0, 0],
      neck: [8, 0, 0],
      head: [8, 0, 0],
      leftArm: [26, 58, 0, 42, 10],
      rightArm: [22, 48, 0, 40, 10],
      ...foot('left', { up: 0.22, forward: 0.12, tilt: -58 }),
      ...foot('right', { up: 0.1, forward: 0.1, tilt: -45 }),
    },
  ],
  [
    0.85,
    {
      shift: [0, -0.835, -0.59],
      spine: [3, 0, 0],
      chest: [3, 0, 0],
      neck: [-1, 0, 0],
      head: [-3, 6, 0],
      ...shoulders([-5, 0]),
      leftArm: [-6, 60, -30, 26, 10],
      rightArm: [-6, 42, 20, 24, 10],
    },
  ],
  [
    1.03,
    {
      shift: [0, -0.856, -0.59],
      spine: [-1, 0, 0],
      chest: [-1, 0, 0],
      neck: [5, 6, 0],
      leftFoot: [0.19, 0, 0.3, -62, 14],
      rightFoot: [0.15, 0, 0.06, -30, 18],
    },
  ],
  [
    1.3,
    {
      neck: [6, 12, 0],
      head: [-2, 22, 0],
      leftArm: [-11, 62, -88, 34, 0],
      rightArm: [-9, 38, 78, 22, 0],
      leftFoot: [0.2, 0, 0.36, -66, 18],
      rightFoot: [0.16, 0, 0.2, -42, 22],
    },
  ],
]);

export const moves = { block, jump, hit, fall };
