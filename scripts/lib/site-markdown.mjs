// The repository's Markdown as HTML, with its links led to the site's pages.
import { cpSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { extname, join, posix } from 'node:path';
import { progress, root } from './shell.mjs';
import { codeBlock } from './site-code.mjs';
import { Html, html } from './site-html.mjs';
import { upFrom } from './site-pages.mjs';

/** @typedef {import('./site-pages.mjs').Site} Site */

/**
 * @param {string} text
 * @param {(href: string) => string} [lead] Gives each link's and image's new address.
 */
export async function renderMarkdown(text, lead = (href) => href) {
  const { Marked } = await import('marked');
  /** @type {Map<string, number>} */
  const uses = new Map();
  const marked = new Marked({
    walkTokens(token) {
      if (token.type === 'link' || token.type === 'image') token.href = lead(token.href);
    },
    renderer: {
      code: ({ text, lang }) => codeBlock(text, lang).text,
      // A bare <canvas> in a sentence is meant to be read.
      html: ({ text }) => (text.startsWith('<!--') ? '' : html`${text}`.text),
      // Anchors are named as on GitHub, where the same files are read.
      heading({ text, tokens, depth }) {
        const words = text.replace(/\]\(.*?\)/g, '').toLowerCase();
        const name = words.replace(/[^\p{L}\p{N}_ -]/gu, '').replaceAll(' ', '-');
        const count = uses.get(name) ?? 0;
        uses.set(name, count + 1);
        return `<h${depth} id="${name}${count ? `-${count}` : ''}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
      },
    },
  });
  const rendered = marked.parse(text, { async: false });
  return new Html(rendered.replace(/<table>.*?<\/table>/gs, '<div class="table" tabindex="0">$&</div>'));
}

/**
 * Where a page of the repository's is in the manual, if it is one.
 * @param {string} file From the top of the repository.
 */
export function manualPathOf(file) {
  if (file === 'docs/README.md' || file === 'docs') return 'manual/index.html';
  if (file === 'README.md') return 'manual/overview.html';
  if (file === 'docs/fwgl.api.md') return 'api/index.html';
  const name = file.match(/^(?:docs\/)?([^/]+)\.md$/)?.[1];
  return name && `manual/${name.toLowerCase()}.html`;
}

/**
 * Puts a file or a folder of the repository on the site, unless it has a place there already.
 * @param {Site} site
 * @param {string} file From the top of the repository.
 * @returns {string} Its address, from the top of the site.
 */
export function publish(site, file) {
  const inManual = manualPathOf(file);
  if (inManual) return inManual;
  if (file === 'scenes') return 'viewer/';
  if (/^scenes\/(?!actions\/).*\.(xml|glb|obj)$/.test(file)) return `viewer/?scene=${file}`;
  if (/^web\/examples($|\/.*\.html$)/.test(file)) return `examples/${file.slice('web/examples/'.length)}`;

  const source = join(root, file);
  if (statSync(source).isDirectory()) {
    const path = `source/${file}/index.html`;
    const items = readdirSync(source).map(
      (name) => html`<li><a href="${upFrom(path)}${publish(site, `${file}/${name}`)}">${name}</a></li>`,
    );
    site.writePage(path, { title: file, body: html`<h1>${file}</h1><ul>${items}</ul>` });
    return path;
  }
  const bytes = readFileSync(source);
  if (bytes.includes(0) || file.endsWith('.svg')) {
    cpSync(source, join(site.folder, 'source', file));
    return `source/${file}`;
  }
  const path = `source/${file}.html`;
  const body = html`<h1>${file}</h1>${codeBlock(String(bytes), extname(file).slice(1))}`;
  site.writePage(path, { title: file, body, kind: 'wide' });
  return path;
}

/**
 * For Markdown that comes from `file` in the repository, and goes to `path` on the site.
 * @param {Site} site
 * @param {string} file
 * @param {string} path
 * @returns {(href: string) => string}
 */
export function linksFrom(site, file, path) {
  return (href) => {
    if (/^(\w+:|#|$)/.test(href)) return href;
    const [address, anchor] = href.split('#');
    const target = posix.join(posix.dirname(file), decodeURI(address)).replace(/\/$/, '');
    if (target.startsWith('..') || !statSync(join(root, target), { throwIfNoEntry: false })) {
      progress(`${file} links to ${href}, which is not in the repository`);
      return href;
    }
    return `${upFrom(path)}${publish(site, target)}${anchor ? `#${anchor}` : ''}`;
  };
}
