import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Cube, init, loadModel, Scene, XMLReader } from 'fwgl';
import { advance, humanoid, slide } from '../support/animated.js';
import { assertClose, fwglError } from '../support/expect.js';

await init();

/** In each clip x says which it is, and y how far through it. */
function staged(definition) {
  const scene = new Scene();
  const cube = scene.addObject(new Cube());
  for (const [name, x, seconds] of [
    ['idle', 10, 4],
    ['walk', 20, 2],
    ['run', 40, 1],
  ])
    cube.addClip(slide(name, [x, 0, 0], [x, 1, 0], { seconds, events: [{ name: 'step', time: seconds / 2 }] }));
  return { scene, cube, controller: definition && cube.setController(definition) };
}

const states = [{ name: 'idle' }, { name: 'walk' }, { name: 'run' }];

test('a blend weighs its two nearest clips, and keeps them in step', () => {
  const blend = { run: 5, idle: 0, walk: 1 };
  const { scene, cube, controller } = staged({
    parameters: { speed: 2 },
    states: [{ name: 'move', by: 'speed', blend }],
  });
  let steps = 0;
  controller.on('step', () => steps++);
  // A quarter of the way from walk to run, a stride takes 1.75 seconds.
  advance(scene, 1.75 * 2.6, 50);
  assertClose([cube.position.x, cube.position.y, steps], [25, 0.6, 3]);
  const xAt = (speed) => controller.set('speed', speed) && (scene.update(0) ?? cube.position.x);
  assertClose([-3, 0.5, 1, 99].map(xAt), [10, 15, 20, 40]);
});

test('conditions choose a transition, which fades for its time', () => {
  const { scene, cube, controller } = staged({
    parameters: { speed: 0, tired: false },
    states,
    transitions: [
      { from: 'idle', to: 'walk', when: 'speed>0.1', fade: 1 },
      { from: 'walk', to: 'run', when: 'speed >= 3 and not tired', fade: 0 },
      { to: 'idle', when: 'speed below .1' },
    ],
  });
  const entered = [];
  controller.on('enter', (state) => entered.push(state));
  scene.update(1);
  assertClose(cube.position.y, 0.25);
  controller.set('speed', 3).set('tired', true);
  advance(scene, 0.25, 5);
  assert.deepEqual([controller.state(), controller.get('tired')], ['walk', 1]);
  assertClose(cube.position.x, 12.5);
  controller.set('tired', false);
  scene.update(0.1);
  assertClose(cube.position.x, 40);
  controller.set('speed', 0);
  advance(scene, 1, 10);
  assert.deepEqual(entered, ['walk', 'run', 'idle']);
});

test('timed transitions come at their moment, whatever the frame rate', () => {
  for (const steps of [1, 3, 100]) {
    const transitions = [
      { from: 'idle', to: 'walk', after: 0.5, fade: 0 },
      { from: 'walk', to: 'run', after: 'end', fade: 0.5 },
    ];
    const { scene, cube } = staged({ states, transitions });
    advance(scene, 2.75, steps);
    // Half way from the end of the walk, which is held, to a quarter of the run.
    assertClose(cube.position, [30, (1 + 0.25) / 2, 0]);
  }
  const transitions = ['idle', 'walk'].map((from, i) => ({ from, to: ['walk', 'idle'][i], after: 1e-6 }));
  const { scene, cube } = staged({ states, transitions });
  scene.update(1e30);
  assert.ok(cube.position.x >= 10 && cube.position.x <= 20);
});

test('a trigger counts for one update, and can start its own state again', () => {
  const transitions = [
    { to: 'run', when: 'dash', fade: 0 },
    { from: 'run', to: 'idle', after: 'end', fade: 0 },
    { from: 'idle', to: 'walk', when: 'stroll' },
  ];
  const { scene, cube, controller } = staged({ triggers: ['dash', 'stroll'], states, transitions });
  for (let i = 0; i < 2; i++) {
    controller.trigger('dash').trigger('stroll');
    advance(scene, 0.5, 2);
    assertClose(cube.position, [40, 0.5, 0]);
  }
  advance(scene, 1, 4);
  assert.equal(controller.state(), 'idle');
  cube.setController(null);
  assert.deepEqual([cube.controller, controller.playing, cube.position.x], [null, false, 0]);
});

