// The editor loses no work: across tabs, changes on disk, and every way of saving.
import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { init, Light, loadScene, renderPixels, XMLReader } from 'fwgl';
import { onlyChromium } from '../support/browser.js';
import { assertClose, folderWith } from '../support/expect.js';
import { quartersPng, squareObj } from '../support/files.js';
import { factsOf, fileOf, nudged, scene, userOf, useViewer } from '../support/files-user.js';
import { Gltf } from '../support/gltf.js';
import { gltfInPieces } from '../support/gltf-in-pieces.js';
import { viewerOn } from '../support/viewer-page.js';

const { browser, underServer, onStaticHost } = useViewer();
before(() => init());

const restored = 'Your changes from before are back.';
const textOf = async (user) => String(await user.downloads('Download XML'));
const field = (user, label) => user.page.getByLabel(label, { exact: true });
const filesOf = (files) => Object.entries(files).map(([name, bytes]) => fileOf(name, bytes));
const alone = (bytes, name = 'alone.xml') => join(folderWith({ [name]: bytes }), name);

async function adds(user, item) {
  await user.presses('Add');
  await user.page.getByRole('menuitem', { name: item, exact: true }).click();
}

async function secondTab({ page }) {
  const [tab] = await Promise.all([page.waitForEvent('popup'), page.evaluate(() => void open(location.href))]);
  const user = userOf(tab);
  await user.reads(restored);
  return user;
}

/** The rows of Unsaved work. The store is read after the writes that have begun. */
async function listsDrafts(user) {
  await user.chooses('Unsaved work…');
  await user.page.getByRole('dialog').waitFor();
  const rows = await user.page.getByRole('dialog').getByRole('listitem').allTextContents();
  await user.page.keyboard.press('Escape');
  return rows;
}

test("Undo and Revert in a second tab leave the first tab's draft alone", async (t) => {
  const first = await onStaticHost(t);
  await first.nudges();
  await listsDrafts(first);
  for (const drop of [(user) => user.presses('Undo'), (user) => user.presses('Revert to the file')]) {
    const second = await secondTab(first);
    await drop(second);
    await second.page.waitForFunction(() => !document.title.startsWith('•'));
    const rows = await listsDrafts(second);
    assert.equal(rows.length, 1);
    assert.match(rows[0], /open in another tab/);
    await second.page.close();
  }
  await first.page.reload();
  await first.reads(restored);
  assert.equal(await textOf(first), nudged);
  await first.presses('Revert to the file');
  await first.reads('This is the file as it stands.');
  assert.deepEqual(await listsDrafts(first), []);
});

test('a tab that was unloaded gets its work back, though another has reverted the file meanwhile', async (t) => {
  const first = await onStaticHost(t);
  await first.nudges();
  await listsDrafts(first);
  const second = await secondTab(first);
  await first.page.goto(browser.server.url);
  await second.page.reload();
  await second.presses('Revert to the file');
  await second.reads('This is the file as it stands.');
  assert.deepEqual(await listsDrafts(second), []);
  await first.page.goBack();
  await first.reads(restored);
  assert.equal(await textOf(first), nudged);
});

test('a file that is picked again gets its draft, and a changed one offers it', onlyChromium, async (t) => {
  const user = await onStaticHost(t, '?scene=scenes/figure.xml');
  const model = { 'sq.obj': squareObj('sq.mtl', 'x'), 'sq.mtl': 'newmtl x\nKd 1 0 0' };
  for (const [files, row, x] of [
    [model, 'sq.obj', '0.1'],
    [{ 'disk.xml': scene }, 'hat', '1.1'],
  ]) {
    await user.picks(filesOf(files));
    await user.sees(row);
    await user.nudges();
    await user.chooses('New scene');
    await user.sees('camera');
    await user.picks(filesOf({ ...files, 'extra.png': quartersPng }));
    await user.reads(restored);
    await user.page.reload();
    await user.reads(restored);
    assert.equal(await field(user, 'Object position x').inputValue(), x);
  }
  assert.equal((await listsDrafts(user)).length, 2);

  await user.picks(fileOf('disk.xml', scene.replace('hat', 'other')));
  await user.sees('other');
  await user.presses('Open that version');
  await user.sees('hat');
  assert.equal(await textOf(user), nudged);
});

