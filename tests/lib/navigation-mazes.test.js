// Ways that are longer than any of Detour's buffers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init } from 'fwgl/navigation';
import { assertClose } from '../support/expect.js';
import { assertFollows, maze } from '../support/maze.js';
import { play, pointsAlong, walker } from '../support/walking.js';

await init();

test('a path through a maze of 60 by 60 reaches its goal, by the one way that there is', (t) => {
  const level = maze(t, 60);
  const { status, points } = level.navmesh.findPath(level.start, level.goal);
  assert.equal(status, 'complete');
  assertClose(points.at(-1), level.goal, 1e-4);
  assert.ok(points.length > 1024);
  assertFollows(level, pointsAlong(points, 0.2));
});

test('an agent walks all of a larger one, and never turns back', (t) => {
  const level = maze(t, 90);
  const { agent, node, events } = walker(level.scene, 1, 1, { speed: 8, acceleration: 200 });
  const { length } = agent.goTo(level.goal);
  const trail = [level.start];
  const seconds = play(level.scene, 1200, () => trail.push(node.position.toArray()) && events.length > 0);
  assert.deepEqual(events, ['arrive']);
  assertFollows(level, trail);
  assert.ok(seconds < (length / 8) * 1.25, `${seconds} s for ${length} m`);
});
