// Skeletons of any naming scheme, size, facing and rest pose, built with three.js's maths.
import { SceneNode } from 'fwgl';
import { Euler, Quaternion, Vector3 } from 'three';
import { placeOf, radians } from './animated.js';

const limbParts = ['clavicle', 'upperArm', 'forearm', 'hand', 'finger', 'fingertip', 'thigh', 'shin', 'foot', 'toes'];

/** `trunk` runs from the hips to the chest. In `limbs`, which follow `limbParts`, % is the side and - a missing bone. */
function scheme(trunk, neck, limbs, sides) {
  const [trunkNames, neckNames, limbNames] = [trunk, neck, limbs].map((names) => names.split(','));
  const limb = (part, side) => limbNames[limbParts.indexOf(part)].replace('%', sides[side]);
  return { trunk: trunkNames, neck: neckNames, limb };
}

export const schemes = {
  mixamo: scheme(
    'mixamorig:Hips,mixamorig:Spine,mixamorig:Spine1,mixamorig:Spine2',
    'mixamorig:Neck,mixamorig:Head',
    '%Shoulder,%Arm,%ForeArm,%Hand,%HandIndex1,%HandIndex2,%UpLeg,%Leg,%Foot,%ToeBase',
    ['mixamorig:Left', 'mixamorig:Right'],
  ),
  unreal: scheme(
    'pelvis,spine_01,spine_02,spine_03,spine_04,spine_05',
    'neck_01,neck_02,head',
    'clavicle_%,upperarm_%,lowerarm_%,hand_%,index_01_%,index_02_%,thigh_%,calf_%,foot_%,ball_%',
    'lr',
  ),
  rigify: scheme(
    'DEF-spine,DEF-spine.001,DEF-spine.002,DEF-spine.003',
    'DEF-spine.004,DEF-spine.005,DEF-spine.006',
    'DEF-shoulder.%,DEF-upper_arm.%,DEF-forearm.%,DEF-hand.%,DEF-f_index.01.%,DEF-f_index.02.%,DEF-thigh.%,DEF-shin.%,DEF-foot.%,DEF-toe.%',
    'LR',
  ),
  vrm: scheme(
    'J_Bip_C_Hips,J_Bip_C_Spine,J_Bip_C_Chest,J_Bip_C_UpperChest',
    'J_Bip_C_Neck,J_Bip_C_Head',
    '%Shoulder,%UpperArm,%LowerArm,%Hand,%Index1,%Index2,%UpperLeg,%LowerLeg,%Foot,%ToeBase',
    ['J_Bip_L_', 'J_Bip_R_'],
  ),
  unity: scheme(
    'hips,spine,chest',
    'neck,head',
    '%Shoulder,%UpperArm,%LowerArm,%Hand,%IndexProximal,%IndexIntermediate,%UpperLeg,%LowerLeg,%Foot,%Toes',
    ['left', 'right'],
  ),
  biped: scheme(
    'Bip01 Pelvis,Bip01 Spine,Bip01 Spine1',
    'Bip01 Neck,Bip01 Head',
    '% Clavicle,% UpperArm,% Forearm,% Hand,% Finger1,% Finger11,% Thigh,% Calf,% Foot,% Toe0',
    ['Bip01 L', 'Bip01 R'],
  ),
  kayKit: scheme(
    'hips,spine,chest',
    'head',
    '-,upperarm.%,lowerarm.%,hand.%,-,-,upperleg.%,lowerleg.%,foot.%,toes.%',
    'lr',
  ),
  bvh: scheme('Hips,Chest', 'Neck,Head', '%Collar,%Shoulder,%Elbow,%Wrist,-,-,%Hip,%Knee,%Ankle,%Toe', [
    'Left',
    'Right',
  ]),
  daz: scheme(
    'hip,abdomenLower,abdomenUpper,chestLower,chestUpper',
    'neckLower,neckUpper,head',
    '%Collar,%ShldrBend,%ForearmBend,%Hand,%Index1,%Index2,%ThighBend,%Shin,%Foot,%Toe',
    'lr',
  ),
  /** Names that say nothing. */
  numbered: scheme('b0,b1,b2', 'b3,b4', '%0,%1,%2,%3,-,-,%6,%7,%8,%9', ['p', 'q']),
};

