// web/examples/bars.html, as a visitor with a phone-sized window uses it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { needsDriver, useBrowser } from '../support/browser.js';
import { startViewer } from '../support/command.js';
import { assertClose } from '../support/expect.js';

const browser = useBrowser();

/** Runs in the page, which keeps its scene to itself. Its loop is paused, and `step` takes its place. */
async function catchScene() {
  const { Scene } = await import('fwgl');
  const canvas = document.querySelector('canvas');
  const { run } = Scene.prototype;
  Scene.prototype.run = function (_, onFrame) {
    window.step = (seconds) => {
      this.update(seconds);
      onFrame(seconds);
      this.draw(canvas);
    };
    const loop = run.call(this, canvas, onFrame);
    requestAnimationFrame(() => {
      loop.paused = true;
      window.scene = this;
    });
    return loop;
  };
}

test(
  'the chart has 50,000 bars that change with the time of day, tooltips, and a moving surface',
  needsDriver,
  async (t) => {
    const source = readFileSync(join(root, 'web/examples/bars.html'), 'utf8');
    assert.ok(source.split('\n').length < 150);
    const { url, stop } = await startViewer();
    t.after(stop);
    const page = await browser.open(t, '/', { viewport: { width: 360, height: 600 } });
    await page.route('**/bars.html', (route) =>
      route.fulfill({ contentType: 'text/html', body: source.replace('await init();', `await (${catchScene})(); $&`) }),
    );
    await page.goto(`${url}examples/bars.html`);
    await page.waitForFunction(() => window.scene, undefined, { polling: 100, timeout: 120_000 });
    assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));

    /** The bar in the middle of town, and the height of the cloud at one of its vertices. */
    const after = (seconds) =>
      page.evaluate((seconds) => {
        step(seconds);
        const bars = scene.objects.find((node) => node.objects.length > 99).objects;
        const bar = bars[100 * 250 + 125];
        const { x, y } = scene.toScreen(bar.toWorld([0, 0.5, 0]));
        const cloud = scene.objects.at(-1).geometry().positions[3 * 2000 + 1];
        const { objects, drawCalls } = scene.stats;
        return {
          count: bars.length,
          height: bar.scaling.y,
          base: bar.bounds().min[1],
          x,
          y,
          cloud,
          objects,
          drawCalls,
        };
      }, seconds);
    const morning = await after(0);
    assert.equal(morning.count, 50_000);
    assert.ok(morning.objects > 50_000 && morning.drawCalls < 12, JSON.stringify(morning));

    await page.getByLabel('Noon').check();
    const [midway, noon] = [await after(0.7), await after(2)];
    // At noon, its block has from 60% to 100% of about 1,200 people, at 20 to a unit.
    assert.ok(morning.height < 2 && noon.height > 35 && noon.height < 61, `${morning.height} and ${noon.height}`);
    assert.ok(midway.height > morning.height * 2 && midway.height < noon.height * 0.9, String(midway.height));
    assertClose([midway.base, noon.base], [0, 0], 1e-3);
    assert.notEqual(midway.cloud, noon.cloud);

    const box = await page.locator('canvas').boundingBox();
    await page.mouse.move(box.x + noon.x, box.y + noon.y + 2);
    const tooltip = page.getByRole('tooltip', { includeHidden: true });
    await tooltip.filter({ hasText: 'people' }).waitFor({ state: 'attached' });
    await after(0);
    assert.ok(await tooltip.isVisible());
    const [people, x, z] = (await tooltip.textContent()).match(/\d+/g).map(Number);
    assertClose([x, z], [125, 100], 12);
    const height = await page.evaluate(
      (i) => scene.objects.find((node) => node.objects.length > 99).objects[i].scaling.y,
      z * 250 + x,
    );
    assertClose(people, height * 20, 0.01);
  },
);
