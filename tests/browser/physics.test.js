import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { init, loadScene } from 'fwgl';
import { root } from '../../scripts/lib/shell.mjs';
import { needsDriver, useBrowser } from '../support/browser.js';
import { editorOn } from '../support/editor-page.js';

const scenes = join(root, 'scenes');
const browser = useBrowser({ folders: { '/scenes/': scenes } });

test('the sample scene topples its dominoes and its tower, in a browser just as in Node', async (t) => {
  const placesAfter = (scene) => {
    scene.update(6);
    return ['dominoes', 'tower'].map((id) => scene.find(id).objects.map(({ position }) => [...position]));
  };
  await init();
  const [dominoes, tower] = placesAfter(await loadScene(join(scenes, 'physics.xml')));
  assert.ok(dominoes.every(([, y]) => y < -0.2));
  assert.ok(tower.every(([, y]) => y < 1.5));
  const page = await browser.start(t);
  assert.deepEqual(await page.evaluate(`loadScene('/scenes/physics.xml').then(${placesAfter})`), [dominoes, tower]);
});

test('the sample scene plays in the editor', needsDriver, async (t) => {
  const user = await editorOn(browser, t, {
    // Shadows are slow to draw in software.
    'physics.xml': readFileSync(join(scenes, 'physics.xml'), 'utf8').replace(' shadows="true"', ''),
    'textures/crate.png': readFileSync(join(scenes, 'textures/crate.png')),
  });
  await user.row('ball').click();
  const x = await user.field('Object position x').elementHandle();
  assert.equal(await x.inputValue(), '-5.3');
  await user.button('Play').click();
  await user.page.waitForFunction((field) => Number(field.value) > -5.2, x, { timeout: 120_000 });
});
