// Plays the fighting game's page. Time passes only when asked to, so a slow machine plays the same game as a fast one.
import { holdFrames } from './stealth-page.js';

/** Runs in the page. Drawing in software is slow, so `pass` does all that a frame does but draw. */
async function takeOver() {
  const { game, scene } = await import('./main.js');
  window.scene = scene;
  window.pass = (seconds) => {
    for (let i = 0; i < Math.round(seconds * 30); i++) {
      game.frame(1 / 30);
      scene.update(1 / 30);
    }
  };
}

export async function playOn(page, url) {
  await page.addInitScript(holdFrames);
  const pass = (seconds) => page.evaluate((seconds) => pass(seconds), seconds);
  const visit = async () => {
    await page.goto(url);
    await page.evaluate(takeOver);
  };
  await visit();
  return {
    pass,
    visit,
    draw: () => page.evaluate(() => nextFrame(1)),
    /** The left fighter's, and the right one's. */
    bars: (name) => page.locator(`.${name} meter`).evaluateAll((meters) => meters.map(({ value }) => value)),
    spots: () => page.evaluate(() => ['left', 'right'].map((id) => scene.find(id).position.toArray())),
    async hold(key, seconds) {
      await page.keyboard.down(key);
      await pass(seconds);
      await page.keyboard.up(key);
    },
    /** Does something again and again, until the menu opens. */
    async untilMenu(act) {
      for (let turn = 0; await page.isHidden('#menu'); turn++) {
        if (turn === 200) throw new Error('The match did not end.');
        await act();
        await pass(0.7);
      }
    },
  };
}
