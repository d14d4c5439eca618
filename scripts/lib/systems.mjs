// Builds the entry points of the game systems, and the script that they share.
import { join } from 'node:path';
import { common, external, ownGlue, withoutNode } from './bundling.mjs';

/** Each is `fwgl/NAME`, from web/lib/NAME. */
export const systems = ['physics', 'navigation', 'game', 'effects', 'wave', 'ai', 'locale'];

/** The wasm of other makers. The rest have a module of cmake/systems.cmake. @type {Record<string, string>} */
export const borrowedWasm = {
  physics: 'jolt-physics/dist/jolt-physics.wasm.wasm',
  navigation: '@recast-navigation/wasm/dist/recast-navigation.wasm.wasm',
};

/**
 * Jolt's makers fix its memory at 128 MiB. This raises the maximum in its memory section to 2 GiB.
 * @param {Buffer} wasm
 */
export function withGrowableMemory(wasm) {
  // The section's id and size, one memory, a flag for having a maximum, and the two limits as pages in LEB128.
  const [fixed, growable] = ['0506010180108010', '050701018010808002'].map((hex) => Buffer.from(hex, 'hex'));
  const at = wasm.indexOf(fixed);
  if (at < 0) throw new Error("Jolt's wasm declares its memory in a new way. Teach scripts/lib/systems.mjs about it.");
  return Buffer.concat([wasm.subarray(0, at), growable, wasm.subarray(at + fixed.length)]);
}

export const systemModules = systems.filter((name) => !borrowedWasm[name]).map((name) => `fwgl-${name}`);

/**
 * Where the package's scripts find each other.
 * @param {string} end `.node`, or nothing.
 * @param {string} [folder]
 */
export function scriptPaths(end, folder = '.') {
  const paths = [...systems, 'math'].flatMap((name) =>
    [`#part/${name}`, `fwgl/${name}`].map((key) => [key, `${folder}/fwgl-${name}${end}.js`]),
  );
  return { fwgl: `${folder}/fwgl${end}.js`, ...Object.fromEntries(paths) };
}

/**
 * @param {string} name One of `systems`, 'systems' for what they share, or 'math'.
 * @param {string} wasmFolder
 */
export async function buildSystem(name, wasmFolder) {
  const { build } = await import('esbuild');
  /** @param {string} end @param {string} script @param {string} folder */
  const buildFor = (end, script, folder) =>
    build({
      ...common,
      keepNames: true,
      loader: { '.glsl': 'text' },
      platform: end ? 'node' : 'browser',
      entryPoints: [`web/lib/${folder}/index.ts`],
      outfile: `dist/fwgl-${script}${end}.js`,
      alias: { [`#glue/${name}`]: join(wasmFolder, `fwgl-${name}.mjs`) },
      plugins: [
        external({
          ...scriptPaths(end),
          '#part/sheets': `./fwgl-sheets${end}.js`,
          '../../systems/index.js': `./fwgl-systems${end}.js`,
          '../systems/index.js': `./fwgl-systems${end}.js`,
          'fwgl-error.js': `./fwgl${end}.js`,
        }),
        withoutNode,
        ownGlue,
      ],
    });
  // Workbooks are a download of their own.
  const scripts = [[name, name], ...(name === 'locale' ? [['sheets', 'locale/sheets']] : [])];
  await Promise.all(scripts.flatMap(([script, folder]) => ['', '.node'].map((end) => buildFor(end, script, folder))));
}
