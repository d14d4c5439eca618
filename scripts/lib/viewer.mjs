// Builds the viewer's page in dist/viewer, with the sample scenes and the examples beside it.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { common, external } from './bundling.mjs';
import { readElements, tableOfElements } from './components.mjs';
import { root, run } from './shell.mjs';
import { scriptPaths } from './systems.mjs';

/** @param {string} wasmFolder */
function describeScenes(wasmFolder) {
  const print = (/** @type {string[]} */ ...args) =>
    run(process.execPath, [join(wasmFolder, 'fwgl-schema.cjs'), ...args], { quiet: true });
  const types = print().matchAll(/<xs:complexType name="(\w+)">(.*?)<\/xs:complexType>/gs);
  const elements = Array.from(types, ([, name, body]) => [name, body.match(/(?<=attribute name=")\w+/g)]);
  return { kinds: JSON.parse(print('json')), elements: Object.fromEntries(elements) };
}

/** @param {string} wasmFolder */
export async function buildViewer(wasmFolder) {
  const { build } = await import('esbuild');
  const folder = join(root, 'dist/viewer');
  // The inspector follows the engine's own table of properties, as the schema does.
  const properties = join(root, 'build/properties.json');
  writeFileSync(
    properties,
    JSON.stringify({ ...describeScenes(wasmFolder), components: tableOfElements(await readElements()) }),
  );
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
  cpSync(join(root, 'scenes'), join(folder, 'scenes'), { recursive: true });
}
