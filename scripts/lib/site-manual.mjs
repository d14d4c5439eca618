// The manual. Its pages and its sidebar follow the index, docs/README.md.
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { root } from './shell.mjs';
import { linksFrom, manualPathOf, publish, renderMarkdown } from './site-markdown.mjs';

const index = 'docs/README.md';

const read = (/** @type {string} */ file) => readFileSync(join(root, file), 'utf8');

/**
 * @param {string} title
 * @param {string} file Relative to the repository's root.
 */
const linkTo = (title, file) => ({ title: title.replaceAll('`', ''), file, path: String(manualPathOf(file)) });

/** A group for each heading of the index, with the link that starts each of its list items. */
function readGroups() {
  const [, ...sections] = read(index).split(/^## /m);
  return sections.map((section) => ({
    title: section.slice(0, section.indexOf('\n')),
    links: Array.from(section.matchAll(/^- \[(.*?)\]\((.*?)\)/gm), ([, title, href]) =>
      linkTo(title, posix.join('docs', href)),
    ),
  }));
}

/** @param {import('./site-pages.mjs').Site} site */
export async function writeManual(site) {
  const contents = [
    { title: 'Manual', links: [linkTo('All pages', index), linkTo('Overview', 'README.md')] },
    ...readGroups(),
  ];
  for (const { file, path, title } of contents.flatMap(({ links }) => links)) {
    // The API reference is generated from the type declarations instead.
    if (!path.startsWith('manual/')) continue;
    const body = await renderMarkdown(read(file), linksFrom(site, file, path));
    site.writePage(path, { title: file === index ? 'Manual' : title, body, contents });
  }
  // Every page's footer links to it.
  publish(site, 'LICENSE');
}
