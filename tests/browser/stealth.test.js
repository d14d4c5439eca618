import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { onlyChromium, useBrowser } from '../support/browser.js';
import { playOn } from '../support/stealth-page.js';

const browser = useBrowser({ folders: { '/games/': join(root, 'dist/viewer/games'), '/': join(root, 'dist') } });

async function open(t, options) {
  const page = await browser.open(t, '/', { viewport: { width: 480, height: 360 }, locale: 'en-GB', ...options });
  const url = new URL('/games/stealth/', browser.server.url).href;
  return { page, game: await playOn(page, url, { touch: options?.hasTouch }) };
}

const hasMenu = () => document.querySelector('dialog').open;
const countDots = () => stage.scene.find('route').objects.filter((dot) => dot.visible).length;

test('a mouse wins the first level, with a tap, a drawn route and another tap', async (t) => {
  const { page, game } = await open(t);
  await game.load('#go');
  assert.equal(await page.textContent('#hint'), 'Tap the cake to steal it.');
  await game.tap(await game.spotOf('strawberry'));
  await game.until(() => document.querySelector('#count').textContent === 'Cakes: 1 of 2');

  await game.drag([-4.7, 0, -1], [-4, 0, 3], [-1, 0, 4.2], [3, 0, 4.2], await game.spotOf('lemon'));
  // The line is 14 long, with a dot in each 0.36.
  assert.ok((await page.evaluate(countDots)) > 35);
  assert.ok((await game.spotOf('alien'))[2] < 0, 'it waits for the line to be finished');
  await page.mouse.up();
  await game.until(() => stage.scene.find('alien').position.x > -1);
  assert.ok((await game.spotOf('alien'))[2] > 3.9, 'it keeps to the line, which is not the shortest way');
  await game.until(() => document.querySelector('#count').textContent === 'Cakes: 2 of 2');

  await game.tap(await game.spotOf('exit'));
  await game.until(hasMenu);
  assert.equal(await page.textContent('#heading'), 'Sweet escape!');
  assert.deepEqual(await page.evaluate(() => stage.scene.warnings.map(String)), []);
  await game.load('#go');
  assert.equal(await page.textContent('#level'), '2. The long hall');
});

test(
  'a finger loses the second level on a phone, in Portuguese, and tries again with the crate',
  onlyChromium,
  async (t) => {
    const { page, game } = await open(t, { viewport: { width: 320, height: 540 }, hasTouch: true });
    await page.selectOption('#language', 'pt');
    await game.load('#levels [value="2"]');
    const start = await game.spotOf('alien');
    await game.tap(await game.spotOf('strawberry'));
    await game.until(hasMenu);
    assert.equal(await page.textContent('#heading'), 'Apanhado!');

    await game.load('#go');
    assert.deepEqual(await game.spotOf('alien'), start);
    await game.tap([-1.5, 1, 2.5]);
    await game.until(() => stage.scene.find('shield').position.x === -0.5);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  },
);

test('keys walk, a pause holds everyone still, and a level that does not load says why', async (t) => {
  const { page, game } = await open(t);
  await game.load('#go');
  const start = await game.spotOf('alien');
  await page.keyboard.down('ArrowUp');
  await game.frames(2, 250);
  await page.keyboard.up('ArrowUp');
  assert.ok((await game.spotOf('alien'))[2] < start[2] - 1);

  await page.keyboard.press('Escape');
  assert.equal(await page.textContent('#heading'), 'Paused');
  const held = await game.spotOf('guard');
  await game.frames(2, 250);
  assert.deepEqual(await game.spotOf('guard'), held);
  await page.keyboard.press('Escape');
  await game.frames(2, 250);
  assert.notDeepEqual(await game.spotOf('guard'), held);

  await page.route('**/levels/1.xml', (route) => route.fulfill({ status: 404 }));
  await page.click('#restart');
  await page.locator('[data-menu="failed"]').waitFor();
  assert.match(await page.textContent('#message'), /1\.xml/);
  await page.unroute('**/levels/1.xml');
  await game.load('#go');
  assert.deepEqual(await game.spotOf('alien'), start);
});
