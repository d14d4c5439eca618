import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { downloadOf } from './browser.js';
import { startViewer } from './command.js';
import { folderWith } from './expect.js';

/** The editor under `fwgl view`, on the first of these files, as a user meets it. */
export async function editorOn(browser, t, files, options = { viewport: { width: 1000, height: 640 } }) {
  const folder = folderWith(files);
  const { url, stop } = await startViewer([join(folder, Object.keys(files)[0])]);
  t.after(stop);
  const page = await browser.open(t, url, options);
  const button = (name) => page.getByRole('button', { name, exact: true });
  const field = (label) => page.getByLabel(label, { exact: true });
  await button('Add').waitFor();
  const user = {
    page,
    button,
    field,
    row: (name) => page.getByRole('treeitem', { name, exact: true }),
    read: (name) => readFileSync(join(folder, name), 'utf8'),
    async choose(menu, item) {
      await button(menu).click();
      await page.getByRole('menuitem', { name: item, exact: true }).click();
    },
    async fill(values) {
      for (const [label, text] of Object.entries(values)) await field(label).fill(String(text));
      await page.keyboard.press('Escape');
    },
    download: (item) => downloadOf(page, () => user.choose('File', item)),
    text: async () => String(await user.download('Download XML')),
  };
  return user;
}
