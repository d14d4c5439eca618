// `play` with one of another node's `animations`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Cube, init, loadModel, Scene, SceneNode } from 'fwgl';
import { humanoid, slide } from '../support/animated.js';
import { assertClose, fwglError } from '../support/expect.js';
import { riggedGltf } from '../support/rigged.js';

await init();

function figure(scene, ...ids) {
  const top = scene.addObject(new SceneNode());
  for (const id of ids) top.addObject(new Cube({ id }));
  return top;
}
const tracksOf = (ends) =>
  Object.entries(ends).flatMap(([target, x]) => slide('', [0, 0, 0], [x, 0, 0], { target }).tracks);

test('it plays that very clip, bound by names, though the node has its own of that name', async () => {
  const scene = new Scene();
  const hero = figure(scene, 'leg', 'hat', 'arm').addClip({ name: 'go', tracks: tracksOf({ arm: -8, hat: -8 }) });
  const events = [{ name: 'step', time: 0.25 }];
  const other = figure(scene, 'arm', 'leg').addClip({ name: 'go', tracks: tracksOf({ arm: 4, leg: 8 }), events });
  const places = (node) => node.objects.map(({ position }) => position.x);
  const [clip] = other.animations;
  const playback = hero.play(clip);
  let steps = 0;
  playback.on('step', () => steps++);
  scene.update(0.5);
  assert.deepEqual([places(hero), places(other), steps, scene.warnings], [[4, 0, 2], [0, 0], 1, []]);
  assert.equal(hero.play(other.animations[0]), playback, 'asking again lets it go on');
  assert.equal(hero.play(new Proxy(clip, {})), playback);
  other.dispose();
  assert.equal(hero.play(clip), playback);
  hero.play(hero.animations[0], { time: 0.5 });
  assert.deepEqual(places(hero), [0, -4, -4]);
  assert.throws(() => hero.play(clip), fwglError('DISPOSED', /clip "go" has been disposed/));
});

test('tracks that match nothing are a warning, and a clip that matches nothing is an error', () => {
  const scene = new Scene();
  const other = figure(scene, 'arm', 'tail').addClip({ name: 'go', tracks: tracksOf({ arm: 4, tail: 8 }) });
  const [clip] = other.animations;
  const stranger = figure(scene, 'wheel').addClip(slide('go', 1, 3, { property: 'scale', seconds: 2 }));
  const own = stranger.play();
  assert.throws(() => stranger.play(clip), fwglError('UNKNOWN_NAME', /clip "go".*none of its tracks.*"arm", "tail"/));
  assert.throws(() => stranger.play({ ...clip }), fwglError('INVALID_ARGUMENT', /copy of a clip "go"/));
  assert.deepEqual(stranger.playbacks, [own]);
  figure(scene, 'arm').play(clip);
  assert.match(scene.warnings[0].message, /clip "go" plays without.* "tail"\.$/);
});

test('place tells apart bones that have one name, or none', async () => {
  const file = riggedGltf();
  for (const node of file.json.nodes) delete node.name;
  const [source, hero] = [await loadModel(file.glb()), await loadModel(file.glb())];
  hero.addClip(slide('wave', 1, 9, { property: 'scale' }));
  hero.play(source.animations[0], { time: 2, loop: false });
  source.play('wave', { time: 2, loop: false });
  assert.deepEqual([hero.morphs, hero.bounds()], [{ 0: 1 }, source.bounds()]);

  const scene = new Scene();
  const twins = figure(scene, 'x', 'twin').addClip({ name: 'go', tracks: tracksOf({ twin: 4 }) });
  twins.objects[0].id = 'twin';
  const others = figure(scene, 'twin', 'twin');
  others.play(twins.animations[0], { time: 0.5 });
  assert.deepEqual([others.objects[0].position.x, others.objects[1].position.x], [0, 2]);
});

test("a model's clips pose another character's skin and morphs as they do its own", async () => {
  const [source, body] = [await loadModel(humanoid), await loadModel(humanoid)];
  const hero = new SceneNode();
  hero.addObject(new Cube({ size: 0.01, position: [0, 1, 0] }));
  hero.addObject(body);
  const still = body.find('suit').vertexPositions();
  for (const clip of source.animations) {
    for (const node of [source, hero]) node.play(clip, { time: clip.duration * 0.4 });
    assertClose([...body.find('suit').vertexPositions()], [...source.find('suit').vertexPositions()]);
    assert.deepEqual(hero.morphs, source.morphs);
  }
  hero.stop();
  assert.deepEqual(body.find('suit').vertexPositions(), still);
});

test("each of a glTF's clips can be played, though they have one name", async () => {
  const file = riggedGltf();
  const [wave] = file.json.animations;
  const input = file.accessor([0, 5], 'SCALAR');
  file.add('animations', { ...wave, samplers: wave.samplers.map((sampler) => ({ ...sampler, input })) });
  file.add('animations', { ...wave, name: 'wave 2' });
  const model = await loadModel(file.glb());
  assert.deepEqual(
    model.animations.map((clip) => `${clip.name}: ${model.play(clip).duration}`),
    ['wave: 2', 'wave 3: 5', 'wave 2: 2'],
  );
});