test('Save asks before it takes back a change made on disk, after Undo and after a reload', async (t) => {
  const { user, folder, read } = await underServer(t, { 'a.xml': scene });
  const question = user.page.getByRole('dialog', { name: 'The file has changed on disk' });
  const theirs = scene.replace('hat', 'theirs');
  writeFileSync(join(folder, 'a.xml'), theirs);
  await user.sees('theirs');
  await user.presses('Undo');
  await user.sees('hat');
  await user.presses('Save');
  await question.waitFor();
  await user.page.keyboard.press('Escape');
  assert.equal(read('a.xml'), theirs);

  // With their change redone, there is nothing to ask, and nor is there for undoing one's own saved edit.
  await user.presses('Redo');
  await user.sees('theirs');
  await user.nudges();
  for (const wanted of [theirs.replace('1 0 0', '1.1 0 0'), theirs]) {
    await user.presses('Save');
    await user.page.waitForFunction(() => !document.title.startsWith('•'));
    assert.equal(read('a.xml'), wanted);
    await user.presses('Undo');
    await user.page.waitForFunction(() => document.title.startsWith('•'));
  }
  await user.sees('hat');
  await user.page.reload();
  await user.sees('hat');
  await user.presses('Save');
  await question.waitFor();
  assert.equal(read('a.xml'), theirs);
  await user.presses('Overwrite the file');
  await user.reads('Saved a.xml.');
  assert.equal(read('a.xml'), scene);

  await user.nudges();
  rmSync(join(folder, 'a.xml'));
  await user.presses('Save');
  await user.presses('Overwrite the file');
  await user.page.waitForFunction(() => !document.title.startsWith('•'));
  assert.equal(read('a.xml'), nudged);
});

test('a glTF in several files and a built-in texture go inside a download and a link', async (t) => {
  const user = await onStaticHost(t);
  await field(user, 'Texture').selectOption({ label: 'Crate' });
  const [chooser] = await Promise.all([user.page.waitForEvent('filechooser'), adds(user, 'Model from a file…')]);
  await chooser.setFiles(filesOf(gltfInPieces(quartersPng)));
  await user.sees('tile');
  const xml = await user.downloads('Save');
  assert.doesNotMatch(String(xml), /127\.0\.0\.1/);
  const { textures, warnings } = factsOf(alone(xml));
  assert.deepEqual({ textures, warnings }, { textures: 2, warnings: [] });

  // A page of its own has a storage of its own.
  const other = userOf(await browser.open(t, await user.copies('Share as a link', 'Link')));
  await other.sees('tile');
  assert.equal(factsOf(alone(await other.downloads('Save'))).textures, 2);
});

test('the wave sample is saved to a project, and as XML and an archive that need no other file', async (t) => {
  const { user, folder, read } = await underServer(t, { 'a.xml': scene });
  // A view of the sea is slow to draw without a GPU.
  await user.page.addStyleTag({ content: 'canvas { display: none }' });
  await field(user, 'Scene').selectOption({ label: 'Breaking wave' });
  await user.sees('reef');
  const saved = [alone(await user.downloads('Download XML')), alone(await user.downloads('Download .fwgl'), 'a.fwgl')];
  await user.presses('Save');
  await field(user, 'File name').press('Enter');
  await user.reads('Saved wave.xml.');
  assert.match(read('wave.xml'), /src="assets\/reef\.txt"/);
  for (const path of [...saved, join(folder, 'wave.xml')]) {
    const reopened = await loadScene(path);
    await reopened.find('reef').ready();
    assert.deepEqual([reopened.find('reef').frameCount > 0, reopened.warnings], [true, []]);
    reopened.dispose();
  }
});

