import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { init, XMLReader } from 'fwgl';
import { root } from '../../scripts/lib/shell.mjs';
import { onlyChromium, otherBrowser, touchesOn, useBrowser } from '../support/browser.js';
import { startViewer } from '../support/command.js';
import { assertClose, folderWith } from '../support/expect.js';

const browser = useBrowser();
const triangle = 'o left\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\no right\nv 0 0 1\nv 1 0 1\nv 0 1 1\nf 4 5 6\n';
const family = `<scene>
  <camera id="eye" position="0 2 14"/>
  <group id="sun" position="2 0 0" rotation="0 90 0" scale="2">
    <sphere id="earth" position="0 0 1"><sphere id="moon" position="0 2 0" radius=".3"/></sphere>
  </group>
  <!-- The crate. -->
  <cube id="crate" position="-4 1 0" rotation="0 -30 0"/>
</scene>`;

async function open(t, text, options = {}) {
  const files = { 'scene.xml': text, 'two.obj': triangle };
  const folder = folderWith({ ...files, 'hero.glb': readFileSync(join(root, 'scenes/models/humanoid.glb')) });
  const { url, stop } = await startViewer([join(folder, 'scene.xml')]);
  t.after(stop);
  const page = await browser.open(t, url, { viewport: { width: 1000, height: 700 }, ...options });
  page.setDefaultTimeout(15_000);
  const button = (name) => page.getByRole('button', { name, exact: true });
  await button('Add').waitFor();
  const tree = {
    page,
    button,
    row: (name, more) => page.getByRole('treeitem', { name, exact: true, ...more }),
    selected: () => page.getByRole('treeitem', { selected: true }).textContent(),
    /** A dot for each level. */
    rows: () =>
      page
        .getByRole('treeitem')
        .evaluateAll((rows) => rows.map((row) => '.'.repeat(row.ariaLevel - 1) + row.textContent).join(' ')),
    /** An undo reads the text again, which takes a moment. */
    async shows(rows) {
      for (const end = Date.now() + 10_000; (await tree.rows()) !== rows && Date.now() < end; );
      assert.equal(await tree.rows(), rows);
    },
    async xml() {
      await page.getByRole('switch', { name: 'XML' }).click();
      // Only the lines in sight are in the page, so it is copied.
      await page.locator('.cm-content').press('ControlOrMeta+a');
      const text = await page.locator('.cm-content').evaluate((content) => {
        const copy = new ClipboardEvent('copy', { clipboardData: new DataTransfer(), bubbles: true, cancelable: true });
        content.dispatchEvent(copy);
        return copy.clipboardData.getData('text/plain');
      });
      await page.getByRole('switch', { name: 'XML' }).click();
      return text;
    },
    async read(text) {
      await init();
      return new XMLReader().parseText(text, join(folder, 'scene.xml'));
    },
    async add(name) {
      await button('Add').click();
      await page.getByRole('menuitem', { name, exact: true }).click();
    },
    /** `part` is how far down the row. */
    async pointAt(name, part = 0.5) {
      const { x, y, height } = await tree.row(name).boundingBox();
      return [x + 150, y + height * part];
    },
    async carry(from, to, part) {
      await page.mouse.move(...(await tree.pointAt(from)));
      await page.mouse.down();
      await page.mouse.move(...(await tree.pointAt(to, part)), { steps: 2 });
    },
    async drag(from, to, part) {
      await tree.carry(from, to, part);
      await page.mouse.up();
    },
    async rename(from, to) {
      await tree.row(from).dblclick();
      // Firefox takes Playwright's two clicks for single ones.
      if (otherBrowser) await tree.row(from).dispatchEvent('dblclick');
      await page.getByLabel('New name').fill(to);
      await page.keyboard.press('Enter');
    },
  };
  return tree;
}

test('dragging reparents with tidy numbers, reorders, refuses a cycle, and undoes in single steps', async (t) => {
  const tree = await open(t, family);
  await tree.drag('crate', 'sun');
  await tree.shows('eye sun .earth ..moon .crate');
  // From the sun, the crate is at (-6, 1, 0). Turned back by 90 degrees about y and halved, that is (0, 0.5, -3).
  assert.match(await tree.xml(), /<cube id="crate" position="0 0.5 -3" rotation="0 -120 0" scale="0.5"\/>/);
  await tree.drag('crate', 'earth', 0.1);
  await tree.shows('eye sun .crate .earth ..moon');

  await tree.carry('sun', 'moon');
  await tree.page.getByText('“sun” cannot go inside itself.').waitFor();
  await tree.page.mouse.up();
  assert.match(await tree.page.getByRole('alert').textContent(), /inside itself/);
  await tree.carry('moon', 'eye');
  await tree.page.keyboard.press('Escape');
  await tree.page.mouse.up();

  await tree.button('Undo').click();
  await tree.shows('eye sun .earth ..moon .crate');
  await tree.button('Undo').click();
  await tree.shows('eye sun .earth ..moon crate');
  assert.equal(await tree.xml(), family);
});

