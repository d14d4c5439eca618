import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { onlyChromium, touchesOn, useBrowser } from '../support/browser.js';
import { playOn } from '../support/fighter-page.js';
import { gameFolders } from '../support/game-folders.js';
import { project } from '../support/stealth-page.js';

const browser = useBrowser({ folders: { '/examples/': join(root, 'web/examples'), ...gameFolders } });
const memoryKey = 'fwgl-fighter-choices';
/** The call of "Ready…", and a little more. */
const beforeFight = 1.2;

async function open(t, options) {
  const page = await browser.open(t, '/', { viewport: { width: 480, height: 480 }, locale: 'en-GB', ...options });
  const game = await playOn(page, new URL('/games/fighter/', browser.server.url).href);
  const stored = () => page.evaluate((key) => localStorage.getItem(key), memoryKey);
  const known = () => page.locator('#heat thead th:not(.unknown)').allTextContents();
  return { page, game, stored, known };
}

async function clearMemory(page) {
  await page.click('#clear');
  await page.click('#forget');
}

test('the keyboard plays a match to its end, and the AI remembers it on the next visit', async (t) => {
  const { page, game, stored, known } = await open(t);
  assert.deepEqual(await known(), []);
  await page.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    window.soundCount = 0;
    AudioBufferSourceNode.prototype.start = function (...times) {
      window.soundCount++;
      start.apply(this, times);
    };
  });
  await page.keyboard.press('Enter');
  await game.pass(beforeFight);
  assert.equal(await page.textContent('#banner'), 'Fight!');
  await page.keyboard.down('d');
  await game.untilMenu(() => page.keyboard.press('j'));
  await page.keyboard.up('d');
  await game.draw();

  // The AI learns as it goes, so either may win.
  const endings = {
    'You win': ['1 win', 'no wins'],
    'The AI wins': ['no wins', '1 win'],
    'A draw': ['no wins', 'no wins'],
  };
  assert.deepEqual(await page.locator('.wins').allTextContents(), endings[await page.textContent('#heading')]);
  assert.ok((await game.bars('health'))[1] < 100);
  assert.deepEqual(await known(), ['Punch', 'Forward', 'Wait']);
  assert.ok((await page.locator('#heat td.good').count()) > 0);
  assert.ok(await page.evaluate(() => soundCount > 0));
  assert.deepEqual(await page.evaluate(() => scene.warnings.map(String)), []);

  assert.equal(await page.evaluate(() => localStorage.length), 2);
  const [memory, map] = [await stored(), await page.textContent('#heat')];
  await game.visit();
  assert.deepEqual([await stored(), await page.textContent('#heat')], [memory, map]);
  assert.deepEqual(await known(), ['Punch', 'Forward', 'Wait']);
  await clearMemory(page);
  assert.deepEqual([await page.evaluate(() => localStorage.length), await known()], [0, []]);
});

test('two people share the keyboard, and the pause menu resumes and restarts', async (t) => {
  const { page, game } = await open(t);
  await page.focus('#players');
  await page.keyboard.press('ArrowDown');
  assert.equal(await page.inputValue('#players'), 'blue red');
  await page.focus('#start');
  await page.keyboard.press('Space');
  await game.pass(beforeFight);
  await page.keyboard.down('t');
  await page.keyboard.press('l');
  await game.pass(0.4);

  await page.keyboard.press('Escape');
  assert.equal(await page.textContent('#heading'), 'Paused');
  await game.pass(2);
  assert.deepEqual(await game.bars('health'), [100, 100], 'the missile hangs in the air');
  await page.click('#resume');
  await game.pass(1);
  assert.deepEqual(await game.bars('health'), [99, 100], 'and is blocked');
  await page.keyboard.up('t');

  await page.click('#pause');
  await page.getByRole('button', { name: 'Restart' }).click();
  await game.pass(beforeFight);
  assert.deepEqual(await game.bars('health'), [100, 100]);
  await game.hold('ArrowRight', 1.5);
  assert.equal(await page.textContent('#banner'), 'Ring out!');
  await game.pass(3);
  assert.equal(await page.textContent('#heading'), 'Blue wins');
  assert.ok((await game.spots())[1][1] < -0.1, 'it has fallen off the stage');
  await page.click('#start');
  await game.pass(0.5);
  assert.deepEqual(
    (await game.spots()).map(([x, y]) => [Math.round(x * 10), y]),
    [
      [-16, 0],
      [16, 0],
    ],
  );
});

test('a damaged memory is reported and left as it is, until it is cleared', async (t) => {
  const { page, game, stored } = await open(t);
  const damaged = '{ "format": "fwgl-learner", "version": 1, "states": [';
  await page.evaluate(([key, text]) => localStorage.setItem(key, text), [memoryKey, damaged]);
  await game.visit();
  const playAndPause = async () => {
    await page.click('#start');
    await game.pass(beforeFight);
    await page.keyboard.press('k');
    await game.pass(3);
    await page.keyboard.press('Escape');
  };
  await playAndPause();
  await game.visit();
  assert.match(await page.innerText('#problem'), /damaged/);
  assert.equal(await stored(), damaged);

  await clearMemory(page);
  assert.ok(await page.isHidden('#problem'));
  await playAndPause();
  assert.ok(JSON.parse(await stored()).known.includes('kick'));
});

