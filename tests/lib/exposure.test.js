// `fwgl render` chooses an exposure for a model's own lights, as the viewer and the element do.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { toLinear } from '../support/color.js';
import { fwgl } from '../support/command.js';
import { assertClose, folderWith } from '../support/expect.js';
import { blenderLamp, isRedAndShaded, litBall, rednessOf } from '../support/lit-ball.js';

const sceneWith = (attributes, content = '<model src="bright.glb"/>') => `<scene ${attributes}>${content}</scene>`;
const eye = '<camera position="0 0 4"/>';
const folder = folderWith({
  'bright.glb': litBall(),
  'dim.glb': litBall({ ...blenderLamp, intensity: blenderLamp.intensity / 1e6 }),
  'sun.glb': litBall({ type: 'directional', intensity: 100_000 }),
  'usual.glb': litBall({ type: 'directional', intensity: 3 }),
  'usual.xml': sceneWith('exposure="1"', '<model src="usual.glb"/>'),
  'framed.xml': sceneWith('', `${eye}<model src="bright.glb"/>`),
  'one.xml': sceneWith('background="#000"\nexposure = "1"'),
  'dark.xml': sceneWith('exposure="0.0002"', `${eye}<model src="bright.glb"/>`),
  'darker.xml': sceneWith('exposure="0.0001"', `${eye}<model src="bright.glb"/>`),
  'own.xml': sceneWith(
    '',
    `${eye}<light position="2 3 5" intensity="500"/><sphere color="#f55"><material model="pbr"/></sphere>`,
  ),
});

function rendered(name) {
  const { status, stderr } = fwgl('render', join(folder, name), '-o', join(folder, 'out.png'), '--size', '32x32');
  assert.equal(status, 0, stderr);
  return PNG.sync.read(readFileSync(join(folder, 'out.png'))).data;
}

test('a ball is red and shaded under lights that are far too bright or too dim', () => {
  const [bright, dim, ...others] = ['bright.glb', 'dim.glb', 'sun.glb', 'framed.xml'].map(rendered);
  for (const picture of [bright, dim, ...others])
    assert.ok(isRedAndShaded(picture), JSON.stringify(rednessOf(picture)));
  assertClose(dim, bright, 1);
});

test('ordinary lights keep an exposure of 1', () => {
  assert.deepEqual(rendered('usual.glb'), rendered('usual.xml'));
});

test("a scene file's own exposure and own lights are left alone", () => {
  const middle = (picture) => [...picture.subarray((16 * 32 + 16) * 4).subarray(0, 3)];
  for (const name of ['one.xml', 'own.xml']) assert.ok(Math.min(...middle(rendered(name))) > 230, name);
  const [dark, darker] = ['dark.xml', 'darker.xml'].map((name) => toLinear(middle(rendered(name))[0] / 255));
  assert.ok(dark < 0.15 && dark > 1.8 * darker, `${dark} and ${darker}`);
});
