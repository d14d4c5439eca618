// Root motion, and clips that play in place.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, loadScene, Scene, SceneNode, writeArchive, XMLReader, XMLWriter } from 'fwgl';
import { advance, placeOf, radians, slide } from '../support/animated.js';
import { assertClose, fwglError } from '../support/expect.js';
import { buildHumanoid, danceFor, schemes } from '../support/humanoids.js';

await init();

const hipsTrack = (property, times, values) => ({ target: 'hips', property, times, values });

/** `walk` goes 2 forward in a second, and bobs. `turn` goes round a quarter of a circle of radius 1, to its left. */
function walker() {
  const scene = new Scene();
  const parent = scene.addObject(new SceneNode());
  const hero = parent.addObject(new SceneNode());
  const hips = hero.addObject(new SceneNode({ id: 'hips', position: [0, 1, 0] }));
  hips.addObject(new SceneNode({ id: 'arm' }));
  const times = Array.from({ length: 31 }, (_, i) => i / 30);
  const arc = times.map((time) => [1 - Math.cos(radians(90 * time)), 1, Math.sin(radians(90 * time))]);
  hero
    .addClip({ name: 'walk', tracks: [hipsTrack('position', [0, 0.5, 1], [0, 1, 0, 0, 1.2, 1, 0, 1, 2])] })
    .addClip({
      name: 'turn',
      tracks: [hipsTrack('position', times, arc), hipsTrack('rotation', [0, 1], [0, 0, 0, 0, 90, 0])],
    })
    .addClip(slide('run', [0, 1, 0], [0, 1, 3], { target: 'hips', seconds: 0.5 }))
    .addClip(slide('idle', [0, 1, 0], [0, 1, 0], { target: 'hips' }))
    .addClip(slide('wave', [0, 0, 0], [0, 0, 90], { target: 'arm', property: 'rotation' }));
  return { scene, parent, hero, hips };
}

test('the node travels in place of the hips, across loops, at any speed and frame rate', () => {
  for (const steps of [1, 7, 195]) {
    for (const speed of [1, 3, -1]) {
      const { scene, hero, hips } = walker();
      assert.equal(hero.play('walk', { rootMotion: true, speed }).rootMotion, true);
      advance(scene, 3.25, steps);
      assertClose(placeOf(hero), [0, 0, 6.5 * speed]);
      assertClose(hips.matrix.slice(12, 15), [0, 1.1, 0]);
    }
  }
});

test('it stays where it has got to, and neither seeking nor pausing moves it', () => {
  const { scene, hero } = walker();
  const walk = hero.play('walk', { rootMotion: true, loop: false, time: 0.25 });
  scene.update(5);
  assertClose(placeOf(hero), [0, 0, 1.5]);
  Object.assign(walk, { time: 0, paused: true });
  scene.update(1);
  assertClose(placeOf(hero), [0, 0, 1.5]);
  assert.equal(hero.play('walk', { paused: false }), walk);
  scene.update(0.5);
  hero.stop();
  assertClose(placeOf(hero), [0, 0, 2.5]);
});

test('a turning clip takes it round a circle, forward and backward', () => {
  for (const [seconds, steps, speed] of [
    [0.5, 3, 1],
    [2.5, 1, 1],
    [2.5, 150, 1],
    [4001.5, 1, 1],
    [1.5, 9, -1],
  ]) {
    const { scene, hero, hips } = walker();
    hero.play('turn', { rootMotion: true, speed });
    advance(scene, seconds, steps);
    const angle = radians(90 * seconds * speed);
    const tolerance = seconds > 100 ? 0.02 : 1e-4;
    assertClose(placeOf(hero), [1 - Math.cos(angle), 0, Math.sin(angle)], tolerance);
    assertClose(hero.worldMatrix.slice(8, 11), [Math.sin(angle), 0, Math.cos(angle)], tolerance);
    assertClose(hips.matrix, [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1], 1e-4);
  }
});

