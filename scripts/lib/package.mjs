// Builds the npm package in dist.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from './cache.mjs';
import { compile } from './cmake.mjs';
import { installPackages } from './packages.mjs';
import { progress, root } from './shell.mjs';
import { writeTypes } from './types.mjs';

const dist = join(root, 'dist');

/** @param {string[]} paths Files and folders. */
function fingerprint(paths) {
  const files = paths.flatMap((path) =>
    statSync(path).isDirectory()
      ? readdirSync(path, { recursive: true, encoding: 'utf8' })
          .sort()
          .map((name) => join(path, name))
      : [path],
  );
  return digest(...files.filter((file) => statSync(file).isFile()).flatMap((file) => [file, readFileSync(file)]));
}

/**
 * Leaves imports of these names to be found at run time, at these paths.
 * @param {Record<string, string>} paths
 * @returns {import('esbuild').Plugin}
 */
function external(paths) {
  return {
    name: 'external',
    setup: (build) =>
      build.onResolve({ filter: /^[#f]/ }, ({ path }) =>
        paths[path] ? { path: paths[path], external: true } : undefined,
      ),
  };
}

/** @param {string} wasmFolder */
async function bundle(wasmFolder) {
  const { build } = await import('esbuild');
  /** @type {import('esbuild').BuildOptions} */
  const common = {
    absWorkingDir: root,
    bundle: true,
    format: 'esm',
    target: 'es2022',
    minify: true,
    legalComments: 'none',
    logLevel: 'warning',
  };
  const library = {
    ...common,
    // Names are kept, for stack traces and the console. They cost little once compressed.
    minify: false,
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 400,
    alias: { '#glue/engine': join(wasmFolder, 'fwgl.mjs') },
    plugins: [external({ '#glue/formats': './fwgl-formats.js' })],
  };
  await Promise.all([
    build({ ...library, entryPoints: ['web/lib/index.ts'], outfile: 'dist/fwgl.js' }),
    build({ ...library, entryPoints: ['web/lib/index.node.ts'], outfile: 'dist/fwgl.node.js', platform: 'node' }),
    build({ ...common, entryPoints: [join(wasmFolder, 'fwgl-formats.mjs')], outfile: 'dist/fwgl-formats.js' }),
    build({
      ...common,
      entryPoints: ['web/cli/main.ts'],
      outfile: 'dist/cli.js',
      platform: 'node',
      plugins: [external({ fwgl: './fwgl.node.js' })],
    }),
    build({
      ...common,
      entryPoints: ['web/viewer/main.tsx', 'web/viewer/viewer.css'],
      outdir: 'dist/viewer',
      plugins: [external({ fwgl: './fwgl.js' })],
    }),
  ]);
}

/** Does all set-up too. What has not changed is not built again. */
export async function buildPackage() {
  installPackages();
  const wasmFolder = compile('wasm', 'fwgl', 'fwgl-formats');
  const modules = ['fwgl', 'fwgl-formats'].flatMap((name) => [`${name}.wasm`, `${name}.mjs`]);
  const sources = ['web', 'scenes', 'scripts', 'package.json'].map((path) => join(root, path));
  const current = fingerprint([...sources, ...modules.map((name) => join(wasmFolder, name))]);
  const stamp = join(root, 'build/packaged');
  if (existsSync(join(dist, 'fwgl.d.ts')) && existsSync(stamp) && readFileSync(stamp, 'utf8') === current) return;

  progress('Bundling the package');
  rmSync(dist, { recursive: true, force: true });
  await bundle(wasmFolder);
  for (const name of modules.filter((each) => each.endsWith('.wasm'))) cpSync(join(wasmFolder, name), join(dist, name));
  cpSync(join(root, 'web/viewer/index.html'), join(dist, 'viewer/index.html'));
  cpSync(join(root, 'web/examples'), join(dist, 'viewer/examples'), { recursive: true });
  cpSync(join(root, 'scenes'), join(dist, 'viewer/scenes'), { recursive: true });
  await writeTypes();
  writeFileSync(stamp, current);
}
