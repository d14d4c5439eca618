import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Camera, Cube, init, Light, loadModel, Material, Scene, SceneNode, XMLReader } from 'fwgl';
import { advance, ease, radians, slide } from '../support/animated.js';
import { assertClose, fwglError } from '../support/expect.js';
import { Gltf } from '../support/gltf.js';

await init();

function staged(...clips) {
  const scene = new Scene();
  const cube = scene.addObject(new Cube());
  for (const clip of clips) cube.addClip(clip);
  return { scene, cube };
}

test('keys are joined by steps, straight lines or a Catmull-Rom curve', () => {
  const [times, heights] = [
    [1, 2, 4, 5],
    [0, 4, 2, 8],
  ];
  const heightAt = (interpolation, time) => {
    const values = heights.map((y) => [0, y, 0]);
    const { cube } = staged({ name: 'c', tracks: [{ property: 'position', times, values, interpolation }] });
    cube.play('c', { time, loop: false });
    return cube.position.y;
  };
  assertClose(
    [0, 1.99, 2, 4.5, 9].map((time) => heightAt('step', time)),
    [0, 0, 4, 2, 8],
  );
  assertClose(
    [0, 1.25, 3, 5].map((time) => heightAt('linear', time)),
    [0, 1, 3, 8],
  );
  // Hermite's basis, a quarter of the way through the two seconds between the middle keys.
  const [t, span, slopes] = [0.25, 2, [(2 - 0) / 3, (8 - 4) / 3]];
  const curve =
    (2 * t ** 3 - 3 * t ** 2 + 1) * 4 +
    (t ** 3 - 2 * t ** 2 + t) * span * slopes[0] +
    (3 * t ** 2 - 2 * t ** 3) * 2 +
    (t ** 3 - t ** 2) * span * slopes[1];
  assertClose(
    [1.5, 2.5, 4].map((time) => heightAt('cubic', time)),
    [2 - slopes[0] / 8, curve, 2],
  );
});

test('a quaternion turns evenly by the shorter way, and degrees by as many as are written', () => {
  const aboutY = (degrees) => [0, Math.sin(radians(degrees / 2)), 0, Math.cos(radians(degrees / 2))];
  const { cube } = staged(
    slide('short', aboutY(0), aboutY(190), { property: 'quaternion' }),
    slide('whole', [0, 0, 0], [0, 360, 0], { property: 'rotation' }),
  );
  for (const time of [0.1, 0.3, 0.9]) {
    cube.play('short', { time });
    assertClose(cube.quaternion, aboutY(-170 * time), 1e-6);
    cube.play('whole', { time });
    assertClose(cube.quaternion, aboutY(360 * time), 1e-6);
  }
});

test('colours, materials, lights, cameras, flags and the scene itself are animated, within their ranges', async () => {
  const scene = await new XMLReader().parseText(`<scene>
    <camera id="eye"/><light id="lamp"/><cube id="box"><material/></cube>
    <play/>
    <clip name="all">
      <track property="background" times="0 2" values="black white"/>
      <track target="eye" property="fov" times="0 2" values="30 70"/>
      <track target="eye" property="target" times="0 2" values="0 0 0, 4 0 0"/>
      <track target="lamp" property="diffuse" times="0; 2" values="rgb(255, 0, 0); #00f;"/>
      <track target="lamp" property="intensity" times="0,0 2,0" values="0,5 2,5"/>
      <track target="box" property="scale" times="0 2" values="1 5"/>
      <track target="box" property="visible" times="0 .4 1" values="true false true"/>
      <track target="box" property="material.opacity" times="0 .2 .8 2" values="0 1 1 0" interpolation="cubic"/>
    </clip></scene>`);
  scene.update(0.5);
  const [eye, lamp, box] = scene.objects;
  const channels = ({ r, g, b }) => [r, g, b];
  assertClose([...channels(scene.background), ...channels(lamp.diffuseColor)], [0.25, 0.25, 0.25, 0.75, 0, 0.25]);
  assertClose([eye.fovY, ...eye.target, lamp.intensity, ...box.scaling], [40, 1, 0, 0, 1, 2, 2, 2]);
  assert.deepEqual([box.visible, box.material.opacity, scene.warnings], [false, 1, []]);
});

