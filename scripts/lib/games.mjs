// Builds the games in dist/viewer/games. Each folder's main.ts becomes main.js, and its other files are copied.
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { common, external } from './bundling.mjs';
import { root } from './shell.mjs';
import { scriptPaths } from './systems.mjs';

const folder = join(root, 'web/games');

export function listGames() {
  return readdirSync(folder).filter((name) => existsSync(join(folder, name, 'index.html')));
}

/** @param {string} name */
export async function buildGame(name) {
  const { build } = await import('esbuild');
  const built = join(root, 'dist/viewer/games', name);
  cpSync(join(folder, name), built, { recursive: true, filter: (path) => !path.endsWith('.ts') });
  await build({
    ...common,
    entryPoints: [join(folder, name, 'main.ts')],
    outfile: join(built, 'main.js'),
    plugins: [external(scriptPaths('', '../..'))],
  });
}
