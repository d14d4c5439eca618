// Real characters dance the samba of a third file. three.js reads that file and poses it, to compare with.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { init, loadModel, Scene, writeGlb } from 'fwgl';
import { AnimationMixer, Vector3 } from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { humanoid } from '../support/animated.js';
import { corpus, modernCorpus, needsCorpus, needsModernCorpus } from '../support/corpus.js';
import { assertClose } from '../support/expect.js';
import { directionOf, pointOf, schemes, segmentsOf } from '../support/humanoids.js';
import { assertValidGlb } from '../support/validate.js';

await init();

const fileOf = (name) => join(modernCorpus, 'characters', name);
const namesFrom = (limbs, sides) => ({ limb: (part, side) => limbs[part]?.replace('%', sides[side]) });
const ownNames = namesFrom(
  {
    upperArm: '%UpperArm',
    forearm: '%Forearm',
    hand: '%Hand',
    thigh: '%Thigh',
    shin: '%Shin',
    foot: '%Foot',
    toes: '%Toes',
  },
  ['left', 'right'],
);

/** The heights of the ankles and toes. */
const feetOf = (pointAt, { limb }) =>
  [0, 1].flatMap((side) => ['foot', 'toes'].map((part) => pointAt(limb(part, side)).y));
const legOf = (pointAt, { limb }) =>
  pointAt(limb('thigh', 0)).distanceTo(pointAt(limb('shin', 0))) +
  pointAt(limb('shin', 0)).distanceTo(pointAt(limb('foot', 0)));
const hipJointsOf = (pointAt, { limb }) => pointAt(limb('thigh', 0)).lerp(pointAt(limb('thigh', 1)), 0.5);

/** Returns a function that says how far it has travelled, and how high its lower foot is, in lengths of its leg. */
function measurer(pointAt, names) {
  const [feet, leg, start] = [feetOf, legOf, hipJointsOf].map((of) => of(pointAt, names));
  return () => {
    const { x, z } = hipJointsOf(pointAt, names).sub(start).divideScalar(leg);
    return [x, z, Math.min(...feetOf(pointAt, names).map((y, i) => y - feet[i])) / leg];
  };
}

function sambaInThree() {
  const group = new FBXLoader().parse(new Uint8Array(readFileSync(fileOf('Samba Dancing.fbx'))).buffer, '');
  const mixer = new AnimationMixer(group);
  const pointAt = (id) => group.getObjectByName(id.replace(':', '')).getWorldPosition(new Vector3());
  const measure = measurer(pointAt, schemes.mixamo);
  mixer.clipAction(group.animations[0]).play();
  return [0, 1.3, 3.1, 5.52, 8, 10.9, 13.3, 16.7].map((time) => {
    mixer.setTime(time);
    const limbs = segmentsOf(schemes.mixamo).map(([from, to]) => pointAt(to).sub(pointAt(from)).normalize());
    return { time, limbs, measures: measure() };
  });
}

describe('the samba', needsModernCorpus, () => {
  let loading;
  const load = () => {
    loading ??= Promise.all([loadModel(fileOf('Samba Dancing.fbx')), sambaInThree()]);
    return loading;
  };

  for (const [name, file, names] of [
    ['Y Bot', fileOf('Y_Bot.fbx'), schemes.mixamo],
    ['the Knight', fileOf('Knight.glb'), schemes.kayKit],
    ['the sample character', humanoid, ownNames],
  ]) {
    test(`${name} dances it, with its feet on the ground`, async () => {
      const [samba, frames] = await load();
      const scene = new Scene();
      const hero = scene.addObject(await loadModel(file));
      const measure = measurer((id) => pointOf(hero.find(id)), names);
      hero.addClips(samba, { name: 'samba' });
      for (const { time, limbs, measures } of frames) {
        hero.play('samba', { time });
        for (const [i, ends] of segmentsOf(names).entries())
          assertClose(directionOf(hero, ...ends).toArray(), limbs[i].toArray(), 0.02);
        assertClose(measure(), measures, 0.01);
        assert.ok(Math.abs(measures[2]) < 0.1);
      }
      assert.deepEqual(scene.warnings, []);
      scene.dispose();
    });
  }

  test('a GLB of the Knight has it', async () => {
    const [samba, frames] = await load();
    const knight = await loadModel(fileOf('Knight.glb'));
    const bytes = await writeGlb(knight.addClips(samba, { name: 'samba', inPlace: true }));
    await assertValidGlb(bytes);
    const again = await loadModel(bytes);
    const places = frames.map(({ time, limbs }) => {
      again.play('samba', { time });
      assertClose(directionOf(again, 'upperarm.l', 'lowerarm.l').toArray(), limbs[0].toArray(), 0.02);
      return pointOf(again.find('hips')).setY(0).toArray();
    });
    for (const place of places) assertClose(place, places[0]);
  });
});

test(
  "CesiumMan's numbered bones, in a file whose up is Z, give the sample character his walk",
  needsCorpus,
  async () => {
    const man = await loadModel(join(corpus, 'gltf/CesiumMan/glTF-Binary/CesiumMan.glb'));
    const hero = await loadModel(humanoid);
    for (const time of [0.3, 0.9, 1.4]) {
      for (const model of [man, hero]) model.play(man.animations[0], { time });
      for (const [his, ours] of [
        ['leg_joint_L_1 leg_joint_L_2', 'leftThigh leftShin'],
        ['leg_joint_R_2 leg_joint_R_3', 'rightShin rightFoot'],
        ['Skeleton_arm_joint_L__3_ Skeleton_arm_joint_L__2_', 'leftForearm leftHand'],
      ])
        assertClose(
          directionOf(hero, ...ours.split(' ')).toArray(),
          directionOf(man, ...his.split(' ')).toArray(),
          0.02,
        );
    }
  },
);
