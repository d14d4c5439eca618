// The files that a scene uses, and how they are read, after it has been saved.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Camera, init, loadScene, renderPixels, writeArchive, XMLReader, XMLWriter } from 'fwgl';
import { Sound } from 'fwgl/game';
import { folderWith, fwglError } from '../support/expect.js';
import { jpeg, png } from '../support/files.js';
import { Gltf } from '../support/gltf.js';
import { messagesOf } from '../support/same-scene.js';
import { roundTrips } from '../support/saved.js';
import { schemaErrors } from '../support/validate.js';

await init();
const write = (scene, options) => new XMLWriter().write(scene, options);
const countIn = (bytes, text) => Buffer.from(bytes).toString('latin1').split(text).length - 1;

/** Node decodes no sound, so a signature and some words to find it by will do. */
const sounds = () => ({
  'beep.wav': 'OggS the outer beep',
  'parts/beep.wav': 'OggS the inner beep',
  'parts/deep/beep.wav': 'OggS the deepest beep',
  'parts/deep/deepest.xml': '<scene><cube id="c"><sound src="beep.wav"/></cube></scene>',
  'parts/inner.xml': `<scene><cube id="b"><sound src="beep.wav"/></cube>
    <include src="deep/deepest.xml"><override part="c"><cube id="d"><sound src="beep.wav"/></cube></override></include></scene>`,
  'scene.xml': '<scene><cube id="a"><sound src="beep.wav"/></cube><include src="parts/inner.xml"/></scene>',
});

/** What each node's sound is, by way of an archive of that node alone. */
async function soundsOf(scene) {
  const found = [];
  for (const sound of Sound.allIn(scene)) {
    const text = Buffer.from(await writeArchive(sound.node)).toString('latin1');
    const held = sound.src.startsWith('data:') ? atob(sound.src.split(',')[1]) : text;
    found.push(held.match(/the (\w+) beep/)?.[1]);
  }
  return found.join(' ');
}

test("an archive holds its components' files, each once, and passes them on when it is saved again", async () => {
  const folder = folderWith(sounds());
  const scene = await loadScene(join(folder, 'scene.xml'));
  scene.addObject(scene.find('a').clone());
  const wanted = 'outer inner deepest inner outer';
  assert.equal(await soundsOf(scene), wanted);
  const bytes = await writeArchive(scene);
  assert.deepEqual([messagesOf(scene), countIn(bytes, 'the outer'), countIn(bytes, 'the inner')], ['', 1, 1]);

  rmSync(folder, { recursive: true });
  const elsewhere = folderWith({ 'a.fwgl': bytes, 'beep.wav': 'OggS the wrong beep', 'new.wav': 'OggS the new beep' });
  const included = await new XMLReader().parseText('<scene><model src="a.fwgl"/></scene>', elsewhere);
  for (const again of [await loadScene(join(elsewhere, 'a.fwgl')), included]) {
    await again.ready();
    Sound.of(again.find('b')).volume = 0.5;
    assert.deepEqual([messagesOf(again), Sound.of(again.find('a')).src], ['', 'beep.wav']);
    assert.equal(await soundsOf(again), wanted);
    assert.equal(await soundsOf(await roundTrips.XML(again, elsewhere)), wanted);
    for (const id of ['b', 'd']) Sound.of(again.find(id)).src = 'new.wav';
    const changed = await writeArchive(again);
    assert.deepEqual([countIn(changed, 'the inner'), countIn(changed, 'the new')], [0, 1]);
  }
});

test('a file that cannot be had is a warning, and the archive still names it', async () => {
  const scene = await new XMLReader().parseText('<scene><cube><sound src="gone.wav"/></cube></scene>', folderWith({}));
  const warnings = [];
  const bytes = await writeArchive(scene, { onWarning: (warning) => warnings.push(warning) });
  assert.match(warnings.map(({ code, message }) => `${code} ${message}`).join(), /^NOT_SAVED .*"gone.wav".*gone\.wav/);
  assert.equal(Sound.allIn(await loadScene(bytes))[0].src, 'gone.wav');
});

test("an archive holds no file that is not what its component reads, so a stranger's scene takes no secret along", async () => {
  const folder = folderWith({ 'key.txt': 'a private key', 'login.json': '{ "password": "a private word" }' });
  const naming = (src) => [
    `<cube><sound src="${src}"/></cube>`,
    `<cube><emitter texture="${src}"/></cube>`,
    `<group><cloth texture="${src}"/></group>`,
    `<cube texture="${src}"/>`,
    `<wave src="${src}"/>`,
    `<navmesh src="${src}"/>`,
    `<translations src="${src}"/>`,
  ];
  for (const element of ['key.txt', 'login.json'].flatMap(naming)) {
    const scene = await new XMLReader().parseText(`<scene>${element}</scene>`, folder);
    const warnings = [];
    const bytes = await writeArchive(scene, { onWarning: (warning) => warnings.push(warning.code) });
    assert.deepEqual([countIn(bytes, 'a private'), warnings.includes('NOT_SAVED')], [0, true], element);
    scene.dispose();
  }
});

test("a model's images are read as the model read them, once it is written inline", async () => {
  const file = new Gltf();
  for (const [x, image] of [jpeg([[0, 100, 250]], 6), png([[[255, 0, 0, 0]]])].entries()) {
    const material = file.add('materials', {
      pbrMetallicRoughness: { baseColorTexture: { index: file.texture(image) } },
    });
    file.show(file.square({ material }), { name: `square${x}`, translation: [2 * x - 1, 0, 0] });
  }
  const scene = await loadScene(file.glb());
  await scene.ready();
  const written = write(scene);
  assert.deepEqual(written.match(/ignore\w+="true"/g), ['ignoreOrientation="true"', 'ignoreAlpha="true"']);
  const again = await new XMLReader().parseText(written);
  const options = { width: 16, height: 8, camera: new Camera() };
  assert.deepEqual(await renderPixels(again, options), await renderPixels(scene, options));
  const { width, height } = again.find('square0').texture;
  assert.deepEqual([width, height, write(again), await schemaErrors([written])], [24, 8, written, []]);
  await assert.rejects(
    new XMLReader().parseText(written.replace('ignoreAlpha="true"', 'ignoreAlpha="perhaps"')),
    fwglError('INVALID_SCENE', /ignoreAlpha/),
  );
});

test("a model's camera draws after saving only if it did before", async () => {
  const folder = folderWith({ 'inner.xml': '<scene><camera id="eye"/></scene>' });
  const read = () => new XMLReader().parseText('<scene><include id="in" src="inner.xml"/></scene>', folder);
  const inline = await roundTrips.XML(await roundTrips.archive(await read(), folder), folder);
  assert.equal(inline.activeCamera, null);
  assert.equal(inline.addCamera(new Camera()), inline.activeCamera);

  const scene = await read();
  const eye = scene.find('eye');
  scene.find('in').removeObject(eye);
  scene.find('in').addObject(eye);
  assert.deepEqual([scene.activeCamera, (await roundTrips.XML(scene, folder)).activeCamera?.id], [eye, 'eye']);
});
