// The inspector's sections for PBR's features, and a model's variants.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { editorOn } from '../support/editor-page.js';
import { chairGltf } from '../support/variants.js';

const browser = useBrowser();

test("a PBR material's features are sections that are open when in use, and a variant is chosen from a list", async (t) => {
  const textOf = (variant, material) =>
    `<scene><model id="chair" src="chair.glb"${variant}/><sphere id="ball"><material ${material}/></sphere></scene>`;
  const files = { 'room.xml': textOf('', 'model="pbr" clearcoat="1"'), 'chair.glb': chairGltf().glb() };
  const user = await editorOn(browser, t, files);
  await user.row('chair').click();
  assert.deepEqual(await user.field('Variant').locator('option').allTextContents(), ['Default', 'Oak', 'Walnut']);
  await user.field('Variant').selectOption('Walnut');

  await user.row('ball').click();
  await user.field('Material clearcoat roughness').last().waitFor();
  assert.equal(await user.field('Material thickness').isVisible(), false);
  await user.page.getByText('Transmission', { exact: true }).first().click();
  await user.fill({ 'Material thickness': 0.5 });
  await user.field('Material model').selectOption('toon');
  await user.field('Material thickness').waitFor({ state: 'detached' });
  await user.page.keyboard.press('Control+s');
  await user.page.waitForFunction(() => !document.title.startsWith('•'));
  assert.equal(user.read('room.xml'), textOf(' variant="Walnut"', 'model="toon" clearcoat="1" thickness="0.5"'));
});
