import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { XMLReader, XMLWriter } from 'fwgl';
import { Behaviour, Vision } from 'fwgl/game';
import { loadTranslations } from 'fwgl/locale';
import { NavMesh } from 'fwgl/navigation';
import { folder, openLevel, startLevel } from '../support/stealth.js';

const read = (path) => readFileSync(new URL(path, folder), 'utf8');
const spotOf = ({ position }) => [position.x, position.z];
const isNear = (node, [x, z], within = 0.15) => Math.hypot(node.position.x - x, node.position.z - z) < within;
const canReach = (scene, id) => NavMesh.of(scene).findPath(scene.find('alien'), scene.find(id)).status === 'complete';

function assertPerfect({ level, scene }) {
  assert.equal(level.outcome, 'won');
  assert.equal(level.stolen, level.cakes);
  assert.equal(level.history.has('chased'), false);
  assert.deepEqual(scene.warnings, []);
}

// This comes first, since behaviours stay registered.
test('levels open, run and save with none of the game’s code, as in the editor', async (t) => {
  for (const number of [1, 2, 3]) {
    const scene = await openLevel(t, number);
    const baseUrl = new URL(`levels/${number}.xml`, folder);
    assert.equal(new XMLWriter().write(scene, { baseUrl }), read(baseUrl));
    const start = spotOf(scene.find('guard'));
    scene.update(3);
    assert.equal(isNear(scene.find('guard'), start, 1), false);
    assert.deepEqual(scene.warnings, []);
  }
});

test('level 1 is won by following its hints', async (t) => {
  const game = await startLevel(t, 1);
  const { level } = game;
  assert.equal(level.hint, 'hintTap');
  game.tap('strawberry');
  assert.equal(level.hint, 'hintDraw');
  game.follow([-4, 3.2], [-1, 4], [5.5, 3.9]);
  assert.equal(level.hint, 'hintExit');
  game.tap('exit');
  assertPerfect(game);
});

test('level 2 is won by keeping behind crates', async (t) => {
  const game = await startLevel(t, 2);
  const { position: guard, node } = game.guard('guard');
  game.tap('shield', 4);
  game.tap('strawberry');
  game.until(() => guard.x > 4.4);
  game.until(() => guard.x < 2);
  game.tap('mint');
  game.follow([2, -1.8], [-1.2, -1.6], [-1.5, -0.3]);
  game.until(() => guard.x < -3.9 && guard.z > -2.1);
  game.until(() => guard.x > -3.8);

  const cover = Behaviour.allIn(game.scene).find((each) => isNear(each.node, [-2.5, -0.5])).node;
  const spot = [-1.5, 0, -0.45];
  assert.equal(Vision.of(node).sees(spot), false);
  cover.visible = false;
  assert.equal(Vision.of(node).sees(spot), true, 'only the crate was in the way');
  cover.visible = true;

  game.until(() => guard.x > -1);
  game.tap('chocolate');
  game.tap('exit');
  assertPerfect(game);
});

test('level 2 is lost by running down the hall', async (t) => {
  const game = await startLevel(t, 2);
  const sentry = game.guard('sentry');
  game.tap('strawberry');
  assert.equal(game.level.outcome, 'caught');
  assert.deepEqual(sentry.states.slice(0, 3), ['patrol', 'notice', 'chase']);

  game.scene.update(0.5);
  const where = spotOf(game.level.alien.node);
  game.walk(-6, 2.5);
  game.scene.update(1);
  assert.ok(isNear(game.level.alien.node, where, 0.3), 'a caught alien takes no orders');
});

test('level 3 is won by pushing a crate round the counter and onto the plate', async (t) => {
  const game = await startLevel(t, 3);
  const guard = game.guard('guard').position;
  const sentry = game.guard('sentry').node.rotation;
  function untilSentryTurnsNorth() {
    game.until(() => sentry.y > -50);
    game.until(() => sentry.y < -95);
  }
  game.walk(-3.6, 1.5);
  game.until(() => guard.z > 2.4);
  game.until(() => guard.z < 0);
  game.tap('weight', 2);
  game.walk(-0.5, 2.5);
  game.tap('weight', 2);
  assert.equal(canReach(game.scene, 'strawberry'), false);
  game.tap('weight');
  game.walk(2.5, 3.6);
  assert.equal(canReach(game.scene, 'strawberry'), true);

  untilSentryTurnsNorth();
  game.follow([3.5, 4.6], [6.1, 4.1]);
  untilSentryTurnsNorth();
  game.follow([3.5, 4.6], [2, 4.4], [-1.6, 2.5], [-2.5, 0.5]);
  game.until(() => guard.z > 0);
  game.tap('lemon');
  game.walk(-2.5, 0.5);
  game.until(() => guard.x < -1);
  game.until(() => sentry.y < -130);
  game.until(() => sentry.y > -110);
  game.follow([1, -0.6], [3.5, -1], [3.8, -3.9]);
  game.tap('exit');
  assertPerfect(game);
});

