import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/lib/shell.mjs';
import { downloadOf, useBrowser } from './browser.js';
import { fwgl, startViewer } from './command.js';
import { folderWith } from './expect.js';

const small = { viewport: { width: 900, height: 600 } };
export const scene =
  '<scene version="1">\n  <!-- Mine. -->\n  <cube id="box" position="1 0 0"/>\n  <cone id="hat"/>\n</scene>\n';
export const nudged = scene.replace('1 0 0', '1.1 0 0');

export const fileOf = (name, bytes) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(bytes) });
export const factsOf = (path) => JSON.parse(fwgl('info', path, '--json').stdout);

/** The viewer's File menu and notices, as a user meets them. */
export function userOf(page) {
  const user = {
    page,
    sees: (name) => page.getByRole('treeitem', { name, exact: true }).waitFor(),
    reads: (text) => page.getByText(text).first().waitFor(),
    presses: (name) => page.getByRole('button', { name, exact: true }).last().click(),
    async chooses(name) {
      await user.presses('File');
      await page.getByRole('menuitem', { name, exact: true }).click();
    },
    async nudges() {
      await user.presses('Translate');
      await page.keyboard.press('ArrowRight');
      await page.waitForFunction(() => document.title.startsWith('•'));
    },
    downloads: (item) => downloadOf(page, () => user.chooses(item)),
    async picks(files, item = 'Open files or a zip…') {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), user.chooses(item)]);
      await chooser.setFiles(files);
    },
    async copies(item, label) {
      await user.chooses(item);
      const text = await page.getByRole('textbox', { name: label, exact: true }).inputValue();
      await page.keyboard.press('Escape');
      return text;
    },
  };
  return user;
}

/** A browser for a file of tests, and the two ways in which the viewer is served. */
export function useViewer() {
  // The viewer and the library in one folder, under a sub-path, as on a static host.
  const site = folderWith({});
  for (const part of ['dist', 'dist/viewer']) cpSync(join(root, part), site, { recursive: true });
  const browser = useBrowser({ folders: { '/site/': site } });

  async function underServer(t, files, chosen = Object.keys(files)[0]) {
    const folder = folderWith(files);
    const { url, stop } = await startViewer([join(folder, chosen)]);
    t.after(stop);
    const user = userOf(await browser.open(t, url, small));
    await user.page.getByRole('treeitem').first().waitFor();
    return { user, folder, read: (name) => readFileSync(join(folder, name), 'utf8') };
  }

  async function onStaticHost(t, query = '?scene=/mine.xml') {
    browser.server.routes['/mine.xml'] = ['text/xml', scene];
    const user = userOf(await browser.open(t, `/site/${query}`, small));
    await user.page.getByRole('treeitem').first().waitFor();
    return user;
  }

  return { browser, underServer, onStaticHost };
}
