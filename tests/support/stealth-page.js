// Plays the stealth game's page with a real mouse or finger. Frames come only when asked for, so a slow machine plays
// the same game as a fast one.

/** Runs in the page before its own scripts. */
export function holdFrames() {
  let [waiting, time] = [[], 0];
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.nextFrame = (milliseconds) => {
    time += milliseconds;
    const due = waiting;
    waiting = [];
    for (const callback of due) callback(time);
  };
}

/** Where a point of the world is in the window, by the pinhole formula. */
export function project(point) {
  const camera = stage.scene.activeCamera;
  const m = camera.worldMatrix;
  const [right, up, back] = [0, 4, 8].map((i) => point.reduce((sum, p, k) => sum + (p - m[12 + k]) * m[i + k], 0));
  const { left, top, width, height } = document.querySelector('canvas').getBoundingClientRect();
  const pixels = height / 2 / Math.tan((camera.fovY * Math.PI) / 360) / -back;
  return [left + width / 2 + right * pixels, top + height / 2 - up * pixels];
}

export async function playOn(page, url, { touch = false } = {}) {
  await page.addInitScript(holdFrames);
  await page.goto(url);
  await page.evaluate(async () => {
    window.stage = (await import('./main.js')).stage;
  });
  const frames = (count, milliseconds = 50) =>
    page.evaluate(
      ([count, milliseconds]) => {
        for (let i = 0; i < count; i++) nextFrame(milliseconds);
      },
      [count, milliseconds],
    );
  const at = (point) => page.evaluate(project, point);
  // Drawing in software is slow, so most time passes unseen.
  const step = () => page.evaluate(() => stage.scene.update(1 / 20));

  return {
    frames,
    at,
    spotOf: (id) => page.evaluate((id) => stage.scene.find(id).position.toArray(), id),
    async tap(point) {
      const [x, y] = await at(point);
      await (touch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
      await step();
    },
    /** Leaves the button down. */
    async drag(first, ...others) {
      await page.mouse.move(...(await at(first)));
      await page.mouse.down();
      for (const point of others) {
        await page.mouse.move(...(await at(point)));
        await step();
      }
    },
    /** Lets the game run until a function is true in the page. */
    async until(isDone, seconds = 30) {
      await page.evaluate(`{
        for (let steps = 0; !(${isDone})(); steps++) {
          if (steps > ${seconds * 20}) throw new Error(${JSON.stringify(`Waited in vain for ${isDone}`)});
          stage.scene.update(1 / 20);
        }
      }`);
    },
    /** Clicks a button that loads a level, and waits for that. */
    async load(selector) {
      const before = await page.evaluateHandle(() => stage.scene);
      await page.click(selector);
      await page.waitForFunction((old) => old.disposed && !document.querySelector('dialog').open, before, {
        polling: 50,
      });
      await step();
      await frames(1);
    },
  };
}
