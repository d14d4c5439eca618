import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import axe from 'axe-core';
import { root } from '../../scripts/lib/shell.mjs';
import { buildSite } from '../../scripts/lib/site.mjs';
import { findGames } from '../../scripts/lib/site-games.mjs';
import { Site } from '../../scripts/lib/site-pages.mjs';
import { serveSite, siteArguments } from '../../scripts/lib/site-server.mjs';
import { contestants } from '../bench/race.js';
import { useBrowser } from '../support/browser.js';
import { folderWith } from '../support/expect.js';
import { holdFrames } from '../support/stealth-page.js';

const base = '/school/year-2/fwgl/';
const folder = folderWith({});
const gamesFolder = folderWith({
  'maze/index.html': '<title>Maze &amp; keys</title><meta name="description" content="Find the way out.">',
  'shared/tools.js': '',
});
await buildSite({ folder, gamesFolder });
const browser = useBrowser({ folders: { [base]: folder } });

const read = (path) => readFileSync(join(folder, path), 'utf8');
const pages = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith('.html'));

/** A page on which any request that fails, or leaves the site's path, fails the test. */
async function open(t, options) {
  const page = await browser.open(t, '/', { reducedMotion: 'reduce', ...options });
  const top = new URL(base, browser.server.url).href;
  page.on('response', (response) => response.status() >= 400 && page.problems.push(`${response.url()} failed`));
  page.on('request', (request) => {
    if (request.url().startsWith('http') && !request.url().startsWith(top))
      page.problems.push(`${request.url()} is outside`);
  });
  return Object.assign(page, { visit: (path) => page.goto(top + path) });
}

test('every link leads to a file of the site, and to its anchor or scene', async (t) => {
  const parsed = await (await open(t)).evaluate(
    (texts) =>
      texts.map((text) => {
        const page = new DOMParser().parseFromString(text, 'text/html');
        return {
          ids: Array.from(page.querySelectorAll('[id]'), ({ id }) => id),
          links: Array.from(
            page.querySelectorAll('[href], [src]'),
            (each) => each.getAttribute('href') ?? each.getAttribute('src'),
          ),
        };
      }),
    pages.map(read),
  );
  const broken = [];
  for (const [i, from] of pages.entries()) {
    for (const link of parsed[i].links.filter((each) => !/^\w+:/.test(each))) {
      const { pathname, hash, searchParams } = new URL(link, `http://127.0.0.1${base}${from}`);
      const path = decodeURIComponent(pathname.slice(base.length)).replace(/(?<=^|\/)$/, 'index.html');
      const isGood =
        pathname.startsWith(base) &&
        existsSync(join(folder, path)) &&
        (!hash || parsed[pages.indexOf(path)]?.ids.includes(decodeURIComponent(hash.slice(1)))) &&
        existsSync(join(folder, 'viewer', searchParams.get('scene') ?? ''));
      if (!isGood) broken.push(`${from}: ${link}`);
    }
  }
  assert.ok(pages.length > 100);
  assert.deepEqual(broken, []);
});

test('it has every export, every page of the manual and every example', async () => {
  for (const name of Object.keys(await import('fwgl')).filter((each) => each !== '_runtime'))
    assert.ok(read('api/index.html').includes(`>${name}</a>`), name);
  assert.match(read('api/Cube.html'), /href="..\/api\/SceneNode.html#member-translate"/);
  assert.match(read('api/Scene.html'), /Starts a render loop.*<code>onFrame<\/code>: Receives the delta time/s);
  assert.match(read('api/element-SceneElement.html'), /extends HTMLElement.*id="member-redraw"/s);
  assert.match(read('api/react-Cube.html'), /import \{ Cube \} from.*href="..\/api\/Cube.html".*A box/s);
  assert.match(read('examples/configurator.html'), /createRoot/);
  for (const path of pages.filter((each) => each.startsWith('api')))
    assert.doesNotMatch(read(path), /@link|@public|_2\b/, path);
  for (const name of readdirSync(join(root, 'docs')).filter((each) => /^(?!README)[\w-]+\.md$/.test(each)))
    assert.ok(read('manual/index.html').includes(`manual/${name.replace('.md', '.html')}"`), name);
  assert.deepEqual(read('manual/guide.html').match(/(?<=<h2>)[^<]+(?=<\/h2><ul>)/g), [
    'Manual',
    'Getting started',
    'Guides',
    'Reference',
    'Internals',
  ]);
  for (const name of readdirSync(join(root, 'web/examples')).filter((each) => /(?<!index)\.html$/.test(each)))
    assert.ok(read('examples/index.html').includes(`examples/${name}"`), name);
});

