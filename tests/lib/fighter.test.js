import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { Scene, SceneNode } from 'fwgl';
import { init as initAi } from 'fwgl/ai';
import { Input, init as initGame, World } from 'fwgl/game';
import { seeded } from '../../scripts/samples/synth.mjs';
import { assertClose } from '../support/expect.js';
import { BarePad, game, playMatch, spar } from '../support/fighter.js';

const { attacks, guarding, jumping, missiles, moves, scripts, walking, LearningAi } = game;

before(() => Promise.all([initAi(), initGame()]));

const rest = () => {};
const press = (move) => (controls) => controls.press(move);
const guard = (controls) => controls.hold('block');
const walk = (x, y) => (controls) => controls.set('move', x, y);

/** A match whose fighters stand this far apart, round a point of the X axis. */
function ring(distance, middle = 0) {
  const match = new game.Match();
  const [left, right] = match.fighters;
  [left.x, right.x] = [middle - distance / 2, middle + distance / 2];
  left.face(right);
  right.face(left);
  const bout = { match, left, right, events: [], afterStep: rest };
  bout.run = (steps, leftDriver = rest, rightDriver = rest) => {
    const pads = [new BarePad(leftDriver), new BarePad(rightDriver)];
    for (let i = 0; i < steps && !match.result; i++) {
      for (const pad of pads) pad.poll();
      match.step(pads);
      bout.events.push(...match.events.map((event) => ({ ...event, step: match.steps })));
      bout.afterStep();
    }
    return bout;
  };
  bout.all = (type) => bout.events.filter((event) => event.type === type);
  return bout;
}

const strike = (attack, distance, answer) => ring(distance).run(1, press(attack), answer).run(150, rest, answer);
const damageOf = (...blow) => 100 - strike(...blow).right.health;

