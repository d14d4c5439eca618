import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { Cube, init, Joint, loadAction, loadScene, Scene, SceneNode, XMLReader, XMLWriter } from 'fwgl';
import { root } from '../../scripts/lib/shell.mjs';
import { actionXml, advance, ease, placeOf, radians } from '../support/animated.js';
import { assertClose, folderWith, fwglError } from '../support/expect.js';

await init();

const actionOf = (text) => loadAction(join(folderWith({ 'action.xml': text }), 'action.xml'));

/** Two joints whose ranges of 0 to 100 make an angle a percentage. */
function staged() {
  const scene = new Scene();
  const dofs = ['x', 'y', 'z'].map((_, i) => ({ axis: [0, 0, 0].with(i, 1), min: 0, max: 100 }));
  const [a, b] = ['a', 'b'].map((id, i) => scene.addObject(new Joint({ id, dofs: dofs.slice(0, 3 - 2 * i) })));
  return { scene, a, b };
}

/** The first angle at each time, which must be the same at any frame rate. */
async function anglesAt(times, ...plays) {
  const actions = await Promise.all(plays.map(([text]) => actionOf(text)));
  const runs = [1, 7, 240].map((steps) => {
    const { scene, a } = staged();
    for (const [i, action] of actions.entries()) scene.play(action, plays[i][1]);
    return times.map((time, i) => advance(scene, time - (times[i - 1] ?? 0), steps) ?? a.angles[0]);
  });
  for (const run of runs) assertClose(run, runs[0], 1e-6);
  return runs[0];
}

