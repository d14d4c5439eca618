import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { openArena } from '../bench/arena.js';
import { crowdOf } from '../bench/crowd.js';
import { humanoid } from '../bench/crowd-models.js';
import { effects } from '../bench/effects.js';
import { frameScenes } from '../bench/frame-scenes.js';
import { frameContestants, frameLikeness, serveModels } from '../bench/frames.js';
import { byPixels } from '../bench/likeness.js';
import { raceLoaders } from '../bench/loading.js';
import { raceLongTasks } from '../bench/long-tasks.js';
import { contestants, contestantsFor, crowdContestants } from '../bench/race.js';
import { surface } from '../bench/surface.js';
import { particles } from '../bench/systems/particles.js';
import { wave } from '../bench/systems/wave.js';

let arena;
before(async () => {
  arena = await openArena('llvmpipe');
});
after(() => arena?.close());

/** Of square pictures. */
const difference = (picture, reference) => byPixels.measure(picture, reference, Math.sqrt(reference.length / 4));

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
    assert.ok(difference(await pictureAfter(contestant, true), reference) <= byPixels.most, contestant.name);
  }
  const withAngles = await pictureAfter(contestants[1], 'setRotation');
  for (const contestant of contestants.toSpliced(1, 1)) {
    assert.ok(difference(await pictureAfter(contestant, 'setRotation'), withAngles) <= byPixels.most, contestant.name);
  }
  assert.ok(difference(await pictureAfter(contestants[0], false), reference) > byPixels.most);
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
      assert.ok(differing <= byPixels.most, `${name}: ${contestant} differs in ${differing}`);
    }
  }
});

test("the crowd's contestants draw the same picture, and its check can tell one frame from the next", async () => {
  const scene = crowdOf(9, { ...humanoid, url: arena.serveModel('character', readFileSync(humanoid.path)) });
  const pictures = [];
  for (const contestant of crowdContestants) {
    const runner = await arena.enter(contestant, { scene });
    await runner.time(4);
    pictures.push({ name: contestant.name, picture: await runner.picture(), next: await runner.picture() });
    await runner.page.close();
  }
  const reference = pictures[1].picture;
  for (const { name, picture, next } of pictures) {
    const differing = difference(picture, reference);
    assert.ok(differing <= byPixels.most, `${name} differs in ${differing}`);
    assert.ok(difference(next, reference) > byPixels.most, `${name} does not move`);
  }
});

test("the long-task benchmark's contestants draw the same triangles", async () => {
  const counts = [];
  for await (const { fwgl, three } of raceLongTasks(arena, { isSmall: true, rounds: 1, only: /PNG/ }))
    counts.push(fwgl[0].triangles, three[0].triangles);
  assert.deepEqual(counts, [14, 14]);
});

test("the loading benchmark's contestants draw the same triangles", async () => {
  const counts = [];
  for await (const { fwgl, archive, three } of raceLoaders(arena, { scale: 0.01, rounds: 1 }))
    counts.push([fwgl, archive, three].map(([{ triangles }]) => triangles));
  assert.deepEqual(
    counts,
    [10_000, 10_000, 10_000, 600, 990 * 12].map((count) => [count, count, count]),
  );
});

/** Each contestant's first picture and its next, and what a frame draws. */
async function drawnBy(entrants, task) {
  const drawn = [];
  for (const contestant of entrants) {
    const { picture, countDraws, page } = await arena.enter(contestant, task);
    drawn.push({ name: contestant.name, picture: await picture(), next: await picture(), ...(await countDraws()) });
    await page.close();
  }
  return drawn;
}

function assertAlikeAndMoving(drawn, likeness, width) {
  for (const { name, picture, next } of drawn) {
    const measured = likeness.measure(picture, drawn[1].picture, width);
    assert.ok(measured <= likeness.most, `${name} differs by ${measured}`);
    assert.ok(likeness.measure(picture, next, width) > 0, `${name} does not move`);
  }
}

test('the whole-frame scenes look alike in both engines, and their check can tell when shadows are missing', async (t) => {
  const [models, size] = [await serveModels(arena, { useCorpus: false }), 160];
  for (const [name, make] of Object.entries(frameScenes))
    await t.test(name, async () => {
      const scene = make(0.25, models);
      const [ours, theirs] = await drawnBy(frameContestants, { scene, size });
      assertAlikeAndMoving([ours, theirs], frameLikeness, size);
      if (name !== 'shadows') return;
      const withoutShadows = { ...scene, sun: { ...scene.sun, shadows: false } };
      const [unshadowed] = await drawnBy(frameContestants.slice(1), { scene: withoutShadows, size });
      assert.ok(frameLikeness.measure(ours.picture, unshadowed.picture, size) > frameLikeness.most);
      // 100 spheres of 32 segments and 16 rings, with one triangle a segment at each pole, and the wall.
      assert.equal(unshadowed.primitives, 100 * 32 * (16 * 2 - 2) + 12);
    });
});

test('bloom, occlusion and the outline look alike in both engines', async () => {
  const size = 320;
  assertAlikeAndMoving(await drawnBy(effects.entrants.slice(0, 2), { ...effects.task, size }), effects.likeness, size);
});

test('the particles and the wave look alike in both engines', async () => {
  const smaller = [
    [particles, { count: 20_000, side: 0.11, size: 256 }],
    [wave, { cells: 128 }],
  ];
  for (const [{ entrants, task, likeness }, changes] of smaller) {
    const scene = { ...task.scene, ...changes };
    assertAlikeAndMoving(await drawnBy(entrants, { scene }), likeness, scene.size);
  }
});

test('the rippling surface looks alike in both engines', async () => {
  const scene = { ...surface.task.scene, segments: 48, size: 96 };
  assertAlikeAndMoving(await drawnBy(surface.entrants, { scene }), byPixels, scene.size);
});
