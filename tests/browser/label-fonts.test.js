import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { useBrowser } from '../support/browser.js';

// Any font that no system has will do, and Playwright comes with one of icons.
const folder = join(root, 'node_modules/playwright-core/lib/vite/traceViewer');
const font = readFileSync(
  join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.ttf')),
  ),
);
const browser = useBrowser({ routes: { '/icons.ttf': ['font/ttf', font] } });

test('a label is lettered and drawn again when its web font arrives', async (t) => {
  const page = await browser.start(t);
  const [fallback, loaded] = await page.evaluate(async () => {
    document.fonts.add(new FontFace('Late', 'url(/icons.ttf)'));
    document.fonts.add(await new FontFace('Early', 'url(/icons.ttf)').load());
    const labelIn = (font) => new Label({ text: '\uea60', font, size: 2 });
    const expected = drawn(flatScene(labelIn('Early'))).toDataURL();
    window.scene = flatScene(
      labelIn('Late'),
      Object.assign(labelIn('Late'), { id: 'gone', text: '\uea61', visible: false }),
    );
    window.canvas = drawn(scene);
    scene.find('gone').dispose();
    return [canvas.toDataURL(), expected];
  });
  assert.notEqual(fallback, loaded);
  await page.waitForFunction((loaded) => canvas.toDataURL() === loaded, loaded, { timeout: 10_000 });
});
