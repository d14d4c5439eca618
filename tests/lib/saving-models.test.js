// Models whose parts have been moved, copied or reordered, or that have no file, in each format.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  Cube,
  init,
  loadModel,
  loadScene,
  Material,
  Scene,
  SceneNode,
  Shader,
  writeArchive,
  writeGlb,
  XMLReader,
  XMLWriter,
} from 'fwgl';
import { root } from '../../scripts/lib/shell.mjs';
import { assertClose, folderWith, fwglError } from '../support/expect.js';
import { quartersPng } from '../support/files.js';
import { Gltf, openGlb } from '../support/gltf.js';
import { riggedGltf } from '../support/rigged.js';
import { assertSameScene, messagesOf } from '../support/same-scene.js';
import { boxesOf, posesOf, roundTrips } from '../support/saved.js';
import { assertValidGlb, schemaErrors } from '../support/validate.js';

await init();
const rigged = riggedGltf().glb();
const folder = folderWith({
  'q.png': quartersPng,
  'rig.glb': rigged,
  'inner.xml': '<scene><group id="all"><morph name="0" weight="1"/><model id="hero" src="rig.glb"/></group></scene>',
  'abc.xml': '<scene><cube id="a"><cone id="x"/><cone id="y"/></cube><cube id="b"/><camera id="c"/></scene>',
});
const read = (text) => new XMLReader().parseText(text, folder);
const write = (scene) => new XMLWriter().write(scene);
const idsIn = (node) => node.objects.map(({ id }) => id).join(' ');

test('a material that nothing uses may have maps', async () => {
  const text = '<scene><material id="m" normalMap="q.png"/><cube/></scene>';
  assert.equal(write(await read(text)), text);
  const scene = await read('<scene><material id="m" normalMap="q.png" shader="s.glsl"/><cube material="m"/></scene>');
  scene.objects[0].dispose();
  assert.equal(messagesOf(await read(write(scene))), '');
});

const hero = '<scene><model id="hero" src="rig.glb"/></scene>';
const weighted =
  '<scene><group><morph name="0" weight="1"/><model id="hero" src="rig.glb"/><model src="rig.glb"/></group></scene>';
const edits = {
  'a mesh that is moved out of its model': (scene) => scene.addObject(scene.find('body')),
  'bones that are moved out of their model': (scene) => scene.addObject(scene.find('base')),
  'a bone that is given another parent': (scene) =>
    scene
      .find('hero')
      .addObject(new SceneNode({ position: [0, 0, 2] }))
      .addObject(scene.find('tip')),
  'a clone of a mesh, which follows the same bones': (scene) =>
    scene.addObject(scene.find('body').clone()).setMorph('0', 2),
  'parts whose model has gone': (scene) => {
    for (const id of ['body', 'base']) scene.addObject(scene.find(id));
    scene.find('hero').dispose();
  },
  'a mesh whose bone has gone': (scene) => scene.find('tip').dispose(),
  'a clone of a model whose bones are outside it': (scene) => {
    scene.addObject(scene.find('base'));
    scene.addObject(scene.find('hero').clone());
  },
  'two models that have swapped bones': (scene) => {
    const twin = scene.addObject(scene.find('hero').clone()).translate(5, 0, 0);
    const [own, other] = [scene.find('base'), twin.find('base')];
    twin.addObject(own);
    scene.find('hero').addObject(other);
  },
  'a model that was given as bytes': async (scene) => scene.addObject(await loadModel(rigged)).translate(5, 0, 0),
  'a model that is moved out of what gave it its morph weight': (scene) => scene.addObject(scene.find('hero')),
};

for (const [name, edit] of Object.entries(edits)) {
  test(`${name}: skins, morphs and clips come back from each format`, async () => {
    for (const text of [hero, weighted, '<scene><include src="inner.xml"/></scene>']) {
      const scene = await read(text);
      scene.find('base').setPosition(1, 0, 0);
      scene.find('tip').setScale(3, 1, 1);
      await edit(scene);
      const poses = posesOf(scene, 2);
      for (const [format, roundTrip] of Object.entries(roundTrips)) {
        const again = await roundTrip(scene, folder);
        assert.deepEqual([format, messagesOf(scene), messagesOf(again)], [format, '', '']);
        const found = posesOf(again, 2);
        assert.equal(found.length, poses.length, format);
        assertClose(found.flat(), poses.flat());
      }
      const written = write(scene);
      assert.equal(write(await read(written)), written);
      assertClose(posesOf(await read(write(await roundTrips.archive(scene, folder))), 2).flat(), poses.flat());
    }
  });
}

