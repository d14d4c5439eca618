import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init } from 'fwgl/navigation';
import { assertFollows, maze } from '../support/maze.js';
import { pointsAlong } from '../support/walking.js';

await init();

test('a maze of more polygons than Detour can search has its way, and its nearest point to a goal outside', (t) => {
  const level = maze(t, 380);
  const { status, points } = level.navmesh.findPath(level.start, level.goal);
  assert.equal(status, 'complete');
  assertFollows(level, pointsAlong(points, 0.2));
  const partial = level.navmesh.findPath(level.start, [800, 0, 800]);
  assert.deepEqual([partial.status, level.cellOf(partial.points.at(-1))], ['partial', 380 * 380 - 1]);
});
