import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { init, Joint, loadAction, loadScene, Scene } from 'fwgl';
import { actionXml, advance, ease } from '../support/animated.js';
import { corpus, corpusFiles, needsCorpus, urlOf } from '../support/corpus.js';
import { assertClose, folderWith } from '../support/expect.js';
import { useBrowserWithThree } from '../support/three-page.js';

await init();

describe('animated glTF', needsCorpus, () => {
  const browser = useBrowserWithThree({ '/corpus/': corpus });

  test("has three.js's vertices, in each clip at several times", async (t) => {
    const page = await browser.start(t);
    const names = corpusFiles('gltf', /\.gl(tf|b)$/).filter((name) =>
      /"(animations|skins|targets)"/.test(readFileSync(join(corpus, name), 'latin1')),
    );
    assert.ok(names.length >= 12);
    for (const name of names) {
      await t.test(name, async (t) => {
        const { poses, gap, moved } = await page.evaluate(
          async (url) => (await import('/support/posed-beside-three.js')).comparePoses(url),
          urlOf(name),
        );
        t.diagnostic(`${poses} poses, at most ${gap.toExponential(1)} of its size apart`);
        assert.ok(gap < 1e-4, `${gap} apart`);
        assert.ok(poses === 1 || moved > 0.01, 'its clips do not move it');
      });
    }
  });
});

describe('V-ART', needsCorpus, () => {
  test('the robot arm follows an action to where trigonometry puts it', async () => {
    const scene = await loadScene(join(corpus, 'vart/core/examples/xmlReader/robotarm.xml'));
    const movements = [
      ['arm1Joint', 2, ['FLEX', 0, 1, 0.75], ['ADDUCT', 0, 0.5, 0]],
      ['arm2Joint', 4, ['FLEX', 0.25, 1, 0.25]],
    ];
    const folder = folderWith({ 'bow.xml': actionXml(movements, { curve: 'ease-in_ease-out' }) });
    scene.play(await loadAction(join(folder, 'bow.xml')));
    // The shoulder is at y 0.5 and the elbow at 6. The ranges are 3.14, 1.05 and 2.09 radians each way.
    for (const [seconds, turn, lean, bend] of [
      [0.5, 1.57 * ease(0.25), 1.05 * ease(0.5), 0],
      [2, 1.57, 1.05, 1.045 * ease(0.5)],
      [9, 1.57, 1.05, 1.045],
    ]) {
      advance(scene, seconds, 13);
      const out = 5.5 * Math.sin(lean) + 4 * Math.sin(lean + bend);
      const up = 0.5 + 5.5 * Math.cos(lean) + 4 * Math.cos(lean + bend);
      const matrix = scene.find('arm2Mesh').worldMatrix;
      const tip = [0, 1, 2].map((row) => matrix[4 + row] * 10 + matrix[12 + row]);
      assertClose(tip, [out * Math.cos(turn), up, -out * Math.sin(turn)], 1e-9);
    }
  });

  test('rayRest.xml takes a skeleton with its joint names to each of its positions', async () => {
    const file = join(corpus, 'vart/data/rayRest.xml');
    const action = await loadAction(file);
    const scene = new Scene();
    const dofs = [0, 1, 2].map((i) => ({ axis: [0, 0, 0].with(i, 1), min: -40, max: 60 }));
    action.joints.reduce((parent, id) => parent.addObject(new Joint({ id, dofs, position: [0, 1, 0] })), scene);
    const wanted = readFileSync(file, 'utf8')
      .split('<joint_movement')
      .slice(1)
      .flatMap((movement) =>
        [...movement.matchAll(/dofID="(\w+)".*finalPosition="([\d.]+)"/g)].map(([, dof, place]) => ({
          id: movement.match(/joint_name="(\w+)"/)[1],
          index: ['FLEX', 'ADDUCT', 'TWIST'].indexOf(dof),
          angle: place * 100 - 40,
        })),
      );
    assert.deepEqual([action.name, action.duration, action.joints.length, wanted.length], ['copRest', 3, 16, 41]);
    const playback = scene.play(action);
    for (const [seconds, way] of [
      [1, ease(1 / 3)],
      [2, 1],
    ]) {
      advance(scene, seconds, 60);
      for (const { id, index } of wanted) {
        const { angle } = wanted.find((first) => first.id === id && first.index === index);
        assertClose(scene.find(id).angles[index], angle * way, 1e-9);
      }
    }
    assert.deepEqual([playback.playing, scene.warnings], [false, []]);
  });
});
