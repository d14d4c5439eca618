// The punch lands at 0.3 s, and the kick at 0.4 s.
import { standing } from './cycles.mjs';
import { arms, feet, foot, keyed } from './keys.mjs';

const guard = [28, 14, 20, 116, 15];

// The turn is nearly all above the hips, so that the blow still goes straight ahead over another clip's legs.
const punch = keyed(30, [
  [0.1, feet({})],
  [
    0.17,
    {
      shift: [-0.035, -0.045, -0.01],
      hips: [1, -11, 0],
      spine: [1, -10, 0],
      chest: [0, -14, 0],
      neck: [4, 15, 0],
      head: [0, 16, 0],
      rightShoulder: [-10, 2],
      rightArm: [-22, 22, 12, 128, 0],
      leftArm: [48, 16, 20, 92, 20],
      ...foot('left', { up: 0.05, forward: 0.1 }),
      ...foot('right', {}),
    },
  ],
  [0.235, { rightArm: [42, 26, 24, 104, 35] }],
  [0.267, foot('left', { forward: 0.3 })],
  [
    0.3,
    {
      shift: [0.015, -0.065, 0.17],
      hips: [3, 5, 0],
      spine: [6, 17, 0],
      chest: [3, 21, 0],
      neck: [0, -19, 0],
      head: [-4, -21, 0],
      rightShoulder: [14, 7],
      rightArm: [99, 33, 28, 5, 60],
      leftArm: [18, 14, 20, 130, 10],
      ...foot('right', { tilt: 24 }),
    },
  ],
  [
    0.38,
    {
      shift: [0.018, -0.072, 0.185],
      spine: [7, 18, 0],
      chest: [4, 23, 0],
      neck: [0, -20, 0],
      head: [-5, -22, 0],
      rightShoulder: [14, 7],
      rightArm: [98, 34, 28, 8, 60],
    },
  ],
  [
    0.54,
    {
      spine: [3, 6, 0],
      chest: [1, 7, 0],
      rightArm: [28, 20, 20, 110, 20],
      leftArm: [16, 14, 20, 100, 10],
      shift: [-0.02, -0.055, 0.08],
      ...foot('left', { forward: 0.3 }),
    },
  ],
  [0.65, { ...foot('left', { up: 0.04, forward: 0.14 }), ...foot('right', {}) }],
  [0.767, feet({})],
  [0.8, standing],
]);

const kick = keyed(30, [
  [
    0.13,
    {
      shift: [0.07, -0.06, 0.01],
      hips: [5, -10, 0],
      spine: [5, 0, 0],
      ...arms([18, 16, 20, 90, 10]),
      ...foot('right', { tilt: 22 }),
    },
  ],
  [
    0.3,
    {
      shift: [0.105, -0.035, 0.045],
      hips: [-12, 4, -4],
      spine: [7, -3, 2],
      rightFoot: [0.04, 0.46, 0.17, 45, 2],
      leftArm: guard,
      rightArm: [5, 22, 15, 95, 10],
    },
  ],
  [
    0.4,
    {
      shift: [0.105, -0.035, 0.1],
      hips: [-27, 14, -6],
      spine: [6, -9, 3],
      chest: [5, -12, 2],
      neck: [9, 3, 0],
      head: [6, 4, 0],
      rightFoot: [0.01, 0.98, 1.056, -58, 0],
      leftArm: [32, 14, 25, 112, 15],
      rightArm: [-42, 26, 10, 42, 10],
    },
  ],
  [
    0.48,
    {
      shift: [0.105, -0.035, 0.105],
      hips: [-28, 15, -6],
      rightFoot: [0.01, 1.01, 1.054, -60, 0],
      rightArm: [-46, 27, 10, 40, 10],
    },
  ],
  [
    0.63,
    {
      shift: [0.1, -0.04, 0.05],
      hips: [-11, 4, -3],
      spine: [7, -2, 2],
      rightFoot: [0.06, 0.42, 0.2, 35, 4],
      leftArm: guard,
    },
  ],
  [0.8, { shift: [0.05, -0.055, 0], hips: [3, -6, 0], ...foot('right', { tilt: 16 }), ...arms([8, 16, 18, 62, 10]) }],
  [1, standing],
]);

export const attacks = { punch, kick };
