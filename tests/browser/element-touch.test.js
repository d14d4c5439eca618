import assert from 'node:assert/strict';
import { test } from 'node:test';
import { onlyChromium, touchesOn, useBrowser } from '../support/browser.js';
import { html } from '../support/server.js';

const browser = useBrowser({
  routes: {
    '/scene.xml': ['text/xml', '<scene><camera position="0 1 5" target="0 0 0"/><cube/></scene>'],
    '/phone': html(`<meta name="viewport" content="width=device-width">
      <script type="module" src="/fwgl/fwgl-element.js"></script>
      <fwgl-scene src="scene.xml" controls damping="0" style="margin: 300px 0 2000px"></fwgl-scene>`),
  },
});

test('a swipe that scrolls the page leaves the camera alone, and any other drag turns it', onlyChromium, async (t) => {
  const page = await browser.open(t, '/phone', {
    viewport: { width: 390, height: 844 },
    hasTouch: true,
    isMobile: true,
  });
  await page.waitForFunction(() => document.querySelector('fwgl-scene').canvas?.tabIndex === 0);
  const touch = touchesOn(page);
  const state = () =>
    page.evaluate(() => ({ scrollY, ...document.querySelector('fwgl-scene').scene.activeCamera.position }));
  const middle = () => page.evaluate(() => [195, 420 - scrollY]);
  /** Gives the state while the finger is still down, and after it is lifted. */
  const drag = async (dx, dy, ending = 'touchEnd') => {
    const [x, y] = await middle();
    await touch('touchStart', [[x, y]]);
    for (const share of [0.4, 0.8, 1, 1]) await touch('touchMove', [[x + dx * share, y + dy * share]]);
    await page.evaluate(() => new Promise((done) => setTimeout(done, 150)));
    const held = await state();
    await touch(ending, []);
    return [held, await state()];
  };

  for (const { scrollY, ...position } of await drag(15, -100)) {
    assert.ok(scrollY > 30);
    assert.deepEqual(position, { x: 0, y: 1, z: 5 });
  }
  const [turned, cancelled] = await drag(50, 0, 'touchCancel');
  assert.ok(turned.x < -1);
  assert.deepEqual([cancelled.x, cancelled.y, cancelled.z], [0, 1, 5]);
  const [, kept] = await drag(50, 0);
  assert.ok(kept.x < -1);

  await page.touchscreen.tap(...(await middle()));
  const [, tipped] = await drag(0, 30);
  assert.ok(tipped.y > kept.y + 1);
  assert.equal(tipped.scrollY, kept.scrollY);
});