/** A rotation that looks random, and is the same for the same number. */
export const rotationFor = (n, amount = 3) =>
  new Quaternion().setFromEuler(new Euler(...[12.9, 78.2, 37.7].map((k) => Math.sin(n * k + k) * amount)));

/**
 * At size 1, its legs are 0.8 long and its ankles 0.1 above the ground.
 * @param armDrop - In degrees: 0 is a T-pose.
 * @param axes - Chooses its bones' axes.
 * @param loose - The parts that are children of the model, and not of the bone before them.
 */
export function buildHumanoid(names, { size = 1, facing = 0, armDrop = 0, knee = 0.5, axes = 0, loose = [] } = {}) {
  const model = new SceneNode();
  const turn = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), radians(facing));
  const top = { node: model, at: new Vector3(), rotation: new Quaternion() };
  let count = 0;
  const add = (parent, id, place) => {
    if (id === '-') return parent;
    const at = new Vector3(...place).multiplyScalar(size).applyQuaternion(turn);
    const rotation = axes ? rotationFor(axes + count++) : new Quaternion();
    const toParent = parent.rotation.clone().invert();
    const node = parent.node.addObject(new SceneNode({ id }));
    node.position = at.clone().sub(parent.at).applyQuaternion(toParent).toArray();
    node.quaternion = toParent.multiply(rotation).toArray();
    return { node, at, rotation };
  };
  const hips = add(top, names.trunk[0], [0, 0.95, 0]);
  const spine = names.trunk.slice(1);
  const chest = spine.reduce((parent, id, i) => add(parent, id, [0, 0.95 + (0.4 * (i + 1)) / spine.length, 0]), hips);
  names.neck.reduce((parent, id, i) => add(parent, id, [0, 1.5 + i * 0.05, 0]), chest);
  for (const [side, x] of [1, -1].entries()) {
    const [out, down] = [Math.cos(radians(armDrop)), Math.sin(radians(armDrop))];
    const alongArm = (length) => [x * (0.2 + length * out), 1.45 - length * down, 0];
    const places = [[x * 0.05, 1.45, 0], ...[0, 0.3, 0.55, 0.65, 0.7].map(alongArm)];
    places.push([x * 0.1, 0.9, 0], [x * 0.1, knee, 0], [x * 0.1, 0.1, 0], [x * 0.1, 0.02, 0.15]);
    let parent = chest;
    for (const [i, part] of limbParts.entries()) {
      if (part === 'thigh') parent = hips;
      parent = add(loose.includes(part) ? top : parent, names.limb(part, side), places[i]);
    }
  }
  return model;
}

/** A clip of two seconds that turns every bone, and takes the hips to one side and forward. */
export function danceFor(model, names, size = 1) {
  const times = [0, 1, 2];
  const tracks = [];
  const visit = (node) => {
    const rest = new Quaternion(...node.quaternion);
    const values = times.map((time) =>
      rest
        .clone()
        .multiply(rotationFor(tracks.length * 3 + time, 0.3))
        .toArray(),
    );
    tracks.push({ target: node.id, property: 'quaternion', times, values });
    node.objects.forEach(visit);
  };
  model.objects.forEach(visit);
  const values = times.map((time) => [0.2 * time * size, (0.95 - 0.05 * time) * size, 0.5 * time * size]);
  return { name: 'dance', tracks: [...tracks, { target: names.trunk[0], property: 'position', times, values }] };
}

export const pointOf = (node) => new Vector3(...placeOf(node));

export const directionOf = (model, from, to) =>
  pointOf(model.find(to))
    .sub(pointOf(model.find(from)))
    .normalize();

/** The bones at the two ends of each upper arm, forearm, thigh and shin. */
export const segmentsOf = ({ limb }) =>
  [0, 1].flatMap((side) =>
    [
      ['upperArm', 'forearm'],
      ['forearm', 'hand'],
      ['thigh', 'shin'],
      ['shin', 'foot'],
    ].map((parts) => parts.map((part) => limb(part, side))),
  );
