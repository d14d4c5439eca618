// Clips that move to another skeleton.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, loadModel, SceneNode } from 'fwgl';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { humanoid, placeOf, radians, slide } from '../support/animated.js';
import { assertClose, fwglError } from '../support/expect.js';
import { buildHumanoid, danceFor, directionOf, pointOf, schemes, segmentsOf } from '../support/humanoids.js';

await init();

const { mixamo, unreal, rigify, numbered } = schemes;
const up = new Vector3(0, 1, 0);
const turnOf = (node) =>
  new Quaternion().setFromRotationMatrix(new Matrix4().extractRotation(new Matrix4().fromArray(node.worldMatrix)));
const seek = (models, time) => models.map((model) => model.play('dance', { time, loop: false }));

function dancer(names, options = {}) {
  const model = buildHumanoid(names, options);
  return model.addClip(danceFor(model, names, options.size));
}

/** @param facing - The degrees by which the target's model is turned from the source's. */
function assertSameLimbs([source, sourceNames], [target, targetNames], facing = 0, tolerance = 2e-3) {
  for (const time of [0, 0.37, 1, 1.81, 2]) {
    seek([source, target], time);
    for (const [i, ends] of segmentsOf(targetNames).entries()) {
      const wanted = directionOf(source, ...segmentsOf(sourceNames)[i]).applyAxisAngle(up, radians(facing));
      assertClose(directionOf(target, ...ends).toArray(), wanted.toArray(), tolerance);
    }
  }
}

for (const [name, names] of Object.entries(schemes).filter(([, each]) => each !== numbered)) {
  test(`${name} skeletons give and take clips, whatever their pose, axes, size and facing`, () => {
    const source = dancer(mixamo, { size: 100, axes: 1 });
    const target = buildHumanoid(names, { size: 0.6, facing: 180, armDrop: 50, knee: 0.42, axes: 40 });
    const trunkOf = (model, { trunk, neck }) =>
      [trunk[0], trunk.at(-1), neck.at(-1)].map((id) => turnOf(model.find(id)));
    const rests = [trunkOf(source, mixamo), trunkOf(target, names)];
    target.addClips(source);
    assertSameLimbs([source, mixamo], [target, names], 180);

    // The hips, the chest and the head have turned alike, as seen from each one's front.
    const about = new Quaternion(0, 1, 0, 0);
    const turns = [trunkOf(source, mixamo), trunkOf(target, names)].map((now, i) =>
      now.map((each, k) => each.multiply(rests[i][k].invert())),
    );
    for (const [k, turn] of turns[0].entries())
      assertClose(about.clone().multiply(turn).multiply(about).angleTo(turns[1][k]), 0, 2e-3);
    if (names.limb('finger', 0) !== '-') {
      const finger = (model, { limb }) => directionOf(model, limb('finger', 0), limb('fingertip', 0));
      assertClose(finger(target, names).toArray(), finger(source, mixamo).applyQuaternion(about).toArray(), 2e-3);
    }

    const giver = dancer(names, { armDrop: 35, facing: 90, axes: 7 });
    assertSameLimbs([giver, names], [buildHumanoid(unreal, { axes: 90 }).addClips(giver), unreal], -90);
  });
}

test('the hips travel in proportion to the legs, and the lower foot keeps its height', () => {
  const source = dancer(mixamo, { size: 100 });
  const small = buildHumanoid(unreal, { size: 0.5, axes: 3 }).addClips(source);
  const stocky = buildHumanoid(unreal, { knee: 0.3, axes: 3 }).addClips(source);
  const lowest = (model, { limb }, size) =>
    Math.min(
      ...[0, 1].flatMap((side) => [
        pointOf(model.find(limb('foot', side))).y / size - 0.1,
        pointOf(model.find(limb('toes', side))).y / size - 0.02,
      ]),
    );
  for (const time of [0, 0.5, 1.2, 2]) {
    seek([source, small, stocky], time);
    assertClose(placeOf(small.find('pelvis')), [0.1 * time, 0.475 - 0.025 * time, 0.25 * time], 1e-4);
    assertClose(lowest(stocky, unreal, 1), lowest(source, mixamo, 100), 1e-3);
  }
});

test('limbs that hang from the root, as in a rig for IK, stay joined to the body', () => {
  const source = dancer(mixamo);
  const whole = buildHumanoid(rigify, { armDrop: 40, axes: 5 }).addClips(source);
  const loose = buildHumanoid(rigify, { armDrop: 40, axes: 5, loose: ['thigh', 'foot', 'clavicle', 'upperArm'] });
  seek([whole, loose.addClips(source)], 1.5);
  for (const id of [...segmentsOf(rigify).flat(), 'DEF-toe.L', 'DEF-spine.006'])
    assertClose(placeOf(loose.find(id)), placeOf(whole.find(id)), 1e-4);
});

