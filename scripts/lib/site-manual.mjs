// The manual: the README and docs/*.md.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.mjs';
import { linksFrom, manualPathOf, publish, renderMarkdown } from './site-markdown.mjs';

const read = (/** @type {string} */ file) => readFileSync(join(root, file), 'utf8');

/** In the order of the README's table, and then any that it leaves out. */
function listFiles() {
  const present = readdirSync(join(root, 'docs'))
    .filter((name) => name.endsWith('.md') && name !== 'fwgl.api.md')
    .map((name) => `docs/${name}`);
  const table = read('README.md').match(/^\|.*/gm) ?? [];
  const listed = table.join('').match(/docs\/[\w-]+\.md/g) ?? [];
  const pages = new Set([...listed.filter((file) => present.includes(file)), ...present]);
  return ['README.md', ...pages, 'CHANGELOG.md', 'THIRD-PARTY.md'];
}

/** @param {import('./site-pages.mjs').Site} site */
export async function writeManual(site) {
  const links = listFiles().map((file) => ({
    file,
    path: String(manualPathOf(file)),
    title: file === 'README.md' ? 'Overview' : (read(file).match(/^# (.*)/m)?.[1] ?? file).replaceAll('`', ''),
  }));
  for (const { file, path, title } of links) {
    const body = await renderMarkdown(read(file), linksFrom(site, file, path));
    site.writePage(path, { title, body, contents: [{ title: 'Manual', links }] });
  }
  // Every page's foot links to it.
  publish(site, 'LICENSE');
}
