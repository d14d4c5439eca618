import assert from 'node:assert/strict';
import { test } from 'node:test';
import { needsDriver, onlyChromium, touchesOn, useBrowser } from '../support/browser.js';
import { assertClose } from '../support/expect.js';
import { installFrameClock } from '../support/frame-clock.js';

const browser = useBrowser();

/** A 360-pixel canvas at the page's top left, so that a pixel is a degree, and a camera at (0, 0, 10). */
async function orbiting(t, options, { lens, page: pageOptions, scrolls } = {}) {
  const page = await browser.start(t, pageOptions);
  await page.evaluate(installFrameClock);
  await page.evaluate(
    ([options, lens, scrolls]) => {
      window.scene = new Scene();
      window.camera = scene.addCamera(new Camera({ position: [0, 0, 10], ...lens }));
      window.canvas = makeCanvas(360);
      if (scrolls) document.body.style.height = '5000px';
      window.orbit = new OrbitControls(camera, canvas, options);
    },
    [options, lens, scrolls],
  );
  return {
    page,
    /** After so many frames of 20 ms. */
    view: (frames = 0) => page.evaluate((frames) => tick(frames) ?? orbit.view, frames),
    async drag(dx, dy, button = 'left') {
      await page.mouse.move(180, 180);
      await page.mouse.down({ button });
      await page.mouse.move(180 + dx, 180 + dy);
      await page.mouse.up({ button });
    },
  };
}

test('damping covers the way exponentially at any frame rate, and then asks for no frames', needsDriver, async (t) => {
  const { page, view, drag } = await orbiting(t, { damping: 0.1 });
  await drag(-60, 0);
  assertClose((await view()).yaw, 0);
  assertClose((await view(5)).yaw, 60 * (1 - Math.exp(-1)), 1e-3);
  await page.evaluate(() => tick(1, 100));
  assertClose((await view()).yaw, 60 * (1 - Math.exp(-2)), 1e-3);
  assertClose((await view(60)).yaw, 60, 1e-3);
  assert.equal(await page.evaluate(() => framesWaiting()), 0);
});

test('limits hold, also when they are changed, and what is switched off stays still', needsDriver, async (t) => {
  const limits = { minPitch: 0, maxPitch: 80, minYaw: -30, maxYaw: 200, minDistance: 9.5, pan: false };
  const { page, view, drag } = await orbiting(t, limits);
  const angles = async (frames) => Object.values(await view(frames)).slice(1, 4);
  await drag(100, -50);
  assertClose(await angles(), [-30, 0, 10], 1e-3);
  await drag(-170, 120);
  await drag(-170, 0);
  await page.mouse.wheel(0, -500);
  await drag(50, 50, 'right');
  assertClose(await angles(), [200, 80, 9.5], 1e-3);
  assertClose((await view()).target, [0, 0, 0]);
  await page.evaluate(() => Object.assign(orbit, { maxPitch: 45, rotate: false }));
  await drag(40, 0);
  assertClose(await angles(1), [200, 45, 9.5], 1e-3);

  const messages = await page.evaluate(() =>
    Promise.all(
      [
        () => Object.assign(orbit, { damping: -1 }),
        () => new OrbitControls(camera, canvas, { autoRotate: true }),
        () => new OrbitControls(camera, canvas, { minPitch: 50, maxPitch: 10 }),
        () => orbit.flyTo({ distance: 0 }),
        () => orbit.flyTo([1, 2, 3]),
      ].map(async (work) => (await thrownBy(work))?.message),
    ),
  );
  for (const [i, pattern] of [
    /damping/,
    /degrees a second/,
    /at most maxPitch/,
    /above 0/,
    /a node, or a view/,
  ].entries())
    assert.match(messages[i], pattern);
});

test('it rotates by itself, but not just after a drag or with reduced motion', needsDriver, async (t) => {
  const { page, view, drag } = await orbiting(t, { autoRotate: 20, autoRotateDelay: 0.99 });
  assertClose((await view(50)).yaw, 20, 1e-2);
  await drag(10, 0);
  assertClose((await view(49)).yaw, 10, 1e-2);
  assertClose((await view(25)).yaw, 20, 1e-2);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  assertClose((await view(25)).yaw, 20, 1e-2);
  assertClose(await page.evaluate(() => orbit.flyTo({ yaw: 90 }).then(() => orbit.view.yaw)), 90, 1e-3);
});

