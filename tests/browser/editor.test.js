// The editor as a whole: a scene built through the interface, undo, the XML pane, the inspector and the timeline.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, test } from 'node:test';
import axe from 'axe-core';
import { init, XMLReader } from 'fwgl';
import { root } from '../../scripts/lib/shell.mjs';
import { useBrowser } from '../support/browser.js';
import { editorOn } from '../support/editor-page.js';
import { assertClose } from '../support/expect.js';
import { viewerOn } from '../support/viewer-page.js';

const browser = useBrowser();
before(() => init());

const original = [
  "<scene version='1'>",
  '\t<!-- Mine, as I typed it. -->',
  '\t<camera id="eye" position="0, 2, 14"/> <light position="3 9 9"/>',
  '\t<cube id="a"   size="1.50" mood="odd">',
  '\t\t<sphere id="b" position="0 2 0" color="tomato"/>',
  '\t</cube>',
  '\t<joint id="elbow"><dof axis="0 0 1" min="-30" max="90"/><cone id="c" position="3 0 0"/></joint>',
  '</scene>',
  '',
].join('\r\n');

test('a solar system is built from an empty scene, saved, and read again as the same picture', async (t) => {
  const user = await editorOn(browser, t, { 'solar.xml': '<scene version="1"/>\n' });
  const add = async (kind, id, values) => {
    await user.choose('Add', kind);
    await user.button('Rename').click();
    await user.page.keyboard.type(id);
    await user.page.keyboard.press('Enter');
    await user.fill({ 'Object position x': 0, 'Object position y': 0, 'Object position z': 0, ...values });
  };
  await add('Point light', 'shine', {});
  await add('Sphere', 'sun', { 'Object radius': 2 });
  await user.button('Add a material').click();
  await user.field('Material model').selectOption('unlit');
  await user.field('Pick object color').fill('#ffcc33');
  await add('Group', 'orbit', { 'Object rotation y': 90 });
  await add('Sphere', 'earth', { 'Object position x': 5, 'Object radius': 0.8 });
  await user.field('Texture').selectOption({ label: 'Planet' });
  await add('Sphere', 'moon', { 'Object position x': 6.5, 'Object radius': 0.3 });
  await user.fill({ 'Camera location x': 12, 'Camera location y': 6, 'Camera location z': 6 });
  await user.button('Keep this view').click();
  await user.page.keyboard.press('Control+s');
  await user.page.waitForFunction(() => !document.title.startsWith('•'));

  const picture = async () => {
    await user.row('moon').click();
    return (await (await viewerOn(user.page)).pictures())[0];
  };
  await user.page.getByRole('switch', { name: 'Grid' }).click();
  const built = await picture();
  const saved = user.read('solar.xml');
  await user.page.reload();
  await user.page.getByRole('switch', { name: 'Grid' }).setChecked(false);
  await user.row('moon').click();
  // Until its texture has arrived.
  await user.page.waitForFunction((wanted) => document.querySelector('canvas').toDataURL() === wanted, built);
  assert.equal(await user.text(), saved);

  const scene = await new XMLReader().parseText(saved.replace(/ texture="[^"]*"/, ''));
  // A quarter turn about y takes +x to -z.
  assertClose(scene.find('moon').worldMatrix.slice(12, 15), [0, 0, -6.5], 1e-5);
  assert.deepEqual([scene.find('sun').color.toString(), scene.activeCamera.position.x], ['#ffcc33', 12]);
  assert.doesNotMatch(saved, /127\.0\.0\.1/);
  assert.ok(saved.split('\n').length < 16, saved);
});

test('seeded random edits, all undone, give back the original text, and all redone, the edited one', async (t) => {
  const user = await editorOn(browser, t, { 'scene.xml': original });
  const { page } = user;
  let seed = 7;
  const random = (count) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  const pick = (list) => list[random(list.length)];
  const edits = [
    () => user.choose('Add', pick(['Cube', 'Group', 'Spot light', 'Label', 'Torus', 'Joint'])),
    () => user.button('Duplicate').click(),
    () => user.button('Delete').click(),
    () => page.keyboard.press('h'),
    () =>
      user.fill({ [`Object ${pick(['position', 'rotation', 'scale'])} ${pick([...'xyz'])}`]: (random(40) + 1) / 8 }),
    async () => {
      for (const key of [pick([...'trs']), pick(['ArrowUp', 'ArrowLeft', 'PageUp'])]) await page.keyboard.press(key);
    },
    async () => {
      await page.keyboard.press('F2');
      await page.keyboard.type(`<n & "${random(99)}">`);
      await page.keyboard.press('Enter');
    },
  ];
  for (let i = 0; i < 28; i++) {
    const rows = page.getByRole('treeitem');
    await rows.nth(random(await rows.count())).click();
    await pick(edits)();
  }
  const edited = await user.text();
  const repeat = async (name, key) => {
    let steps = 0;
    for (; await user.button(name).isEnabled(); steps++) await page.keyboard.press(key);
    return steps;
  };
  const steps = await repeat('Undo', 'Control+z');
  assert.ok(steps >= 24 && steps <= 28, `${steps} steps`);
  assert.equal(await user.text(), original);
  await user.row('elbow').waitFor();
  assert.equal(await page.getByRole('treeitem').count(), 6);
  assert.equal(await repeat('Redo', 'Control+Shift+z'), steps);
  assert.equal(await user.text(), edited);
});

test('the XML is live both ways, and an error is marked on its line while the last good scene stays', async (t) => {
  const user = await editorOn(browser, t, { 'scene.xml': original });
  const { page } = user;
  await page.keyboard.press('x');
  await user.row('b').click();
  await user.fill({ 'Object position y': '2,5' });
  const line = page.locator('.cm-line', { hasText: 'position="0 2.5 0"' });
  await line.click();
  // The first stops where the line wraps.
  for (const key of ['End', 'End']) await page.keyboard.press(key);
  await page.keyboard.insertText('<torus id="ring" tube="thin"/>');
  await page.getByRole('alert').getByText('line 5').waitFor();
  assert.match(await page.locator('.cm-line:has(.cm-lintRange-error)').textContent(), /thin/);
  assert.equal(await page.getByRole('treeitem').count(), 6);

  // An edit of the old scene would throw away what was typed.
  await user.fill({ 'Object position x': 9 });
  await page.getByText('Mend it, or undo').waitFor();
  await page.locator('.cm-line', { hasText: '"thin"' }).click();
  for (const key of ['End', 'End', ...Array(3).fill('ArrowLeft'), ...Array(4).fill('Backspace')])
    await page.keyboard.press(key);
  await page.keyboard.type('.2');
  await user.row('ring').waitFor();
  assert.equal(await page.getByRole('button', { pressed: true }).textContent(), 'Navigate');
  const wanted = original.replace('0 2 0" color="tomato"/>', '0 2.5 0" color="tomato"/><torus id="ring" tube=".2"/>');
  assert.equal(await user.text(), wanted);
});

test("the inspector has a field for each of the schema's attributes", async (t) => {
  const kinds = 'camera light cube plane sphere cylinder cone torus capsule sprite label'.split(' ');
  const nodes = kinds.map((kind) => `<${kind} id="${kind}"/>`).join('');
  const text = `<scene>${nodes}<cube id="material"><material model="pbr"/></cube></scene>`;
  const user = await editorOn(browser, t, { 'scene.xml': text });
  const schema = readFileSync(join(root, 'dist/fwgl.xsd'), 'utf8');
  await user.page.getByText('Other attributes').click();
  for (const kind of [...kinds, 'material']) {
    await user.row(kind).click();
    await user.page.getByText(`<${kind}>`).waitFor();
    const titles = await user.page.locator('.inspector .row > span:first-child').allTextContents();
    const shown = titles.map((title) => title.replaceAll(' ', '').toLowerCase());
    const type = schema.split(`<xs:complexType name="${kind}">`)[1].split('</xs:complexType>')[0];
    const names = Array.from(type.matchAll(/attribute name="(\w+)"/g), ([, name]) => name.toLowerCase());
    const missing = names.filter((name) => !shown.includes(name));
    assert.deepEqual(missing, [], kind);
  }
});

test('an attribute with no setter is edited in the text, and a bad value is taken back with its reason', async (t) => {
  const user = await editorOn(browser, t, { 'scene.xml': original });
  await user.row('elbow').click();
  await user.page.getByText('Other attributes').click();
  await user.fill({ 'Dof attribute max': 45 });
  await user.page.locator('input[type=range][max="45"]').waitFor();
  await user.fill({ 'Dof attribute min': 50 });
  await user.page.getByRole('alert').getByText('above its max').waitFor();
  assert.equal(await user.text(), original.replace('max="90"', 'max="45"'));
  await user.button('Undo').click();
  assert.deepEqual([await user.text(), await user.button('Undo').isEnabled()], [original, false]);
});

test('a slider bends a joint in one step, and scrubbing a clip changes no text', async (t) => {
  const clip = '<clip name="rise"><track property="position" times="0 2" values="0 0 0; 0 8 0"/></clip>';
  const text = original.replace('\t</cube>', `${clip}</cube>`);
  const user = await editorOn(browser, t, { 'scene.xml': text });
  await user.field('Clip').selectOption('rise');
  await user.field('Time').fill('0.5');
  assert.equal(await user.field('Object position y').inputValue(), '2');

  await user.row('elbow').click();
  for (const key of ['ArrowRight', 'End']) await user.field('Joint angle 1 slider').press(key);
  assert.match(await user.text(), /<cube id="a" {3}size="1.50" mood="odd">.*<joint id="elbow" angles="90( 0 0)?">/s);
  await user.button('Undo').click();
  assert.deepEqual([await user.text(), await user.button('Undo').isEnabled()], [text, false]);
});

for (const [colorScheme, width] of [
  ['light', 1400],
  ['dark', 390],
]) {
  test(`${colorScheme}, ${width} pixels wide, every panel fits and has no serious axe finding`, async (t) => {
    const user = await editorOn(
      browser,
      t,
      { 'scene.xml': original },
      { colorScheme, viewport: { width, height: 700 } },
    );
    const { page } = user;
    await page.evaluate(axe.source);
    await page.getByRole('switch', { name: 'XML' }).click();
    await user.field('Scene XML').waitFor();
    await user.button('Add a material').click();
    await user.button('Translate').click();
    for (const tab of ['Inspect', 'Learn']) {
      await page.getByRole('tab', { name: tab }).click();
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      assert.deepEqual(
        serious.map(({ id, nodes }) => `${tab}: ${id}: ${nodes[0].html}`),
        [],
      );
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    }
  });
}

test('a body is attached, edited and simulated, and the simulation never reaches the file', async (t) => {
  const text = '<scene>\n  <cube id="crate" position="0 5 0"/>\n</scene>\n';
  const user = await editorOn(browser, t, { 'scene.xml': text });
  await user.choose('Attach', 'Body');
  await user.fill({ 'Body mass': 3 });
  const edited = text.replace('0"/>', '0">\n    <body mass="3"/>\n  </cube>');
  assert.equal(await user.text(), edited);

  const height = user.field('Object position y');
  await user.button('Play').click();
  await user.page.waitForFunction((field) => Number(field.value) < 4, await height.elementHandle());
  await user.button('Pause').click();
  await user.fill({ 'Body mass': 4 });
  await user.page.getByText('The simulation has moved things').waitFor();
  assert.equal(await user.text(), edited);
  await user.button('To the start').click();
  await user.page.waitForFunction((field) => field.value === '5', await height.elementHandle());
});