test('by keyboard, a camera, a bent joint and a sheared cube move and stay where they are in the world', async (t) => {
  const text = `<scene>
<camera id="eye" position="1 2 14" target="0 1 0"/><camera id="spare" position="9 0 0"/>
<joint id="knee" position="1 1 0" angles="40"><dof pivot="0 1 0"/></joint><cube id="box" rotation="10 20 30"/>
<group id="even" position="1 2 3" rotation="15 25 35" scale="3"/><group id="uneven" rotation="0 0 45" scale="1 2 -3"/>
</scene>`;
  const tree = await open(t, text);
  const { keyboard } = tree.page;
  for (const [name, parent] of Object.entries({ eye: 'even', knee: 'even', box: 'uneven' })) {
    await tree.row(name).press('Enter');
    await keyboard.press('m');
    await tree.page.getByLabel('Find').fill(parent);
    await keyboard.press('Enter');
  }
  await tree.row('knee').press('Enter');
  await keyboard.press('Alt+ArrowUp');
  await tree.shows('spare even .knee .eye uneven .box');
  const [before, after] = [await tree.read(text), await tree.read(await tree.xml())];
  for (const id of ['eye', 'knee', 'box']) assertClose(after.find(id).worldMatrix, before.find(id).worldMatrix, 1e-3);
  assert.equal(after.activeCamera.id, 'eye');
});

test('a finger that rests on a row drags it, and the list scrolls at its edge', onlyChromium, async (t) => {
  const groups = Array.from({ length: 60 }, (_, i) => `<group id="g${i}"/>`).join('');
  const tree = await open(t, `<scene>${groups}</scene>`, { hasTouch: true, isMobile: true });
  const touch = touchesOn(tree.page);
  await touch('touchStart', [await tree.pointAt('g1')]);
  await tree.row('g1', { selected: true }).waitFor();
  await touch('touchMove', [[150, 695]]);
  await tree.page.waitForFunction(() => {
    const { scrollTop, scrollHeight, clientHeight } = document.querySelector('[role=tree]').parentElement;
    return scrollTop + clientHeight >= scrollHeight - 1;
  });
  await touch('touchMove', [await tree.pointAt('g55')]);
  await tree.page.getByText('g1 inside “g55”').waitFor();
  await touch('touchEnd', []);
  await tree.row('g1', { level: 2 }).waitFor();
});

test('search, rename, duplicate, hide and delete; folds outlast an undo', async (t) => {
  const tree = await open(t, family);
  const { keyboard } = tree.page;
  const search = tree.page.getByLabel('Search', { exact: true });
  await search.fill('MOO');
  await tree.shows('sun .earth ..moon');
  await search.fill('cube');
  await keyboard.press('Enter');
  await keyboard.press('Escape');
  await tree.shows('eye sun .earth ..moon crate');
  assert.equal(await tree.selected(), 'crate');

  await tree.rename('crate', '<b>"h" & m');
  await keyboard.press('h');
  await tree.row('earth').click();
  await keyboard.press('ControlOrMeta+d');
  await tree.shows('eye sun .earth ..moon .earth2 ..moon2 <b>"h" & m');
  await keyboard.press('F2');
  await tree.page.getByLabel('New name').fill('never');
  await keyboard.press('Escape');
  await keyboard.press('Enter');
  await tree.row('earth').click();
  await keyboard.press('Delete');
  await tree.shows('eye sun .earth2 <b>"h" & m');
  assert.equal(await tree.selected(), 'earth2');
  await keyboard.press('ControlOrMeta+z');
  await tree.shows('eye sun .earth ..moon .earth2 <b>"h" & m');
  assert.equal((await tree.read(await tree.xml())).find('<b>"h" & m').visible, false);

  await tree.button('Scene').click();
  assert.equal(await tree.page.getByRole('treeitem', { selected: true }).count(), 0);
  assert.ok(await tree.button('Delete').isDisabled());
});

