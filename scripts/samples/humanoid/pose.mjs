// From a pose, in an animator's terms, to each bone's rotation.
import {
  aboutX,
  aboutY,
  aboutZ,
  add,
  cross,
  fromAxes,
  inverse,
  multiply,
  normalize,
  rotate,
  scale,
  subtract,
} from './math.mjs';
import { ankle, armRest, ball, heel, hip, knee, restPositions } from './skeleton.mjs';

/**
 * A right limb's numbers mean what the left's do, in a mirror.
 * - `shift`: of the hips from their rest.
 * - `hips`, `spine`, `chest`, `neck`, `head`: bend forward, turn left, lean right.
 * - `leftShoulder`: forward, up.
 * - `leftArm`: swing forward, spread, twist inward, bend the elbow, turn the palm back.
 * - `leftFoot`: outward from the middle, up and forward as if it were flat, then raise the heel, turn the toes out.
 * @typedef {Record<string, number[]>} Pose
 */

/** @type {(angles: number[]) => number[]} */
const bent = ([forward, left, right]) => multiply(aboutY(left), aboutX(forward), aboutZ(right));

/** @type {(rotation: number[]) => number[]} */
const mirroredRotation = ([x, y, z, w]) => [x, -y, -z, w];

/** @type {(shoulder: number[], arm: number[]) => Record<string, number[]>} */
function leftArm([forward, up], [swing, spread, twist, bend, roll]) {
  const Shoulder = multiply(aboutY(-forward), aboutZ(up));
  const hanging = inverse(armRest);
  return {
    Shoulder,
    UpperArm: multiply(inverse(Shoulder), aboutX(-swing), aboutZ(spread), aboutY(-twist), hanging),
    // Elbow and wrist share the roll, so that neither is wrung thin.
    Forearm: multiply(armRest, aboutX(-bend), aboutY(-roll / 2), hanging),
    Hand: multiply(armRest, aboutY(-roll / 2), hanging),
  };
}

const [thighLength, shinLength] = [hip[1] - knee[1], knee[1] - ankle[1]];
/** The height by which a lifted foot's toes have straightened. */
const toeRelease = 0.12;

/**
 * Two-bone IK. The foot rolls on its ball or its heel, so that no tilt puts it through the floor.
 * @type {(shift: number[], hips: number[], foot: number[]) => Record<string, number[]>}
 */
function leftLeg(shift, hips, [outward, up, forward, tilt, toesOut]) {
  const heading = aboutY(toesOut);
  const foot = multiply(heading, aboutX(tilt));
  const pivot = tilt > 0 ? ball : heel;
  const pivotAt = add([outward, up, forward], rotate([0, pivot[1], pivot[2]], heading));
  const ankleAt = add(pivotAt, rotate(subtract(ankle, pivot), foot));
  const hipAt = add(add(restPositions.hips, shift), rotate(subtract(hip, restPositions.hips), hips));

  const toHip = subtract(hipAt, ankleAt);
  const reach = Math.hypot(...toHip);
  if (up === 0 && reach > thighLength + shinLength)
    throw new Error(`A planted foot is ${(reach - thighLength - shinLength).toFixed(3)} out of the leg's reach.`);
  const angleBeside = (/** @type {number} */ near, /** @type {number} */ far) =>
    (Math.acos(Math.min((near * near + reach * reach - far * far) / (2 * near * reach), 1)) * 180) / Math.PI;
  const along = scale(toHip, 1 / reach);
  const hinge = normalize(cross(along, cross(rotate([1, 0, 0], heading), along)));
  const straight = fromAxes(hinge, along);
  const thigh = multiply(straight, aboutX(-angleBeside(thighLength, shinLength)));
  const shin = multiply(straight, aboutX(angleBeside(shinLength, thighLength)));
  return {
    Thigh: multiply(inverse(hips), thigh),
    Shin: multiply(inverse(thigh), shin),
    Foot: multiply(inverse(shin), foot),
    Toes: aboutX(-Math.max(tilt, 0) * Math.max(1 - (up / toeRelease) ** 2, 0)),
  };
}

/**
 * @param {Pose} pose
 * @returns {Record<string, number[]>} Each bone's rotation within its parent.
 */
export function rotationsOf(pose) {
  const trunk = Object.fromEntries(['hips', 'spine', 'chest', 'neck', 'head'].map((bone) => [bone, bent(pose[bone])]));
  const [x, y, z] = pose.shift;
  const left = { ...leftArm(pose.leftShoulder, pose.leftArm), ...leftLeg(pose.shift, trunk.hips, pose.leftFoot) };
  const right = {
    ...leftArm(pose.rightShoulder, pose.rightArm),
    ...leftLeg([-x, y, z], mirroredRotation(trunk.hips), pose.rightFoot),
  };
  return Object.fromEntries([
    ...Object.entries(trunk),
    ...Object.entries(left).map(([bone, rotation]) => [`left${bone}`, rotation]),
    ...Object.entries(right).map(([bone, rotation]) => [`right${bone}`, mirroredRotation(rotation)]),
  ]);
}
