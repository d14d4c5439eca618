// docs/tutorial.md, followed to the letter and then played.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as vite from 'vite';
import { root } from '../../scripts/lib/shell.mjs';
import { useBrowser } from '../support/browser.js';
import { packTarball, projectWith } from '../support/project.js';

const browser = useBrowser();

test("the tutorial's game is won with the arrow keys", { timeout: 120_000 }, async (t) => {
  const tutorial = readFileSync(join(root, 'docs/tutorial.md'), 'utf8');
  const files = Object.fromEntries(
    [...tutorial.matchAll(/Save this as `(.*?)`.*?```\w+\n(.*?)```/gs)].map(([, name, text]) => [name, text]),
  );
  // The keys go by what happens in the game, so that a slow machine plays as well as a quick one.
  files['game.js'] += 'Object.assign(window, { player, coins });';
  const project = projectWith(packTarball(), files);
  const server = await vite.createServer({ root: project, logLevel: 'warn', server: { host: '127.0.0.1', port: 0 } });
  t.after(() => server.close());
  await server.listen();
  const page = await browser.open(t, server.resolvedUrls.local[0], { viewport: { width: 320, height: 240 } });
  await page.getByText('Coins left: 3').waitFor();

  /** The key comes up in the very frame in which the walk is done. */
  const walk = (code, until) =>
    page.evaluate(`new Promise((resolve) => {
      const send = (type) => document.body.dispatchEvent(new KeyboardEvent(type, { code: '${code}', bubbles: true }));
      const look = () => (${until} ? resolve(send('keyup')) : requestAnimationFrame(look));
      send('keydown');
      look();
    })`);
  await walk('ArrowLeft', 'coins.objects.length === 2');
  await walk('ArrowRight', 'coins.objects.length === 1');
  await walk('ArrowLeft', 'player.position.x < 0.3');
  await walk('ArrowUp', 'coins.objects.length === 0');
  await page.getByText('You won').waitFor();
  assert.match(await page.locator('output').textContent(), /^You won in \d+\.\d seconds$/);
});