test("a clip follows its node through a rename and a copy, and a model's parts are saved as shown", async (t) => {
  const tree = await open(
    t,
    `<scene><group id="door"><cube id="leaf"/><cube id="knob"/>
<clip name="open"><track target="leaf" property="position" times="0 1" values="0 0 0; 1 0 0"/></clip></group>
<model id="two" src="two.obj"/></scene>`,
  );
  await tree.rename('leaf', 'wing');
  await tree.shows('door .wing .knob two .left .right');
  await tree.row('door').click();
  await tree.button('Duplicate').click();
  await tree.drag('right', 'left', 0.1);
  assert.match(await tree.page.getByRole('alert').textContent(), /keep the order of its file/);
  await tree.rename('right', 'east');
  await tree.row('left').click();
  await tree.button('Duplicate').click();
  await tree.drag('left', 'knob2');
  await tree.row('east').click();
  await tree.button('Delete').click();
  const rows = 'door .wing .knob door2 .wing .knob2 ..left two .left2';
  await tree.shows(rows);

  const scene = await tree.read(await tree.xml());
  const list = (top, dots) => top.objects.flatMap((node) => [dots + node.id, ...list(node, `${dots}.`)]);
  assert.deepEqual([list(scene, '').join(' '), scene.warnings], [rows, []]);
  scene.find('door2').play('open', { time: 0.5 });
  assertClose(scene.find('door2').find('wing').position, [0.5, 0, 0]);
});

test('each kind can be added to an empty scene, in sight and with an id of its own', async (t) => {
  const tree = await open(t, '<scene/>');
  const shapes = ['Cube', 'Cube', 'Sphere', 'Cylinder', 'Cone', 'Torus', 'Capsule', 'Label', 'Sprite', 'Plane'];
  const lights = ['Point', 'Directional', 'Spot', 'Hemisphere'].map((type) => `${type} light`);
  for (const name of [...shapes, ...lights, 'Camera', 'Group', 'Joint']) await tree.add(name);
  await tree.shows(
    'cube cube2 sphere cylinder cone torus capsule label sprite plane ' +
      'pointLight directionalLight spotLight hemisphereLight camera group .joint',
  );
  const scene = await tree.read(await tree.xml());
  const eye = scene.activeCamera.position.toArray();
  for (const id of ['cube', 'cube2', 'sphere', 'cylinder']) {
    const toward = scene
      .find(id)
      .position.toArray()
      .map((value, axis) => value - eye[axis]);
    assert.equal(scene.raycast(eye, toward).object.id, id);
  }
});

test('swept shapes and helpers can be added, and their points are edited as text', async (t) => {
  const tree = await open(t, '<scene/>');
  for (const name of ['Tube', 'Lathe', 'Arrow', 'Axes', 'Grid', 'Frustum', 'Extrusion']) await tree.add(name);
  await tree.shows('tube lathe arrow axes grid frustum extrusion');
  const holes = tree.page.getByRole('textbox', { name: /holes/i });
  assert.match(await holes.inputValue(), /^(\S+ \S+, ){3}\S+ \S+$/);
  await holes.fill('0 0, 0.1 0, 0 0.1');
  await holes.press('Enter');
  const scene = await tree.read(await tree.xml());
  assert.deepEqual(scene.find('extrusion').holes.flat(2), [0, 0, 0.1, 0, 0, 0.1]);
  for (const node of scene.objects.slice(0, 5)) assert.ok(node.geometry().indices.length > 0, node.id);
});

test('models are added from an address and from files, and a bad one says why', onlyChromium, async (t) => {
  const tree = await open(t, '<scene/>');
  const { page } = tree;
  await tree.add('Model from an address…');
  for (const address of ['missing.glb', 'hero.glb']) {
    await page.getByLabel('Address', { exact: true }).fill(address);
    await page.keyboard.press('Enter');
    if (address !== 'hero.glb')
      await page
        .getByRole('dialog')
        .getByText(/missing\.glb/)
        .waitFor();
  }
  await tree.shows('hero');
  assert.match(await tree.xml(), /<model [^>]*src="hero.glb"/);

  const pick = async (name, text) => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), tree.add('Model from a file…')]);
    await chooser.setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
  };
  await pick('notes.txt', 'Hello');
  await page.getByText('None of these files is a model').waitFor();
  await pick('flag.obj', triangle);
  await tree.shows('hero flag');
  await tree.button('Undo').click();
  await tree.shows('hero');
  await tree.button('Redo').click();
  await tree.shows('hero flag .left .right');

  await tree.button('Unfold all').click();
  await tree.drag('head', 'hips');
  assert.match(await page.getByRole('alert').textContent(), /for the clips of “hero” to work/);
});

test('of 100,000 nodes, only a screenful is in the page, and the last can be found', async (t) => {
  const groups = Array.from({ length: 100_000 }, (_, i) => `<group id="n${i}"/>`).join('');
  const tree = await open(t, `<scene>${groups}</scene>`);
  await tree.row('n0').press('End');
  await tree.row('n99998').click();
  assert.ok((await tree.page.getByRole('treeitem').count()) < 100);
  await tree.page.getByLabel('Search', { exact: true }).fill('n54321');
  await tree.shows('n54321');
});