test('the exit does nothing while a cake is left', async (t) => {
  const game = await startLevel(t, 1);
  game.tap('strawberry');
  game.follow([-3, 3], [2, 3], [4.5, 1], [5.6, -3.6]);
  game.scene.update(0.5);
  assert.ok(isNear(game.level.alien.node, [5.6, -3.6]));
  assert.equal(game.level.stolen, 1);
  assert.equal(game.level.outcome, null);
  assert.equal(game.scene.find('lock').visible, true);
});

test('a guard patrols, chases, searches where he last saw the alien, and goes back to his round', async (t) => {
  const game = await startLevel(t, 1);
  const { node, machine, states, position } = game.guard('guard');
  // The corners of his route in the level's file.
  function watchRound() {
    for (const corner of [
      [-0.3, 2],
      [4.5, 2],
      [4.5, -1.5],
      [-0.3, -1.5],
    ])
      game.until(() => isNear(node, corner));
  }
  watchRound();
  assert.deepEqual(states, ['patrol']);

  game.until(() => position.z > -1.2);
  game.walk(-1.2, 3);
  game.until(() => machine.state === 'chase');
  game.level.alien.walkTo([-3.1, 0, -3.4]);
  game.until(() => machine.state === 'look');
  const [x, , z] = Vision.of(node).lastSeen(game.level.alien.node);
  assert.ok(x < -2 && z > 1.5, 'it was last seen going round the end of the wall');
  assert.ok(isNear(node, [x, z], 0.3));

  game.until(() => machine.state === 'patrol');
  watchRound();
  assert.deepEqual(states, ['patrol', 'notice', 'chase', 'search', 'look', 'return', 'patrol']);
  assert.equal(game.level.outcome, null);
});

test('a glimpse only puzzles a sentry, who then keeps his post', async (t) => {
  const game = await startLevel(t, 2);
  const sentry = game.guard('sentry');
  game.tap('shield', 4);
  game.tap('strawberry');
  game.scene.update(2);
  assert.deepEqual(sentry.states, ['patrol', 'notice', 'return', 'patrol']);
  assert.ok(isNear(sentry.node, [6.2, 2.5]));
});

test('a crate goes a tile away from the alien for each tap, but not into the counter', async (t) => {
  const game = await startLevel(t, 3);
  const crate = game.scene.find('weight');
  game.walk(-2.5, 2.5);
  game.tap('weight');
  assert.deepEqual(spotOf(crate), [-2.5, 0.5]);
  game.tap('weight');
  assert.deepEqual(spotOf(crate), [-2.5, 0.5]);

  game.walk(-3.6, 0.5);
  game.level.interactableOf(crate).use();
  game.until(() => crate.position.x > -2.2);
  game.tap('weight');
  assert.deepEqual(spotOf(crate), [-0.5, 0.5], 'a tap during a push makes one more');
});

test('a level that lacks a part says which', async (t) => {
  const { level } = await startLevel(t, 1);
  const xml = read('levels/1.xml').replace('id="alien"', 'id="martian"');
  const scene = await new XMLReader().parseText(xml, new URL('levels/1.xml', folder));
  t.after(() => scene.dispose());
  assert.throws(() => level.constructor.of(scene), { code: 'INVALID_SCENE', message: /needs a node with id="alien"/ });
});

test('every hint and label has its words in both languages', async () => {
  const levels = readdirSync(new URL('levels', folder)).map((name) => read(`levels/${name}`));
  const keys = [...`${levels}${read('index.html')}`.matchAll(/text: (\w+)|data-t[\w-]*="(\w+)"/g)].map(
    ([, hint, label]) => hint ?? label,
  );
  assert.ok(keys.includes('hintPlate') && keys.includes('pause'));
  const strings = await loadTranslations(new URL('strings.xml', folder));
  for (const key of keys) {
    const [english, portuguese] = ['en', 'pt'].map((language) => {
      strings.language = language;
      return strings.t(key);
    });
    assert.notEqual(english, portuguese, key);
  }
  assert.deepEqual(strings.warnings, []);
});
