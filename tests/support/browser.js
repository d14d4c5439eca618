import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { after, before } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { launchBrowser } from '../../scripts/lib/browser.mjs';
import { launchFirefox } from '../../scripts/lib/other-browsers.mjs';
import { root } from '../../scripts/lib/shell.mjs';
import { folderWith } from './expect.js';
import { html, serve } from './server.js';
import { launchWebKit } from './webkit.js';

/** Firefox or WebKit, where the tests are not in Chromium. */
export const otherBrowser = process.env.FWGL_OTHER_BROWSER;

/** The options of a test that needs a pointer, keys, locators or a page of its own. */
export const needsDriver = { skip: otherBrowser === 'WebKit' && 'WebKit has no driver here' };

/** The options of a test that needs Chromium's own protocol, as touches do, and picking a folder or picking twice. */
export const onlyChromium = { skip: Boolean(otherBrowser) && "it needs Chromium's protocol" };

/** Gives what sends a touch event of a type, with a finger at each of some points. */
export function touchesOn(page) {
  let session;
  return async (type, points) => {
    session ??= await page.context().newCDPSession(page);
    await session.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  };
}

const firefoxDownloads = otherBrowser === 'Firefox' && folderWith({});

/** The bytes of the file that `act` makes the page download. */
export async function downloadOf(page, act) {
  if (!firefoxDownloads) {
    const [download] = await Promise.all([page.waitForEvent('download'), act()]);
    return readFileSync(await download.path());
  }
  // Firefox tells Playwright nothing of a link's download. Until it is whole, it has an empty file and a .part beside it.
  const paths = () => readdirSync(firefoxDownloads).map((name) => join(firefoxDownloads, name));
  for (const path of paths()) rmSync(path);
  await act();
  for (let tries = 0; tries < 600; tries++) {
    const [path, part] = paths();
    if (path && !part && !path.endsWith('.part') && statSync(path, { throwIfNoEntry: false })?.size)
      return readFileSync(path);
    await setTimeout(50);
  }
  throw new Error('Nothing was downloaded.');
}

/** Playwright's own stand-in for Firefox sets a field's value, after which no `change` comes. */
function insertTextAsTyped() {
  const insert = (text) => void document.execCommand('insertText', false, text);
  Object.defineProperty(window, '__pw_bidiInsertText', { get: () => insert, set() {} });
}

function launch(server, args, driver, firefoxSettings) {
  if (otherBrowser === 'WebKit') return launchWebKit(server);
  return otherBrowser === 'Firefox' ? launchFirefox(firefoxDownloads, firefoxSettings) : launchBrowser(args, driver);
}

/** One browser and one server for a file of tests. */
export function useBrowser({ routes = {}, folders = {}, args, driver = 'llvmpipe', firefoxSettings } = {}) {
  const shared = {};
  before(async () => {
    const own = { '/fwgl/': join(root, 'dist'), '/support/': join(root, 'tests/support') };
    shared.server = await serve({ routes: { '/': html(), ...routes }, folders: { ...own, ...folders } });
    shared.browser = await launch(shared.server, args, driver, firefoxSettings);
  });
  after(async () => {
    await shared.browser?.close();
    shared.server?.close();
  });

  /** A page that fails its test on any uncaught error or complaint from WebGL that the test leaves in `page.problems`. */
  shared.open = async (t, url, options) => {
    const page = await shared.browser.newPage(options);
    if (otherBrowser === 'Firefox') await page.addInitScript(insertTextAsTyped);
    page.problems = [];
    page.on('pageerror', (error) => page.problems.push(error.message));
    page.on(
      'console',
      (message) => /INVALID_|Too many active/.test(message.text()) && page.problems.push(message.text()),
    );
    t.after(async () => {
      await page.close();
      assert.deepEqual(page.problems, []);
    });
    await page.goto(new URL(url, shared.server.url).href);
    return page;
  };

  /** A blank page with the engine started. The package's exports, and those of in-page.js, are its globals. */
  shared.start = async (t, options) => {
    const page = await shared.open(t, '/', options);
    await page.evaluate(async () => {
      Object.assign(window, await import('fwgl'), await import('/support/in-page.js'));
      await init();
    });
    return page;
  };

  shared.run = async (t, body, argument) => (await shared.start(t)).evaluate(body, argument);
  return shared;
}
