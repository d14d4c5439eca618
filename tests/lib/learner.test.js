import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { crc32 } from 'node:zlib';
import { Scene } from 'fwgl';
import { init, Learner } from 'fwgl/ai';
import { assertClose, fwglError } from '../support/expect.js';

const basics = { features: { distance: 4, enemyBlocking: 2 }, actions: ['punch', 'kick', 'block'], seed: 1 };
const near = { distance: 0, enemyBlocking: 0 };
const far = { distance: 3, enemyBlocking: 1 };
const make = (options) => new Learner({ ...basics, ...options });

function shares(learner, state, among) {
  const draws = 20_000;
  const choices = Array.from({ length: draws }, () => learner.choose(state, among));
  return learner.actions.map((action) => choices.filter((each) => each === action).length / draws);
}

function learnFrom(text, options, events) {
  const learner = make(options);
  if (text) learner.load(text);
  for (const event of events) learner.observe(...event);
  return learner;
}

function trained(options) {
  const learner = make(options);
  learner.observe(near, 'punch', 30);
  learner.observe(near, 'kick', 10);
  learner.observe(near, 'block', -50);
  learner.observe(far, 'kick', 0.1);
  return learner;
}

test('init is needed, can be retried and repeated, and leaves the 3D engine alone', async () => {
  assert.throws(make, fwglError('NOT_INITIALIZED', /from 'fwgl\/ai', and await init\(\)/));
  await assert.rejects(init('fwgl-ai.wasm'), fwglError('INVALID_ARGUMENT', /such as \{ wasm: url \}/));
  await assert.rejects(init({ wasm: new Uint8Array(8) }), fwglError('INVALID_WASM', /not WebAssembly/));
  await Promise.all([init(), init()]);
  const learner = trained();
  await init();
  assert.equal(learner.best(near), 'punch');
  assert.throws(() => new Scene(), { code: 'NOT_INITIALIZED' });
});

describe('summed rewards', () => {
  test('it knows no action until it sees one done', () => {
    const learner = make();
    assert.equal(learner.choose(near), null);
    learner.observe(near, 'punch', -1);
    assert.deepEqual(learner.known, ['punch']);
    assert.equal(learner.choose(far), 'punch');
    assert.equal(learner.choose(far, ['kick']), null);
    learner.clear();
    assert.deepEqual([learner.choose(near), learner.known, learner.entries()], [null, [], []]);
  });

  test('a choice is in proportion to the positive utilities, with an epsilon chance of any known action', () => {
    assert.equal(shares(trained({ epsilon: 0 }), near)[2], 0);
    assertClose(shares(trained({ epsilon: 0 }), near), [0.75, 0.25, 0], 0.012);
    assertClose(shares(trained({ epsilon: 0.3 }), near), [0.7 * 0.75 + 0.1, 0.7 * 0.25 + 0.1, 0.1], 0.012);
    assertClose(shares(trained({ epsilon: 0.3 }), near, ['kick', 'block']), [0, 0.85, 0.15], 0.012);
  });

  test('where nothing has paid, it tries what has not failed', () => {
    const learner = trained({ epsilon: 0 });
    learner.observe(far, 'kick', -5);
    assertClose(shares(learner, far), [0.5, 0, 0.5], 0.012);
  });

  test('forgetting follows a change of style, and spares other states', () => {
    const [steady, forgetful] = [0, 0.1].map((forgetting) => {
      const learner = make({ forgetting });
      learner.observe(far, 'block', 7);
      for (let i = 0; i < 100; i++) learner.observe(near, 'punch', 1);
      for (let i = 0; i < 10; i++) learner.observe(near, 'kick', 1);
      return learner;
    });
    assert.deepEqual(steady.utilities(near), { punch: 100, kick: 10, block: 0 });
    const series = (count) => (1 - 0.9 ** count) / 0.1;
    assertClose(Object.values(forgetful.utilities(near)), [series(100) * 0.9 ** 10, series(10), 0], 1e-9);
    assert.deepEqual([steady.best(near), forgetful.best(near), forgetful.utilities(far).block], ['punch', 'kick', 7]);
  });

  test('a seed fixes the choices', () => {
    const choices = (learner) => Array.from({ length: 50 }, () => learner.choose(near));
    assert.deepEqual(choices(trained({ seed: 5 })), choices(trained({ seed: 5 })));
    assert.notDeepEqual(choices(trained({ seed: 5 })), choices(trained({ seed: 6 })));
  });

  test('states of 63 features do not collide, and wider keys are refused', () => {
    const featuresOf = (count, value) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`f${i}`, value]));
    const learner = make({ features: featuresOf(63, 2) });
    for (let i = 0; i < 63; i++) learner.observe({ ...featuresOf(63, true), [`f${i}`]: false }, 'kick', i);
    assert.deepEqual(
      learner.entries().map(({ state, utilities }) => [Object.values(state).indexOf(0), utilities.kick]),
      Array.from({ length: 63 }, (_, i) => [i, i]),
    );
    assert.throws(() => make({ features: featuresOf(33, 4) }), fwglError('LIMIT_EXCEEDED', /"f31".*64 bits/));
    assert.throws(() => make({ features: featuresOf(65, 1) }), fwglError('LIMIT_EXCEEDED', /at most 64 features/));
  });
});