test('in a file, the legs walk while the arms punch, and each copy has a controller of its own', async () => {
  const scene = await new XMLReader().parseText(
    `<scene><model id="hero" src="humanoid.glb">
      <clip name="punch"><event name="impact" time=".3"/></clip>
      <controller parameters="strength: 1" triggers="punch">
        <layer name="legs"><state name="walk"/></layer>
        <layer name="arms" mask="spine" weight="strength">
          <state name="free" clip="none"/><state name="punch"/>
          <transition to="punch" when="punch" fade=".1"/><transition from="punch" to="free" after="end"/>
        </layer>
      </controller></model></scene>`,
    humanoid,
  );
  const hero = scene.find('hero');
  const twin = scene.addObject(hero.clone());
  const reference = await loadModel(humanoid);
  const turnIn = (clip, time, bone) => reference.play(clip, { time }) && reference.find(bone).quaternion;
  let impacts = 0;
  hero.controller.trigger('punch').on('impact', () => impacts++);
  advance(scene, 0.35, 7);
  assertClose(hero.find('leftThigh').quaternion, turnIn('walk', 0.35, 'leftThigh'));
  assertClose(hero.find('rightUpperArm').quaternion, turnIn('punch', 0.35, 'rightUpperArm'));
  assertClose(twin.find('rightUpperArm').quaternion, turnIn('walk', 0.35, 'rightUpperArm'));
  assert.deepEqual([hero.controller.state('arms'), twin.controller.state('arms'), impacts], ['punch', 'free', 1]);
  advance(scene, 1, 7);
  assertClose(hero.find('rightUpperArm').quaternion, turnIn('walk', 0.35, 'rightUpperArm'));
  assert.deepEqual(scene.warnings, []);
});

test('a mistake is named, and leaves the controller that was there', () => {
  const { cube, controller } = staged({ parameters: { speed: 0 }, triggers: ['jump'], states });
  const defining = (more) => () => cube.setController({ parameters: { speed: 0 }, states, ...more });
  const going = (more) => defining({ transitions: [{ to: 'run', ...more }] });
  for (const [work, code, message] of [
    [() => controller.set('sped', 1), 'UNKNOWN_NAME', /no parameter "sped". There is "speed"/],
    [() => controller.set('speed', Number.NaN), 'INVALID_ARGUMENT', /finite, not NaN/],
    [() => controller.trigger('speed'), 'UNKNOWN_NAME', /no trigger "speed". There is "jump"/],
    [() => controller.state('arms'), 'UNKNOWN_NAME', /no layer "arms"/],
    [defining({ states: [] }), 'INVALID_ARGUMENT', /at least one state/],
    [defining({ states: [{ name: 'swim' }] }), 'UNKNOWN_NAME', /no clip "swim". There are "idle", "walk", "run"/],
    [defining({ states: [{ name: 'a', blend: { idle: 0 } }] }), 'INVALID_ARGUMENT', /needs "by"/],
    [
      defining({ states: [{ name: 'a', by: 'speed', blend: { idle: 1, run: 1 } }] }),
      'INVALID_ARGUMENT',
      /Two of its clips/,
    ],
    [going({ to: 'fly', when: 'speed' }), 'UNKNOWN_NAME', /no state "fly". There are "idle"/],
    [going({ when: 'sped > 1' }), 'UNKNOWN_NAME', /"sped". There is "speed"/],
    [going({ when: 'speed > fast' }), 'INVALID_ARGUMENT', /needs a number after it, not "fast"/],
    [going({ when: 'speed > 1 or speed < 0' }), 'INVALID_ARGUMENT', /"or" out of place/],
    [going({}), 'INVALID_ARGUMENT', /needs "when" or "after"/],
  ])
    assert.throws(work, fwglError(code, message));
  assert.equal(cube.controller, controller);
});
