import { build } from 'esbuild';

/** @type {import('esbuild').Plugin} */
const builtPackage = {
  name: 'built package',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^fwgl/ }, ({ path }) => ({ path: import.meta.resolve(path), external: true })),
};

/** Imports a game's TypeScript, which then shares the test's engine. `input` is esbuild's `entryPoints` or `stdin`. */
export async function importSources(input) {
  const { outputFiles } = await build({ ...input, bundle: true, write: false, format: 'esm', plugins: [builtPackage] });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
