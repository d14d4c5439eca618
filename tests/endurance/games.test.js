// Each game's own page is played for an hour of its time, with a frame drawn in each half minute.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import * as fighter from '../support/fighter-page.js';
import { gameFolders } from '../support/game-folders.js';
import * as stealth from '../support/stealth-page.js';

const browser = useBrowser({ folders: gameFolders });
const urlOf = (game) => `${browser.server.url}games/${game}/`;

/** Runs in the page before its own scripts. `wasmBytes()` adds up the memories, of all modules, that are still alive. */
function watchMemories() {
  const memories = [];
  for (const name of ['instantiate', 'instantiateStreaming']) {
    const original = WebAssembly[name];
    WebAssembly[name] = async (source, imports = {}) => {
      const made = await original(source, imports);
      const parts = [(made.instance ?? made).exports, ...Object.values(imports)].flatMap(Object.values);
      memories.push(...parts.filter((part) => part instanceof WebAssembly.Memory).map((part) => new WeakRef(part)));
      return made;
    };
  }
  window.wasmBytes = () =>
    [...new Set(memories.map((memory) => memory.deref()))].reduce(
      (sum, memory) => sum + (memory?.buffer.byteLength ?? 0),
      0,
    );
}

async function open(t) {
  const page = await browser.open(t, '/', { viewport: { width: 480, height: 360 }, locale: 'en-GB' });
  await page.addInitScript(watchMemories);
  return page;
}

/** What the page holds after a collection. */
async function holdings(page, tools) {
  await tools.send('HeapProfiler.collectGarbage');
  const wasm = await page.evaluate(() => wasmBytes());
  assert.ok(wasm > 0);
  const { usedSize: script } = await tools.send('Runtime.getHeapUsage');
  const { nodes: elements, jsEventListeners: listeners } = await tools.send('Memory.getDOMCounters');
  const { bytes: engine, nodes } = await page.evaluate(async () => (await import('/fwgl.js')).memoryUse());
  return { script, wasm, engine, nodes, elements, listeners };
}

/**
 * Memory rises and falls with play, and caches fill at first. So the least of the last quarter of an hour is held to the
 * most of the second.
 */
async function assertFlat(t, page, playHalfMinute) {
  const tools = await page.context().newCDPSession(page);
  const samples = [];
  for (let turn = 0; turn < 120; turn++) {
    await playHalfMinute(turn);
    await page.evaluate(() => nextFrame(1));
    if (turn % 6 === 5) samples.push(await holdings(page, tools));
  }
  const grown = Object.keys(samples[0]).filter((kind) => {
    const values = samples.map((sample) => sample[kind]);
    const [early, late] = [Math.max(...values.slice(5, 10)), Math.min(...values.slice(15))];
    t.diagnostic(`${kind}: ${values.join(' ')}`);
    return late > early * 1.03;
  });
  assert.deepEqual(grown, []);
}

test('the stealth game, from level to level', async (t) => {
  const page = await open(t);
  const game = await stealth.playOn(page, urlOf('stealth'));
  await assertFlat(t, page, async (turn) => {
    const restart = turn % 2 === 0 && `#levels [value="${((turn / 2) % 3) + 1}"]`;
    if (restart) {
      await page.evaluate((selector) => {
        window.old = stage.scene;
        document.querySelector(selector).click();
      }, restart);
      await page.waitForFunction(() => old.disposed && stage.scene && !document.querySelector('dialog').open, null, {
        polling: 50,
      });
      await game.frames(1);
    } else if (await page.isHidden('dialog')) {
      await game.tap(await game.spotOf('exit'));
    }
    await page.evaluate(() => {
      for (let i = 0; i < 600; i++) stage.scene.update(1 / 20);
    });
  });
});

test('the fighting game, with a script against the AI', async (t) => {
  const page = await open(t);
  const game = await fighter.playOn(page, urlOf('fighter'));
  await page.selectOption('#players', 'thrower ai');
  await page.click('#start');
  await assertFlat(t, page, () => game.pass(30));
  const wins = await page.locator('.wins').allTextContents();
  assert.ok(wins.reduce((sum, text) => sum + (Number.parseInt(text, 10) || 0), 0) > 20, String(wins));
});

test('the surfing demo, ride after ride', async (t) => {
  const page = await open(t);
  await page.addInitScript(stealth.holdFrames);
  await page.goto(urlOf('surf'));
  await assertFlat(t, page, () =>
    page.evaluate(async () => {
      const { scene } = await import('./main.js');
      for (let i = 0; i < 600; i++) scene.update(1 / 20);
    }),
  );
});