test('games appear only when there are some', () => {
  for (const path of ['index.html', 'games/index.html'])
    assert.match(read(path), /games\/maze\/">\s*<strong>Maze &amp; keys<\/strong><span>Find the way out\./);
  assert.ok(!existsSync(join(folder, 'games/shared')));
  assert.deepEqual(findGames(join(gamesFolder, 'none')), []);
  const bare = new Site(folderWith({}), false);
  bare.writePage('index.html', { title: 'Bare', body: '' });
  assert.doesNotMatch(readFileSync(join(bare.folder, 'index.html'), 'utf8'), /games/i);
});

for (const { name, path } of findGames(join(root, 'dist/viewer/games'))) {
  test(`under a sub-path, the game "${name}" finds all of its files`, async (t) => {
    const page = await open(t, { viewport: { width: 300, height: 300 } });
    await page.addInitScript(holdFrames);
    await page.visit(path);
    const warnings = await page.evaluate(async () => {
      const { stage, scene = stage.scene } = await import('./main.js');
      await scene.ready();
      return scene.warnings.map(String);
    });
    assert.deepEqual(warnings, []);
  });
}

test('under a sub-path, a visitor goes from the live scene to the viewer and an example', async (t) => {
  const page = await open(t, { viewport: { width: 900, height: 600 } });
  await page.visit('');
  await page.waitForFunction(() => document.querySelector('fwgl-scene').scene?.stats.triangles > 0);
  assert.deepEqual(await page.evaluate(() => document.querySelector('fwgl-scene').scene.warnings), []);
  await page.getByRole('link', { name: /Hierarchy/ }).click();
  await page.getByRole('treeitem', { name: /planet orbit/ }).waitFor();
  await page.visit('viewer/examples/');
  await page.getByRole('link', { name: /A first cube/ }).click();
  await page.waitForLoadState('networkidle');
  assert.equal(
    await page.locator('pre').textContent(),
    readFileSync(join(root, 'web/examples/first-cube.html'), 'utf8').trimEnd(),
  );
  assert.ok(await page.frameLocator('iframe').locator('canvas').isVisible());
});

test('under a sub-path, the benchmark races all five contestants to the same picture', async (t) => {
  const page = await open(t);
  await page.visit('benchmark/');
  await page.selectOption('select', { label: '127 cubes, every cube turning' });
  await page.getByRole('button', { name: 'Run' }).click();
  await page.getByText(/^Drawn by .*software/).waitFor({ timeout: 120_000 });
  assert.deepEqual(
    await page.locator('tbody th').allTextContents(),
    contestants.map(({ name }) => name),
  );
  for (const figure of await page.locator('tbody td').allTextContents()) assert.ok(figure.replace(',', '') > 0, figure);
  assert.equal(await page.getByText('pictures differ').count(), 0);
  assert.equal(await page.locator('iframe').count(), 0);
});

for (const [colorScheme, width] of [
  ['light', 390],
  ['dark', 1100],
]) {
  test(`${colorScheme}, ${width} pixels wide, pages fit and have no serious axe finding`, async (t) => {
    const page = await open(t, { colorScheme, viewport: { width, height: 700 } });
    for (const path of [
      '',
      'examples/',
      'examples/first-cube.html',
      'benchmark/',
      'manual/embedding.html',
      'api/Texture.html',
    ]) {
      await page.visit(path);
      await page.waitForFunction(() => document.querySelector('fwgl-scene')?.scene !== null);
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run({ iframes: false, resultTypes: ['violations'] }));
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      assert.deepEqual(
        serious.map(({ id, nodes }) => `${path}: ${id}: ${nodes[0].html}`),
        [],
      );
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), path);
    }
  });
}

test('`npm start` serves the site on loopback, and leaves files and mistakes to `fwgl view`', async (t) => {
  assert.deepEqual([siteArguments([]), siteArguments(['--port', '0'])], [{ port: undefined }, { port: 0 }]);
  for (const args of [['a.xml'], ['--port', '80', 'a.xml'], ['--port', '65536'], ['--port=x'], ['--help']])
    assert.equal(siteArguments(args), undefined);

  const { server, url } = await serveSite(folder, 0);
  t.after(() => server.close().closeAllConnections());
  const { address, port } = server.address();
  assert.equal(address, '127.0.0.1');
  const viewer = await fetch(`${url}viewer?scene=a.xml`);
  assert.deepEqual([viewer.url, await viewer.text()], [`${url}viewer/?scene=a.xml`, read('viewer/index.html')]);
  assert.equal((await fetch(`${url}none.html`)).status, 404);
  assert.equal((await fetch(url, { method: 'PUT' })).status, 405);
  const misnamed = await new Promise((resolve) => get(url, { headers: { host: 'elsewhere.invalid' } }, resolve));
  assert.equal(misnamed.resume().statusCode, 403);
  await assert.rejects(serveSite(folder, port), /Choose another with --port/);
});
