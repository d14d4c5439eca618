import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { openArena } from '../bench/arena.js';
import { humanoid } from '../bench/crowd-models.js';
import { raceLoaders } from '../bench/loading.js';
import { contestants, contestantsFor, crowdContestants, difference, mostDifference } from '../bench/race.js';

let arena;
before(async () => {
  arena = await openArena('llvmpipe');
});
after(() => arena?.close());

test("the benchmark's contestants draw the same picture, and its check can tell when they do not", async () => {
  const pictureAfter = async (contestant, everyCube) => {
    const runner = await arena.enter(contestant, { cubes: 127, everyCube });
    await runner.time(4);
    const picture = await runner.picture();
    await runner.page.close();
    return picture;
  };
  const reference = await pictureAfter(contestants[1], true);
  for (const contestant of contestants.toSpliced(1, 1, await arena.addBareSweep())) {
    assert.ok(difference(await pictureAfter(contestant, true), reference) <= mostDifference, contestant.name);
  }
  assert.ok(difference(await pictureAfter(contestants[0], false), reference) > mostDifference);
});

test("each workload's contestants draw the same picture", async () => {
  for (const [name, factor] of Object.entries({ mixed: 0.03, still: 0.002, lights: 0.1 })) {
    const pictures = [];
    for (const contestant of contestantsFor(name)) {
      const runner = await arena.enter(contestant, { workload: name, factor });
      await runner.time(2);
      pictures.push([contestant.name, await runner.picture()]);
      await runner.page.close();
    }
    for (const [contestant, picture] of pictures) {
      const differing = difference(picture, pictures[1][1]);
      assert.ok(differing <= mostDifference, `${name}: ${contestant} differs in ${differing}`);
    }
  }
});

test("the crowd's contestants draw the same picture, and its check can tell one frame from the next", async () => {
  const pictures = [];
  for (const contestant of crowdContestants) {
    const runner = await arena.enterCrowd(contestant, 9, humanoid);
    await runner.time(4);
    pictures.push({ name: contestant.name, picture: await runner.picture(), next: await runner.picture() });
    await runner.page.close();
  }
  const reference = pictures[1].picture;
  for (const { name, picture, next } of pictures) {
    const differing = difference(picture, reference);
    assert.ok(differing <= mostDifference, `${name} differs in ${differing}`);
    assert.ok(difference(next, reference) > mostDifference, `${name} does not move`);
  }
});

test("the loading benchmark's contestants draw the same triangles", async () => {
  const counts = [];
  for await (const { fwgl, archive, three } of raceLoaders(arena, { scale: 0.01, rounds: 1 }))
    counts.push([fwgl, archive, three].map(([{ triangles }]) => triangles));
  assert.deepEqual(
    counts,
    [10_000, 10_000, 10_000, 990 * 12].map((count) => [count, count, count]),
  );
});
