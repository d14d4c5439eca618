// The layout that every page of the site shares.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { html } from './site-html.mjs';

/** @typedef {import('./site-html.mjs').Html} Html */
/** @typedef {{ title: string | Html, path: string }} Link `path` is relative to the site's root. */
/** @typedef {{ title: string | Html, links: Link[] }} LinkGroup */

/**
 * The relative URL from a page to the site's root.
 * @param {string} path
 */
export function upFrom(path) {
  return '../'.repeat(path.split('/').length - 1) || './';
}

/**
 * @param {string} from
 * @param {(Link & { words: unknown, picture?: string })[]} cards
 */
export function cardList(from, cards) {
  const up = upFrom(from);
  return html`<ul class="cards">${cards.map(
    ({ title, path, words, picture }) => html`<li><a href="${up}${path}">
      ${picture && html`<img src="${up}${picture}" alt="" loading="lazy">`}<strong>${title}</strong><span>${words}</span>
    </a></li>`,
  )}</ul>`;
}

/**
 * @param {string} path
 * @param {LinkGroup[]} groups
 */
function sidebar(path, groups) {
  const item = (/** @type {Link} */ link) =>
    html`<li><a href="${upFrom(path)}${link.path}"${link.path === path && html` aria-current="page"`}>${link.title}</a></li>`;
  return html`<nav class="sidebar" id="contents" aria-label="Contents">${groups.map(
    ({ title, links }) => html`<h2>${title}</h2><ul>${links.map(item)}</ul>`,
  )}</nav>`;
}

export class Site {
  /** @type {Link[]} */
  #sections;

  /**
   * @param {string} folder
   * @param {boolean} hasGames
   */
  constructor(folder, hasGames) {
    this.folder = folder;
    this.#sections = [
      { title: 'Viewer', path: 'viewer/' },
      { title: 'Examples', path: 'examples/' },
      ...(hasGames ? [{ title: 'Games', path: 'games/' }] : []),
      { title: 'Benchmark', path: 'benchmark/' },
      { title: 'Manual', path: 'manual/' },
      { title: 'API', path: 'api/' },
    ];
  }

  /**
   * @param {string} path
   * @param {string | Uint8Array} content
   */
  write(path, content) {
    const file = join(this.folder, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  }

  /**
   * @param {string} path
   * @param {{ title: string | Html, body: Html, kind?: string, head?: Html, contents?: LinkGroup[] }} page
   * `kind` is a class for site.css.
   */
  writePage(path, { title, body, kind = 'prose', head, contents }) {
    const up = upFrom(path);
    const current = path.replace(/^viewer\//, '');
    const section = (/** @type {Link} */ link) =>
      html`<a href="${up}${link.path}"${current.startsWith(link.path) && html` aria-current="true"`}>${link.title}</a>`;
    const page = html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · FWGL</title>
<link rel="icon" href="${up}icon.svg">
<link rel="stylesheet" href="${up}site.css">
${head}
<header class="top">
  <a class="skip" href="#main">Skip to content</a>
  <a class="brand" href="${up}"><img src="${up}icon.svg" alt="" width="26" height="26">FWGL</a>
  <nav aria-label="Site">${this.#sections.map(section)}</nav>
</header>
<div class="page">
  <main id="main" class="${kind}">${contents && html`<a class="to-contents" href="#contents">Contents</a>`}${body}</main>
  ${contents && sidebar(path, contents)}
</div>
<footer>
  FWGL is under the <a href="${up}source/LICENSE.html">MIT licence</a>, and is built with
  <a href="${up}manual/third-party.html">these libraries</a>.
</footer>
</html>
`;
    this.write(path, page.text);
  }
}
