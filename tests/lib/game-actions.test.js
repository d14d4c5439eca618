import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { Cube, Scene, XMLReader, XMLWriter } from 'fwgl';
import { Actions, init, Machine, World } from 'fwgl/game';
import { assertClose, fwglError } from '../support/expect.js';

before(() => init());

/** Steps are tenths of a second, and the log says in which each thing happened. */
function stage() {
  const scene = new Scene();
  scene.on('warning', () => {});
  const world = new World(scene, { step: 0.1 });
  const log = [];
  const note = (text) => log.push(`${world.stepCount} ${text}`);
  return { scene, world, log, note, node: scene.addObject(new Cube()) };
}

function fighter(definitions, options) {
  const made = stage();
  const actions = new Actions(made.node, { actions: definitions, ...options });
  for (const name of Object.keys(definitions))
    actions.on(name, {
      start: () => made.note(name),
      end: (completed) => made.note(`${name} ${completed ? 'ends' : 'is cancelled'}`),
    });
  return { ...made, actions };
}

describe('actions', () => {
  test('windup, duration and cooldown take the same steps, from wherever the action is performed', () => {
    for (const start of [(world, go) => world.after(0.1, go), (world, go) => world.onStep(go)]) {
      const { scene, world, actions, log, note } = fighter({ punch: { duration: 0.3, windup: 0.1, cooldown: 0.15 } });
      const progress = [];
      actions.on('punch', { effect: () => note('hit'), step: (_, part) => progress.push(part) });
      start(world, () => actions.perform('punch'));
      world.onStep(() => world.stepCount > 1 && actions.perform('punch'));
      scene.update(0.6);
      assert.deepEqual(log, ['1 punch', '2 hit', '4 punch ends', '6 punch']);
      assertClose(progress, [1 / 3, 2 / 3, 1]);
    }
  });

  test('a refusal says why, and changes nothing', () => {
    const { scene, actions } = fighter(
      {
        jump: { requires: 'grounded !stunned', cooldown: 0.5, uses: '' },
        kick: { duration: 0.2, cost: 60 },
        punch: {},
      },
      { recovery: 10 },
    );
    const why = (name) => {
      const { energy } = actions;
      assert.deepEqual([actions.can(name), actions.perform(name), actions.energy], [false, false, energy]);
      return Object.values(actions.whyNot(name));
    };
    assert.throws(() => actions.perform('jump'), fwglError('INVALID_ARGUMENT', /actions.condition\('grounded'/));
    let isStunned = true;
    actions.condition('grounded', () => true).condition('stunned', () => isStunned);
    assert.deepEqual(why('jump'), ['condition', 'jump', '!stunned', '"jump" requires "!stunned".']);
    isStunned = false;
    assert.deepEqual([actions.perform('kick'), actions.perform('jump'), actions.current], [true, true, 'kick']);
    assert.deepEqual(why('punch'), ['busy', 'punch', 'kick', '"punch" must wait for "kick".']);
    scene.update(0.2);
    assert.deepEqual(why('jump'), ['cooldown', 'jump', '', '"jump" is cooling down for another 0.3 s.']);
    assert.deepEqual(why('kick'), ['energy', 'kick', '', '"kick" needs 60 energy, and there is 42.']);
    assert.throws(() => actions.perform('pnuch'), fwglError('INVALID_ARGUMENT', /Did you mean "punch"/));
    actions.reset();
    assert.deepEqual([actions.whyNot('jump'), actions.whyNot('kick')], [null, null]);
  });

  test('a held action drains until it is stopped, interrupted or spent', () => {
    const { scene, actions, log } = fighter(
      { block: { held: true, drain: 100, interruptible: true }, punch: {} },
      { recovery: 50 },
    );
    actions.perform('block');
    scene.update(0.3);
    assertClose(actions.energy, 70);
    actions.stop('block');
    actions.perform('block');
    actions.perform('punch');
    actions.perform('block');
    scene.update(0.8);
    const atThree = ['block ends', 'block', 'block is cancelled', 'punch', 'punch ends', 'block'].map(
      (text) => `3 ${text}`,
    );
    assert.deepEqual(log, ['0 block', ...atThree, '11 block is cancelled']);
    assert.deepEqual([actions.energy, actions.whyNot('block').reason], [0, 'energy']);
  });

  const moves = {
    combo: { sequence: 'punch punch leap' },
    punch: { duration: 0.2, cooldown: 0.1, cost: 10 },
    jump: { duration: 0.1, cost: 20 },
    kick: { duration: 0.3, cost: 30 },
    leap: { together: ['jump', 'kick'] },
  };

  test('a sequence waits for cooldowns and keeps others out, and parts together end with the last', () => {
    const { scene, actions, log } = fighter(moves);
    actions.perform('combo');
    scene.update(0.2);
    assert.equal(actions.whyNot('kick').detail, 'combo');
    scene.update(1);
    const expected = `0 combo,0 punch,2 punch ends,3 punch,5 punch ends,5 leap,5 jump,5 kick,6 jump ends,8 kick ends,8 leap ends,8 combo ends`;
    assert.deepEqual([log, actions.energy], [expected.split(','), 30]);
  });

  test('parts together start all or none, and a sequence is cancelled by a part that fails', () => {
    const { scene, actions, log } = fighter(moves, { maxEnergy: 45 });
    assert.deepEqual([actions.perform('leap'), log, actions.energy], [false, [], 45]);
    actions.perform('combo');
    scene.update(1);
    assert.deepEqual(log.slice(-2), ['5 punch ends', '5 combo is cancelled']);
    actions.maxEnergy = 100;
    actions.reset();
    actions.perform('leap');
    actions.cancel('jump');
    assert.deepEqual(log.slice(-3), ['10 jump is cancelled', '10 kick is cancelled', '10 leap is cancelled']);
  });

  test('a handler may cancel its own action, start another, or dispose the node', () => {
    const { scene, node, actions, log, note } = fighter({
      a: { duration: 1 },
      b: { duration: 0.1 },
      c: { duration: 1, uses: '' },
    });
    actions.on('a', { start: () => actions.cancel(), effect: () => note('never'), end: () => actions.perform('b') });
    actions.on('b', { end: () => node.dispose() });
    actions.on('c', { step: () => note('never') });
    actions.perform('a');
    actions.perform('c');
    scene.update(2);
    assert.deepEqual(log, ['0 a', '0 a is cancelled', '0 b', '0 c', '1 b ends']);
  });

  test('a faulty list is refused with its cause, and the node keeps the actions that it had', async () => {
    const { node, actions } = fighter({ a: {} });
    for (const [list, message] of [
      [{ a: { sequence: 'b' }, b: { together: 'a' } }, /made of itself: a, b, a/],
      [{ jump: {}, b: { sequence: 'jmup' } }, /no action "jmup". Did you mean "jump"/],
      [{ a: {}, b: { sequence: 'a' }, c: { together: 'a b' } }, /"a" twice at once/],
      [{ a: { duration: 1, windup: 2 } }, /windup of 2/],
      [{ a: { cooldwn: 1 } }, /Did you mean "cooldown"/],
      [[{ name: 'a' }, { name: 'a' }], /"a" is used twice/],
    ]) {
      assert.throws(() => new Actions(node, { actions: list }), fwglError('INVALID_ARGUMENT', message));
      assert.throws(() => (actions.actions = list), fwglError('INVALID_ARGUMENT', message));
    }
    assert.deepEqual([Actions.of(node) === actions, actions.perform('a')], [true, true]);
    const xml = '<scene>\n<actions><action name="a" sequence="a"/></actions></scene>';
    await assert.rejects(new XMLReader().parseText(xml), fwglError('INVALID_SCENE', /line 2.*made of itself/));
  });

  test('they are saved and read back', async () => {
    const { scene, actions } = fighter({ ...moves, shout: { uses: '', requires: '!hoarse' } }, { recovery: 3 });
    const [again] = Actions.allIn(await new XMLReader().parseText(new XMLWriter().write(scene)));
    assert.deepEqual([again.actions, again.recovery], [actions.actions, 3]);
  });
});

describe('a state machine', () => {
  const guard = `<scene><world step=".1"/><machine>
    <state name="patrol"/> <state name="chase"/> <state name="search"/> <state name="stunned"/>
    <transition from="patrol search" to="chase" when="sees"/>
    <transition from="chase" to="search" when="!sees"/>
    <transition from="search stunned" to="patrol" after=".4"/>
    <transition to="stunned" on="hit"/>
  </machine></scene>`;

  test('follows conditions, times and events from a file', async () => {
    const scene = await new XMLReader().parseText(guard);
    const [machine, world] = [Machine.of(scene), World.of(scene)];
    const log = [];
    machine.condition('sees', () => world.stepCount === 3 || world.stepCount === 4);
    machine.onChange((to, from) => log.push(`${world.stepCount} ${from} to ${to}`));
    machine.on('chase', {
      enter: () => log.push('enter'),
      step: () => log.push(machine.time),
      exit: (to) => log.push(to),
    });
    scene.update(1);
    assert.deepEqual(log, [
      '1 null to patrol',
      'enter',
      '3 patrol to chase',
      0,
      0.1,
      'search',
      '5 chase to search',
      '9 search to patrol',
    ]);
    assert.deepEqual(
      [machine.send('hit'), machine.send('hit'), machine.state, machine.previous],
      [true, false, 'stunned', 'patrol'],
    );
    assert.throws(() => machine.send('hti'), fwglError('INVALID_ARGUMENT', /Did you mean "hit"/));
    assert.throws(() => machine.on('chase', { entre() {} }), fwglError('INVALID_ARGUMENT', /Did you mean "enter"/));
  });

  test('a condition with no test is harmless with no code, and a warning with some', async () => {
    const scene = await new XMLReader().parseText(guard);
    scene.on('warning', () => {});
    scene.update(1);
    assert.deepEqual(scene.warnings, []);
    Machine.of(scene).condition('see', () => true);
    scene.update(1);
    assert.equal(scene.warnings.length, 1);
    assert.match(scene.warnings[0].message, /"sees" has no test.*Did you mean "see"/);
  });

  test('a change that is asked for in mid-change waits its turn, and a circle is an error', () => {
    const { scene, node, log, note } = stage();
    const machine = new Machine(node, { states: 'a b c', transitions: [{ from: 'b', to: 'c', on: 'next' }] });
    machine.on('a', {
      enter: () => [machine.go('b'), machine.send('next'), note('entered a')],
      exit: () => note('left a'),
    });
    machine.onChange(note);
    scene.update(0.1);
    assert.deepEqual(log, ['1 entered a', '1 a', '1 left a', '1 b', '1 c']);
    const stop = machine.on('c', { enter: () => machine.reset() });
    assert.throws(() => machine.reset(), fwglError('LIMIT_EXCEEDED', /circles/));
    stop();
    machine.go('b');
    assert.equal(machine.state, 'b');
    assert.throws(() => (machine.states = ['a']), fwglError('INVALID_ARGUMENT', /no state "c"/));
  });
});
