// The examples, each running beside its source.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.mjs';
import { codeBlock } from './site-code.mjs';
import { Html, html, wordsIn } from './site-html.mjs';
import { cardList } from './site-pages.mjs';

const folder = join(root, 'web/examples');
const read = (/** @type {string} */ name) => readFileSync(join(folder, name), 'utf8');

/**
 * @param {string} name
 * @param {string} title
 */
function describe(name, title) {
  const source = read(name);
  return { name, source, title: new Html(title), path: `examples/${name}`, words: wordsIn(source, /<p>(.*?)<\/p>/s) };
}

/** As the examples' own index groups and names them, and then any that it leaves out. */
function listExamples() {
  const index = read('index.html');
  const groups = index.split('<h2>').map((part, i) => ({
    title: i === 0 ? 'First steps' : wordsIn(part, /(.*?)<\/h2>/),
    links: [...part.matchAll(/<a href="([\w-]+\.html)">(.*?)<\/a>/g)].map(([, name, title]) => describe(name, title)),
  }));
  const others = readdirSync(folder)
    .filter((name) => name.endsWith('.html') && name !== 'index.html' && !index.includes(`"${name}"`))
    .map((name) => describe(name, wordsIn(read(name), /<title[^>]*>(?:FWGL: )?(.*?)<\/title>/).text));
  return [...groups, { title: 'More', links: others }].filter(({ links }) => links.length > 0);
}

/** @param {import('./site-pages.mjs').Site} site */
export function writeExamples(site) {
  const groups = listExamples();
  // The second is where the viewer's link leads.
  for (const path of ['examples/index.html', 'viewer/examples/index.html']) {
    const lists = groups.map(({ title, links }) => html`<h2>${title}</h2>${cardList(path, links)}`);
    const body = html`<h1>Examples</h1><p class="lead">Each is one short page, shown running with all of its source.</p>${lists}`;
    site.writePage(path, { title: 'Examples', kind: 'wide', body });
  }
  for (const { name, source, title, path } of groups.flatMap(({ links }) => links)) {
    const script = name.replace(/html$/, 'tsx');
    const scriptSource = existsSync(join(folder, script)) ? codeBlock(read(script), 'tsx') : '';
    const body = html`<h1>${title}</h1>
      <iframe src="../viewer/examples/${name}" title="${title}, running"></iframe>
      <p class="caption"><a href="../viewer/examples/${name}">Open it in the whole window</a></p>
      <h2>Source</h2>${scriptSource}${codeBlock(source, 'html')}`;
    site.writePage(path, { title, body, kind: 'wide', contents: groups });
  }
}
