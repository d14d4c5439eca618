import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  Camera,
  Cube,
  init,
  Joint,
  loadModel,
  loadScene,
  memoryUse,
  renderPixels,
  Scene,
  SceneNode,
  writeArchive,
  writeGlb,
  XMLReader,
  XMLWriter,
} from 'fwgl';
import { actionXml, humanoid, placeOf, slide } from '../support/animated.js';
import { assertClose, folderWith, fwglError } from '../support/expect.js';
import { riggedGltf } from '../support/rigged.js';
import { assertValidGlb, schemaErrors } from '../support/validate.js';

await init();

/** The square's lower corners follow `base`, its top right `tip`, and its top left a quarter and three quarters of them. */
async function staged() {
  const scene = new Scene();
  const model = scene.addObject(await loadModel(riggedGltf().glb()));
  return { scene, model, body: model.find('body'), tip: model.find('tip') };
}

test('vertices are morphed and then skinned, with weights made to sum to 1', async () => {
  const { model, body, tip } = await staged();
  tip.setRotation(0, 0, 90).translate(4, 0, 0);
  model.setMorph(0, 0.5);
  assertClose(body.vertexPositions(), [-1, -1, 0.5, 1, -1, 1, 4, 2, 1.5, -0.25 + 3, 0.25, 2]);
  assertClose(Object.values(model.bounds()).flat(), [-1, -1, 0.5, 4, 2, 2]);
  assert.deepEqual(model.morphs, { 0: 0.5 });
  assert.throws(() => model.setMorph('smile', 1), fwglError('UNKNOWN_NAME', /no morph target "smile". There is "0"/));
  assert.throws(() => model.setMorph(0, Number.NaN), fwglError('INVALID_ARGUMENT', /NaN/));
});

test('rays, culling and the CPU renderer follow the pose, with the bone shown, hidden or gone', async () => {
  const { scene, model, body } = await staged();
  const base = model.find('base');
  const camera = new Camera({ position: [100, 0, 3], target: [100, 0, 0] });
  scene.background = null;
  const seen = async () => [
    scene.raycast([100, 0, 5], [0, 0, -1])?.object === body,
    scene.raycast([0, 0, 5], [0, 0, -1])?.object === body,
    (await renderPixels(scene, { width: 3, height: 3, camera })).data[19] > 0,
  ];
  assert.deepEqual(await seen(), [false, true, false]);
  base.setPosition(100, 0, 0);
  assert.deepEqual(await seen(), [true, false, true]);
  base.visible = false;
  assert.deepEqual(await seen(), [true, false, true]);
  base.setPosition(50, 0, 0);
  assert.deepEqual(await seen(), [false, false, false]);
  base.dispose();
  assert.deepEqual(await seen(), [false, true, false]);
});

test('a copy shares its meshes, starts at rest, and moves by itself, with what rides on its bones', async () => {
  const scene = new Scene();
  const hero = scene.addObject(await loadModel(humanoid));
  hero.find('rightHand').addObject(new SceneNode({ id: 'ring' }));
  const [atRest, restingHand] = [hero.bounds(), placeOf(hero.find('ring'))];
  hero.play('fall', { time: 1.3, loop: false });
  const { meshes } = memoryUse();
  const twin = scene.addObject(hero.clone());
  assert.deepEqual([twin.bounds(), twin.playbacks, twin.animations], [atRest, [], hero.animations]);
  assert.ok(memoryUse().meshes <= meshes);
  twin.play('punch');
  scene.update(0.3);
  assert.ok(hero.bounds().max[1] < 0.6 && twin.bounds().max[1] > 1.6);
  assert.ok(placeOf(twin.find('ring'))[2] > restingHand[2] + 0.5);
  hero.dispose();
  twin.stop();
  assert.deepEqual(twin.bounds(), atRest);
});

test("the humanoid's clips keep it on the floor, and its loops have no seam", async () => {
  const hero = await loadModel(humanoid);
  await assertValidGlb(readFileSync(humanoid));
  assert.deepEqual(
    hero.animations.map(({ name }) => name),
    'idle walk run punch kick block jump hit fall'.split(' '),
  );
  const boxAt = (name, time) => hero.play(name, { time }) && Object.values(hero.bounds()).flat();
  for (const { name, duration } of hero.animations) {
    const lows = Array.from({ length: 13 }, (_, i) => boxAt(name, (duration * i) / 12)[1]);
    assert.ok(Math.min(...lows) > -0.01 && (/run|jump|fall/.test(name) || Math.max(...lows) < 0.01), name);
    if (/idle|walk|run/.test(name)) assertClose(boxAt(name, duration), boxAt(name, 0), 1e-3);
  }
});

test('playing, replacing and disposing characters leaves nothing behind', async () => {
  const scene = new Scene();
  const hero = await loadModel(humanoid);
  hero.setController({ states: [{ name: 'walk' }] });
  const round = () => {
    const twin = scene.addObject(hero.clone());
    twin.setMorph('blink', 1).addClip(slide('go', [0, 0, 0], [1, 0, 0]));
    scene.update(0.1);
    twin.dispose();
  };
  for (let i = 0; i < 5; i++) round();
  const before = memoryUse().bytes;
  for (let i = 0; i < 200; i++) round();
  assert.ok(memoryUse().bytes - before < 2000);
});

