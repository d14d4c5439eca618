// three.js's FBXLoader runs in Node too, given something in place of its textures.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, test } from 'node:test';
import { init, loadScene } from 'fwgl';
import { AnimationMixer, Box3, LoadingManager, LoopOnce, Texture, Vector3 } from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { corpus, modernCorpus, needsCorpus, needsModernCorpus } from '../support/corpus.js';
import { gapBetween, pointsOf, pose } from '../support/fbx-scenes.js';

await init();

const skip = needsCorpus.skip || needsModernCorpus.skip;
const files = (skip ? [] : [corpus, modernCorpus]).flatMap((folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => /\.fbx$/i.test(name))
    .map((name) => join(folder, name)),
);

function readWithThree(path) {
  globalThis.window ??= { URL, innerWidth: 1, innerHeight: 1 };
  const manager = new LoadingManager();
  manager.getHandler = () => ({ path: '', setPath() {}, load: () => new Texture() });
  return new FBXLoader(manager).parse(Uint8Array.from(readFileSync(path)).buffer, '');
}

function theirPoints(top, unique) {
  const points = [];
  top.updateMatrixWorld(true);
  top.traverse((mesh) => {
    if (!mesh.isMesh) return;
    const { position } = mesh.geometry.attributes;
    const keyed = () =>
      Array.from({ length: position.count }, (_, i) => [position.array.subarray(i * 3, i * 3 + 3).join(), i]);
    if (!unique.has(mesh)) unique.set(mesh, [...new Map(keyed()).values()]);
    for (const vertex of unique.get(mesh))
      points.push(mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld));
  });
  return points;
}

const differences = {
  // three.js keeps four of a vertex's weights, and this file has more.
  'animation_with_skeleton.fbx': { tolerance: 0.01 },
  // In three.js a joint's children grow with it, although they are set not to inherit its scale.
  'maya_game_sausage_7500_ascii_combined.fbx': { except: ['deform'] },
  'box.fbx': { skip: 'three.js fails on it' },
  'zbrush_d20_6100_binary.fbx': { skip: 'three.js does not read FBX 6' },
  'nurbs.fbx': { skip: 'the engines divide curves differently' },
};

describe('FBX', { skip }, () => {
  for (const path of files) {
    test(`${basename(path)} loads with no warning, and has something to draw`, async () => {
      const scene = await loadScene(path);
      await scene.ready();
      assert.deepEqual(scene.warnings, []);
      assert.ok(pointsOf(scene).length > 0);
      scene.dispose();
    });

    const { skip, tolerance = 1e-4, except = [] } = differences[basename(path)] ?? {};
    test(`${basename(path)} has three.js's vertices, at rest and in each clip`, { skip }, async (t) => {
      const [scene, theirs, unique] = [await loadScene(path), readWithThree(path), new Map()];
      const [model] = scene.objects;
      const size = new Box3().setFromPoints(theirPoints(theirs, unique)).getSize(new Vector3()).length();
      const compare = (what) => {
        const gap = gapBetween(pointsOf(model), theirPoints(theirs, unique), size * tolerance) / size;
        t.diagnostic(`${what}: ${gap.toExponential(1)} of its size apart`);
        assert.ok(gap < tolerance, `${what}: ${gap} apart`);
      };
      compare('at rest');
      const mixer = new AnimationMixer(theirs);
      for (const { name, duration } of model.animations.filter(({ name }) => !except.includes(name))) {
        const clip = theirs.animations.find((each) => each.name === name);
        const action = mixer.stopAllAction().clipAction(clip).setLoop(LoopOnce).play();
        // three.js keeps the time before a take's start. Its keys are on frames, and it is least exact between them.
        const { times } = clip.tracks.reduce((a, b) => (b.times.length > a.times.length ? b : a));
        for (const part of duration < 0.1 ? [0] : [0.3, 0.8]) {
          action.time = times[Math.floor(times.length * part)];
          mixer.update(0);
          pose(model, name, action.time - (clip.duration - duration));
          compare(`${name} at ${action.time.toFixed(2)}`);
        }
      }
      scene.dispose();
    });
  }
});
