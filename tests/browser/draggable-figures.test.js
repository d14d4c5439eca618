import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { needsDriver, useBrowser } from '../support/browser.js';

// The examples import the package from the folder above them.
const browser = useBrowser({
  folders: { '/site/examples/': join(root, 'web/examples'), '/site/': join(root, 'dist') },
});

test("dragging a figure's points changes its caption, at a phone's size", needsDriver, async (t) => {
  const page = await browser.open(t, '/site/examples/draggable-figures.html', {
    viewport: { width: 352, height: 640 },
  });
  const caption = (id, text) => page.locator(`#${id} output`).getByText(text).waitFor();
  /** Each figure is 8 units and 320 pixels across. */
  const drag = async (id, ...points) => {
    const canvas = page.locator(`#${id} canvas`);
    await canvas.scrollIntoViewIfNeeded();
    await page.waitForFunction((id) => document.querySelector(`#${id} canvas`).width === 320, id);
    const box = await canvas.boundingBox();
    for (const [i, [x, y]] of points.entries()) {
      await page.mouse.move(box.x + 160 + x * 40, box.y + 160 - y * 40);
      await (i === 0 ? page.mouse.down() : page.mouse.up());
    }
  };

  await caption('dot', 'a · b = 5.5, at 50°');
  await drag('dot', [3, 1], [2, 2]);
  await caption('dot', /a · b = (6\.9|7\.0|7\.1), at 23°/);

  // (P + 3Q + 3R + S) / 8, with S kept within 3.4.
  await drag('bezier', [3, -2], [3.9, -3.9]);
  await caption('bezier', /\(-0\.14, 1\.3[23]\)/);

  // The camera looks down at atan(0.4), which shortens heights by the cosine of that.
  const cosine = Math.cos(Math.atan(0.4));
  await caption('section', '= 2.60');
  await drag('section', [0, 1.5 * cosine], [0, -1.8 * cosine]);
  await caption('section', /= 2\.(3[89]|4[0-2])/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 352);
});
