import assert from 'node:assert/strict';
import { test } from 'node:test';
import { onlyChromium, touchesOn, useBrowser } from '../support/browser.js';
import { assertClose } from '../support/expect.js';

const browser = useBrowser();

/** A 400 x 400 canvas at the page's top left, drawn once, with controls on a camera at (0, 0, 10). */
async function controlled(t, type, position = [0, 0, 10]) {
  const page = await browser.start(t, { hasTouch: true });
  await page.evaluate(
    ([type, position]) => {
      const scene = new Scene();
      scene.addObject(new Cube({ color: 'red' }));
      window.camera = scene.addCamera(new Camera(position));
      window.canvas = drawn(scene, 400);
      window.controls = new window[type](camera, canvas);
    },
    [type, position],
  );
  const touch = touchesOn(page);
  return {
    page,
    touch,
    read: (name) => page.evaluate((name) => frames(2).then(() => [...camera[name]]), name),
    async drag([x, y], [toX, toY], button = 'left') {
      await page.mouse.move(x, y);
      await page.mouse.down({ button });
      await page.mouse.move(toX, toY, { steps: 4 });
      await page.mouse.up({ button });
    },
    async hold(key, until) {
      await page.keyboard.down(key);
      await page.waitForFunction(until);
      await page.keyboard.up(key);
    },
  };
}

test('InputReader gives events and polled state, and ignores typing', async (t) => {
  const page = await browser.start(t);
  await page.evaluate(() => {
    window.input = new InputReader(makeCanvas(100));
    window.heard = [];
    input.addListener(document, 'keydown', (event) => heard.push(event.code));
    document.body.append(document.createElement('input'));
  });
  const state = () =>
    page.evaluate(() =>
      ['W', 'SHIFT', 'PAGE_UP'].flatMap((name) => [
        input.isDown(InputReader.keys[name]),
        input.wasPressed(InputReader.keys[name]),
      ]),
    );
  await page.keyboard.down('w');
  await page.keyboard.down('ShiftRight');
  await page.keyboard.press('PageUp');
  assert.deepEqual(await state(), [true, true, true, true, false, true]);
  await page.keyboard.up('ShiftRight');
  assert.deepEqual(await state(), [true, false, false, false, false, false]);
  await page.keyboard.up('w');
  await page.mouse.move(30, 40);
  await page.mouse.down();
  assert.deepEqual(await page.evaluate(() => input.pointer), { x: 30, y: 40, buttons: 1 });
  await page.locator('input').press('w');
  assert.deepEqual(await state(), new Array(6).fill(false));
  await page.evaluate(() => input.dispose());
  await page.keyboard.press('a');
  assert.deepEqual(await page.evaluate(() => heard), ['KeyW', 'ShiftRight', 'PageUp', 'KeyW']);
});

test('orbit controls turn, zoom and pan by mouse and keys, and draw again', async (t) => {
  const { page, read, drag, hold } = await controlled(t, 'OrbitControls');
  await drag([300, 200], [200, 200]);
  assertClose(await read('position'), [10, 0, 0], 1e-4);
  await page.mouse.wheel(0, -100);
  await page.waitForFunction(() => camera.position.x < 9.9);
  assertClose(await read('position'), [10 / 1.12, 0, 0], 1e-4);
  await drag([200, 100], [200, 300], 'right');
  assertClose(await read('target'), [0, (10 / 1.12) * Math.tan(Math.PI / 8), 0], 1e-4);
  assert.notDeepEqual(await page.evaluate(() => colorAt(canvas)), [255, 0, 0]);
  await hold('ArrowUp', () => camera.position.y > camera.target.y + 1);

  await page.evaluate(() => controls.dispose());
  const before = await read('position');
  await drag([300, 200], [200, 200]);
  assert.deepEqual(await read('position'), before);
});

test('orbit controls turn with one finger, and zoom with a pinch', onlyChromium, async (t) => {
  const { read, touch } = await controlled(t, 'OrbitControls');
  await touch('touchStart', [[100, 200]]);
  await touch('touchMove', [[200, 200]]);
  await touch('touchEnd', []);
  assertClose(await read('position'), [-10, 0, 0], 1e-4);
  await touch('touchStart', [
    [150, 200],
    [250, 200],
  ]);
  await touch('touchMove', [
    [100, 200],
    [300, 200],
  ]);
  await touch('touchEnd', []);
  const [position, target] = [await read('position'), await read('target')];
  assertClose(Math.hypot(...position.map((value, i) => value - target[i])), 5, 1e-3);
});

test('fly controls go where the camera looks', async (t) => {
  const { read, drag, hold } = await controlled(t, 'FlyControls', [0, 10, 10]);
  await hold('w', () => camera.position.z < 9.5);
  const [x, y, z] = await read('position');
  assertClose([x, y], [0, z], 1e-4);
  await drag([200, 200], [300, 150]);
  assertClose(await read('rotation'), [-45 + 10, -20, 0], 1e-3);
});

test(
  'first-person controls walk level, by keys or by the left thumb, and look by the right thumb or a locked mouse',
  onlyChromium,
  async (t) => {
    const { page, read, touch, hold } = await controlled(t, 'FirstPersonControls', [0, 10, 10]);
    await hold('w', () => camera.position.z < 9.5);
    await touch('touchStart', [[100, 200]]);
    await touch('touchMove', [[160, 200]]);
    await page.waitForFunction(() => camera.position.x > 0.5);
    await touch('touchEnd', []);
    assert.equal((await read('position'))[1], 10);
    await touch('touchStart', [[300, 200]]);
    await touch('touchMove', [[250, 200]]);
    await touch('touchEnd', []);
    assertClose(await read('rotation'), [-45, 10, 0], 1e-3);

    await page.mouse.click(200, 200);
    await page.waitForFunction(() => document.pointerLockElement === canvas);
    const turned = await page.evaluate(() => {
      const before = camera.rotation.y;
      canvas.dispatchEvent(new MouseEvent('mousemove', { movementX: -25 }));
      return camera.rotation.y - before;
    });
    assertClose(turned, 5, 1e-3);
  },
);