test('a flight ends with the node in the picture, goes the short way, and can be cut short', needsDriver, async (t) => {
  const { page, view, drag } = await orbiting(t, {}, { lens: { fovY: 90 } });
  const fly = (goal) => page.evaluate(`void (window.flight = orbit.flyTo(${goal}, 1))`);
  await fly('scene.addObject(new Cube({ position: [6, 0, 0], size: 2 }))');
  assertClose((await view(25)).target, [3, 0, 0], 1e-3);
  // The front face takes 80% of the picture.
  assertClose((await view(26)).distance, 1 + 1 / 0.8, 1e-3);
  assert.equal(await page.evaluate(() => flight), true);

  await fly('{ yaw: 340 }');
  assertClose((await view(25)).yaw, -10, 1e-3);
  await drag(5, 0);
  assert.equal(await page.evaluate(() => flight), false);
  assertClose((await view(50)).yaw, -15, 1e-3);
  assertClose(await page.evaluate(() => orbit.reset(0).then(() => camera.position.toArray())), [0, 0, 10], 1e-3);
  await fly('{ pitch: 40 }');
  assert.equal(await page.evaluate(() => orbit.dispose() ?? flight), false);
});

test("an orthographic camera zooms, pans and flies by its view's height", needsDriver, async (t) => {
  const lens = { projection: 'orthographic', viewHeight: 9 };
  const { page, view, drag } = await orbiting(t, { maxViewHeight: 12 }, { lens });
  await drag(0, 120, 'right');
  await page.mouse.wheel(0, 1000);
  await drag(0, 0);
  const { target, viewHeight, distance } = await view();
  assertClose([...target, viewHeight, distance], [0, 3, 0, 12, 10], 1e-3);
  await page.evaluate(() => orbit.flyTo(scene.addObject(new Cube({ size: 2 })), 0));
  assertClose((await view()).viewHeight, 2 / 0.8, 1e-3);
});

test('the wheel scrolls the page until a click, and again once the mouse has left', needsDriver, async (t) => {
  const { page, view } = await orbiting(t, { keys: false }, { scrolls: true });
  const scrolledPast = (y) => page.waitForFunction((y) => scrollY > y, y, { polling: 20 });
  await page.mouse.move(100, 100);
  await page.mouse.wheel(0, 10);
  await scrolledPast(9);
  assertClose((await view()).distance, 10);
  await page.mouse.click(120, 120);
  await page.mouse.wheel(0, 100);
  await page.waitForFunction(() => orbit.view.distance > 11, null, { polling: 20 });
  await page.mouse.move(500, 100);
  await page.mouse.move(100, 100);
  await page.mouse.wheel(0, 10);
  await scrolledPast(19);
  assertClose([(await view()).distance, await page.evaluate(() => scrollY)], [11.2, 20], 1e-3);
});

test('a vertical swipe orbits only where it cannot trap the page', onlyChromium, async (t) => {
  const phone = { hasTouch: true, viewport: { width: 400, height: 400 } };
  const { page, view } = await orbiting(t, {}, { page: phone });
  const touch = touchesOn(page);
  const swipe = async () => {
    await touch('touchStart', [[180, 200]]);
    for (const y of [180, 160, 140, 140]) await touch('touchMove', [[180, y]]);
    await touch('touchEnd', []);
  };
  await swipe();
  assertClose((await view()).pitch, -60, 1e-3);
  // The canvas nearly fills the window, so not even a tap takes scrolling from the page.
  await page.evaluate(() => Object.assign(document.body.style, { height: '5000px' }) && undefined);
  await page.touchscreen.tap(100, 100);
  await swipe();
  await page.waitForFunction(() => scrollY > 20, null, { polling: 20 });
  assertClose((await view()).pitch, -60, 1e-3);
});