for (const method of ['sum', 'q-learning', 'sarsa'])
  test(`${method}: what it has never seen, it never does`, () => {
    const learner = make({ method, epsilon: 0.5 });
    learner.observe(near, 'punch', -10, far, 'kick');
    learner.observe(near, 'block', -10);
    assert.deepEqual([shares(learner, near)[1], shares(learner, far)[1]], [0, 0]);
  });

describe('Q-learning and SARSA', () => {
  test('one event moves a utility by the formula', () => {
    const after = (method, ...next) => {
      const learner = make({ method, learningRate: 0.5, discount: 0.8, epsilon: 0.2 });
      learner.observe(far, 'punch', 20);
      learner.observe(far, 'kick', -8);
      learner.observe(near, 'punch', 3, ...next);
      return learner.utilities(near).punch;
    };
    assertClose(after('q-learning', far, 'kick'), 0.5 * (3 + 0.8 * 10));
    assertClose(after('sarsa', far, 'kick'), 0.5 * (3 + 0.8 * -4));
    assertClose(after('sarsa', far), 0.5 * (3 + 0.8 * (0.9 * 10 + 0.1 * -4)));
    assertClose(after('sarsa', null), 0.5 * 3);
  });

  // Twelve columns by four rows. The start and the goal are the ends of row 0, and the cliff lies between them.
  const moves = { up: [0, 1], down: [0, -1], left: [-1, 0], right: [1, 0] };
  const start = { x: 0, y: 0 };
  function step({ x, y }, move) {
    const to = { x: Math.min(Math.max(x + moves[move][0], 0), 11), y: Math.min(Math.max(y + moves[move][1], 0), 3) };
    if (to.y > 0 || to.x === 0) return [to, -1];
    return to.x === 11 ? [null, -1] : [start, -100];
  }

  function walkCliff(method, seed) {
    const actions = Object.keys(moves);
    const learner = new Learner({ features: { x: 12, y: 4 }, actions, method, discount: 1, seed });
    learner.teach(...actions);
    let lateRewards = 0;
    for (let episode = 0; episode < 1000; episode++)
      for (let [at, move] = [start, learner.choose(start)]; at; ) {
        const [next, reward] = step(at, move);
        const nextMove = next && learner.choose(next);
        learner.observe(at, move, reward, next, nextMove);
        if (episode >= 500) lateRewards += reward;
        [at, move] = [next, nextMove];
      }
    const route = [];
    for (let at = start; at && route.length < 50; at = step(at, learner.best(at))[0]) route.push(at);
    return { steps: route.length, row: route.find(({ x }) => x === 6).y, reward: lateRewards / 500 };
  }

  test('on the cliff, Q-learning takes the edge, and SARSA keeps away from it and falls less', () => {
    for (const seed of [1, 2, 3, 4, 5]) {
      const [bold, careful] = [walkCliff('q-learning', seed), walkCliff('sarsa', seed)];
      assert.deepEqual([bold.steps, bold.row], [13, 1]);
      assert.ok(careful.row >= 2 && careful.steps === 11 + 2 * careful.row, JSON.stringify(careful));
      assert.ok(careful.reward > bold.reward + 10);
    }
  });
});

