// FWGL_EDIT_ROUNDS=1000 runs more sequences, and FWGL_EDIT_SEED=n starts from the nth.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Camera, init, renderPixels, XMLReader, XMLWriter } from 'fwgl';
import { init as initEffects } from 'fwgl/effects';
import { init as initGame } from 'fwgl/game';
import { assertClose } from '../support/expect.js';
import { Editor, folder, startingText } from '../support/random-edits.js';
import { assertSameScene, nodesOf } from '../support/same-scene.js';
import { posesOf, roundTrips } from '../support/saved.js';

await init();
await Promise.all([initEffects(), initGame()]);

const camera = new Camera({ position: [4, 6, 20], target: [1, 1, 0] });

async function pictureOf(scene) {
  return (await renderPixels(scene, { width: 32, height: 32, camera })).data;
}

/** Rounding may move an edge across a sample. */
function assertSamePicture(found, wanted) {
  const differing = found.filter((value, i) => Math.abs(value - wanted[i]) > 2).length;
  assert.ok(differing <= 6, `${differing} channels of the picture differ`);
}

const classesIn = (scene) => nodesOf(scene).map((node) => node.constructor.name);

/** What each node's components are set to, with the nodes that they name. */
function componentsIn(scene) {
  const describe = ({ elementName, volume, rate, targets }) => JSON.stringify([elementName, volume, rate, targets]);
  return nodesOf(scene).map((node) => node.components.map(describe).sort());
}

/** The area and the box of the whole, at rest and at the end of each clip that has this name. */
function outlinesOf(scene, name) {
  const outline = () => [Math.sqrt(scene.measure().area), ...Object.values(scene.bounds() ?? {}).flat()];
  const outlines = [outline()];
  for (const node of nodesOf(scene)) {
    for (const clip of node.animations.filter((each) => each.name.startsWith(name))) {
      node.play(clip.name, { time: 2, loop: false, paused: true });
      outlines.push(outline());
      node.stop();
    }
  }
  return outlines;
}

/** It takes out of the scene what glTF cannot hold. */
async function assertSameInGlb(scene) {
  for (const node of nodesOf(scene))
    if (!node.disposed && (!node.visible || 'anchor' in node || node.width > 1)) node.dispose();
  const again = await roundTrips.GLB(scene, folder, { onWarning() {} });
  const [found, wanted] = [again, scene].map((each) => outlinesOf(each, 'wave'));
  assertClose(found[0], wanted[0], 1e-3);
  const isClose = (a, b) => a.every((value, i) => Math.abs(value - b[i]) < 1e-3);
  // A clip with nothing left to move is not written.
  for (const [some, others] of [
    [found, wanted],
    [wanted, found],
  ])
    for (const outline of some)
      assert.ok(
        others.some((other) => isClose(outline, other)),
        `the pose ${outline}`,
      );
  again.dispose();
}

/** Gives the scene as it is read back from XML and from an archive. */
async function checkSaving(scene, log) {
  const onWarning = (warning) => assert.fail(warning);
  const [poses, picture] = [posesOf(scene, 2), await pictureOf(scene)];
  const copies = [];
  for (const format of ['XML', 'archive']) {
    log.push(format);
    const again = await roundTrips[format](scene, folder, { onWarning });
    await assertSameScene(again, scene, 'scene', true);
    if (format === 'archive') assert.deepEqual(classesIn(again), classesIn(scene));
    assert.deepEqual(componentsIn(again), componentsIn(scene));
    assertClose(posesOf(again, 2).flat(), poses.flat(), 1e-3);
    assertSamePicture(await pictureOf(again), picture);
    copies.push(again);
  }
  log.push('XML again');
  const [first, second] = [scene, copies[0]].map((each) => new XMLWriter().write(each, { baseUrl: folder }));
  assert.equal(second, first);
  log.push('GLB');
  await assertSameInGlb(scene);
  return copies;
}

const firstSeed = Number(process.env.FWGL_EDIT_SEED ?? 1);
const rounds = Number(process.env.FWGL_EDIT_ROUNDS ?? 8);

test('after seeded random edits, what is read back from each format draws and moves as what was saved', async () => {
  const failures = [];
  for (let seed = firstSeed; seed < firstSeed + rounds; seed++) {
    const random = new Editor(seed);
    const log = [];
    const scenes = [await new XMLReader().parseText(startingText, folder)];
    try {
      for (let generation = 0; generation < 2; generation++) {
        const scene = random.pick(scenes.slice(-2));
        for (let i = 0; i < 6; i++) log.push(await random.edit(scene));
        scenes.push(...(await checkSaving(scene, log)));
      }
    } catch (error) {
      failures.push(`Seed ${seed}: ${log.join(' | ')}\n  ${error.message.slice(0, 600)}`);
    }
    for (const scene of scenes) scene.dispose();
  }
  assert.ok(failures.length === 0, failures.join('\n'));
});