test('a mesh that is saved alone brings its bones, as they were authored', async () => {
  const scene = await read(hero);
  const [model, body] = [scene.find('hero').setPosition(0, 0, 9), scene.find('body')];
  scene.find('base').setPosition(1, 0, 0);
  scene.find('tip').setPosition(0, 3, 0);
  body.setMorph('0', 1);
  model.play('wave', { time: 1.5 });
  for (const format of ['archive', 'GLB']) {
    const again = await roundTrips[format](body, folder);
    // Both bones are 1 along x, the top corners rise with the tip by up to 2, and the morph adds 1 to 4 along z.
    assertClose(boxesOf(again), [0, -1, 1, 2, 3, 4]);
    again.find('base').translate(1, 0, 0);
    assertClose(boxesOf(again), [1, -1, 1, 3, 3, 4]);
  }
});

test("a GLB gives each character's clips names of their own, and an archive holds their keys once", async () => {
  const scene = await read(hero);
  const alone = await writeArchive(scene);
  scene.addObject(scene.find('hero').clone());
  assert.deepEqual(
    openGlb(await writeGlb(scene)).json.animations.map(({ name }) => name),
    ['wave', 'wave_2'],
  );
  for (const bytes of [alone, await writeArchive(scene)])
    assert.equal(Buffer.from(bytes).toString('latin1').match(/wave/g).length, 1);
});

test('a bone that is sheared moves in a GLB as it did', async () => {
  const scene = await read(hero);
  scene.find('tip').setMatrix([1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 2, 0, 0, 1, 0, 1]);
  assertClose(posesOf(await roundTrips.GLB(scene), 2).flat(), posesOf(scene, 2).flat());
});

test("a model's clips of materials, lights and cameras are in a GLB as its own file had them", async () => {
  const file = new Gltf();
  const baseColorTexture = { index: file.texture(quartersPng) };
  for (const material of [{ alphaMode: 'BLEND' }, { alphaMode: 'MASK', pbrMetallicRoughness: { baseColorTexture } }])
    file.show(file.square({ material: file.add('materials', material) }));
  file.show(file.square({ material: file.add('materials', { alphaMode: 'BLEND' }) }));
  file.root({ camera: file.add('cameras', { type: 'perspective', perspective: { yfov: 1, znear: 1 } }) });
  file.root({ extensions: { KHR_lights_punctual: { light: 0 } } });
  file.json.extensions = { KHR_lights_punctual: { lights: [{ type: 'spot', spot: {}, intensity: 10 }] } };
  const input = file.accessor([0, 1], 'SCALAR');
  const pointers = {
    '/cameras/0/perspective/yfov': [[1, 1.5], 'SCALAR'],
    '/extensions/KHR_lights_punctual/lights/0/color': [[1, 1, 1, 0, 0.5, 1], 'VEC3'],
    '/extensions/KHR_lights_punctual/lights/0/intensity': [[10, 30], 'SCALAR'],
    '/extensions/KHR_lights_punctual/lights/0/spot/outerConeAngle': [[0.7, 1], 'SCALAR'],
    '/materials/0/emissiveFactor': [[0, 0, 0, 0.1, 0.2, 0.3], 'VEC3'],
    '/materials/0/pbrMetallicRoughness/baseColorFactor': [[1, 1, 1, 1, 0.2, 0, 1, 0.5], 'VEC4'],
    '/materials/1/pbrMetallicRoughness/baseColorFactor': [[1, 1, 1, 1, 0.3, 0.4, 0, 0.25], 'VEC4'],
    '/materials/1/pbrMetallicRoughness/roughnessFactor': [[0, 0.5], 'SCALAR'],
  };
  file.add('animations', {
    samplers: Object.values(pointers).map((output) => ({ input, output: file.accessor(...output) })),
    channels: Object.keys(pointers).map((pointer, sampler) => ({
      sampler,
      target: { path: 'pointer', extensions: { KHR_animation_pointer: { pointer } } },
    })),
  });
  const scene = await loadScene(file.glb());
  for (const source of [scene, await roundTrips.XML(scene, folder)]) {
    const bytes = await writeGlb(source);
    await assertValidGlb(bytes);
    const { json, read: numbersOf } = openGlb(bytes);
    const [{ channels, samplers }] = json.animations;
    const written = channels.map(({ target }) => target.extensions.KHR_animation_pointer.pointer);
    assert.deepEqual([written, json.materials.length, messagesOf(source)], [Object.keys(pointers), 3, '']);
    // The reader may have added keys along the same straight line.
    for (const [i, { sampler }] of channels.entries()) {
      const [ends] = pointers[written[i]];
      const valueAt = (time) => ends.slice(ends.length / 2).map((end, k) => ends[k] + (end - ends[k]) * time);
      const times = numbersOf(samplers[sampler].input);
      assert.deepEqual([times[0], times.at(-1)], [0, 1]);
      assertClose(numbersOf(samplers[sampler].output), times.flatMap(valueAt));
    }
  }
});