/** Shows the AI one move, and pauses, which stores its memory. */
async function teach({ page, game }, key) {
  await page.click('#start');
  await game.pass(beforeFight);
  await page.keyboard.press(key);
  await game.pass(3);
  await page.keyboard.press('Escape');
}

test('no double click or double press clears the memory', async (t) => {
  const tab = await open(t);
  const { page, stored } = tab;
  await teach(tab, 'k');
  const memory = await stored();
  await page.dblclick('#clear');
  assert.equal(await stored(), memory);
  await page.keyboard.press('Escape');
  await page.focus('#clear');
  for (const key of ['Enter', 'Enter']) await page.keyboard.press(key);
  assert.deepEqual([await stored(), await page.isHidden('#question')], [memory, true]);
  // A double tap comes as two single clicks, and a slow double click after the button has been enabled.
  await page.evaluate(() => ['clear', 'forget'].map((id) => document.getElementById(id).click()));
  await page.waitForSelector('#forget:enabled');
  await page.dispatchEvent('#forget', 'click', { detail: 2 });
  assert.equal(await stored(), memory);
});

test('when storage is full, the result says that the AI will forget', async (t) => {
  const { page, game } = await open(t);
  await page.evaluate(() => {
    console.warn = () => {};
    Storage.prototype.setItem = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await page.click('#start');
  await page.keyboard.down('a');
  await game.untilMenu(() => {});
  assert.match(await page.textContent('#text'), /could not be stored, so it will forget/);
});

test('what another tab has stored meanwhile is kept too', async (t) => {
  const tab = await open(t);
  const { page, game, stored } = tab;
  await teach(tab, 'k');
  const otherTabs = await page.evaluate(() => ({ ...localStorage }));
  await clearMemory(page);
  await game.visit();
  await page.evaluate((items) => Object.assign(localStorage, items), otherTabs);
  await teach(tab, 'j');
  const { known } = JSON.parse(await stored());
  assert.ok(known.includes('kick') && known.includes('punch'), known.join());
});

test('a gamepad works the menu and fights', async (t) => {
  const { page, game } = await open(t);
  await page.evaluate(() => {
    window.pad = { connected: true, axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ value: 0 })) };
    navigator.getGamepads = () => [pad];
  });
  await game.pass(0.1);
  const buttons = { A: 0, X: 2, Start: 9, Down: 13 };
  const press = async (...names) => {
    for (const name of names)
      for (const value of [1, 0]) {
        await page.evaluate(([i, value]) => Object.assign(pad.buttons[i], { value }), [buttons[name], value]);
        await game.pass(0.1);
      }
  };
  await press('A');
  await game.pass(beforeFight);
  await page.evaluate(() => pad.axes.fill(1, 0, 1));
  await game.pass(1);
  await press('X');
  await game.pass(0.3);
  assert.deepEqual(await game.bars('health'), [100, 90]);
  await press('Start', 'Down', 'A');
  assert.deepEqual([await page.isHidden('#menu'), await game.bars('health')], [true, [100, 100]]);
});

test('fingers fight on a phone, in Portuguese', onlyChromium, async (t) => {
  const { page, game } = await open(t, { viewport: { width: 320, height: 540 }, hasTouch: true, locale: 'pt-PT' });
  await page.getByRole('button', { name: 'Lutar' }).tap();
  await game.pass(beforeFight);
  await page.getByRole('button', { name: 'Míssil' }).tap();
  await game.pass(1);
  assert.deepEqual(await game.bars('health'), [100, 95]);

  const { x, y, width, height } = await page.locator('.fwgl-touch-stick').boundingBox();
  await touchesOn(page)('touchStart', [[x + width * 0.9, y + height / 2]]);
  await game.pass(0.5);
  assert.ok((await game.spots())[0][0] > -1);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
});

test('the AI fights a script and then itself, and the camera keeps both fighters in view', async (t) => {
  const { page, game, known } = await open(t);
  await page.selectOption('#players', 'ai ai');
  await page.click('#start');
  assert.match(await page.textContent('#text'), /knows no attack yet/);
  await page.evaluate(() => Object.assign(window, { stage: { scene } }));
  for (const players of ['thrower ai', 'ai ai']) {
    await page.selectOption('#players', players);
    await page.click('#start');
    const box = await page.locator('canvas').boundingBox();
    for (let second = 0; second < 12; second++) {
      await game.pass(1);
      if (await page.isVisible('#banner')) continue;
      for (const spot of await game.spots()) {
        const [x, y] = await page.evaluate(project, spot);
        assert.ok(x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height, `${x}, ${y}`);
      }
    }
    assert.ok((await known()).includes('Missile'));
    await page.keyboard.press('Escape');
  }
});

test('the example learns to beat someone who plays the hands in order', async (t) => {
  const page = await browser.open(t, '/examples/learner.html');
  await page.waitForSelector('td');
  await page.evaluate(() => {
    for (let i = 0; i < 300; i++) document.querySelector(`[value="${i % 3}"]`).click();
  });
  const [you, it] = (await page.textContent('[role=status]')).match(/\d+/g).map(Number);
  assert.ok(it > 200 && you < 50, `${you} to ${it}`);
});
