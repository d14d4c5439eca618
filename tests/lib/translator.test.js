import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { init, Label, loadScene, writeArchive, XMLWriter } from 'fwgl';
import { loadTranslations, Translate, Translations, Translator, writeTable } from 'fwgl/locale';
import { folderWith, fwglError } from '../support/expect.js';
import { tableOf } from '../support/tables.js';

const table = tableOf(
  ['key', 'eng', 'pt', 'pt-BR', 'ru', 'ar'],
  ['screen', 'Screen', 'Ecrã', 'Tela', 'Экран', 'شاشة'],
  ['play', 'Play', 'Jogar'],
  ['quit', 'Quit'],
  ['hi', 'Hi, {name}: {score} {{name}} { x }', 'Olá, {name}: {score}'],
  ['lives.zero', 'No lives'],
  ['lives.one', '{count} life', '{count} vida', '', '{count} жизнь'],
  ['lives.few', '', '', '', '{count} жизни'],
  ['lives.many', '', '', '', '{count} жизней'],
  ['lives.other', '{count} lives', '{count} vidas'],
);

function translatorIn(language, options) {
  const warnings = [];
  const strings = new Translator(table, { language, onWarning: ({ message }) => warnings.push(message), ...options });
  return { strings, t: strings.t, warnings };
}

test('a text comes from pt-BR, then pt, then the default, and is then the key with one warning', () => {
  const { t, warnings } = translatorIn('pt-BR');
  assert.deepEqual(
    ['screen', 'play', 'quit', 'constructor', 'constructor'].map((key) => t(key)),
    ['Tela', 'Jogar', 'Quit', 'constructor', 'constructor'],
  );
  assert.equal(warnings.length, 1);
  assert.match(warnings[0], /no text for the key "constructor"/);
  assert.equal(translatorIn('ru', { defaultLanguage: 'pt' }).t('play'), 'Jogar');
});

test('the language is the nearest to the first wish that can be met', () => {
  const wishes = [['en-GB'], ['PT_br'], ['pt-PT'], ['fi', 'ru-RU', 'pt'], ['fi']];
  assert.deepEqual(
    wishes.map((wish) => translatorIn(wish).strings.language),
    ['eng', 'pt-BR', 'pt', 'ru', 'eng'],
  );
  const chinese = tableOf(['key', 'en', 'zh-Hans', 'zh-Hant']);
  assert.equal(new Translator(chinese, { language: 'zh-TW' }).language, 'zh-Hant');
});

test('placeholders are filled once, with numbers as the language writes them', () => {
  const { strings, t, warnings } = translatorIn('en');
  assert.equal(t('hi', { name: '{score} $& 👾', score: 12345.5 }), 'Hi, {score} $& 👾: 12,345.5 {name} { x }');
  strings.language = 'pt';
  assert.equal(t('hi', { score: 12345.5 }), 'Olá, {name}: 12.345,5');
  assert.match(warnings.join(), /has \{name\}, but was given no value/);
});

test("plurals follow the rules of the text's own language", () => {
  const lives = (language, counts) => counts.map((count) => translatorIn(language).t('lives', { count }));
  assert.deepEqual(lives('en', [0, 1, 2, 1.5]), ['No lives', '1 life', '2 lives', '1.5 lives']);
  assert.deepEqual(lives('ru', [0, 1, 3, 11, 21]), ['0 жизней', '1 жизнь', '3 жизни', '11 жизней', '21 жизнь']);
  assert.deepEqual(lives('ar', [1, 2]), ['1 life', '2 lives']);
});

test('a switch is told to its listeners, until they leave', () => {
  const { strings } = translatorIn('en');
  const heard = [];
  const stop = strings.on('change', (code) => heard.push([code, strings.direction, strings.t('screen')]));
  for (const code of ['ar-EG', 'ar', 'pt']) strings.language = code;
  stop();
  strings.language = 'ru';
  assert.deepEqual(heard, [
    ['ar', 'rtl', 'شاشة'],
    ['pt', 'ltr', 'Ecrã'],
  ]);
});

test('wrong arguments are named', async () => {
  const { strings, t } = translatorIn('en');
  assert.throws(() => t(3), fwglError('INVALID_ARGUMENT', /The key/));
  assert.throws(() => t('lives', 3), fwglError('INVALID_ARGUMENT', /\{ count: 3 \}/));
  assert.throws(() => strings.show({}, 'play'), fwglError('INVALID_ARGUMENT', /an element of the page or a Label/));
  assert.throws(() => translatorIn('en', { lang: 'pt' }), /no option "lang"/);
  assert.throws(() => translatorIn('en', { defaultLanguage: 'fi' }), /defaultLanguage/);
  await assert.rejects(loadTranslations('absent.xml'), fwglError('FILE_NOT_FOUND', /absent\.xml/));
});

test('a label follows each switch until it is let go or disposed', async () => {
  await init();
  const { strings } = translatorIn('en');
  const labels = [new Label(), new Label(), new Label()];
  for (const label of labels) strings.show(label, 'lives', { count: 2 });
  strings.show(labels[1], null);
  labels[2].dispose();
  strings.language = 'pt';
  assert.deepEqual([labels[0].text, labels[1].text], ['2 vidas', '2 lives']);
});

test("a scene's labels follow its translations, and are saved as they were written", async () => {
  await init();
  const xml = `<scene version="1">
  <translations src="strings.xml" language="pt"/>
  <label id="own" text="play"><translate/></label>
  <label id="lives"><translate key="lives" count="3"/></label>
</scene>
`;
  const folder = folderWith({ 'scene.xml': xml, 'strings.xml': await writeTable(table, 'xml') });
  const scene = await loadScene(join(folder, 'scene.xml'));
  await scene.ready();
  const texts = () => ['own', 'lives'].map((id) => scene.find(id).text);
  assert.deepEqual(texts(), ['Jogar', '3 vidas']);
  assert.equal(new XMLWriter().write(scene), xml);
  const archive = await writeArchive(scene);
  const unpacked = await loadScene(archive);
  await unpacked.ready();
  assert.equal(unpacked.find('lives').text, '3 vidas');
  Translations.of(scene).translator.language = 'ru';
  assert.deepEqual(await writeArchive(scene), archive);
  Translate.of(scene.find('lives')).count = 5;
  assert.deepEqual(texts(), ['Play', '5 жизней']);
  assert.equal(scene.find('own').clone().text, 'play');
  scene.find('own').text = 'screen';
  assert.equal(new XMLWriter().write(scene), xml.replace('play', 'screen').replace('"3"', '"5"'));
  assert.equal(texts()[0], 'Экран');
  Translate.of(scene.find('own')).dispose();
  scene.update(0);
  assert.equal(texts()[0], 'screen');
  assert.deepEqual(scene.warnings, []);
  scene.dispose();
});