test('parts keep the order that they were given, with an override for each that is out of place', async () => {
  const text = '<scene><include id="in" src="abc.xml"/></scene>';
  const scene = await read(text);
  const moveToEnd = (id) => {
    const node = scene.find(id);
    const parent = node.parentNode;
    parent.removeObject(node);
    parent.addObject(node);
  };
  moveToEnd('a');
  assert.equal(write(scene), text.replace('/>', '><override part="a" index="2"/></include>'));
  scene.find('a').addObject(new Cube({ id: 'new' }));
  moveToEnd('x');
  scene.find('in').addObject(new Cube({ id: 'late' }));
  moveToEnd('b');
  for (const roundTrip of [roundTrips.XML, roundTrips.archive]) {
    const again = await roundTrip(scene, folder);
    assert.deepEqual([idsIn(again.find('in')), idsIn(again.find('a'))], ['c a late b', 'y new x']);
    await assertSameScene(again, scene);
  }

  const typed =
    '<scene><include src="abc.xml"><override part="c" index="0"/><override part="a" index="9"/></include></scene>';
  const ordered = await read(typed);
  assert.deepEqual([idsIn(ordered.objects[0]), ordered.activeCamera, write(ordered)], ['c b a', null, typed]);
  await assert.rejects(read(typed.replace('9', '-1')), fwglError('INVALID_SCENE', /index.*whole number/));
});

const stored = join(root, 'tests/stored/rigs');
const arm = readFileSync(join(stored, 'version-1.xml'), 'utf8');

test('a rig that is typed in a scene file poses its mesh, fits the schema, and is written as it was typed', async () => {
  const scene = await read(arm);
  assert.deepEqual([messagesOf(scene), scene.find('arm').animations], ['', [{ name: 'lift', duration: 2 }]]);
  assert.deepEqual(posesOf(scene, 1), [
    [0, 0, 0, 3, 2, 0],
    [0, 0, 0, 3, 5, 0],
  ]);
  assert.equal(write(scene), arm);
  const moved = await read(hero);
  moved.addObject(moved.find('tip'));
  assert.deepEqual(await schemaErrors([arm, write(moved), write(await loadScene(rigged))]), []);
});

test('a stored archive with a bone outside its model, and a sound inside it, opens whole', async () => {
  const scene = await loadScene(join(stored, 'version-4.fwgl'));
  await scene.ready();
  assert.deepEqual([messagesOf(scene), idsIn(scene)], ['', 'arm bone']);
  assert.deepEqual(posesOf(scene, 1), posesOf(await read(arm), 1));
  assert.ok(write(scene).includes(btoa('the stored beep')));
});

test('what is wrong with a typed rig is said with its line', async () => {
  for (const [before, after, message] of [
    ['id="arm"', 'rigId="b"', /line 3.*Another element has this rigId/],
    ['joints="0 0 0 0 ', 'joints="', /line 4.*joints has 8 numbers, but needs 12/],
    ['joints="0 ', 'joints="0.5 ', /line 4.*joints\[0\] is 0.5/],
    ['4 0 0  0 0 0', '4 0 0', /line 4.*needs 9 for each morph target/],
    ['"- b"', '"b"', /line 6.*has 32 numbers, but 1 joints need 16/],
    ['".50"', '"half"', /line 7.*weight/],
    ['times="0 2"', 'times="2 0"', /line 10.*times must rise/],
    ['0 6 0"', '0"', /line 10.*needs a value/],
    ['times=', 'interpolation="soft" times=', /line 10.*linear, step or cubic/],
    ['node="b"', '', /line 10.*needs node and property/],
  ])
    await assert.rejects(read(arm.replace(before, after)), fwglError('INVALID_SCENE', message));
  assert.match(messagesOf(await read(arm.replace('"- b"', '"c b"'))), /line 6.*No node has the rigId "c"/);
  const short = arm.replace(/<skin.*/, '<skin joints="b" inverseBinds="1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1"/>');
  assert.match(messagesOf(await read(short)), /"skin" follows joint 1, but its skin has only 1/);
});

test('a mesh that is written inline keeps its tangents', async () => {
  const file = new Gltf();
  const primitive = file.square();
  const tangents = [0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1];
  primitive.attributes.TANGENT = file.accessor(tangents, 'VEC4');
  file.show(primitive);
  const { json, read: numbersOf } = openGlb(await writeGlb(await read(write(await loadScene(file.glb())))));
  assert.deepEqual(numbersOf(json.meshes[0].primitives[0].attributes.TANGENT), tangents);
});

test('a shader that was made in code is in the scene file', async () => {
  const glsl = 'uniform float level; // ✓\nvoid surface(inout Surface s) { s.color *= level; }';
  const scene = new Scene();
  scene.addObject(new Cube({ material: new Material({ shader: new Shader(glsl), uniforms: { level: 0.5 } }) }));
  const written = write(scene);
  assert.equal(Buffer.from(written.match(/shader="data:text\/plain;base64,(.*?)"/)[1], 'base64').toString(), glsl);
  const again = await read(written);
  await again.ready();
  const { material } = again.objects[0];
  assert.deepEqual([messagesOf(scene), material.shader.error, material.getUniform('level')], ['', null, 0.5]);
  assert.equal(write(again), written);
});