describe('saved memories', () => {
  const stored = readFileSync(new URL('../stored/learner-version-1.json', import.meta.url), 'utf8');

  function resealed(change) {
    const file = { ...JSON.parse(stored), ...change };
    const checksum = crc32(JSON.stringify([file.method, file.features, file.actions, file.known, file.states]));
    return JSON.stringify({ ...file, checksum });
  }

  test('version 1 opens, however an editor has laid it out', () => {
    const spread = `\ufeff${JSON.stringify(JSON.parse(stored), null, '\t').replaceAll('\n', '\r\n')}`;
    for (const text of [stored, spread, resealed({}), trained().save()]) {
      const learner = make();
      learner.load(text);
      assert.deepEqual(learner.known, basics.actions);
      assert.deepEqual(learner.entries(), [
        { state: near, utilities: { punch: 30, kick: 10, block: -50 }, counts: { punch: 1, kick: 1, block: 1 } },
        { state: far, utilities: { punch: 0, kick: 0.1, block: 0 }, counts: { punch: 0, kick: 1, block: 0 } },
      ]);
    }
  });

  test('features and actions match by name', () => {
    const learner = make({ features: { enemyBlocking: 2, distance: 4 }, actions: ['block', 'punch', 'kick'] });
    learner.load(stored);
    assert.deepEqual(learner.entries(), trained().entries());
  });

  test('a damaged or foreign one is refused, and the learner keeps its own', () => {
    const learner = make();
    learner.observe(far, 'block', 4);
    const before = learner.save();
    const [row] = JSON.parse(stored).states;
    for (const [text, code, message] of [
      ['', 'INVALID_ARCHIVE', /empty/],
      [stored.slice(0, -20), 'INVALID_ARCHIVE', /not whole JSON/],
      [stored.replace('30', '31'), 'INVALID_ARCHIVE', /checksum/],
      [resealed({ states: [[[0], [], []]] }), 'INVALID_ARCHIVE', /"states"/],
      [resealed({ known: ['fly'] }), 'INVALID_ARCHIVE', /"known"/],
      [resealed({ states: [row, row] }), 'INVALID_ARCHIVE', /State 2: It is there twice/],
      [resealed({ states: [[[4, 0], row[1], row[2]]] }), 'INVALID_ARCHIVE', /State 1: .*"distance".*not 4/],
      [resealed({ version: 2 }), 'UNSUPPORTED_VERSION', /version 2/],
      ['{"score":3}', 'UNSUPPORTED_FORMAT', /not a learner's memory/],
      [null, 'INVALID_ARGUMENT', /text that save\(\) gave, not null/],
      [make({ features: { distance: 5, enemyBlocking: 2 } }).save(), 'INVALID_ARGUMENT', /other features.*distance: 5/],
      [make({ actions: ['punch'] }).save(), 'INVALID_ARGUMENT', /other actions/],
      [make({ method: 'sarsa' }).save(), 'INVALID_ARGUMENT', /another method.*sarsa.*sum/],
    ]) {
      assert.throws(() => learner.load(text), fwglError(code, message));
      assert.equal(learner.save(), before);
    }
  });
});

test('a wrong call says why, and teaches nothing', () => {
  const learner = make();
  for (const [event, code, message] of [
    [[{ ...near, height: 1 }, 'punch', 1], 'UNKNOWN_NAME', /no feature "height".*distance, enemyBlocking/],
    [[near, 'slap', 1], 'UNKNOWN_NAME', /no action "slap".*punch, kick, block/],
    [[near, 'punch', 1, far, 'slap'], 'UNKNOWN_NAME', /"slap"/],
    [[{ distance: 0 }, 'punch', 1], 'INVALID_ARGUMENT', /"enemyBlocking".*not undefined/],
    [[near, 'punch', 1, { ...near, distance: 9 }], 'INVALID_ARGUMENT', /not 9/],
    ...[4, -1, 1.5, Number.NaN, '1'].map((distance) => [
      [{ ...near, distance }, 'punch', 1],
      'INVALID_ARGUMENT',
      /"distance" must be a whole number from 0 to 3/,
    ]),
    ...[Number.NaN, Number.POSITIVE_INFINITY, 1e300, '1', undefined].map((reward) => [
      [near, 'punch', reward],
      'INVALID_ARGUMENT',
      /reward must be a finite number/,
    ]),
  ])
    assert.throws(() => learner.observe(...event), fwglError(code, message));
  assert.throws(() => learner.choose({ ...near, distance: 4 }), fwglError('INVALID_ARGUMENT', /not 4/));
  assert.throws(() => learner.teach('punch', 'slap'), { code: 'UNKNOWN_NAME' });
  assert.throws(() => Object.assign(learner, { epsilon: 2 }), fwglError('INVALID_ARGUMENT', /from 0 to 1/));
  assert.deepEqual([learner.known, learner.entries(), learner.epsilon], [[], [], 0.1]);

  for (const [options, message] of [
    [{ epsilom: 0 }, /no option "epsilom"/],
    [{ features: { distance: 0 } }, /"distance" must have a whole number of values/],
    [{ features: ['distance'] }, /features must be an object/],
    [{ actions: [] }, /actions must be a list/],
    [{ actions: ['kick', 'kick'] }, /"kick" is listed twice/],
    [{ method: 'deep' }, /sum, q-learning, sarsa/],
    [{ seed: 0.5 }, /seed must be a whole number/],
  ])
    assert.throws(() => make(options), fwglError('INVALID_ARGUMENT', message));

  learner.dispose();
  learner.dispose();
  assert.throws(() => learner.choose(near), { code: 'DISPOSED' });
});

test('merged sums are those of one learner that saw all the events', () => {
  const options = { forgetting: 0.1 };
  const shared = trained(options).save();
  const mine = [
    [near, 'punch', 5],
    [far, 'block', 2],
  ];
  const theirs = [
    [near, 'kick', 7],
    [near, 'punch', -1],
    [{ distance: 1, enemyBlocking: 0 }, 'kick', 3],
  ];
  const merged = learnFrom(shared, options, mine);
  merged.merge(learnFrom(shared, options, theirs).save(), shared);
  const numbersOf = (learner) => learner.entries().flatMap((entry) => Object.values(entry).flatMap(Object.values));
  assertClose(numbersOf(merged), numbersOf(learnFrom(shared, options, [...mine, ...theirs])), 1e-9);
  const before = merged.save();
  assert.throws(() => merged.merge(shared, '{'), fwglError('INVALID_ARCHIVE', /damaged/));
  assert.equal(merged.save(), before);
});

test('merged estimates are a mean, weighted by their events', () => {
  const options = { method: 'q-learning', learningRate: 1 };
  const merged = learnFrom(null, options, [[near, 'punch', 10]]);
  merged.merge(learnFrom(null, options, [...Array(3).fill([near, 'punch', 2]), [near, 'kick', 5]]).save());
  assert.deepEqual([merged.utilities(near), merged.known], [{ punch: 4, kick: 5, block: 0 }, ['punch', 'kick']]);
});
