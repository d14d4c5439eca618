// Every promise of animation resolves, whatever becomes of its node.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Cube, init, Joint, loadAction, Scene, SceneNode } from 'fwgl';
import { actionXml, slide } from '../support/animated.js';
import { fwglError } from '../support/expect.js';

await init();

const nextTask = () => new Promise((resolve) => setImmediate(resolve));
const areResolved = (promises) =>
  Promise.all(promises.map((each) => Promise.race([each.then(() => true), nextTask()])));
const action = await loadAction(`data:,${encodeURIComponent(actionXml([['neck', 1, ['FLEX', 0, 1, 1]]]))}`);

function busy(top = new Scene()) {
  const group = top.addObject(new SceneNode());
  const cube = group.addObject(new Cube());
  cube.addObject(new Joint({ id: 'neck', dofs: [{}] }));
  const playback = cube.addClip(slide('swell', 1, 2, { property: 'scale' })).play('swell', { loop: false });
  const promises = [
    cube.tween({ position: [4, 0, 0] }, 1, { easing: 'linear' }),
    cube.tween({ color: 'red' }, 0.5, { delay: 0.5 }),
    playback.finished,
    cube.play(action).finished,
  ];
  return { top, group, cube, playback, promises };
}
const [all, none] = [true, undefined].map((value) => new Array(4).fill(value));

test('they resolve with no further update when the node, or anything that it is in, is disposed', async () => {
  for (const which of ['top', 'group', 'cube']) {
    for (const top of [new Scene(), new SceneNode()]) {
      const nodes = busy(top);
      let stops = 0;
      nodes.playback.on('stop', () => stops++);
      assert.deepEqual(await areResolved(nodes.promises), none);
      nodes[which].dispose();
      assert.deepEqual(await areResolved(nodes.promises), all, which);
      assert.deepEqual([await areResolved([nodes.playback.finished]), stops], [[true], 1]);
    }
  }
});

test('they resolve when the node leaves its scene, and its motion goes on if it comes back', async () => {
  for (const leave of [(scene, group) => scene.removeObject(group), (_, group) => new SceneNode().addObject(group)]) {
    const { top: scene, group, cube, playback, promises } = busy();
    scene.update(0.25);
    leave(scene, group);
    assert.deepEqual(await areResolved(promises), all);
    assert.deepEqual(await areResolved([playback.finished]), [true]);
    scene.addObject(group);
    const again = playback.finished;
    scene.update(0.25);
    assert.deepEqual([cube.position.x, await areResolved([again])], [2, [undefined]]);
    scene.update(1);
    assert.deepEqual([cube.position.x, await areResolved([again])], [4, [true]]);
  }
});

test('they wait for the end when the node is only moved, or has yet to be added', async () => {
  const moves = [
    [new Scene(), ({ top, cube }) => top.addObject(cube) && top],
    [new Scene(), ({ top, group }) => top.addObject(top.removeObject(group)) && top],
    [new Scene(), ({ top, group, cube }) => top.removeObject(group) && top.addObject(cube) && top],
    [new Scene(), ({ group }, other) => other.addObject(group) && other],
    [new SceneNode(), ({ top }, other) => other.addObject(top) && other],
  ];
  for (const [top, move] of moves) {
    const nodes = busy(top);
    const scene = move(nodes, new Scene());
    assert.deepEqual(await areResolved(nodes.promises), none);
    scene.update(1);
    assert.deepEqual(await areResolved(nodes.promises), all);
  }
});

test('each of many tweens resolves at its own end, or when its last property is taken over', async () => {
  const scene = new Scene();
  const cubes = Array.from({ length: 100 }, () => scene.addObject(new Cube()));
  const first = cubes.map((cube, i) => cube.tween({ position: [i, 0, 0], scale: 2 }, 1 + (i % 2)));
  const resolved = async () => (await areResolved(first)).map(Boolean);
  const odd = cubes.map((_, i) => i % 2 === 1);
  for (const cube of cubes) cube.tween({ scale: 3 }, 5);
  assert.ok(!(await resolved()).includes(true));
  scene.update(1);
  assert.deepEqual(
    await resolved(),
    odd.map((isOdd) => !isOdd),
  );
  for (const cube of cubes) cube.tween({ position: [0, 1, 0] });
  assert.ok(!(await resolved()).includes(false));
});

test('among thousands they resolve alike, whether they are awaited before their end or after it', async () => {
  const scene = new Scene();
  const start = () => {
    const cube = scene.addObject(new Cube());
    return [cube, cube.tween({ scale: 2 })];
  };
  const crowd = Array.from({ length: 2000 }, start);
  const ends = [(cube) => cube.stop(), (cube) => cube.dispose(), (cube) => scene.removeObject(cube)];
  for (const end of [...ends, () => scene.update(1)]) {
    const [[first, early], [second, late]] = [start(), start()];
    assert.ok(early instanceof Promise);
    assert.deepEqual(await areResolved([early]), [undefined]);
    end(first);
    end(second);
    assert.deepEqual(await areResolved([early, late.catch(() => {}).finally(() => {})]), [true, true]);
  }
  assert.deepEqual(await areResolved([Promise.all(crowd.map(([, promise]) => promise))]), [true]);
});

test('a tween with one wrong value or option is refused whole', async () => {
  const scene = new Scene();
  const cube = scene.addObject(new Cube());
  const earlier = cube.tween({ position: [4, 0, 0] });
  const position = [1, 1, 1];
  for (const [given, message] of [
    [[{ position, color: [2, 0, 0] }], /color.* 0 to 1, not 2/],
    [[{ position, scale: Number.NaN }], /NaN/],
    [[{ position, quaternion: [0, 0, 0, Number.NaN] }], /NaN/],
    [[{ position, scale: () => 1 }], /scale/],
    [[{}], /needs values/],
    [[null], /values must be an object/],
    [[{ position }, -1], /seconds/],
    [[{ position }, 1, { delay: Number.NaN }], /delay/],
    [[{ position }, 1, { easing: 'smooth' }], /easing.*bounce/],
    [[{ position }, 1, { lop: true }], /Did you mean "loop"/],
  ])
    await assert.rejects(cube.tween(...given), fwglError('INVALID_ARGUMENT', message));
  scene.update(1);
  await earlier;
  assert.deepEqual([...cube.position], [4, 0, 0]);
});

test('a program that waits for a tween does not keep a scene that it has dropped', async () => {
  setFlagsFromString('--expose-gc');
  const dropped = (() => {
    const scene = new Scene();
    scene
      .addObject(new Cube())
      .tween({ scale: 2 })
      .then(() => scene.update(1));
    return new WeakRef(scene);
  })();
  await nextTask();
  runInNewContext('gc')();
  assert.equal(dropped.deref(), undefined);
});
