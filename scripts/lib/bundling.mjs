// What the package's scripts are all bundled with.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { buildIdScript } from './build-id.mjs';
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
 * A script of Emscripten's, without its own ways of finding its wasm.
 * @param {string} script
 */
function handedItsWasm(script) {
  const cut = script
    .replace(/globalThis\.process\b/g, '(void 0)')
    .replace(/(await import|\w+)\("node:\w+"\)/g, '({})')
    .replace(/new URL\("[\w.-]+\.wasm",import\.meta\.url\)/g, '{}')
    .replaceAll('import.meta.url', '""');
  const left = /\b(import|require|eval|new Function)\(|import\.meta/.exec(cut);
  if (left) throw new Error(`"${left[0]}" is left in a library's script. Teach scripts/lib/bundling.mjs to cut it.`);
  return cut;
}

/**
 * The scripts of Draco, Assimp, Jolt and Recast find their wasm by themselves, with Node's modules where they find Node.
 * They are handed it instead, so those branches are cut, which other people's bundlers would trip on.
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
    // Recast's core would fall back on the build that has its wasm inside its script.
    build.onResolve({ filter: /^@recast-navigation\/wasm$/ }, ({ path, kind, resolveDir }) =>
      build.resolve(`${path}/wasm`, { kind, resolveDir }),
    );
    build.onLoad({ filter: /node_modules.*(jolt-physics|recast-navigation)\.wasm\.js$/ }, ({ path }) => ({
      contents: handedItsWasm(readFileSync(path, 'utf8')),
    }));
  },
};

/**
 * Emscripten's scripts for our own modules. Each says which build it is of, since it may be in another script than the
 * one that fetched the wasm.
 * @type {import('esbuild').Plugin}
 */
export const ownGlue = {
  name: 'own-glue',
  setup(build) {
    build.onLoad({ filter: /fwgl-\w+\.mjs$/ }, async ({ path }) => {
      const { minify } = await import('terser');
      const script = `${readFileSync(path, 'utf8')}\nModule.buildId = fwglBuildId;`;
      // It reads each of the module's exports into a variable. Those that are unused can go, with their mangled names.
      const { code } = await minify(script, {
        module: true,
        mangle: false,
        compress: { defaults: false, unused: true, side_effects: true, pure_getters: true },
      });
      return { contents: code };
    });
  },
};

/** @type {import('esbuild').BuildOptions} */
export const common = {
  absWorkingDir: root,
  bundle: true,
  inject: [buildIdScript],
  format: 'esm',
  target: 'es2022',
  minify: true,
  legalComments: 'none',
  logLevel: 'warning',
};