/** A grey square, and a lamp that is far too bright without tone mapping. */
function litModel(hasLamp) {
  const gltf = new Gltf();
  const pbrMetallicRoughness = { baseColorFactor: [0.5, 0.3, 0.2, 1], metallicFactor: 0 };
  gltf.show(gltf.square({ material: gltf.add('materials', { pbrMetallicRoughness }) }), { name: 'square' });
  if (!hasLamp) return gltf.glb();
  gltf.json.extensionsUsed = ['KHR_lights_punctual'];
  gltf.json.extensions = { KHR_lights_punctual: { lights: [{ type: 'directional', intensity: 15 }] } };
  gltf.root({ extensions: { KHR_lights_punctual: { light: 0 } } });
  return gltf.glb();
}

const eye = '<camera position="0 0 4"/>';

/** The colour of the first view, an eleventh of its height up and right of the grid's axes. */
async function seenBy(user) {
  const { page } = user;
  // A download waits for the scene's images.
  await user.downloads('Download XML');
  await (await viewerOn(page)).pictures();
  return page.evaluate(() => {
    const canvas = document.querySelector('canvas');
    const painter = new OffscreenCanvas(1, 1).getContext('2d');
    painter.drawImage(canvas, -canvas.width / 2 - canvas.height / 11, -canvas.height / 2 + canvas.height / 11);
    return [...painter.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  });
}

/** The same for a program that loads the file, and adds no lighting. */
async function drawnFrom(path) {
  const loaded = await loadScene(path);
  await loaded.ready();
  const { data } = await renderPixels(loaded, { width: 33, height: 33 });
  loaded.dispose();
  return [...data.slice((33 * 13 + 19) * 4).slice(0, 3)];
}

test('a model with its own lights keeps its look when a cube is added', async (t) => {
  const { user, folder } = await underServer(t, {
    'a.xml': '<scene><model id="lit" src="lit.glb"/></scene>',
    'lit.glb': litModel(true),
  });
  await user.page.getByRole('treeitem', { name: 'lit', exact: true }).click();
  await adds(user, 'Cube');
  await field(user, 'Object position x').fill('50');
  await adds(user, 'Camera');
  await user.presses('Save');
  await user.reads('Saved a.xml.');
  const seen = await seenBy(user);
  assert.ok(Math.min(...seen) < 245, `${seen}`);
  assertClose(await drawnFrom(join(folder, 'a.xml')), seen, 4);
  await user.page.reload();
  await user.sees('cube');
  assertClose(await seenBy(user), seen, 1);
});

test('default lighting follows the edits, and is saved once it is edited', async (t) => {
  const text = `<scene>${eye}<sphere id="ball" color="#c86"/><light id="own" position="-5 0 1"/></scene>`;
  const { user, read, folder } = await underServer(t, { 'a.xml': text });
  const looksTheSameReopened = async () => {
    await user.page.getByRole('treeitem', { name: 'camera' }).click();
    const seen = await seenBy(user);
    await user.page.reload();
    await user.page.getByRole('treeitem', { name: 'camera' }).click();
    assertClose(await seenBy(user), seen, 1);
    return seen;
  };
  await user.page.getByRole('treeitem', { name: 'own' }).click();
  await user.presses('Delete');
  await looksTheSameReopened();
  await user.page.getByRole('treeitem', { name: 'ball' }).click();
  await user.presses('Add a material');
  await field(user, 'Material model').selectOption('pbr');
  await looksTheSameReopened();
  assert.doesNotMatch(await textOf(user), /<light|environment/);

  await field(user, 'Light diffuse blue').fill('3');
  await user.sees('light');
  const seen = await looksTheSameReopened();
  await user.presses('Save');
  await user.reads('Saved a.xml.');
  assert.match(read('a.xml'), /environment="studio"/);
  assertClose(await drawnFrom(join(folder, 'a.xml')), seen, 4);
});

test('a copied program and an archive have the lighting that was seen', async (t) => {
  browser.server.routes['/plain.glb'] = ['model/gltf-binary', litModel(false)];
  const runner = await browser.start(t);
  for (const content of ['<sphere color="#c86"/>', '<model src="plain.glb"/>']) {
    browser.server.routes['/dark.xml'] = ['text/xml', `<scene>${eye}${content}</scene>`];
    const user = await onStaticHost(t, '?scene=/dark.xml');
    const program = await user.copies('Copy as JavaScript', 'Program');
    await user.page.getByRole('treeitem', { name: 'camera' }).click();
    const seen = await seenBy(user);
    assert.doesNotMatch(program, /\/site\//);
    const drawn = await runner.evaluate(async (code) => {
      document.body.innerHTML = '<canvas width="16" height="16"></canvas>';
      const { scene } = await import(
        URL.createObjectURL(new Blob([code, 'export { scene };'], { type: 'text/javascript' }))
      );
      await scene.ready();
      const { data } = await renderPixels(scene, { width: 33, height: 33 });
      scene.dispose();
      return [...data.slice((33 * 13 + 19) * 4).slice(0, 3)];
    }, program);
    assertClose(drawn, seen, 4);
    assertClose(await drawnFrom(alone(await user.downloads('Download .fwgl'), 'a.fwgl')), seen, 4);
  }
});

test('a model that is saved as a scene has the lamp that it was seen by', async (t) => {
  const user = await onStaticHost(t);
  await user.picks(
    filesOf({ 'sq.obj': squareObj('sq.mtl', 'x'), 'sq.mtl': 'newmtl x\nmap_Kd q.png', 'q.png': quartersPng }),
  );
  await user.sees('sq.obj');
  const path = alone(await user.downloads('Save'));
  const { triangles, textures, warnings } = factsOf(path);
  assert.deepEqual({ triangles, textures, warnings }, { triangles: 2, textures: 1, warnings: [] });
  assert.ok((await loadScene(path)).objects.some((node) => node instanceof Light));
});

test('another texture keeps the tiling, and Keep this view leaves the camera in its group', async (t) => {
  const { user } = await underServer(t, {
    'a.xml': `<scene><cube id="box"><texture src="q.png" tiling="5 3" offset=".5 0" wrapV="mirror" filter="nearest"/></cube>
      <group id="rig" position="1 2 3" rotation="0 90 0" scale="2"><camera id="eye" position="0 0 4"/></group></scene>`,
    'q.png': quartersPng,
  });
  await field(user, 'Texture').selectOption({ label: 'Bricks' });
  const view = { location: [7, 5, -4], target: [0, 1, 0] };
  for (const [name, point] of Object.entries(view))
    for (const [axis, value] of point.entries()) await field(user, `Camera ${name} ${'xyz'[axis]}`).fill(`${value}`);
  await user.presses('Keep this view');
  const saved = await new XMLReader().parseText(await textOf(user));
  const { tiling, offset, wrapU, wrapV, filter, source } = saved.find('box').texture;
  assert.deepEqual([tiling.x, tiling.y, offset.x, wrapU, wrapV, filter], [5, 3, 0.5, 'repeat', 'mirror', 'nearest']);
  assert.notEqual(source, 'q.png');

  const { parentNode, worldMatrix } = saved.find('eye');
  assert.equal(parentNode?.id, 'rig');
  assertClose(worldMatrix.slice(12, 15), view.location, 1e-2);
  // Its +Z points from the target to it, along (7, 4, -4) / 9, and the rig doubles it. Its +X is level.
  assertClose([...worldMatrix.slice(8, 11), worldMatrix[1]], [14 / 9, 8 / 9, -8 / 9, 0], 1e-2);
});