test("glTF's pointers move materials, lights and cameras", async () => {
  const file = new Gltf();
  file.show(file.square({ material: file.add('materials', {}) }), { name: 'square' });
  file.root({ name: 'eye', camera: file.add('cameras', { type: 'perspective', perspective: { yfov: 1, znear: 1 } }) });
  file.root({ name: 'lamp', extensions: { KHR_lights_punctual: { light: 0 } } });
  file.json.extensions = { KHR_lights_punctual: { lights: [{ type: 'point', intensity: 10 }] } };
  const input = file.accessor([0, 1], 'SCALAR');
  const pointers = {
    '/materials/0/pbrMetallicRoughness/baseColorFactor': [[1, 1, 1, 1, 0.214041, 0, 1, 1], 'VEC4'],
    '/materials/0/pbrMetallicRoughness/roughnessFactor': [[0, 0.5], 'SCALAR'],
    '/cameras/0/perspective/yfov': [[1, Math.PI / 2], 'SCALAR'],
    '/extensions/KHR_lights_punctual/lights/0/intensity': [[10, 30], 'SCALAR'],
    '/nodes/0/translation': [[0, 0, 0, 1, 2, 3], 'VEC3'],
    '/materials/0/extensions/KHR_materials_diffuse_transmission/diffuseTransmissionFactor': [[1, 2], 'SCALAR'],
  };
  file.add('animations', {
    samplers: Object.values(pointers).map((output) => ({ input, output: file.accessor(...output) })),
    channels: Object.keys(pointers).map((pointer, sampler) => ({
      sampler,
      target: { path: 'pointer', extensions: { KHR_animation_pointer: { pointer } } },
    })),
  });
  const scene = new Scene();
  const model = scene.addObject(await loadModel(file.glb()));
  model.play('clip1', { time: 1 });
  const [{ color, material, position }, eye, lamp] = model.objects;
  assertClose([color.r, color.g, color.b, material.roughness, ...position], [0.5, 0, 1, 0.5, 1, 2, 3]);
  assertClose([eye.fovY, lamp.intensity * lamp.diffuseColor.r], [90, 30 / Math.PI], 1e-4);
  assert.match(scene.warnings.join(), /plays without moving "\/materials\/0\/extensions\/KHR_materials_diff/);
});

test('a playback loops, pauses, seeks, changes speed, runs backward and holds its end', () => {
  const { scene, cube } = staged(slide('go', [0, 0, 0], [8, 0, 0], { seconds: 2 }));
  cube.setPosition(-1, 0.1, 0);
  const playback = cube.play();
  const xAfter = (seconds) => scene.update(seconds) ?? cube.position.x;
  assert.deepEqual([playback.name, playback.duration, cube.animations], ['go', 2, [{ name: 'go', duration: 2 }]]);
  assertClose([cube.position.x, xAfter(0.5), xAfter(2), playback.time], [0, 2, 2, 0.5]);
  assert.equal(cube.play('go'), playback);
  playback.paused = true;
  playback.time = 1.5;
  assertClose([cube.position.x, xAfter(1)], [6, 6]);
  Object.assign(playback, { paused: false, speed: -2 });
  assertClose([xAfter(0.25), xAfter(0.75)], [4, 6]);
  Object.assign(playback, { speed: 1, loop: false });
  assert.deepEqual([xAfter(9), playback.playing, cube.playbacks], [8, false, [playback]]);
  playback.time = 1;
  assert.deepEqual([xAfter(0.5), playback.playing], [6, true]);
  playback.stop();
  playback.stop();
  assert.deepEqual([[...cube.position], playback.playing, cube.playbacks], [[-1, 0.1, 0], false, []]);
});

test('cross-fades are linear, and one that is interrupted never lets the rest pose through', () => {
  const still = (name, x) => slide(name, [x, 0, 0], [x, 0, 0]);
  const { scene, cube } = staged(still('a', 10), still('b', 20), still('c', 40));
  cube.play('a', { fade: 1 });
  scene.update(0.25);
  assertClose(cube.position.x, 2.5);
  scene.update(1);
  cube.play('b', { fade: 2 });
  scene.update(0.5);
  assertClose(cube.position.x, 12.5);
  cube.play('c', { fade: 4 });
  scene.update(2);
  assertClose(cube.position.x, (12.5 + 40) / 2);
  scene.update(2);
  cube.stop(1);
  scene.update(0.75);
  assertClose(cube.position.x, 10);
});

test('a higher layer covers only its mask, by its weight', () => {
  const scene = new Scene();
  const body = scene.addObject(new SceneNode());
  const spine = body.addObject(new SceneNode('spine'));
  const bones = [
    body.addObject(new SceneNode('leg')),
    spine.addObject(new SceneNode('arm')),
    spine.addObject(new SceneNode('head')),
  ];
  const all = (name, x) => ({
    name,
    tracks: bones.map(({ id }) => ({ target: id, property: 'position', times: [0], values: [[x, 0, 0]] })),
  });
  body.addClip(all('walk', 1)).addClip(all('punch', 5));
  const punch = body.play('punch', { layer: 1, mask: 'spine', except: ['head'] });
  body.play('walk');
  assertClose(
    bones.map(({ position }) => position.x),
    [1, 5, 1],
  );
  punch.weight = 0.25;
  assertClose(
    bones.map(({ position }) => position.x),
    [1, 2, 1],
  );
});

test('events come once each, in order, at any frame rate and in either direction', async () => {
  const events = [
    { name: 'late', time: 0.75 },
    { name: 'start', time: 0 },
    { name: 'early', time: 0.25 },
  ];
  const heard = (options, seconds, steps) => {
    const { scene, cube } = staged(slide('go', [0, 0, 0], [1, 0, 0], { events }));
    const playback = cube.play('go', options);
    const log = [];
    for (const event of ['start', 'early', 0.5, 'late', 'loop', 'end']) playback.on(event, () => log.push(event));
    advance(scene, seconds, steps);
    return log.join(' ');
  };
  for (const steps of [3, 7, 23, 138, 460])
    assert.equal(heard({}, 2.3, steps), `${'start early 0.5 late loop '.repeat(2)}start early`, `${steps} steps`);
  assert.equal(heard({ loop: false }, 2, 120), 'start early 0.5 late end');
  assert.equal(heard({ loop: false, speed: -1 }, 5, 1), 'late 0.5 early start end');
  assert.equal(heard({ time: 0.6 }, 1e9, 1), 'late loop start early 0.5');

  const { scene, cube } = staged(slide('go', [0, 0, 0], [1, 0, 0]));
  const { finished } = cube.play('go', { loop: false });
  await new Promise(setImmediate);
  advance(scene, 1, 60);
  await finished;
  assert.equal(cube.position.x, 1);
});

test('a tween eases, arrives exactly, and gives way to a later one', async () => {
  const { scene, cube } = staged();
  cube.material = new Material();
  const first = cube.tween({ position: [0.1, 2, 0], rotation: [0, 450, 0], color: 'red', 'material.opacity': 0.3 }, 2);
  scene.update(0.5);
  assertClose([cube.position.y, cube.rotation.y, cube.color.g], [2 * ease(0.25), 450 * ease(0.25), 1 - ease(0.25)]);
  const second = cube.tween({ color: [0, 0, 1], scale: 3 }, 1, { easing: 'linear', delay: 1, back: true });
  scene.update(1.5);
  await first;
  assert.deepEqual([[...cube.position], cube.rotation.y, cube.material.opacity], [[0.1, 2, 0], 450, 0.3]);
  assertClose([cube.scaling.x, cube.color.r], [2, 0.5]);
  scene.update(5);
  await second;
  assertClose([cube.scaling.x, cube.color.g], [1, 1 - ease(0.25)]);

  const endless = cube.tween({ position: [9, 0, 0] }, 1, { loop: true });
  cube.stop();
  await endless;
  const sudden = cube.tween({ position: [7, 0, 0] }, 0);
  scene.update(0);
  await sudden;
  assert.equal(cube.position.x, 7);
});

test('each easing starts at 0, has its own middle, and ends at 1', () => {
  const middles = { linear: 0.5, ease: 0.5, in: 0.25, out: 0.75, back: 1.0875, bounce: 1 - 0.375 * 0.625 };
  for (const [easing, middle] of Object.entries(middles)) {
    const { scene, cube } = staged();
    cube.tween({ position: [1, 0, 0] }, 1, { easing });
    assertClose(
      [1e-7, 0.5 - 1e-7, 0.5 - 1e-7].map((seconds) => scene.update(seconds) ?? cube.position.x),
      [0, middle, 1],
    );
  }
});

test('only what is in the scene that is updated moves, and a disposed node is let go', async () => {
  const { scene, cube } = staged();
  const child = cube.addObject(new Cube({ id: 'child' }));
  const playback = cube.addClip(slide('go', [0, 0, 0], [1, 0, 0], { target: 'child' })).play();
  new Scene().update(0.5);
  cube.visible = false;
  scene.update(0.25);
  assertClose(child.position.x, 0.25);
  child.dispose();
  const heir = cube.addObject(new Cube());
  scene.update(0.25);
  assert.equal(heir.position.x, 0);
  const tween = cube.tween({ scale: 2 });
  cube.dispose();
  scene.update(0.1);
  await tween;
  assert.equal(playback.playing, false);
  assert.throws(() => cube.play(), fwglError('DISPOSED', /disposed/));
});

test('huge steps, and clips of no length, give a sane pose', () => {
  const { scene, cube } = staged(slide('go', [1, 0, 0], [2, 0, 0]), {
    name: 'pose',
    tracks: [{ property: 'position', times: [0], values: [5, 0, 0] }],
  });
  cube.play('go', { speed: 1e30 });
  for (const seconds of [1e30, 1e-300, 12345.678]) {
    scene.update(seconds);
    assert.ok(cube.position.x >= 1 && cube.position.x <= 2);
  }
  const pose = cube.play('pose');
  scene.update(1);
  assert.deepEqual([cube.position.x, pose.time, pose.playing], [5, 0, false]);
});

test('what is wrong is named, with what there is, and changes nothing', async () => {
  const { scene, cube } = staged(slide('walk', [0, 0, 0], [1, 0, 0]));
  cube.addObject(new Light({ id: 'lamp' }));
  cube.addObject(new Camera({ id: 'eye' }));
  const playback = cube.play('walk');
  const track = (more) => () =>
    cube.addClip({ name: 'walk', tracks: [{ ...slide('', [0, 0, 0], [1, 1, 1]).tracks[0], ...more }] });
  for (const [work, code, message] of [
    [() => cube.play('wlak'), 'UNKNOWN_NAME', /no clip "wlak". There is "walk"/],
    [() => new Cube().play(), 'UNKNOWN_NAME', /no clip. There are none/],
    [() => cube.play('walk', { mask: 'spine' }), 'UNKNOWN_NAME', /no bone "spine". There are "lamp", "eye"/],
    [() => cube.play('walk', { sped: 2 }), 'INVALID_ARGUMENT', /"sped".*Did you mean "speed"/],
    [() => cube.play('walk', { speed: Number.NaN, loop: false }), 'INVALID_ARGUMENT', /speed.*NaN/],
    [() => cube.play('walk', { fade: -1 }), 'INVALID_ARGUMENT', /fade must be at least 0/],
    [() => cube.play('walk', 0.3), 'INVALID_ARGUMENT', /must be an object, not 0.3/],
    [() => cube.play(Promise.resolve()), 'INVALID_ARGUMENT', /await missing/],
    [() => playback.on('ended', () => {}), 'UNKNOWN_NAME', /no event "ended". There are "end", "loop"/],
    [() => playback.on(2, () => {}), 'INVALID_ARGUMENT', /duration of 1, not 2/],
    [() => Object.assign(playback, { time: Number.NaN }), 'INVALID_ARGUMENT', /time must be a finite/],
    [track({ target: 'lmap' }), 'UNKNOWN_NAME', /no node "lmap". There are "lamp", "eye"/],
    [track({ property: 'positon' }), 'INVALID_ARGUMENT', /no property "positon". There are "position"/],
    [track({ property: 'material.opacity' }), 'UNKNOWN_NAME', /has no material/],
    [track({ times: [1, 0.5] }), 'INVALID_ARGUMENT', /must rise, but 0.5 comes after 1/],
    [track({ times: [0, 0] }), 'INVALID_ARGUMENT', /step interpolation/],
    [track({ times: [0, 1, 2] }), 'INVALID_ARGUMENT', /3 times, but 2 values/],
    [track({ values: [1, 2, 3, 4] }), 'INVALID_ARGUMENT', /4 numbers, but 2 times need 6/],
    [track({ values: [0, 0, 0, 1, Number.NaN, 0] }), 'INVALID_ARGUMENT', /NaN/],
    [track({ target: 'eye', property: 'fovY', values: [45, 200] }), 'INVALID_ARGUMENT', /less than 180, not 200/],
    [track({ interpolation: 'smooth' }), 'INVALID_ARGUMENT', /"linear", "step" or "cubic"/],
  ])
    assert.throws(work, fwglError(code, message));
  await assert.rejects(cube.tween({ colour: 'red' }), fwglError('INVALID_ARGUMENT', /no property "colour".*"color"/));
  await assert.rejects(cube.tween({ position: [1, 2] }), fwglError('INVALID_ARGUMENT', /position: It takes 3 numbers/));
  scene.update(1.5);
  assert.deepEqual([[...cube.position], cube.playbacks], [[0.5, 0, 0], [playback]]);
});
