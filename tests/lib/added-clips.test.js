// `addClips` and <clips>: what is added, and how it is cloned and saved.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Cube, init, loadModel, loadScene, Scene, SceneNode, writeArchive, writeGlb, XMLReader, XMLWriter } from 'fwgl';
import { humanoid, slide } from '../support/animated.js';
import { assertClose, folderWith, fwglError } from '../support/expect.js';
import { assertValidGlb, schemaErrors } from '../support/validate.js';

await init();

function figure(...ids) {
  const top = new SceneNode();
  top.addObject(new SceneNode({ id: ids[0] })).addObject(new Cube({ id: ids[1], position: [0, 1, 0] }));
  return top;
}
const lift = (name, height, target = 'rig:Arm') => slide(name, [0, 1, 0], [0, height, 0], { target });
const glbOf = (node) => writeGlb(node, { onWarning: assert.fail });

const folder = folderWith({
  'models/body.glb': await glbOf(figure('hip', 'arm').addClip(lift('own', -1, 'arm'))),
  'models/moves.glb': await glbOf(figure('rig:Hip', 'rig:Arm').addClip(lift('raise', 3)).addClip(lift('high', 9))),
  'models/wave.xml': `<scene><group id="ARM"/><clip name="wave">
    <track target="ARM" property="position" times="0 1" values="0 1 0; 0 5 0"/><event name="top" time=".25"/>
  </clip></scene>`,
  'saved/empty.txt': '',
});
const [body, moves] = ['body', 'moves'].map((name) => join(folder, `models/${name}.glb`));
const parse = (xml, at = 'scene.xml') => new XMLReader().parseText(xml, join(folder, at));
const write = (scene, at = 'scene.xml') => new XMLWriter().write(scene, { baseUrl: join(folder, at) });
const namesOf = (node) => node.animations.map(({ name }) => name);

function heightIn(node, clip, bone = 'arm') {
  node.play(clip, { time: 0.5 });
  return node.find(bone).position.y;
}

async function stage() {
  const scene = new Scene();
  const hero = scene.addObject(await loadModel(body));
  hero.id = 'hero';
  return { scene, hero };
}

test('added clips outlive their model, are cloned, and can be played by a controller', async () => {
  const { scene, hero } = await stage();
  const early = hero.clone();
  const source = await loadModel(moves);
  assert.equal(hero.addClips(source), hero);
  source.dispose();
  const copy = scene.addObject(hero.clone());
  assert.deepEqual([namesOf(copy), namesOf(early)], [['own', 'raise', 'high'], ['own']]);
  assert.deepEqual([heightIn(hero, 'raise'), heightIn(hero, 'own')], [2, 0]);
  copy.setController({ states: [{ name: 'high' }] });
  scene.update(0.5);
  assert.deepEqual([copy.find('arm').position.y, scene.warnings], [5, []]);
  assert.throws(() => hero.addClips(source), fwglError('DISPOSED', /disposed/));
});

test('`name` and `clip` choose one clip, which replaces any of its name at once', async () => {
  const { hero } = await stage();
  const source = await loadModel(moves);
  hero.addClip(lift('run', 21, 'arm'));
  assert.equal(heightIn(hero, 'run'), 11);
  hero.addClips(source, { name: 'run' });
  assert.equal(hero.find('arm').position.y, 2);
  hero.addClips(source, { name: 'own', clip: 'high' }).addClips(source, { name: 'high' });
  const heights = (node) => namesOf(node).map((name) => [name, heightIn(node, name)]);
  const wanted = Object.entries({ run: 2, own: 5, high: 5 });
  assert.deepEqual([heights(hero), heights(hero.clone())], [wanted, wanted]);
});

test('wrong arguments are errors that change nothing', async () => {
  const { hero } = await stage();
  const source = await loadModel(moves);
  assert.throws(() => hero.addClips(Promise.resolve(source)), fwglError('INVALID_ARGUMENT', /a loaded model/));
  assert.throws(() => hero.addClips(source, { inplaec: true }), fwglError('INVALID_ARGUMENT', /"inPlace"/));
  assert.throws(() => hero.addClips(source, { clip: 'x' }), fwglError('UNKNOWN_NAME', /"raise", "high"/));
  assert.throws(() => hero.addClips(new Cube()), fwglError('UNKNOWN_NAME', /no clips/));
  assert.throws(() => figure('a', 'b').addClips(source), fwglError('UNKNOWN_NAME', /"rig:Arm".*"a", "b"/));
  assert.deepEqual(namesOf(hero), ['own']);
});