describe('the rules', () => {
  test('a fighter accelerates evenly to a top speed, in four directions, for no energy', () => {
    for (const [x, y] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ]) {
      const { left, run } = ring(4);
      const velocity = () => [left.speedForward, left.speedLeftward];
      run(3, walk(x, y));
      assertClose(velocity(), [(x * walking.acceleration) / 20, (y * walking.acceleration) / 20]);
      run(30, walk(x, y));
      assertClose(velocity(), [x * walking.topSpeed, y * walking.topSpeed * walking.sideways]);
      assert.ok((left.x + 2) * x - left.z * y > 0.9, 'up on the stick is away from the camera');
      assert.equal(left.energy, 100);
    }
  });

  test('they always face each other, and cannot pass through', () => {
    const bout = ring(2);
    const { left, right } = bout;
    bout.afterStep = () => {
      const distance = Math.hypot(right.x - left.x, right.z - left.z);
      assert.ok(distance > walking.closest - 1e-9);
      assertClose([left.x + left.facingX * distance, left.z + left.facingZ * distance], [right.x, right.z]);
      assertClose([right.facingX, right.facingZ], [-left.facingX, -left.facingZ]);
    };
    bout.run(60, walk(1, 0), walk(-1, 0)).run(60, walk(0.6, 0.8));
    assert.ok(left.facingX < 0, 'it has walked round to the other side');
  });

  test('a punch is shortest and strongest, a kick longer, and a missile weakest and only from afar', () => {
    const damages = (attack) => [1, 1.4, 2, 4].map((distance) => damageOf(attack, distance));
    assert.deepEqual(damages('punch'), [10, 0, 0, 0]);
    assert.deepEqual(damages('kick'), [7, 7, 0, 0]);
    assert.deepEqual(damages('missile'), [0, 0, 0, 5]);
    assert.equal(strike('missile', 2).all('refusal')[0].reason, 'near');
  });

  test('a missile takes time to fly, and can be sidestepped', () => {
    const bout = strike('missile', 5);
    const flight = (bout.all('hit')[0].step - bout.all('throw')[0].step + 1) / 60;
    assertClose(flight, (5 - missiles.radius) / missiles.speed, 1 / 60);
    const dodged = ring(5).run(1, press('missile')).run(attacks.missile.windup).run(30, rest, walk(0, 1)).run(90);
    assert.deepEqual([dodged.right.health, dodged.all('miss').length, dodged.match.missiles], [100, 1, []]);
  });

  test('a block lessens damage, and leaves the striker open for longer', () => {
    assertClose([damageOf('punch', 1, guard), damageOf('missile', 4, guard)], [2, 1]);
    const isFreeAfter = (answer) =>
      ring(1).run(1, press('punch'), answer).run(moves.punch.length, rest, answer).left.isFree;
    assert.deepEqual([isFreeAfter(rest), isFreeAfter(guard)], [true, false]);
  });

  test('a jump is a parabola, and clears a kick but not a punch', () => {
    const bout = ring(3);
    let top = 0;
    bout.afterStep = () => {
      top = Math.max(top, bout.left.y);
    };
    bout.run(1, press('jump')).run(60);
    assertClose([top, bout.left.y], [jumping.speed ** 2 / (2 * jumping.gravity), 0], 0.06);
    const healthAfter = (attack) => ring(1).run(1, press(attack), press('jump')).run(60).right.health;
    assert.deepEqual([healthAfter('kick'), healthAfter('punch')], [100, 90]);
  });

  test('one who is punched out of a jump can do nothing until it lands', () => {
    const bout = ring(1).run(1, press('punch'), press('jump')).run(attacks.punch.windup);
    while (bout.right.y > 0) bout.run(1, rest, press('jump'));
    assert.equal(bout.all('start').length, 2);
    assert.ok(bout.match.steps < 50);
  });

  test('each move waits for its cooldown and costs energy, which comes back, and health does not', () => {
    for (const attack of ['punch', 'kick', 'missile']) {
      const { cost, length, cooldown } = moves[attack];
      const [first, second] = ring(4).run(70, press(attack)).all('start');
      assert.equal(second.step - first.step, length + cooldown);
      assertClose(ring(4).run(1, press(attack)).run(29).left.energy, 100 - cost + game.energyRecovery / 2);
    }
    assertClose(ring(4).run(60, guard).left.energy, 100 - moves.block.cost - guarding.drain);
    const tired = ring(4);
    tired.left.energy = 5;
    tired.run(1, press('kick')).run(20);
    assert.deepEqual([tired.all('start'), tired.all('refusal')[0].reason], [[], 'energy']);
    const { left, right } = strike('punch', 1).run(600);
    assert.deepEqual([left.energy, right.health], [100, 90]);
  });

  test('a hit knocks back, and one who leaves the ring loses', () => {
    const slide = attacks.kick.knockBack ** 2 / (2 * game.braking);
    assertClose(strike('kick', 1).right.x, 0.5 + slide, 0.05);
    const pushed = ring(1, game.ringRadius - 0.9)
      .run(1, press('kick'))
      .run(60);
    assert.deepEqual(pushed.match.result, { reason: 'ringOut', winner: pushed.left });
    const walked = ring(3).run(200, walk(-1, 0));
    assert.deepEqual(walked.match.result, { reason: 'ringOut', winner: walked.right });
  });

  test('a match ends in a knockout, or on time, and neither side has the edge', () => {
    const lastBlow = (leftDriver, rightDriver) => {
      const { match, left, right, run } = ring(1);
      left.health = right.health = 10;
      run(30, leftDriver, rightDriver);
      return [match.result.reason, match.fighters.indexOf(match.result.winner)];
    };
    const punch = press('punch');
    assert.deepEqual(lastBlow(punch, rest), ['knockout', 0]);
    assert.deepEqual(lastBlow(rest, punch), ['knockout', 1]);
    assert.deepEqual(lastBlow(punch, punch), ['knockout', -1]);
    const { match, left } = strike('kick', 1).run(9999);
    assert.deepEqual([match.steps, match.result], [3600, { reason: 'time', winner: left }]);
  });
});

