// A scene's list of post effects, in code, in XML and in archives. tests/browser/post-processing.test.js draws them.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { init, loadScene, PostEffect, Scene, Texture, writeArchive, XMLReader, XMLWriter } from 'fwgl';
import { folderWith, fwglError } from '../support/expect.js';
import { roundTrips } from '../support/saved.js';

await init();

const glsl = `uniform float amount;
uniform sampler2D grain;
void post(inout Pixel p) { p.color.rgb *= amount * texture(grain, p.uv).r; }`;
const folder = folderWith({ 'a.glsl': glsl, 'b.glsl': glsl, 'gone.glsl': glsl });
const read = (text) => new XMLReader().parseText(text, join(folder, 'scene.xml'));
const write = (scene) => new XMLWriter().write(scene);
const amountsOf = (scene) => scene.postEffects.map((effect) => effect.getUniform('amount'));

test('the list gives back the same effects, and a bad one changes nothing', () => {
  const scene = new Scene();
  const effect = new PostEffect(glsl, { uniforms: { amount: 0.5 } });
  scene.postEffects = [effect, effect];
  assert.throws(() => Object.assign(scene, { postEffects: effect }), fwglError('INVALID_ARGUMENT', /an array/));
  assert.throws(() => Object.assign(scene, { postEffects: [glsl] }), fwglError('INVALID_ARGUMENT', /PostEffect/));
  assert.throws(() => Object.assign(scene, { postEffects: Array(17).fill(effect) }), fwglError('LIMIT_EXCEEDED', /16/));
  assert.throws(() => scene.postEffects.push(effect), TypeError);
  assert.equal(scene.postEffects.length, 2);
  assert.equal(scene.postEffects[1], effect);
  assert.throws(() => effect.setUniform('amont', 1), fwglError('INVALID_ARGUMENT', /It has amount grain/));
  assert.throws(() => new PostEffect('void main() {}'), fwglError('INVALID_SHADER', /void post\(inout Pixel p\)/));
  scene.dispose();
  assert.equal(effect.getUniform('amount'), 0.5);
});

for (const format of ['XML', 'archive'])
  test(`effects made in code come back from ${format} in order, with their uniforms`, async () => {
    const scene = new Scene();
    const grain = new Texture({ width: 3, height: 1, data: new Uint8Array(12).fill(255) });
    scene.postEffects = [0.25, 0.75].map((amount) => new PostEffect(glsl, { uniforms: { amount, grain } }));
    const copy = await roundTrips[format](scene, 'https://example.test/');
    await copy.ready();
    assert.deepEqual(copy.warnings, []);
    assert.deepEqual(amountsOf(copy), [0.25, 0.75]);
    assert.equal(copy.postEffects[1].getUniform('grain').width, 3);
  });

test('the XML writer keeps the text of effects, and follows their uniforms and their order', async () => {
  const lines = ['<postEffect shader="a.glsl" uniforms="amount: .5"/>', "<postEffect  shader='b.glsl'/>"];
  const text = `<scene>\n  <!-- First. -->\n  ${lines[0]}\n  <cube/>\n  ${lines[1]}\n  <sphere/>\n</scene>\n`;
  const scene = await read(text);
  await scene.ready();
  assert.equal(write(scene), text);
  const [a, b] = scene.postEffects;
  b.setUniform('amount', 2);
  scene.postEffects = [b, a, b];
  assert.deepEqual(amountsOf(await read(write(scene))), [2, 0.5, 2]);
  scene.postEffects = [a];
  assert.equal(write(scene), text.replace(`  ${lines[1]}\n`, ''));
});

test("an archive holds an effect's GLSL", async () => {
  const bytes = await writeArchive(await read('<scene><postEffect shader="gone.glsl"/></scene>'));
  rmSync(join(folder, 'gone.glsl'));
  const scene = await loadScene(bytes);
  await scene.ready();
  assert.deepEqual(scene.warnings, []);
  assert.throws(() => scene.postEffects[0].setUniform('other', 1), /It has amount grain/);
});

test('a misplaced or incomplete <postEffect> is explained, and a missing file is a warning', async () => {
  await assert.rejects(read('<scene><cube><postEffect shader="a.glsl"/></cube></scene>'), /directly inside <scene>/);
  await assert.rejects(read('<scene><postEffect/></scene>'), /It needs shader/);
  const scene = await read('<scene><postEffect shader="nowhere.glsl"/></scene>');
  await scene.ready();
  assert.match(String(scene.warnings), /nowhere\.glsl/);
});
