// Clips that play once are given as key poses by their time in seconds, and a key names only what it changes.
import { standing } from './cycles.mjs';
import { monotoneCubic } from './math.mjs';

/**
 * @import { Pose } from './pose.mjs'
 * @import { Clip } from './cycles.mjs'
 */

/**
 * Starts from the idle pose.
 * @param {number} rate Samples a second. Each moment of impact should fall on one.
 * @param {[number, Pose][]} keys
 * @returns {Clip}
 */
export function keyed(rate, keys) {
  const curves = Object.entries(standing).map(([part, start]) => {
    const named = keys.filter(([, pose]) => part in pose);
    return {
      part,
      each: start.map((value, i) => monotoneCubic([[0, value], ...named.map(([time, pose]) => [time, pose[part][i]])])),
    };
  });
  const duration = keys[keys.length - 1][0];
  return {
    duration,
    steps: Math.round(duration * rate),
    poseAt: (seconds) => Object.fromEntries(curves.map(({ part, each }) => [part, each.map((at) => at(seconds))])),
  };
}

/** @type {(arm: number[]) => Pose} */
export const arms = (arm) => ({ leftArm: arm, rightArm: arm });

/** @type {(shoulder: number[]) => Pose} */
export const shoulders = (shoulder) => ({ leftShoulder: shoulder, rightShoulder: shoulder });

/** @type {(side: string, change: { up?: number, forward?: number, tilt?: number }) => Pose} */
export function foot(side, change) {
  const [outward, , place, , toesOut] = standing[`${side}Foot`];
  const { up = 0, forward = 0, tilt = 0 } = change;
  return { [`${side}Foot`]: [outward, up, place + forward, tilt, toesOut] };
}

/** @type {(change: Parameters<typeof foot>[1]) => Pose} */
export const feet = (change) => ({ ...foot('left', change), ...foot('right', change) });