describe('the AI', () => {
  const movesOf = (match, side) =>
    match.events.filter(({ type, by }) => type === 'start' && by === match.fighters[side]).map(({ move }) => move);

  /** The moves that a student starts in some matches, in which it goes on learning. */
  function movesAgainst(ai, opponent, matches, random) {
    const used = new Set();
    for (let i = 0; i < matches; i++)
      playMatch([opponent, ai.policy], random, (match) => {
        const learn = ai.watch(match, match.fighters[0]);
        return () => {
          learn();
          for (const move of movesOf(match, 1)) used.add(move);
        };
      });
    return used;
  }

  for (const method of ['sum', 'q-learning', 'sarsa'])
    test(`${method}: one that has never seen a kick never kicks, and once it has, it does`, () => {
      const [ai, random] = [new LearningAi(method, 1), seeded(1)];
      ai.learner.epsilon = 0.3;
      const boxer = (self) => (self.distance > attacks.punch.reach ? 'forward' : 'punch');
      assert.deepEqual([...movesAgainst(ai, boxer, 10, random)], ['punch']);
      assert.ok(movesAgainst(ai, scripts.rusher, 3, random).has('kick'));
    });

  test('with nothing to copy, it stands still', () => {
    const ai = new LearningAi('sum', 1);
    const { fighters, result } = spar(ai, () => 'wait', seeded(1));
    assert.deepEqual([fighters[1].x, result.winner, ai.learner.known], [1.6, null, ['wait']]);
  });

  test("a missile's late outcome is put down to its throw, whoever threw it", () => {
    const worthOfThrow = (side, dodge) => {
      const ai = new LearningAi('sum', 1);
      const bout = ring(4);
      const drivers = (thrower, other) => (side === 0 ? [thrower, other] : [other, thrower]);
      bout.afterStep = ai.watch(bout.match);
      bout.run(1, ...drivers(press('missile'), rest)).run(attacks.missile.windup);
      bout.run(30, ...drivers(rest, dodge));
      assert.deepEqual(ai.learner.known, [], 'it has not been judged yet');
      bout.run(120);
      return ai.learner.utilities({ distance: 3, enemy: 0, missile: 0, edge: 0 }).missile;
    };
    for (const side of [0, 1]) {
      assert.ok(worthOfThrow(side, rest) > 0);
      assert.ok(worthOfThrow(side, walk(0, 1)) < 0);
    }
  });

  test('it learns movement: backing over the edge costs', () => {
    const ai = new LearningAi('sum', 1);
    spar(ai, () => 'back', seeded(1));
    assert.ok(ai.learner.utilities({ distance: 3, enemy: 0, missile: 0, edge: 1 }).back < 0);
  });

  test('its saved memories are all that it has: loaded afresh, it learns on as if it had never been away', () => {
    const [stayed, returned] = [new LearningAi('sum', 1), new LearningAi('sum', 1)];
    spar(stayed, scripts.thrower, seeded(1));
    for (const [name, memory] of Object.entries(returned.memories)) memory.load(stayed.memories[name].save());
    for (const ai of [stayed, returned])
      playMatch([scripts.thrower, scripts.rusher], seeded(2), (match) => ai.watch(match));
    assert.deepEqual(returned.learner.entries(), stayed.learner.entries());
  });

  test('it learns to beat each script, which beats a random player', () => {
    const shareWon = (matches, side) =>
      matches.filter(({ result, fighters }) => result.winner === fighters[side]).length / matches.length;
    for (const [name, script] of Object.entries(scripts)) {
      const random = seeded(1);
      const unschooled = Array.from({ length: 50 }, () => playMatch([script, game.randomPlayer], random));
      assert.ok(shareWon(unschooled, 0) >= 0.8, name);
      const late = [1, 2, 3, 4, 5].flatMap((seed) => {
        const ai = new LearningAi('sum', seed);
        return Array.from({ length: 30 }, () => spar(ai, script, random)).slice(20);
      });
      assert.ok(shareWon(late, 1) >= 0.7, `${name}: ${shareWon(late, 1)}`);
    }
  });

  test("the benchmark's match is the one that real Inputs play in a scene's steps", () => {
    const expected = spar(new LearningAi('sum', 3), scripts.blocker, seeded(3));

    const [scene, match, ai, random] = [new Scene(), new game.Match(), new LearningAi('sum', 3), seeded(3)];
    const buttons = Object.fromEntries(game.moveNames.map((name) => [name, 'Space']));
    const inputs = [scripts.blocker, ai.policy].map((policy, side) => {
      const input = new Input(scene.addObject(new SceneNode()), { buttons, sticks: { move: 'WASD' } });
      input.driver = game.driverFor(policy, match.fighters[side], match, random);
      return input;
    });
    const learn = ai.watch(match, match.fighters[0]);
    World.for(scene).onStep(() => {
      match.step(inputs);
      learn();
    });
    while (!match.result) scene.update(1 / 60);
    scene.dispose();
    assert.deepEqual([match.steps, match.fighters], [expected.steps, expected.fighters]);
  });
});