test('nodes between the bones, and above them, are allowed for', () => {
  const source = dancer(mixamo, { axes: 2 });
  const root = source.addObject(new SceneNode({ id: 'root' }));
  root.addObject(source.find('mixamorig:Hips'));
  const { tracks } = slide('', [0, 0, 0], [0, 70, 0], { target: 'root', property: 'rotation', seconds: 2 });
  source.addClip({ name: 'dance', tracks: [...danceFor(root, mixamo).tracks, ...tracks] });

  const target = new SceneNode();
  const body = target.addObject(buildHumanoid(unreal, { size: 100, axes: 9 }));
  body.scale = 0.01;
  for (const id of ['calf_l', 'lowerarm_r', 'spine_02']) {
    const bone = body.find(id);
    const pivot = bone.parentNode.addObject(new SceneNode({ id: `${id}_$AssimpFbx$_PreRotation` }));
    pivot.setMatrix(bone.matrix);
    Object.assign(pivot.addObject(bone), { position: [0, 0, 0], rotation: [0, 0, 0] });
  }
  assertSameLimbs([source, mixamo], [target.addClips(source), unreal]);
  assertClose(placeOf(target.find('pelvis')), placeOf(source.find('mixamorig:Hips')), 1e-4);
});

test('the same skeleton, under another prefix, plays the very same keyframes', () => {
  const source = dancer(mixamo, { axes: 4 });
  const rename = (id) => id.replace('mixamorig:', 'mixamorig12');
  const names = {
    trunk: mixamo.trunk.map(rename),
    neck: mixamo.neck.map(rename),
    limb: (...all) => rename(mixamo.limb(...all)),
  };
  const target = buildHumanoid(names, { axes: 4 }).addClips(source);
  seek([source, target], 0.777);
  for (const id of segmentsOf(mixamo).flat())
    assertClose(target.find(rename(id)).worldMatrix, source.find(id).worldMatrix, 1e-6);
});

test('a map pairs the bones whose names say nothing, in either skeleton', () => {
  const pairs = segmentsOf(mixamo)
    .flat()
    .map((id, i) => [id, segmentsOf(numbered).flat()[i]]);
  const source = dancer(mixamo);
  const target = buildHumanoid(numbered, { size: 2, armDrop: 45, axes: 6 });
  assert.throws(
    () => target.addClips(source),
    fwglError('UNKNOWN_NAME', /It needs "mixamorig:Hips".*This node has "b0", "b1".*"bones"/),
  );
  assert.throws(
    () => target.addClips(source, { bones: { Hips: 'b00x' } }),
    fwglError('UNKNOWN_NAME', /no bone "b00x"/),
  );
  assert.deepEqual(target.animations, []);
  assertSameLimbs([source, mixamo], [target.addClips(source, { bones: Object.fromEntries(pairs) }), numbered]);

  const giver = dancer(numbered, { axes: 8 });
  const bones = Object.fromEntries(pairs.map((pair) => pair.toReversed()));
  assertSameLimbs([giver, numbered], [buildHumanoid(mixamo).addClips(giver, { bones }), mixamo]);
});

test('a clip of one arm moves only that arm', () => {
  const wave = slide('dance', [0, 0, 0], [0, 0, 90], { target: 'mixamorig:LeftArm', property: 'rotation' });
  const target = buildHumanoid(unreal, { armDrop: 45, axes: 3 });
  const others = () => ['hand_r', 'foot_l', 'head'].flatMap((id) => placeOf(target.find(id)));
  const before = others();
  seek([target.addClips(buildHumanoid(mixamo).addClip(wave))], 1);
  assertClose(directionOf(target, 'upperarm_l', 'hand_l').toArray(), [0, 1, 0]);
  assert.deepEqual(others(), before);
});

test("a skin's bind pose is the neutral one, however its bones have been left", async () => {
  const source = dancer(mixamo);
  const [plain, posed] = [await loadModel(humanoid), await loadModel(humanoid)];
  for (const id of ['hips', 'spine', 'head', 'leftFoot']) posed.find(id).rotation = [10, 15, -5];
  seek([plain.addClips(source), posed.addClips(source)], 1);
  for (const id of ['hips', 'chest', 'head', 'leftFoot', 'rightHand'])
    assertClose(turnOf(posed.find(id)).angleTo(turnOf(plain.find(id))), 0, 1e-3);
});

test('other skeletons are matched by name, whatever the prefix, case and separators', () => {
  const chain = (...ids) => {
    const top = new SceneNode();
    for (const id of ids) top.addObject(new SceneNode({ id }));
    return top;
  };
  const ids = ['mixamorig:Tail_01', 'Armature|LeftWing', 'mixamorig1Jaw', 'wing.R', 'Fin', 'fin'];
  const tracks = ids.flatMap((target, i) => slide('', [0, 0, 0], [i + 1, 0, 0], { target }).tracks);
  const target = chain('fin', 'RightWing', 'Armature_jaw', 'wing_l', 'TAIL 1', 'Fin');
  seek([target.addClips(chain(...ids).addClip({ name: 'dance', tracks }))], 1);
  assert.deepEqual(
    target.objects.map(({ position }) => position.x),
    [6, 4, 3, 2, 1, 5],
  );
});

test("an FBX node's pivots count as part of its transform", () => {
  const source = new SceneNode();
  const pivot = source.addObject(
    new SceneNode({ id: 'tail_$AssimpFbx$_PreRotation', position: [0, 2, 0], rotation: [0, 0, 40] }),
  );
  pivot.addObject(new SceneNode({ id: 'tail' }));
  source.addClip(slide('dance', [0, 0, 0], [60, 0, 0], { target: 'tail', property: 'rotation' }));
  const target = new SceneNode();
  target.addObject(new SceneNode({ id: 'tail', position: [0, 2, 0], rotation: [0, 0, 40] }));
  seek([source, target.addClips(source)], 0.6);
  assertClose(target.find('tail').worldMatrix, source.find('tail').worldMatrix);
});