const typed = `<scene version="1">
  <!-- Typed by hand. -->
  <model id="hero" src="humanoid.glb">
    <morph name="smile" weight=".5"/>
    <play clip='walk'   speed="2"/>
  </model>
  <camera id="eye" position="0 2 5" target="0 1 0"/>
  <cube id="door" rotation="0 370 0" color="red">
    <play/>
    <clip name="open">
      <track property="rotation" times="0 2" values="0 0 0; 0 90 0"/> <!-- slowly -->
      <track property="color" times="0 2" values="white; blue"/>
    </clip>
  </cube>
  <clip name="pan"><track target="eye" property="rotation" times="0 2" values="0 0 0; 0 40 0"/></clip><play/>
</scene>`;

const poseOf = (scene) => [
  ...scene.find('hero').find('leftFoot').worldMatrix,
  ...scene.find('door').matrix,
  scene.find('door').color.r,
  scene.find('hero').morphs.smile,
];

test('saving in mid-play writes the file as it was typed, and the playing goes on', async () => {
  const scene = await new XMLReader().parseText(typed, humanoid);
  scene.update(0.7);
  scene.find('door').tween({ position: [5, 0, 0] });
  scene.update(0.1);
  const pose = poseOf(scene);
  assert.equal(new XMLWriter().write(scene), typed);
  assert.deepEqual([poseOf(scene), scene.warnings], [pose, []]);
});

test('what was authored in a file or in code comes back from XML and from an archive, and is valid', async () => {
  const scene = await new XMLReader().parseText(typed, humanoid);
  const [hero, , door] = scene.objects;
  door.addClip(slide('open', [0, 0, 0], [0, 90, 0], { property: 'rotation', seconds: 4 }));
  hero.setMorph('smile', 0.25).setController({ triggers: ['go'], states: [{ name: 'a <b> & "c"', clip: 'idle' }] });
  scene.addObject(door.clone()).id = 'second';
  scene.addObject(new Joint({ id: 'hinge', dofs: [{ max: 20 }, { axis: [1, 0, 0] }], angles: [50, -5] }));
  scene.update(0.4);
  const xml = new XMLWriter().write(scene);
  assert.deepEqual(await schemaErrors([xml]), []);
  assert.equal(xml.match(/<clip name="open"/g).length, 2);
  for (const again of [await new XMLReader().parseText(xml, humanoid), await loadScene(await writeArchive(scene))]) {
    again.update(1);
    assertClose(
      ['door', 'second'].map((id) => again.find(id).rotation.y),
      [22.5, 22.5],
      1e-3,
    );
    const { morphs, controller, playbacks } = again.find('hero');
    assert.deepEqual([morphs.smile, controller.state(), playbacks[0].speed], [0.25, 'a <b> & "c"', 2]);
    assert.deepEqual([again.find('hinge').angles, again.warnings], [[20, -5], []]);
  }
});

test("a GLB has the model at rest, with its morphs' names and a joint's bend, and says what it lacks", async () => {
  const scene = await new XMLReader().parseText(typed, humanoid);
  scene.addObject(new Joint({ dofs: [{ pivot: [1, 0, 0] }], angles: 90 })).addObject(new Cube({ id: 'flap' }));
  scene.update(0.3);
  const warnings = [];
  const bytes = await writeGlb(scene, { onWarning: ({ message }) => warnings.push(message) });
  await assertValidGlb(bytes);
  const again = await loadModel(bytes);
  assertClose(placeOf(again.find('flap')), [1, -1, 0]);
  assertClose(again.find('leftThigh').quaternion, [0, 0, 0, 1]);
  assert.deepEqual(Object.keys(again.morphs), ['smile', 'blink']);
  assert.match(warnings.join(), /only clips are written/);
});

test('an included scene brings its animation, which the including file does not repeat', async () => {
  const folder = folderWith({
    'turn.xml': actionXml([['mast', 2, ['FLEX', 0, 1, 1]]]),
    'mill.xml': '<scene><joint id="mast"><dof/><play action="turn.xml"/></joint>\n<play clip="lost"/></scene>',
    'farm.xml':
      '<scene><include src="mill.xml"/><include src="mill.xml"><override part="mast" scale="2"/></include></scene>',
  });
  const scene = await loadScene(join(folder, 'farm.xml'));
  assert.match(scene.warnings.join('\n'), /^[^\n]*mill.xml, line 2: <play>: There is no clip "lost"[^\n]*$/);
  assert.equal(new XMLWriter().write(scene), readFileSync(join(folder, 'farm.xml'), 'utf8'));
  // With no files to name, the action is written out in full.
  const packed = await loadScene(await writeArchive(scene));
  writeFileSync(join(folder, 'flat.xml'), new XMLWriter().write(packed));
  for (const each of [scene, packed, await loadScene(join(folder, 'flat.xml'))]) {
    each.update(1);
    assertClose(
      each.objects.flatMap((mill) => mill.find('mast').angles),
      [90, 90],
    );
  }
});

test('in a file a missing name is a warning, and a bad value an error, each with its line', async () => {
  const read = (inside) => new XMLReader().parseText(`<scene><cube id="box">\n${inside}</cube></scene>`);
  const warned = async (inside) => (await read(inside)).warnings.join();
  const clip = (track) =>
    `<clip name="c"><track property="position" times="0 1" values="0 0 0 1 1 1" ${track}/></clip>`;
  assert.match(await warned(clip('target="bx"')), /line 2: <track>: There is no node "bx". There is "box"/);
  assert.match(await warned(clip('interpolate="step"')), /line 2.*"interpolate".*Did you mean "interpolation"/);
  assert.match(await warned('<paly/>'), /Did you mean <play>/);
  await assert.rejects(
    read(clip('').replace('0 1', '1 0')),
    fwglError('INVALID_SCENE', /line 2: <track>: Its times must rise/),
  );
  await assert.rejects(read('<play action="none.xml"/>'), fwglError('FILE_NOT_FOUND', /line 2.*none.xml/));
});
