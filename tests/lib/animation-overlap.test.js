// What is shown, given back and saved when clips, tweens, actions and the program move one property.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Cube, init, Joint, loadAction, Material, Scene, SceneNode, XMLReader, XMLWriter } from 'fwgl';
import { actionXml, advance, slide } from '../support/animated.js';
import { assertClose } from '../support/expect.js';

await init();

const linear = { easing: 'linear' };
const reopen = (scene) => new XMLReader().parseText(new XMLWriter().write(scene));
const saved = async (scene) => (await reopen(scene)).find('cube');

function staged() {
  const scene = new Scene();
  const group = scene.addObject(new SceneNode());
  const cube = group.addObject(new Cube({ id: 'cube', position: [1, 0, 0] }));
  cube.addClip(slide('lift', [0, 5, 0], [0, 7, 0])).addClip(slide('swell', 1, 2, { property: 'scale' }));
  group.addClip(slide('lift', [0, 5, 0], [0, 7, 0], { target: 'cube' }));
  return { scene, group, cube };
}

test("a clip that starts in mid-tween gives back the tween's end, which is what is saved", async () => {
  for (const owner of ['cube', 'group']) {
    const { scene, cube, [owner]: performer } = staged();
    cube.tween({ position: [9, 0, 0] }, 1, linear);
    scene.update(0.5);
    const lift = performer.play('lift');
    scene.update(0.25);
    assert.deepEqual([...(await saved(scene)).position], [1, 0, 0], 'it is no edit until it is over');
    advance(scene, 1.25, 5);
    assertClose([...cube.position], [0, 6, 0]);
    assert.deepEqual([...(await saved(scene)).position], [9, 0, 0]);
    assert.deepEqual([...cube.clone().position], [9, 0, 0]);
    lift.stop();
    assert.deepEqual([...cube.position], [9, 0, 0]);
  }
});

test('a tween that starts while a clip plays is kept too, and one that goes back changes nothing', async () => {
  for (const [back, x] of [
    [false, 9],
    [true, 1],
  ]) {
    for (const stopsAfter of [0.25, 3]) {
      const { scene, cube } = staged();
      const lift = cube.play('lift');
      scene.update(0.25);
      cube.tween({ position: [9, 0, 0] }, 1, { back });
      advance(scene, stopsAfter, 4);
      lift.stop();
      advance(scene, 3, 4);
      assert.deepEqual([...cube.position], [x, 0, 0]);
    }
  }
});

test('angles past a whole turn, and a material that another node fades, arrive under a clip', () => {
  const { scene, cube } = staged();
  const material = new Material();
  const other = scene.addObject(new Cube({ material }));
  cube.material = material;
  cube.tween({ rotation: [0, 450, 0], 'material.opacity': 0.25 });
  scene.update(0.5);
  const turn = cube.addClip(slide('turn', [0, 0, 0], [90, 0, 0], { property: 'rotation' })).play('turn');
  other.addClip(slide('fade', 1, 0, { property: 'material.opacity' })).play();
  advance(scene, 1, 4);
  turn.stop();
  other.stop();
  assert.deepEqual([[...cube.rotation], material.opacity], [[0, 450, 0], 0.25]);
});

test('what is set or tweened after a clip has ended stays, though another layer plays', async () => {
  const edits = [(cube) => cube.setPosition(3, 0, 0), (cube) => cube.tween({ position: [3, 0, 0] }, 0.5)];
  for (const edit of edits) {
    const { scene, cube } = staged();
    const lift = cube.play('lift', { loop: false });
    cube.play('swell', { layer: 1 });
    advance(scene, 2, 4);
    cube.tween({ position: [8, 8, 8] }, 0.25, { back: true });
    advance(scene, 1, 8);
    assert.deepEqual([[...cube.position], (await saved(scene)).position.x], [[0, 7, 0], 1]);
    edit(cube);
    advance(scene, 1, 8);
    assert.deepEqual([[...cube.position], (await saved(scene)).position.x], [[3, 0, 0], 3]);
    lift.time = 0.5;
    assert.deepEqual([...cube.position], [0, 6, 0], 'winding it back takes the property again');
    lift.stop();
    assert.deepEqual([...cube.position], [3, 0, 0]);
  }
});

test('a clip and an action on one joint leave it where the action ends, and save it as it was authored', async () => {
  const action = await loadAction(`data:,${encodeURIComponent(actionXml([['cube', 1, ['FLEX', 0, 1, 1]]]))}`);
  for (const clipIsFirst of [false, true]) {
    const scene = new Scene();
    const joint = scene.addObject(new Joint({ id: 'cube', dofs: [{ min: 0, max: 80 }, {}], angles: [10, 5] }));
    joint.addClip(slide('nod', [20, 30], [40, 50], { property: 'angles' }));
    const starts = [() => scene.play(action), () => joint.play('nod')];
    for (const start of clipIsFirst ? starts.reverse() : starts) {
      start();
      scene.update(0.5);
    }
    advance(scene, 1, 4);
    assert.deepEqual((await saved(scene)).angles, [10, 5]);
    joint.stop();
    assert.deepEqual([joint.angles, (await saved(scene)).angles].flat(), [80, 5, 10, 5]);
  }
});

test('a material that is swapped under a clip gets its own value back, and so does the new one', () => {
  const { scene, cube } = staged();
  const [first, second] = [0.9, 0.8].map((opacity) => new Material({ opacity }));
  cube.material = first;
  cube.addClip(slide('fade', 0.5, 0, { property: 'material.opacity' })).play('fade');
  cube.material = second;
  scene.update(0.5);
  assert.deepEqual([first.opacity, second.opacity], [0.9, 0.25]);
  cube.stop();
  assert.equal(second.opacity, 0.8);
});

test("a node that was taken out of a clip's node gets its value back when that is disposed", () => {
  const { scene, group, cube } = staged();
  group.play('lift');
  scene.addObject(cube);
  group.dispose();
  assert.deepEqual([...cube.position], [1, 0, 0]);
});

test('a clip that is replaced is replaced where it plays, and stays the first', async () => {
  const { scene, cube } = staged();
  const playback = cube.play('lift');
  const copy = scene.addObject(cube.clone());
  copy.setController({ states: [{ name: 'lift' }] });
  const heard = [];
  playback.on(0.75, () => heard.push('time'));
  scene.update(0.5);
  const events = [{ name: 'half', time: 1 }];
  for (const each of [cube, copy]) each.addClip(slide('lift', [0, 0, 0], [4, 0, 0], { seconds: 2, events }));
  playback.on('half', () => heard.push('half'));
  scene.update(0.5);
  // A controller's state keeps its part of the way, and a playback its time.
  assert.deepEqual([cube.position.x, copy.position.x, playback.duration, heard], [2, 3, 2, ['time', 'half']]);
  const names = (node) => node.animations.map(({ name, duration }) => `${name} ${duration}`);
  for (const node of [cube, cube.clone(), await saved(scene)]) assert.deepEqual(names(node), ['lift 2', 'swell 1']);
  assert.equal(new XMLWriter().write(scene).match(/<clip /g).length, 5);
});
