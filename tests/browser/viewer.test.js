import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { startViewer } from '../support/command.js';
import { assertClose, folderWith } from '../support/expect.js';
import { quartersPng } from '../support/files.js';
import { viewerOn } from '../support/viewer-page.js';

const browser = useBrowser();
const scene = `<scene><camera position="0 2 14"/><light position="3 9 9"/>
  <cube id="a"><sphere id="a1" position="0 2 0"/><cone id="&lt;b&gt;a2" position="3 0 0"/></cube><cube id="b" position="-4 0 0"/></scene>`;

async function open(t, text = scene, query = '') {
  const file = join(folderWith({ 'scene.xml': text }), 'scene.xml');
  const { url, stop } = await startViewer(text ? [file] : []);
  t.after(stop);
  const page = await browser.open(t, url + query, { viewport: { width: 900, height: 760 } });
  return { page, file };
}

const whichChanged = (before, after) => before.map((picture, i) => picture !== after[i]);

test('the arrow keys walk the graph', async (t) => {
  const { page } = await open(t);
  const viewer = await viewerOn(page);
  const visited = [await viewer.selected()];
  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowRight', 'ArrowLeft', 'ArrowUp', 'ArrowUp', 'ArrowRight']) {
    await viewer.press(key);
    visited.push(await viewer.selected());
  }
  assert.deepEqual(visited, ['a', 'a1', 'a1', '<b>a2', 'a1', 'a', 'a', 'b']);

  await page.getByRole('treeitem', { name: 'a', exact: true }).click();
  await viewer.press('Enter');
  assert.equal(await page.getByRole('treeitem').count(), 4);
  await viewer.press('ArrowDown');
  assert.deepEqual([await viewer.selected(), await page.getByRole('treeitem').count()], ['a1', 6]);
});

test('T, R and S change the selected node by key or by button, and its matrix and both views follow', async (t) => {
  const { page } = await open(t);
  const viewer = await viewerOn(page);
  const before = await viewer.pictures();
  await viewer.press('t', 'ArrowRight', 'ArrowRight', 'ArrowDown', 'PageUp');
  await page.getByRole('button', { name: 'Scale' }).click();
  await viewer.press('ArrowUp');
  assert.deepEqual(await viewer.matrix(), [1, 0, 0, 0.2, 0, 1.1, 0, -0.1, 0, 0, 1, 0.1, 0, 0, 0, 1]);
  await viewer.press('R', ...new Array(6).fill('ArrowRight'));
  assertClose(await viewer.matrix(), [0.866, 0, 0.5, 0.2, 0, 1.1, 0, -0.1, -0.5, 0, 0.866, 0.1, 0, 0, 0, 1], 1e-3);
  assert.equal(await page.getByRole('button', { pressed: true }).textContent(), 'Rotate');
  assert.deepEqual(whichChanged(before, await viewer.pictures()), [true, true]);
});

test("the camera's fields move the first view alone, and the light's change both", async (t) => {
  const { page } = await open(t);
  const viewer = await viewerOn(page);
  const changes = async (label, text) => {
    const before = await viewer.pictures();
    await page.getByLabel(label, { exact: true }).fill(text);
    return whichChanged(before, await viewer.pictures());
  };
  // The second view would show the first one's frustum move.
  await page.getByRole('tab', { name: 'Learn' }).click();
  await page.getByRole('switch', { name: 'Show frustum' }).click();
  await page.getByRole('tab', { name: 'Inspect' }).click();
  for (const label of ['Camera location x', 'Camera target y', 'Camera up x'])
    assert.deepEqual(await changes(label, '1,5'), [true, false]);
  for (const label of ['Light position x', 'Light ambient red', 'Light diffuse green', 'Light specular blue']) {
    assert.deepEqual(await changes(label, '0.3'), [true, true]);
  }
  await changes('Light ambient red', '-1');
  assert.match(await page.getByRole('alert').textContent(), /at least 0/);
  // A letter typed in a field is not a mode.
  await page.getByLabel('Light position x').press('s');
  assert.equal(await page.getByRole('button', { pressed: true }).textContent(), 'Navigate');
});

test('a texture can be picked from the list or from a file, and removed', async (t) => {
  const { page } = await open(t);
  const viewer = await viewerOn(page);
  const [plain] = await viewer.pictures();
  const showsColor = (wanted) =>
    page.waitForFunction((wanted) => {
      const canvas = document.querySelector('canvas');
      const painter = new OffscreenCanvas(1, 1).getContext('2d');
      painter.drawImage(canvas, -canvas.width / 2 - 15, -canvas.height / 2 + 12);
      const [r, g, b] = painter.getImageData(0, 0, 1, 1).data;
      return wanted === 'green' ? g > r + 50 : r > b + 30;
    }, wanted);
  await page.getByLabel('Texture', { exact: true }).selectOption({ label: 'Crate' });
  await showsColor('brown');
  await page.getByLabel('Texture file').setInputFiles({ name: 'q.png', mimeType: 'image/png', buffer: quartersPng });
  await showsColor('green');
  await page.getByRole('button', { name: 'Remove texture' }).click();
  assert.equal((await viewer.pictures())[0], plain);
});

test('a change on disk is shown; a broken file says why and leaves the last scene up', async (t) => {
  const { page, file } = await open(t);
  const viewer = await viewerOn(page);
  await viewer.press('ArrowRight');
  writeFileSync(file, '<scene>\n<cube>');
  await page
    .getByRole('alert')
    .getByText(/scene\.xml, line 2/)
    .waitFor();
  assert.equal(await viewer.selected(), 'b');
  writeFileSync(file, scene.replace('id="b"', 'id="renamed" colour="red"'));
  await page.getByText('Did you mean "color"?').waitFor();
  assert.deepEqual([await viewer.selected(), await page.getByRole('alert').count()], ['renamed', 0]);
});

test('with no file it opens each sample, and ?scene= opens an address', async (t) => {
  browser.server.routes['/far.xml'] = ['text/xml', `<scene>${'<group/>'.repeat(5000)}<cube id="last"/></scene>`];
  const { page } = await open(t, '', `?scene=${browser.server.url}far.xml`);
  const viewer = await viewerOn(page);
  await viewer.press('ArrowLeft');
  assert.equal(await viewer.selected(), 'last');
  assert.ok((await page.getByRole('treeitem').count()) < 300);

  for (const [index, first] of ['crate', 'back row', 'planet orbit', 'yard', 'foot'].entries()) {
    await page.getByLabel('Scene', { exact: true }).selectOption({ index: index === 0 ? 1 : index });
    await page.getByRole('treeitem', { name: first, selected: true }).waitFor();
    assert.equal(await page.getByRole('alert').count(), 0);
  }
});

test('the keys move a thing by as much beside a sea as without one', async (t) => {
  const steps = [];
  for (const sea of ['', '<wave/>']) {
    const { page } = await open(t, `<scene><cube id="buoy"/>${sea}</scene>`);
    const viewer = await viewerOn(page);
    await page.getByRole('treeitem', { name: /buoy/ }).click();
    await viewer.press('t', 'ArrowRight');
    steps.push((await viewer.matrix())[3]);
  }
  assert.ok(steps[0] > 0);
  assert.equal(steps[1], steps[0]);
});
