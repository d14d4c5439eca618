// The clips that loop on the spot.
import { add, hermite, monotoneCubic } from './math.mjs';

/**
 * @import { Pose } from './pose.mjs'
 * @typedef {{ duration: number, steps: number, poseAt: (seconds: number) => Pose }} Clip
 */

/** @type {Pose} */
export const standing = {
  shift: [0, -0.018, 0],
  hips: [1, -5, 0],
  spine: [0, 2, 0],
  chest: [-1, 2, 0],
  neck: [3, 0, 0],
  head: [-3, 1, 0],
  leftShoulder: [0, -3],
  rightShoulder: [0, -3],
  leftArm: [-4, 13, 14, 24, 10],
  rightArm: [-4, 13, 14, 24, 10],
  leftFoot: [0.14, 0, 0.045, 0, 7],
  rightFoot: [0.14, 0, -0.065, 0, 13],
};

const sine = (/** @type {number} */ turns) => Math.sin(turns * 2 * Math.PI);
const cosine = (/** @type {number} */ turns) => Math.cos(turns * 2 * Math.PI);

/** @type {(duration: number, steps: number, poseAtPhase: (phase: number) => Pose) => Clip} */
const loop = (duration, steps, poseAtPhase) => ({
  duration,
  steps,
  poseAt: (seconds) => poseAtPhase((seconds / duration) % 1),
});

const idle = loop(3, 18, (phase) => {
  const [breath, sway] = [(1 - cosine(phase)) / 2, sine(phase)];
  /** @type {Pose} */
  const change = {
    shift: [0.014 * sway, 0.006 * breath, 0],
    hips: [0, 0, 1.2 * sway],
    spine: [-breath, 0, -sway],
    chest: [-2.5 * breath, 0, -0.6 * sway],
    head: [2 * breath, 5 * sway, 0],
    leftShoulder: [-2 * breath, 3 * breath],
    rightShoulder: [-2 * breath, 3 * breath],
    leftArm: [-3 * breath, 1.5 * breath, 0, 5 * breath, 0],
    rightArm: [-3 * breath, 1.5 * breath, 0, 5 * breath, 0],
  };
  return {
    ...standing,
    ...Object.fromEntries(Object.entries(change).map(([key, by]) => [key, add(standing[key], by)])),
  };
});

/**
 * A foot through one cycle, from the moment that it lands. While it is down it moves back at just the ground's speed.
 * @param {{ stride: number, landsAt: number, downFor: number, outward: number, lift: number[][], tilt: number[][] }} gait
 * @returns {(phase: number) => number[]}
 */
function footfall({ stride, landsAt, downFor, outward, lift, tilt }) {
  const [liftAt, tiltAt] = [monotoneCubic([[downFor, 0], ...lift, [1, 0]]), monotoneCubic(tilt)];
  const groundSlope = -stride * (1 - downFor);
  return (phase) => {
    const swing = (phase - downFor) / (1 - downFor);
    const forward =
      swing <= 0
        ? landsAt - stride * phase
        : hermite(landsAt - stride * downFor, groundSlope, landsAt, groundSlope * 0.6, swing);
    return [outward, liftAt(phase), forward, tiltAt(phase), 4];
  };
}

/**
 * The left foot lands at phase 0 and the right at one half, in every gait, so that gaits blend.
 * @param {number} phase
 * @param {(phase: number) => Pose} sideAt
 */
function bothSides(phase, sideAt) {
  const named = (/** @type {string} */ side, /** @type {Pose} */ limbs) =>
    Object.entries(limbs).map(([limb, numbers]) => [side + limb, numbers]);
  return Object.fromEntries([...named('left', sideAt(phase)), ...named('right', sideAt((phase + 0.5) % 1))]);
}

const walking = { speed: 1.3, duration: 1 };
const walkingFoot = footfall({
  stride: walking.speed * walking.duration,
  landsAt: 0.325,
  downFor: 0.6,
  outward: 0.085,
  lift: [
    [0.73, 0.045],
    [0.88, 0.018],
  ],
  tilt: [
    [0, -20],
    [0.125, 0],
    [0.3, 0],
    [0.5, 20],
    [0.64, 56],
    [0.82, 12],
    [1, -20],
  ],
});

const walk = loop(walking.duration, 40, (phase) => {
  const [turn, sway] = [cosine(phase), sine(phase - 0.03)];
  return {
    shift: [0.02 * sway, -0.022 - 0.015 * cosine(2 * (phase - 0.025)), 0],
    hips: [2, -7 * turn, 3 * sine(phase + 0.06)],
    spine: [1, 6 * turn, -2.5 * sine(phase + 0.06)],
    chest: [cosine(2 * (phase - 0.1)), 7 * turn, -sway],
    neck: [2, -3 * turn, 0],
    head: [-4 - cosine(2 * (phase - 0.1)), -2.5 * turn, 0.5 * sway],
    ...bothSides(phase, (own) => ({
      Foot: walkingFoot(own),
      Shoulder: [-4 * cosine(own), -3],
      Arm: [-3 - 23 * cosine(own - 0.02), 11, 10, 27 - 14 * cosine(own - 0.09), 10],
    })),
  };
});

const running = { speed: 3.6, duration: 0.7 };
const runningFoot = footfall({
  stride: running.speed * running.duration,
  landsAt: 0.26,
  downFor: 0.3,
  outward: 0.07,
  lift: [
    [0.4, 0.13],
    [0.55, 0.29],
    [0.72, 0.24],
    [0.88, 0.115],
  ],
  tilt: [
    [0, -8],
    [0.05, 0],
    [0.125, 0],
    [0.3, 48],
    [0.5, 100],
    [0.72, 45],
    [0.9, -6],
    [1, -8],
  ],
});

const run = loop(running.duration, 40, (phase) => {
  const [turn, landing] = [cosine(phase + 0.1), cosine(2 * (phase - 0.14))];
  return {
    shift: [0.012 * sine(phase + 0.1), -0.058 - 0.034 * landing, 0],
    hips: [9, -9 * turn, 3 * sine(phase + 0.1)],
    spine: [4 + landing, 10 * turn, -3 * sine(phase + 0.1)],
    chest: [1 + landing, 12 * turn, 0],
    neck: [-2, -7 * turn, 0],
    head: [-8 - 2 * landing, -5 * turn, 0],
    ...bothSides(phase, (own) => ({
      Foot: runningFoot(own),
      Shoulder: [-6 * cosine(own + 0.1), 0],
      Arm: [-6 - 42 * cosine(own + 0.1), 15, 16, 88 - 16 * cosine(own + 0.05), 10],
    })),
  };
});

export const cycles = { idle, walk, run };
