// Builds the project's site from the built package. Every link in it is relative, so it works under any path.
import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.mjs';
import { writeReference } from './site-api.mjs';
import { writeBenchmark } from './site-benchmark.mjs';
import { writeExamples } from './site-examples.mjs';
import { findGames, writeGames } from './site-games.mjs';
import { writeLanding } from './site-landing.mjs';
import { writeManual } from './site-manual.mjs';
import { Site } from './site-pages.mjs';

export const siteFolder = join(root, 'build/site');

/** @param {Site} site */
function copyViewer(site) {
  const dist = join(root, 'dist');
  const viewer = join(site.folder, 'viewer');
  cpSync(join(dist, 'viewer'), viewer, { recursive: true });
  for (const name of readdirSync(dist)) {
    if (name.startsWith('fwgl') && !/\.(node\.js|d\.ts)$/.test(name)) cpSync(join(dist, name), join(viewer, name));
  }
  // The viewer asks whether `fwgl view` is serving it a folder.
  site.write('viewer/project.json', 'null');
}

/** @param {{ folder?: string, gamesFolder?: string }} [options] `folder` is emptied first. */
export async function buildSite({ folder = siteFolder, gamesFolder = join(root, 'dist/viewer/games') } = {}) {
  rmSync(folder, { recursive: true, force: true });
  const games = findGames(gamesFolder);
  const site = new Site(folder, games.length > 0);
  copyViewer(site);
  for (const name of ['site.css', 'icon.svg']) cpSync(join(root, 'web/site', name), join(folder, name));
  // GitHub Pages would otherwise leave out files whose names start with an underscore.
  site.write('.nojekyll', '');
  writeExamples(site);
  writeGames(site, games);
  await writeBenchmark(site);
  await writeManual(site);
  await writeReference(site);
  await writeLanding(site, games);
}
