// Plays the example, with time stepped by the test, so that a slow machine plays the same game.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { needsDriver, onlyChromium, touchesOn, useBrowser } from '../support/browser.js';

const source = readFileSync(join(root, 'web/examples/third-person.html'), 'utf8');
const exposed = source
  .replace('scene.run(', 'window.loop = scene.run(')
  .replace(/<\/script>\s*<\/html>/, 'Object.assign(window, { scene, hero, camera, follow, character });$&')
  .replaceAll('"../fwgl', '"/fwgl/fwgl')
  .replace("'../scenes", "'/fwgl/viewer/scenes");
const address = '/fwgl/viewer/examples/exposed.html';
const browser = useBrowser({ routes: { [address]: ['text/html', exposed] } });

async function open(t, options) {
  const page = await browser.open(t, address, { viewport: { width: 320, height: 480 }, ...options });
  await page.waitForFunction(() => window.scene);
  await page.evaluate(() => loop.stop());
  /** Gives the hero's greatest height meanwhile. */
  page.play = (seconds) =>
    page.evaluate((steps) => {
      const heights = Array.from({ length: steps }, () => scene.update(1 / 60) ?? hero.position.y);
      return Math.max(...heights);
    }, seconds * 60);
  page.score = () => page.evaluate(() => document.querySelector('output').value);
  return page;
}

test('it is under 150 lines', () => assert.ok(source.split('\n').length < 150));

test(
  'the hero runs through the gate for two rings, jumps twice, and the wall keeps the camera out',
  needsDriver,
  async (t) => {
    const page = await open(t);
    assert.equal(await page.score(), 'Rings: 0 of 7');
    await page.keyboard.down('KeyW');
    await page.play(2.7);
    await page.keyboard.up('KeyW');
    await page.play(1);
    assert.equal(await page.score(), 'Rings: 2 of 7');

    // Each jump rises v² / 2g = 1.43.
    await page.keyboard.press('Space');
    await page.play(0.4);
    await page.keyboard.press('Space');
    const highest = await page.play(2);
    assert.ok(highest > 2.6 && highest < 2.95, `${highest}`);

    await page.evaluate(() => character.teleport([-3.5, 0, -4]) && null);
    await page.play(1);
    const z = await page.evaluate(() => {
      follow.yaw = 0;
      scene.update(1 / 60);
      return camera.position.z;
    });
    assert.ok(z < -2.4 && z > -3, `${z} is not just behind the wall`);

    await page.evaluate(() => character.teleport([30, 0, 0]) && null);
    await page.play(2);
    assert.deepEqual(await page.evaluate(() => [hero.position.x, hero.position.z].map(Math.round)), [0, 6]);
  },
);

test('on a phone, the stick walks and a drag looks around', onlyChromium, async (t) => {
  const page = await open(t, { hasTouch: true, isMobile: true });
  const touch = touchesOn(page);
  const { x, y, width } = await page.locator('.fwgl-touch-stick').boundingBox();
  await touch('touchStart', [[x + width / 2, y + 5]]);
  await page.play(1.5);
  await touch('touchEnd', []);
  assert.equal(await page.score(), 'Rings: 1 of 7');
  await touch('touchStart', [[100, 200]]);
  for (const across of [150, 200]) await touch('touchMove', [[across, 200]]);
  await touch('touchEnd', []);
  assert.equal(Math.round(await page.evaluate(() => follow.yaw)), -30);
});
