// web/examples/configurator.tsx, as a visitor uses it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { needsDriver, onlyChromium, useBrowser } from '../support/browser.js';

const browser = useBrowser({
  folders: {
    '/examples/': join(root, 'dist/viewer/examples'),
    '/scenes/': join(root, 'scenes'),
    '/': join(root, 'dist'),
  },
});

/** What the canvas shows, as shares of its pixels, and where the middle of the teal is. */
function survey() {
  const canvas = document.querySelector('canvas');
  const painter = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
  painter.drawImage(canvas, 0, 0);
  const { data } = painter.getImageData(0, 0, canvas.width, canvas.height);
  const tests = {
    chair: () => true,
    teal: (r, g, b) => g > r + 20 && g >= b,
    navy: (r, g, b) => b > r + 20 && b > g + 12,
    dark: (r, g, b) => Math.max(r, g, b) < 70 && r >= g,
    outline: (r, g, b) => r > 245 && Math.abs(g - 0x9f) < 8 && b < 45,
  };
  const seen = { touchesEdge: false, ...Object.fromEntries(Object.keys(tests).map((name) => [name, 0])) };
  for (let i = 0; i < data.length / 4; i++) {
    if (data[i * 4 + 3] < 250) continue;
    for (const name in tests) if (tests[name](...data.subarray(i * 4, i * 4 + 3))) seen[name] += 4 / data.length;
    seen.touchesEdge ||= [0, canvas.width - 1].includes(i % canvas.width);
  }
  return seen;
}

async function open(t, options) {
  const page = await browser.open(t, '/examples/configurator.html', { reducedMotion: 'reduce', ...options });
  page.setDefaultTimeout(120_000);
  const until = async (test) => {
    await page.waitForFunction(`(${test})((${survey})())`, undefined, { polling: 200 });
    return page.evaluate(survey);
  };
  return { page, until, first: await until((seen) => seen.teal > 0.03) };
}

test('swatches restyle the chair, the pointer outlines a part, and hotspots fly to one', needsDriver, async (t) => {
  const { page, until, first } = await open(t, { viewport: { width: 660, height: 380 } });
  assert.equal(first.outline, 0);

  await page.getByRole('radio', { name: 'Navy' }).check();
  await until((seen) => seen.navy > 0.03 && seen.teal < 0.003);
  await page.getByRole('radio', { name: 'Ebony' }).check();
  await until(`(seen) => seen.dark > ${first.dark + 0.01} && seen.navy > 0.03`);

  const { x, y, width, height } = await page.locator('canvas').boundingBox();
  await page.mouse.move(x + width * 0.42, y + height * 0.53);
  await until((seen) => seen.outline > 0.001);
  await page.mouse.move(x + 5, y + height - 5);
  await until((seen) => seen.outline === 0);

  const hotspot = page.getByRole('button', { name: 'Pillow' });
  await hotspot.click();
  await until(`(seen) => seen.chair > ${first.chair * 2}`);
  assert.equal(await hotspot.getAttribute('aria-pressed'), 'true');
  await page.getByRole('button', { name: 'Whole chair' }).click();
  await until(`(seen) => Math.abs(seen.chair - ${first.chair}) < 0.005`);
});

test(
  'on a phone, all of the chair and every swatch are in view, and a tap flies to a part',
  onlyChromium,
  async (t) => {
    const viewport = { width: 360, height: 640 };
    const { page, until, first } = await open(t, { viewport, hasTouch: true });
    assert.equal(first.touchesEdge, false);
    for (const swatch of await page.getByRole('radio').all()) {
      const { x, y, width, height } = await swatch.boundingBox();
      assert.ok(width >= 40 && x + width <= viewport.width && y + height <= viewport.height);
    }
    const { width, height } = await page.locator('canvas').boundingBox();
    await page.touchscreen.tap(width * 0.42, height * 0.53);
    await until(`(seen) => seen.chair > ${first.chair * 1.5}`);
    assert.equal(await page.getByRole('button', { name: 'Cushions' }).getAttribute('aria-pressed'), 'true');
  },
);

test('its page and its script together are under 150 lines', () => {
  const texts = ['html', 'tsx'].map((type) => readFileSync(join(root, `web/examples/configurator.${type}`), 'utf8'));
  assert.ok(texts.join('').split('\n').length < 150);
});
