import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { editorOn } from '../support/editor-page.js';
import { hingedGate } from '../support/hinged-gate.js';

const browser = useBrowser();

test('the gate keeps its references through a rename in play, a copy and a deletion', async (t) => {
  const user = await editorOn(browser, t, { 'gate.xml': hingedGate });
  const rename = async (from, to) => {
    await user.row(from).click();
    await user.button('Rename').click();
    await user.field('New name').fill(to);
    await user.page.keyboard.press('Enter');
    await user.row(to).waitFor();
  };
  await user.row('box').click();
  await user.button('Play').click();
  await user.page.waitForFunction(
    (field) => Number(field.value) < 4,
    await user.field('Object position y').elementHandle(),
  );
  await user.button('Pause').click();
  await rename('cctv', 'watcher');
  await rename('post', 'pillar');
  const renamed = hingedGate.replaceAll('cctv', 'watcher').replaceAll('"post"', '"pillar"');
  assert.equal(await user.text(), renamed);

  await user.row('gate').click();
  await user.button('Duplicate').click();
  await user.row('pillar2').waitFor();
  assert.deepEqual((await user.text()).match(/id="door\d?"|to="\w+"/g), [
    'id="door"',
    'to="pillar"',
    'id="door2"',
    'to="pillar2"',
  ]);

  await user.row('pillar').click();
  await user.button('Delete').click();
  await user.page.getByText('Deleted “pillar”. The <hinge> of “door” still names “pillar”.').waitFor();
});
