// The games: each built folder that has an index.html.
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { html, wordsIn } from './site-html.mjs';
import { cardList } from './site-pages.mjs';

/** @typedef {ReturnType<typeof findGames>} Games */

/** @param {string} folder */
export function findGames(folder) {
  const names = existsSync(folder) ? readdirSync(folder).sort() : [];
  return names
    .filter((name) => existsSync(join(folder, name, 'index.html')))
    .map((name) => {
      const source = join(folder, name);
      const page = readFileSync(join(source, 'index.html'), 'utf8');
      const title = wordsIn(page, /<title[^>]*>(.*?)<\/title>/s);
      const path = `viewer/games/${encodeURIComponent(name)}/`;
      return {
        name,
        source,
        path,
        title: title.text ? title : name,
        words: wordsIn(page, /<meta\s+name="description"\s+content="(.*?)"/s),
        picture: existsSync(join(source, 'cover.jpg')) ? `${path}cover.jpg` : undefined,
      };
    });
}

/**
 * @param {import('./site-pages.mjs').Site} site
 * @param {Games} games
 */
export function writeGames(site, games) {
  if (games.length === 0) return;
  for (const { name, source } of games) cpSync(source, join(site.folder, 'viewer/games', name), { recursive: true });
  const path = 'games/index.html';
  site.writePage(path, { title: 'Games', kind: 'wide', body: html`<h1>Games</h1>${cardList(path, games)}` });
}
