// Runs every sample of script, XML and HTML in the manual. tests/install has those of the tutorial and of React.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, run } from '../../scripts/lib/shell.mjs';
import { useBrowser } from '../support/browser.js';
import { html } from '../support/server.js';
import { chairGltf } from '../support/variants.js';

const read = (path) => readFileSync(join(root, path));
const samplesIn = (name, language) =>
  [...String(read(`docs/${name}.md`)).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map(
    ([, code]) => code,
  );

const cube = '<scene><cube id="crate"/></scene>';
/** What stands in for the files that the samples name. A file's type is told by its content. */
const files = {
  'humanoid.glb': read('scenes/models/humanoid.glb'),
  ...Object.fromEntries(
    ['hero.fbx', 'idle.fbx', 'run.fbx', 'Y_Bot.fbx', 'Samba Dancing.fbx'].map((name) => [
      name,
      read('scenes/models/humanoid.glb'),
    ]),
  ),
  'guard.glb': cube,
  'sofa.glb': chairGltf().glb(),
  'knight.glb': '<scene><cube id="sword"/></scene>',
  'robot.glb': '<scene><cube id="Head"/><cube id="Backpack"/></scene>',
  'scene.xml': cube,
  'level.xml': cube,
  'level-1.xml': cube,
  'pick.xml': samplesIn('joints', 'xml')[2],
  'strings.xml': samplesIn('translations', 'xml')[0],
  'evening.hdr': read('scenes/skies/evening.hdr'),
  'ripples.glsl': read('scenes/shaders/ripples.glsl'),
  ...Object.fromEntries(
    ['buzz.wav', 'bell.wav', 'pop.wav', 'theme.mp3'].map((name) => [name, read('scenes/sounds/pop.wav')]),
  ),
};
const browser = useBrowser({
  routes: Object.fromEntries(
    Object.entries(files).map(([name, bytes]) => [`/docs/${name}`, ['application/octet-stream', bytes]]),
  ),
  folders: {
    '/docs/node_modules/fwgl/dist/': join(root, 'dist'),
    '/docs/scenes/': join(root, 'scenes'),
    '/docs/waves/': join(root, 'scenes/waves'),
  },
});

const neck = '<joint id="neck"><dof axis="1 0 0" min="-40" max="40"/></joint>';
const cubes = (ids) =>
  ids
    .split(' ')
    .map((id) => `<cube id="${id}"/>`)
    .join('');
/** The scene that a page's scripts begin with, made from the page's own XML where they go on from it. */
const settings = {
  actions: ([actions, machine]) =>
    `<model id="hero" src="humanoid.glb">${actions}<input><button name="punch" bind="J"/><button name="block" bind="K"/></input></model>
    <model id="guard" src="humanoid.glb">${machine}</model>`,
  animation: () => `${cubes('cube door')}<model id="enemy" src="humanoid.glb"/>`,
  controllers: ([hero]) => hero,
  effects: () => cubes('torch ball'),
  games: () => cubes('sphere'),
  guide: () => cubes('cube'),
  input: ([hero]) =>
    hero.replace(
      '</input>',
      '<button name="pause" bind="P"/><button name="block"/><button name="punch"/><stick name="look"/>$&',
    ),
  interaction: () => cubes('door handle player'),
  maths: () => cubes('hero target'),
  joints: () => `<group id="arm">${neck}</group>`,
  navigation: ([scene]) => scene.replace(/<\/?scene>/g, ''),
  perception: ([guard]) => guard + cubes('alien'),
  physics: () => `${cubes('cake alien')}<cube id="player"><body/></cube>`,
  shaders: () => '<sphere id="sphere"/>',
  sound: () => cubes('tower balloon'),
  translations: () => '<translations src="strings.xml"/><label id="label"><translate key="lives" count="3"/></label>',
  waves: () => cubes('buoy'),
};

/** A sample that is not a whole scene is put where its first element belongs. */
function asScene(xml) {
  if (xml.includes('<scene')) return xml;
  if (xml.startsWith('<action ')) return `<scene>${neck}<play action="pick.xml"/></scene>`;
  if (/^<(actions|machine|material)/.test(xml)) return `<scene><cube>${xml}</cube></scene>`;
  return `<scene>${neck}${xml.replace('targets="alien"', 'targets="neck"')}</scene>`;
}

async function open(t, body) {
  browser.server.routes['/docs/page.html'] = html(body);
  const page = await browser.open(t, '/', { viewport: { width: 100, height: 100 } });
  page.on('response', (response) => response.status() >= 400 && page.problems.push(`${response.url()} failed`));
  await page.goto(`${browser.server.url}docs/page.html`, { waitUntil: body ? 'networkidle' : 'load' });
  return page;
}

const inPage = (page, name, ...args) =>
  page.evaluate(async ([name, args]) => (await import('/support/docs-page.js'))[name](...args), [name, args]);

function runInNode(sample) {
  const cwd = join(root, 'build/docs-sample');
  rmSync(cwd, { recursive: true, force: true });
  mkdirSync(cwd, { recursive: true });
  cpSync(join(root, 'scenes/figure.xml'), join(cwd, 'figure.xml'));
  run(process.execPath, ['--input-type=module', '-e', sample], { cwd, quiet: true });
  assert.deepEqual(readdirSync(cwd).sort(), ['figure.png', 'figure.svg', 'figure.xml']);
}

const names = readdirSync(join(root, 'docs')).flatMap((file) => file.match(/^(?!tutorial)[\w-]+(?=\.md$)/) ?? []);
for (const name of names) {
  const [scripts, xmls, pages, tables] = ['js', 'xml', 'html', 'json'].map((language) => samplesIn(name, language));
  if (scripts.length + xmls.length + pages.length === 0) continue;

  test(`the samples of ${name}.md run with no error or warning`, { timeout: 180_000 }, async (t) => {
    if (scripts[0]?.includes("'node:")) return scripts.forEach(runInNode);
    // The scripts run in the last of the HTML samples, or in an empty page.
    let page;
    for (const body of pages.length > 0 ? pages : ['']) page = await open(t, body);
    if (scripts.length > 0)
      assert.deepEqual(
        await inPage(page, 'warningsOfScripts', scripts, `<scene>${settings[name]?.(xmls) ?? ''}</scene>`),
        [],
      );
    for (const text of [...xmls, ...tables]) {
      if (!/^(<root>|\{)/.test(text)) {
        assert.deepEqual(await inPage(page, 'warningsOfScene', asScene(text)), [], text);
        continue;
      }
      browser.server.routes['/docs/table'] = ['text/plain', text];
      const languages = await page.evaluate(
        async () => (await (await import('fwgl/locale')).loadTranslations('table')).languages,
      );
      assert.ok(languages.includes('pt'), text);
    }
  });
}