test('every bone is where the plain clip puts it, under any parent', () => {
  const { mixamo } = schemes;
  for (const scale of [2, [-1, 1, 1]]) {
    const scene = new Scene();
    const parent = scene.addObject(new SceneNode({ position: [4, 5, 6], rotation: [20, 30, 40], scale: [1, 2, 3] }));
    const plain = buildHumanoid(mixamo, { axes: 3 });
    Object.assign(plain, { position: [1, 0, 1], rotation: [10, 70, 0], scale });
    const moving = parent.addObject(parent.addObject(plain.addClip(danceFor(plain, mixamo))).clone());
    plain.play('dance');
    moving.play('dance', { rootMotion: true });
    advance(scene, 1.5, 11);
    const hand = mixamo.limb('hand', 0);
    assertClose(moving.find(hand).worldMatrix, plain.find(hand).worldMatrix, 1e-4);
    const { x, z } = moving.find(mixamo.trunk[0]).position;
    assertClose([x, z], [0, 0]);
  }
});

test('a cross-fade blends the speeds, in one update as in many', () => {
  for (const steps of [1, 60]) {
    const { scene, hero } = walker();
    hero.play('walk', { rootMotion: true });
    hero.play('run', { rootMotion: true, fade: 0.5 });
    advance(scene, 1, steps);
    assertClose(hero.position.z, (0.5 * (2 + 6)) / 2 + 0.5 * 6);
    hero.play('idle', { fade: 0.5 });
    advance(scene, 1, steps);
    assertClose(hero.position.z, 5 + (0.5 * 6) / 2);
  }
});

test('a higher layer holds it back only as far as it holds the hips', () => {
  for (const [clip, options, distance] of [
    ['wave', {}, 2],
    ['idle', { mask: 'arm' }, 2],
    ['idle', { additive: true }, 2],
    ['idle', { weight: 0.25 }, 1.5],
    ['run', { weight: 0.5, rootMotion: true }, 4],
  ]) {
    const { scene, hero } = walker();
    hero.play('walk', { rootMotion: true });
    hero.play(clip, { layer: 1, ...options });
    advance(scene, 1, 4);
    assertClose(hero.position.z, distance);
  }
});

test("a controller's blend trees and transitions move it", () => {
  for (const steps of [1, 90]) {
    const { scene, hero, hips } = walker();
    const controller = hero.setController({
      rootMotion: true,
      parameters: { pace: 0.5 },
      states: [
        { name: 'move', by: 'pace', blend: { walk: 0, run: 1 } },
        { name: 'walk', inPlace: true },
      ],
      transitions: [{ from: 'move', to: 'walk', after: 1.5, fade: 0.3 }],
    });
    advance(scene, 3, steps);
    // The blend goes 2.5 in each cycle of 0.75 seconds.
    assertClose([hero.position.z, hips.position.z], [(2.5 / 0.75) * (1.5 + 0.15), 0], 1e-4);
    assert.equal(controller.rootMotion, true);
  }
});

test('in place, the hips rise and turn but go nowhere', () => {
  const { scene, hero, hips } = walker();
  hero.play('walk', { inPlace: true });
  scene.update(0.5);
  assertClose(placeOf(hips), [0, 1.2, 0]);
  hero.addClips(hero, { clip: 'turn', name: 'spin', inPlace: true }).play('spin');
  scene.update(0.5);
  assertClose([...placeOf(hips), hips.rotation.y], [0, 1, 0, 45], 1e-3);
  assert.throws(
    () => hero.play('walk', { inPlace: true, rootMotion: true }),
    fwglError('INVALID_ARGUMENT', /cannot both/),
  );
});

test('a clip that is replaced while it plays moves it by its new keyframes', () => {
  const { scene, hero } = walker();
  hero.play('walk', { rootMotion: true });
  scene.update(0.5);
  hero.addClip(slide('walk', [0, 1, 0], [4, 1, 0], { target: 'hips' }));
  scene.update(1);
  assertClose(placeOf(hero), [4, 0, 1]);
});

test('files and clones keep it', async () => {
  const scene = await new XMLReader().parseText(`<scene><group id="hero"><group id="hips"/>
    <clip name="walk"><track target="hips" property="position" times="0 1" values="0 0 0; 0 0 2"/></clip>
    <play rootMotion="true"/></group></scene>`);
  scene.addObject(scene.find('hero').clone());
  const written = await new XMLReader().parseText(new XMLWriter().write(scene));
  for (const each of [await loadScene(await writeArchive(scene)), written, scene]) {
    each.update(1.5);
    assertClose(each.objects.flatMap(placeOf), [0, 0, 3, 0, 0, 3]);
  }
});
