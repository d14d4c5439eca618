import assert from 'node:assert/strict';
import { test } from 'node:test';
import { writeTable } from 'fwgl/locale';
import { useBrowser } from '../support/browser.js';
import { html } from '../support/server.js';
import { tableOf } from '../support/tables.js';

const table = tableOf(
  ['key', 'en', 'pt', 'ja', 'ar'],
  ['play', 'Play', 'Ação <img src=x> 🎮', '遊ぶ', 'العب'],
  ['lives.one', '{count} life', '{count} vida'],
  ['lives.other', '{count} lives', '{count} vidas'],
);
const browser = useBrowser({
  routes: {
    '/strings.xml': ['application/xml', await writeTable(table, 'xml')],
    '/page': html(`<button data-t="play" data-t-title="play"></button><select></select><output></output>
      <script type="module">
        import { loadTranslations } from 'fwgl/locale';
        window.strings = await loadTranslations('strings.xml', { remember: 'language' });
        strings.translatePage();
        strings.show(document.querySelector('output'), 'lives', { count: 1 });
        strings.bindSelect(document.querySelector('select'));
      </script>`),
  },
});

test("page text starts in the browser's language, follows a switch, and keeps it for the next visit", async (t) => {
  const page = await browser.open(t, '/page', { locale: 'pt-BR' });
  const shown = async () => {
    await page.locator('option').first().waitFor({ state: 'attached' });
    return page.evaluate(() => {
      const [button, output] = document.querySelectorAll('button, output');
      const { lang, dir } = document.documentElement;
      return [lang, dir, button.textContent, button.title, output.textContent];
    });
  };
  assert.deepEqual(await shown(), ['pt', 'ltr', 'Ação <img src=x> 🎮', 'Ação <img src=x> 🎮', '1 vida']);
  assert.deepEqual(await page.locator('option').allTextContents(), ['English', 'Português', '日本語', 'العربية']);
  assert.deepEqual(
    browser.server.requests.filter((path) => /\.wasm$|sheets/.test(path)),
    ['/fwgl/fwgl-locale.wasm'],
  );

  await page.evaluate(() =>
    document.body.insertAdjacentHTML('beforeend', `<p data-t="lives" data-t-values='{"count": 3}'>`),
  );
  assert.equal(await page.locator('p').textContent(), '3 vidas');

  await page.selectOption('select', 'ar');
  const arabic = ['ar', 'rtl', 'العب', 'العب', '1 life'];
  assert.deepEqual(await shown(), arabic);
  await page.reload();
  assert.deepEqual(await shown(), arabic);
});

test("a scene's label is drawn in each language as a plain label of that text is", async (t) => {
  const page = await browser.start(t, { locale: 'pt-PT' });
  const pictures = await page.evaluate(async () => {
    const { Translations } = await import('fwgl/locale');
    const sceneWith = async (body) => {
      const scene = await new XMLReader().parseText(
        `<scene background="black"><camera position="0 0 8"/>${body}</scene>`,
      );
      await scene.ready();
      return scene;
    };
    const canvas = Object.assign(document.createElement('canvas'), { width: 128, height: 64 });
    const pictureOf = (scene) => {
      scene.draw(canvas);
      return canvas.toDataURL();
    };
    const scene = await sceneWith(
      '<translations src="strings.xml"/><label color="white"><translate key="play"/></label>',
    );
    const pairs = [];
    for (const [code, text] of [
      ['', 'Ação &lt;img src=x> 🎮'],
      ['en', 'Play'],
      ['ar', 'العب'],
    ]) {
      if (code) Translations.of(scene).language = code;
      pairs.push([pictureOf(scene), pictureOf(await sceneWith(`<label color="white" text="${text}"/>`))]);
    }
    return pairs;
  });
  for (const [translated, plain] of pictures) assert.ok(translated === plain);
  assert.equal(new Set(pictures.flat()).size, 3);
});

test('a workbook is written and read in a browser', async (t) => {
  const page = await browser.open(t, '/');
  const texts = await page.evaluate(async () => {
    const { readTable, writeTable } = await import('fwgl/locale');
    const { entries } = await readTable(await writeTable(await readTable('strings.xml'), 'xlsx'));
    return entries.map((entry) => entry.texts);
  });
  assert.deepEqual(
    texts,
    table.entries.map((entry) => entry.texts),
  );
});