test('a joint turns about its pivots, outermost first, within its ranges, and leaves its own transform alone', () => {
  const dofs = [
    { pivot: [0, 1, 0], axis: [0, 2, 0], min: -90, max: 90 },
    { pivot: [0, 1, 0], min: -30, max: 60, rest: 10 },
  ];
  const joint = new Joint({ dofs, position: [5, 0, 0], angles: [90, 500] });
  const tip = joint.addObject(new Cube({ position: [0, 3, 0] }));
  assert.deepEqual(
    [joint.angles, [...joint.position], [...joint.rotation]],
    [
      [90, 60],
      [5, 0, 0],
      [0, 0, 0],
    ],
  );
  const expected = [5, 1 + 2 * Math.cos(radians(60)), 2 * Math.sin(radians(60))];
  assertClose(placeOf(tip), expected);
  assertClose(placeOf(joint.setMatrix(joint.matrix).clone().objects[0]), expected);
  const scene = new Scene();
  scene.addObject(joint);
  assert.equal(scene.raycast([5, expected[1], 9], [0, 0, -1]).object, tip);
  joint.angles = -45;
  assert.deepEqual(
    [joint.angles, joint.toRest().angles],
    [
      [-45, 60],
      [0, 10],
    ],
  );
  assert.throws(() => Object.assign(joint, { angles: [1, 2, 3] }), fwglError('INVALID_ARGUMENT', /joint's 2 degrees/));
  assert.throws(
    () => new Joint({ dofs: [{}, { min: 5, max: 1 }] }),
    fwglError('INVALID_ARGUMENT', /dofs\[1\].*min \(5\)/),
  );
  assert.throws(() => new Joint({ dofs: [{}, {}, {}, {}] }), fwglError('INVALID_ARGUMENT', /at most three/));
});

test('chained segments start where the last one ended, hold between, and reach their targets', async () => {
  const segments = [
    ['FLEX', 0.5, 0.75, 0.2],
    ['FLEXION', 0, 0.25, 0.8],
    ['FLEX', 0.9, 0.9, 1],
  ];
  const times = [0.25, 1, 1.5, 2.5, 3.5, 3.7, 99];
  assertClose(await anglesAt(times, [actionXml([['a', 4, ...segments]])]), [20, 80, 80, 50, 20, 100, 100]);
  const eased = actionXml([['a', 4, ...segments]], { curve: 'ease-in_ease-out', speed: 2 });
  assertClose(await anglesAt([0.125, 1.375], [eased]), [80 * ease(0.25), 80 - 60 * ease(0.75)]);
});

test('a cycle waits for its longest movement, and later laps start from where the first ended', async () => {
  const movements = [
    ['a', 2, ['FLEX', 0, 0.5, 1], ['FLEX', 0.5, 1, 0.4]],
    ['b', 3, ['FLEX', 0, 1, 1]],
  ];
  const cycle = actionXml(movements, { cycle: true });
  assertClose(await anglesAt([0.5, 2.5, 3.5, 4.5, 3e6 + 0.5], [cycle]), [50, 40, 70, 70, 70], 1e-5);
  const { scene, a } = staged();
  scene.play(await actionOf(cycle), { speed: 1e30 });
  scene.update(1e30);
  assert.ok(a.angles[0] >= 40 && a.angles[0] <= 100);
});

test('the higher priority has a degree of freedom, then the later action, and within one the first segment', async () => {
  const slow = actionXml([['a', 4, ['FLEX', 0, 0.5, 0.4], ['FLEX', 0.75, 1, 0]]], { name: 'slow' });
  const jerk = actionXml([['a', 2.5, ['FLEX', 0.4, 1, 1]]], { name: 'jerk' });
  const times = [0.5, 1.75, 2.75, 3.5];
  // The last segment of the slow one starts from where the other has left the joint.
  assertClose(await anglesAt(times, [jerk, { priority: 2 }], [slow]), [10, 60, 100, 50]);
  assertClose(await anglesAt(times, [slow], [jerk]), [10, 60, 100, 50]);
  assertClose(await anglesAt(times, [jerk], [slow]), [10, 35, 100, 50]);
  const twice = actionXml([
    ['a', 1, ['FLEX', 0, 1, 0.2]],
    ['a', 1, ['FLEX', 0, 1, 0.9]],
  ]);
  assertClose(await anglesAt([0.5, 2], [twice]), [10, 20]);
});

test('an error overshoots and settles, in each generation of the format', async () => {
  const error = '<error overshoot=".5" offset=".1" peak_time=".8"/>';
  assertClose(
    await anglesAt([0.4, 0.8, 0.9, 1], [actionXml([['a', 1, ['FLEX', 0, 1, 0.3, error]]])]),
    [30, 60, 50, 40],
  );
  const plain = actionXml([['a', 1, ['FLEX', 0, 1, 0.3]]]);
  const second = plain.replace('"linear"/>', '"linear"><overshoot value=".5"/><offset value=".1"/></interpolation>');
  assertClose(await anglesAt([0.45, 0.9, 1], [second]), [30, 60, 40]);
  const first = plain.replace('><interpolation type="linear"/>', ' interpolation="linear">');
  assertClose(await anglesAt([0.25], [first]), [7.5]);
  assertClose(await anglesAt([0.25], [first.replace(' interpolation="linear"', '')]), [30 * ease(0.25)]);
});

test('noise keeps within half its amplitude, is smooth, and is gone at the end', async () => {
  const noisy = actionXml([
    ['a', 2, ['FLEX', 0, 0.05, 0.5], ['FLEX', 0.05, 1, 0.5, '<noise amplitude=".2" length=".1"/>']],
  ]);
  const offsets = (
    await anglesAt(
      Array.from({ length: 96 }, (_, i) => 0.1 + i * 0.02),
      [noisy],
    )
  ).map((angle) => angle - 50);
  assertClose([offsets[0], offsets.at(-1)], [0, 0], 1e-6);
  assert.ok(Math.max(...offsets) > 2 && Math.min(...offsets) < -2 && offsets.every((offset) => Math.abs(offset) <= 10));
  assert.ok(offsets.slice(1).every((offset, i) => Math.abs(offset - offsets[i]) < 3.3));
});

test('an action is paused, wound back after its end, and announces its times', async () => {
  const { scene, a } = staged();
  const action = await actionOf(actionXml([['a', 4, ['TWIST', 0, 0.5, 1], ['TWIST', 0.5, 1, 0.5]]], { speed: 2 }));
  assert.deepEqual(action, { name: 'test', duration: 2, joints: ['a'] });
  a.angles = [5, 0, 20];
  const playback = scene.play(action, { time: 0.5 });
  const log = [];
  for (const event of [1.5, 'end']) playback.on(event, () => log.push([event, a.angles[2]]));
  playback.paused = true;
  scene.update(9);
  assertClose(a.angles, [5, 0, 60]);
  playback.paused = false;
  advance(scene, 3, 6);
  assert.deepEqual(log, [
    [1.5, 75],
    ['end', 50],
  ]);
  playback.time = 0.25;
  assertClose(a.angles, [5, 0, 40]);
  assert.match(new XMLWriter().write(scene), /id="a" angles="5 0 20"/);
});

test('a missing joint is a warning that lists the others, and a bad file is an error with its line', async () => {
  const { scene, a } = staged();
  scene.play(
    await actionOf(
      actionXml(
        [
          ['a', 0, ['FLEX', 0, 1, 7]],
          ['knee', 0, ['FLEX', 0, 1, 1]],
        ],
        { cycle: true },
      ),
    ),
  );
  scene.update(0.01);
  assert.equal(a.angles[0], 100);
  assert.match(scene.warnings.join(), /line 3: There is no joint "knee". There are "a", "b"/);
  const playing = async (movements) => scene.play(await actionOf(actionXml(movements)));
  await assert.rejects(playing([['knee', 1, ['FLEX', 0, 1, 1]]]), fwglError('UNKNOWN_NAME', /no joint "knee"/));
  await assert.rejects(
    playing([['b', 1, ['ADDUCT', 0, 1, 1]]]),
    fwglError('UNKNOWN_NAME', /line 2.*ADDUCT.*"b" has 1/),
  );
  await assert.rejects(
    playing([['a', 1, ['BEND', 0, 1, 1]]]),
    fwglError('INVALID_SCENE', /action.xml, line 2.*"FLEX".*not "BEND"/),
  );
  await assert.rejects(playing([['a', 1, ['FLEX', 1, 0.5, 1]]]), fwglError('INVALID_SCENE', /before its initialTime/));
  await assert.rejects(playing([['a', -1, ['FLEX', 0, 1, 1]]]), fwglError('INVALID_SCENE', /duration must be from 0/));
  await assert.rejects(loadAction(join(root, 'scenes/lamp.xml')), fwglError('INVALID_SCENE', /must be <action>/));
  await assert.rejects(loadScene(join(root, 'scenes/actions/pick.xml')), fwglError('INVALID_SCENE', /loadAction/));
});

function planarArm(elbow) {
  const shoulder = new Joint({ id: 'shoulder', dofs: [{}] });
  const forearm = shoulder.addObject(new Joint({ id: 'elbow', position: [3, 0, 0], dofs: [elbow] }));
  return { shoulder, forearm, hand: forearm.addObject(new SceneNode({ position: [2, 0, 0] })) };
}

test("an arm that reaches takes the cosine rule's angles, from straight, on the side that its range allows", () => {
  const bend = (Math.acos((4 ** 2 - 3 ** 2 - 2 ** 2) / (2 * 3 * 2)) * 180) / Math.PI;
  for (const sign of [1, -1]) {
    const { forearm, hand } = planarArm({ min: Math.min(0, sign * 150), max: Math.max(0, sign * 150) });
    assertClose([hand.reach([4, 0, 0]), ...placeOf(hand), ...forearm.angles], [0, 4, 0, 0, sign * bend], 1e-4);
  }
});

test('out of reach, or of range, it comes as near as it can and says how far that is', () => {
  const { shoulder, forearm, hand } = planarArm({ min: 0, max: 90 });
  assertClose([hand.reach([0, 9, 0]), ...placeOf(hand)], [4, 0, 5, 0], 1e-3);
  assertClose([hand.reach([-1, 0, 0]), ...forearm.angles], [Math.hypot(3, 2) - 1, 90], 1e-3);
  shoulder.angles = 0;
  assertClose([forearm.reach([3, 1, 0], { from: 'elbow', tip: [1, 0, 0] }), ...shoulder.angles], [0, 0]);
  assert.throws(() => hand.reach([0, 0, 0], { from: 'wrist' }), fwglError('UNKNOWN_NAME', /"elbow", "shoulder"/));
  assert.throws(() => new Cube().reach([0, 0, 0]), fwglError('UNKNOWN_NAME', /in no joint/));
  assert.throws(() => hand.reach([Number.NaN, 0, 0]), fwglError('INVALID_ARGUMENT', /NaN/));
});

test('the sample arm finds again any point that it has been at', async () => {
  const scene = await loadScene(join(root, 'scenes/robot-arm.xml'));
  const joints = ['base', 'shoulder', 'elbow', 'wrist'].map((id) => scene.find(id));
  let seed = 1;
  const scramble = () => {
    for (const joint of joints) {
      joint.angles = joint.dofs.map(({ min, max }) => {
        seed = (seed * 48271) % 2147483647;
        return min + ((max - min) * seed) / 2147483647;
      });
    }
  };
  for (let i = 0; i < 200; i++) {
    scramble();
    const goal = placeOf(scene.find('tip'));
    scramble();
    scene.find('tip').reach(goal);
    assertClose(placeOf(scene.find('tip')), goal, 1e-4);
  }
});

test('in a file, <reach> follows a node, <play> names an action, and neither changes what is saved', async () => {
  const folder = folderWith({ 'turn.xml': actionXml([['mast', 2, ['FLEX', 0, 1, 0.75]]]) });
  const xml = `<scene>
  <joint id="mast"><dof axis="0 0 1"/><group id="ball" position="2 0 0"/></joint>
  <joint angles="30" position="0 0 1">
    <dof min="-120" max="120"/>
    <group id="hand" position="2 0 0"><reach target="ball"/></group>
  </joint>
  <play action="turn.xml"/>
</scene>`;
  const scene = await new XMLReader().parseText(xml, `${folder}/`);
  scene.update(1);
  assertClose(placeOf(scene.find('hand')), [Math.SQRT2, Math.SQRT2, 1], 1e-3);
  scene.update(5);
  assert.equal(new XMLWriter().write(scene), xml);
  assertClose(placeOf(scene.find('hand')), [0, 2, 1], 1e-3);
  assert.match(new XMLWriter().write(scene, { baseUrl: `${folder}/deeper/` }), /action="..\/turn.xml"/);
});
