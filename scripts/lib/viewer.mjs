// Builds the viewer's page in dist/viewer, with the sample scenes and the examples beside it.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { common, external } from './bundling.mjs';
import { editorTableOf } from './schema/editor.mjs';
import { root } from './shell.mjs';
import { scriptPaths } from './systems.mjs';

/** @param {import('./schema/read.mjs').Schema} schema */
export async function buildViewer(schema) {
  const { build } = await import('esbuild');
  const folder = join(root, 'dist/viewer');
  const properties = join(root, 'build/properties.json');
  writeFileSync(properties, JSON.stringify(editorTableOf(schema)));
  await build({
    ...common,
    entryPoints: ['web/viewer/main.tsx', 'web/viewer/viewer.css'],
    outdir: folder,
    splitting: true,
    alias: { '#properties': properties },
    plugins: [external(scriptPaths(''))],
  });
  for (const name of ['index.html', 'strings.xml']) cpSync(join(root, 'web/viewer', name), join(folder, name));
  cpSync(join(root, 'web/examples'), join(folder, 'examples'), { recursive: true });
  // An example in React has a script that must be compiled. It brings React, and shares the package's engine.
  await build({
    ...common,
    entryPoints: ['web/examples/*.tsx'],
    outdir: join(folder, 'examples'),
    plugins: [external({ fwgl: '../fwgl.js' })],
  });
  cpSync(join(root, 'scenes'), join(folder, 'scenes'), { recursive: true });
}