test('<clips> is read, kept as it was typed, and rebased with the file', async () => {
  const xml = `<scene>
  <model id="hero" src="models/body.glb">
    <play clip="up"/>
    <clips   src='models/moves.glb' clip="high" name="up" bones="rig:Arm: hip"/> <!-- mine -->
    <override><clips src="models/wave.xml"/></override>
    <override part="hip"><clips src="models/moves.glb" name="raise"/></override>
  </model>
</scene>`;
  const scene = await parse(xml);
  scene.update(0.5);
  assert.deepEqual([scene.find('hip').position.y, scene.warnings], [5, []]);
  assert.deepEqual([namesOf(scene.find('hero')), namesOf(scene.find('hip'))], [['own', 'up', 'wave'], ['raise']]);
  assert.deepEqual([write(scene), await schemaErrors([xml])], [xml, []]);
  scene.addObject(scene.find('hero').clone());
  assert.equal(write(scene, 'saved/scene.xml').match(/src=.\.\.\/models\/moves\.glb/g).length, 4);

  const wrong = '<scene><cube id="box"><clips src="models/moves.glb"/></cube></scene>';
  const opened = await parse(wrong);
  assert.match(opened.warnings[0].message, /line 1: <clips>.*none of its tracks/);
  assert.equal(write(opened), wrong);
  await assert.rejects(parse('<scene><clips/></scene>'), fwglError('INVALID_SCENE', /needs src/));
});

test('XML names the file of added clips, and holds in full those that no file would give', async () => {
  const { scene, hero } = await stage();
  hero
    .addClips(await loadModel(moves), { name: 'old' })
    .addClips(await loadModel(moves), { name: 'old', clip: 'high' });
  let xml = write(scene);
  assert.deepEqual(xml.match(/<clips.*|<modelClip/g), ['<clips src="models/moves.glb" name="old" clip="high"/>']);

  const renamed = await loadModel(moves);
  renamed.find('rig:Arm').id = 'hip';
  renamed.find('rig:Hip').id = 'other';
  hero.addClips(await loadModel(moves)).addClips(await loadModel(readFileSync(moves)), { name: 'raise', clip: 'high' });
  hero.addClips(renamed, { name: 'sway' });
  xml = write(scene);
  assert.deepEqual(xml.match(/<model\b|<modelClip name="\w+"/g), [
    '<model',
    '<modelClip name="raise"',
    '<modelClip name="sway"',
  ]);
  const again = await parse(xml);
  assert.equal(write(again), xml);
  const loaded = again.find('hero');
  assert.deepEqual(
    [...['own', 'old', 'high', 'raise'].map((name) => heightIn(loaded, name)), heightIn(loaded, 'sway', 'hip')],
    [0, 5, 5, 5, 2],
  );

  // One inline clip replaces another, and a renamed bone could not be matched again.
  loaded.addClips(await loadModel(readFileSync(moves)), { name: 'raise' });
  loaded.find('arm').id = 'crane';
  xml = write(again);
  assert.doesNotMatch(xml, /<clips/);
  const last = (await parse(xml)).find('hero');
  assert.deepEqual(
    ['own', 'old', 'raise'].map((name) => heightIn(last, name, 'crane')),
    [0, 5, 2],
  );
});

test('archives, included scenes and GLB files keep added clips, and all but GLB their events', async () => {
  const xml = '<scene><model id="hero" src="models/body.glb"><clips src="models/wave.xml"/></model></scene>';
  writeFileSync(join(folder, 'inner.xml'), xml);
  const including = '<scene><model src="inner.xml"/></scene>';
  const outer = await parse(including);
  assert.equal(write(outer), including);
  const stored = await loadScene(await writeArchive(await parse(xml)));
  for (const scene of [outer, stored, await parse(write(stored))]) {
    let events = 0;
    scene
      .find('hero')
      .play('wave')
      .on('top', () => events++);
    scene.update(0.5);
    assert.deepEqual([scene.find('arm').position.y, events, scene.warnings], [3, 1, []]);
  }

  const { hero } = await stage();
  const bytes = await glbOf(hero.addClips(await loadModel(moves)));
  await assertValidGlb(bytes);
  const exported = await loadModel(bytes);
  assert.deepEqual([namesOf(exported), heightIn(exported, 'high')], [['own', 'raise', 'high'], 5]);
});

test('a GLB keeps keyframe clips too, with whole turns and single morph targets', async () => {
  const hero = (await loadModel(humanoid)).setMorph('blink', 0.25);
  const spin = slide('spin', [0, 0, 0], [0, 360, 0], { target: 'head', property: 'rotation' });
  const [smile, blink] = [
    { property: 'morph.smile', times: [0, 0.4, 1], values: [0, 1, 0], interpolation: 'cubic' },
    { property: 'morph.blink', times: [0, 0.5], values: [0, 1], interpolation: 'step' },
  ];
  hero.addClip({ name: 'spin', tracks: [...spin.tracks, smile] }).addClip({ name: 'face', tracks: [smile, blink] });
  const bytes = await glbOf(hero);
  await assertValidGlb(bytes);
  const again = await loadModel(bytes);
  for (const name of ['spin', 'face']) {
    for (const time of [0.13, 0.49, 0.7]) {
      for (const model of [hero, again]) model.play(name, { time });
      assertClose(again.find('head').worldMatrix, hero.find('head').worldMatrix);
      assertClose(Object.values(again.morphs), Object.values(hero.morphs), 5e-3);
    }
  }
  const scene = new Scene();
  scene.addObject(hero);
  assert.doesNotMatch(write(scene), /modelClip/);
});
