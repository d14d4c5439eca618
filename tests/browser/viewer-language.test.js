import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import axe from 'axe-core';
import { useBrowser } from '../support/browser.js';
import { startViewer } from '../support/command.js';

const browser = useBrowser();
let server;
before(async () => {
  server = await startViewer();
});
after(() => server?.stop());

const small = { viewport: { width: 900, height: 420 } };
const named = (page, role, name) => page.getByRole(role, { name, exact: true });

test("the viewer speaks the browser's Portuguese, and switches to English with the work kept", async (t) => {
  const page = await browser.open(t, '/', { ...small, locale: 'pt-BR' });
  page.on('console', (message) => message.text().startsWith('FWGL:') && page.problems.push(message.text()));
  await page.goto(`${server.url}?scene=scenes/lessons/hierarchy.xml`);
  await page.getByText('Um nó é colocado no espaço do seu pai').waitFor();
  await named(page, 'button', 'Selecionar elbow').click();
  assert.equal(await named(page, 'treeitem', 'elbow').getAttribute('aria-selected'), 'true');
  await named(page, 'switch', 'Seguir um vértice').click();
  for (const menu of ['Ficheiro', 'Ver de']) {
    await named(page, 'button', menu).click();
    await page.keyboard.press('Escape');
  }
  await named(page, 'tab', 'Inspecionar').click();
  await named(page, 'button', 'Adicionar').click();
  await named(page, 'menuitem', 'Luz pontual').click();
  await named(page, 'textbox', 'Objeto: posição x').fill('7');
  await named(page, 'textbox', 'Procurar').fill('pontual');
  await page.getByText('1 resultado', { exact: true }).waitFor();
  await page.keyboard.press('Escape');
  await page.evaluate(axe.source);
  assert.deepEqual(
    await page.evaluate(async () => [document.documentElement.lang, (await axe.run('header')).violations]),
    ['pt', []],
  );

  await named(page, 'combobox', 'Idioma').selectOption('en');
  assert.equal(await named(page, 'textbox', 'Object position x').inputValue(), '7');
  assert.equal(await page.getByRole('treeitem', { selected: true }).textContent(), 'pointLight');
  await named(page, 'tab', 'Learn').click();
  await page.getByText("A node is placed in its parent's space").waitFor();
  assert.doesNotMatch(
    await page
      .locator('body')
      .ariaSnapshot()
      .then((text) => text.replace('Português', '')),
    /[ãçõéêíóâ]/,
  );
  await page.waitForFunction(() => document.title.endsWith('FWGL viewer'));
  await page.reload();
  await named(page, 'button', 'File').waitFor();
});

test('without its strings.xml the viewer works in English', async (t) => {
  const page = await browser.open(t, '/', { ...small, locale: 'pt' });
  await page.route('**/strings.xml', (route) => route.fulfill({ status: 404 }));
  await page.goto(`${server.url}?scene=scenes/orbits.xml`);
  await named(page, 'textbox', 'Object position x').waitFor();
});
