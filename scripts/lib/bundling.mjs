// What the package's scripts are all bundled with.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { root } from './shell.mjs';

/**
 * Leaves imports of these names, or of files with these names, to be found at run time, at these paths.
 * @param {Record<string, string>} paths
 * @returns {import('esbuild').Plugin}
 */
export function external(paths) {
  return {
    name: 'external',
    setup: (build) =>
      build.onResolve({ filter: /^[#f.]/ }, ({ path }) => {
        const target = paths[path] ?? paths[basename(path)];
        return target ? { path: target, external: true } : undefined;
      }),
  };
}

/**
 * Draco's and Assimp's scripts read their wasm with Node's modules where they find Node. They are handed it instead,
 * so those branches are cut, which other people's bundlers would trip on.
 * @type {import('esbuild').Plugin}
 */
export const withoutNode = {
  name: 'without-node',
  setup(build) {
    build.onLoad({ filter: /node_modules.(assimpjs|draco3dgltf).*\.js$/ }, ({ path }) => ({
      contents: `var process, __filename, __dirname;${readFileSync(path, 'utf8')
        .replace(/require\("[\w:]+"\)/g, 'null')
        .replace(/globalThis\.process\b/g, 'process')}`,
    }));
  },
};

/**
 * Our own modules' scripts are always handed their wasm. Saying so lets their code for fetching it be dropped.
 * @type {import('esbuild').Plugin}
 */
export const withoutFetching = {
  name: 'without-fetching',
  setup(build) {
    build.onLoad({ filter: /fwgl(-\w+)?\.mjs$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(/if ?\(Module\["instantiateWasm"\]\)/, 'if (true)'),
    }));
  },
};

/** @type {import('esbuild').BuildOptions} */
export const common = {
  absWorkingDir: root,
  bundle: true,
  format: 'esm',
  target: 'es2022',
  minify: true,
  legalComments: 'none',
  logLevel: 'warning',
};
