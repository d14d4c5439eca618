// Builds the npm package in dist.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { markWasmFiles, writeBuildIdScript } from './build-id.mjs';
import { common, external, ownGlue, withoutNode } from './bundling.mjs';
import { built } from './cmake.mjs';
import { buildGame, listGames } from './games.mjs';
import { installPackages } from './packages.mjs';
import { engineParts, writePartAddresses } from './parts.mjs';
import { fingerprint, isForced, pruneResults } from './results.mjs';
import { readSchema } from './schema/read.mjs';
import { writeTypeScript } from './schema/typescript.mjs';
import { xsdOf } from './schema/xsd.mjs';
import { progress, root } from './shell.mjs';
import { withShortNames } from './symbol-names.mjs';
import { borrowedWasm, buildSystem, scriptPaths, systemModules, systems, withGrowableMemory } from './systems.mjs';
import { writeElementTypes, writeTypes } from './types.mjs';
import { buildViewer } from './viewer.mjs';
import { customSection } from './wasm-binary.mjs';

const dist = join(root, 'dist');

/** The linked modules, with Emscripten's script for each. */
export const modulesFolder = join(root, 'build/modules');

/** Libraries that bring wasm of their own: their script, their wasm, and our name for that. */
const borrowedJobs = {
  draco: ['draco3dgltf/draco_decoder_gltf_nodejs.js', 'draco3dgltf/draco_decoder_gltf.wasm', 'draco'],
  assimp: ['assimpjs/dist/assimpjs.js', 'assimpjs/dist/assimpjs.wasm', 'import'],
};

/** The entry point of each standalone module's script, by the module's name. @type {Record<string, string>} */
const jobScripts = {
  ...Object.fromEntries(
    readdirSync(join(root, 'web/lib/jobs/scripts')).map((file) => [file.replace('.ts', ''), `jobs/scripts/${file}`]),
  ),
  assimp: 'import/assimp.ts',
  bitmap: 'jobs/bitmap.ts',
};

const jobModules = Object.keys(jobScripts).flatMap((name) =>
  name in borrowedJobs || name === 'bitmap' ? [] : `fwgl-${name}`,
);

/** @param {string} wasmFolder */
async function bundleLibrary(wasmFolder) {
  const { build } = await import('esbuild');
  const alias = Object.fromEntries([
    ['#glue/engine', join(wasmFolder, 'fwgl-core.mjs')],
    ...jobModules.map((name) => [name.replace('fwgl-', '#glue/'), join(wasmFolder, `${name}.mjs`)]),
    ...Object.entries(borrowedJobs).map(([name, [script]]) => [`#glue/${name}`, script]),
  ]);
  // A job's script imports nothing and reads no files, so one build serves pages, workers and Node.
  const jobs = Object.entries(jobScripts).map(([name, entry]) =>
    build({
      ...common,
      alias,
      entryPoints: [`web/lib/${entry}`],
      outfile: `dist/fwgl-${name}.js`,
      plugins: [withoutNode, ownGlue],
    }),
  );
  // The other scripts are built for browsers, and for Node.
  const libraries = ['', '.node'].flatMap((end) => {
    const platform = end ? 'node' : 'browser';
    const lazy = {
      ...scriptPaths(end),
      ...Object.fromEntries(Object.keys(jobScripts).map((name) => [`#job/${name}`, `./fwgl-${name}.js`])),
      '#part/systems': `./fwgl-systems${end}.js`,
      '#part/node-events': './fwgl-node-events.js',
      '#part/import': `./fwgl-import${end}.js`,
    };
    return [
      build({
        ...common,
        // `shorten` does this.
        minify: false,
        // It is for the program's own bundler to replace.
        define: { 'process.env.NODE_ENV': 'process.env.NODE_ENV' },
        alias,
        platform,
        entryPoints: [`web/lib/index${end}.ts`],
        outfile: `dist/fwgl${end}.js`,
        plugins: [external(lazy), ownGlue],
      }),
      build({
        ...common,
        platform,
        entryPoints: [`web/lib/import/index${end}.ts`],
        outfile: `dist/fwgl-import${end}.js`,
        plugins: [external({ 'fwgl-error.js': `./fwgl${end}.js` })],
      }),
    ];
  });
  await Promise.all([
    ...jobs,
    ...libraries,
    build({ ...common, entryPoints: ['web/lib/input/node-events/index.ts'], outfile: 'dist/fwgl-node-events.js' }),
    build({
      ...common,
      entryPoints: ['web/cli/main.ts'],
      outfile: 'dist/cli.js',
      platform: 'node',
      plugins: [external(scriptPaths('.node'))],
    }),
  ]);
}

/**
 * Terser makes less of it than esbuild does, and can keep the exports' own names, which the console shows.
 * @param {string} file
 */
async function shorten(file) {
  const { minify } = await import('terser');
  const source = readFileSync(file, 'utf8');
  const reserved = source.slice(source.lastIndexOf('export {')).match(/\w+/g) ?? [];
  const options = {
    module: true,
    ecma: /** @type {const} */ (2020),
    keep_classnames: true,
    // Otherwise a function with one caller is moved into it, as a closure that each call allocates.
    compress: { passes: 2, reduce_funcs: false },
    mangle: { reserved },
    // The annotations tell the program's bundler what it may drop, and which import to leave alone.
    format: { max_line_len: 400, preserve_annotations: true, comments: /@vite-ignore|webpackIgnore/ },
  };
  writeFileSync(file, (await minify(source, options)).code ?? '');
}

/** `fwgl/element`. It imports the fwgl.js beside it, so a page has one engine. */
async function buildElement() {
  const { build } = await import('esbuild');
  await build({
    ...common,
    entryPoints: ['web/element/index.ts'],
    outfile: 'dist/fwgl-element.js',
    loader: { '.css': 'text' },
    plugins: [external({ fwgl: './fwgl.js' })],
  });
}

/** `fwgl/react`. It is left for the program's bundler to minify, which can then drop the components that are not used. */
async function buildReact() {
  const { build } = await import('esbuild');
  const buildFor = (/** @type {string} */ end) =>
    build({
      ...common,
      minify: false,
      entryPoints: ['web/lib/react/index.ts'],
      outfile: `dist/fwgl-react${end}.js`,
      // For React Server Components.
      banner: { js: "'use client';" },
      external: ['react', 'react-dom'],
      plugins: [external(scriptPaths(end))],
    });
  await Promise.all(['', '.node'].map(buildFor));
}

/** @param {boolean} quick */
async function linkModules(quick) {
  const names = ['fwgl-core', ...jobModules, ...systemModules];
  const outputs = Object.fromEntries(names.map((name) => [name, [`${name}.wasm`, `${name}.mjs`]]));
  for (const part of engineParts) outputs[`fwgl-${part}`] = [`fwgl-${part}.wasm`];
  cpSync(await built(quick ? 'quick' : 'wasm', outputs), modulesFolder, { recursive: true });
}

/** fwgl.wasm is the whole engine in one file: the main module, with each part in a custom section. */
function writeWholeEngine() {
  const read = (/** @type {string} */ name) => readFileSync(join(dist, `fwgl-${name}.wasm`));
  const sections = engineParts.map((part) => customSection(`part ${part}`, read(part)));
  writeFileSync(join(dist, 'fwgl.wasm'), Buffer.concat([read('core'), ...sections]));
}

/** Puts every wasm file in dist, marked with the id of this build. */
function copyWasmFiles() {
  mkdirSync(dist, { recursive: true });
  const engine = ['core', ...engineParts].map((name) => `fwgl-${name}`);
  const [main, ...parts] = engine.map((name) => readFileSync(join(modulesFolder, `${name}.wasm`)));
  for (const [i, wasm] of withShortNames(main, parts).entries()) writeFileSync(join(dist, `${engine[i]}.wasm`), wasm);
  for (const name of [...jobModules, ...systemModules])
    cpSync(join(modulesFolder, `${name}.wasm`), join(dist, `${name}.wasm`));
  const borrowed = [
    ...Object.entries(borrowedWasm),
    ...Object.values(borrowedJobs).map(([, wasm, name]) => [name, wasm]),
  ];
  for (const [name, wasm] of borrowed) cpSync(join(root, 'node_modules', wasm), join(dist, `fwgl-${name}.wasm`));
  const physics = join(dist, 'fwgl-physics.wasm');
  writeFileSync(physics, withGrowableMemory(readFileSync(physics)));
  const id = fingerprint([dist]);
  markWasmFiles(dist, id);
  writeWholeEngine();
  writeBuildIdScript(id);
}

/**
 * Does all set-up too. What has not changed is not built again.
 * @param {{ quick?: boolean, types?: boolean }} [options] A `quick` package is not fit to ship: its engine has no
 * link-time optimisation, and its script is not minified.
 */
export async function buildPackage({ quick = false, types = true } = {}) {
  installPackages();
  pruneResults();
  const schema = await readSchema();
  writeTypeScript(schema);
  writePartAddresses();
  await linkModules(quick);
  const sources = fingerprint([
    'engine/schema',
    'web',
    'scenes',
    'shaders',
    'scripts',
    'package.json',
    'tsconfig.json',
    modulesFolder,
  ]);
  const stamp = join(root, 'build/packaged');
  if (isForced || !existsSync(dist) || !existsSync(stamp) || readFileSync(stamp, 'utf8') !== sources) {
    progress('Bundling the package');
    for (const stale of [stamp, dist]) rmSync(stale, { recursive: true, force: true });
    await bundle(modulesFolder, schema, quick);
    writeFileSync(stamp, sources);
  }
  // The element's types are written last.
  if (types && !existsSync(join(dist, 'fwgl-element.d.ts'))) {
    await writeTypes();
    writeElementTypes();
  }
}

/** @param {string} wasmFolder @param {import('./schema/read.mjs').Schema} schema @param {boolean} quick */
async function bundle(wasmFolder, schema, quick) {
  copyWasmFiles();
  await Promise.all([
    bundleLibrary(wasmFolder),
    buildViewer(schema),
    buildElement(),
    buildReact(),
    ...['systems', 'math', ...systems].map((name) => buildSystem(name, wasmFolder)),
    ...listGames().map(buildGame),
  ]);
  if (!quick) await shorten(join(dist, 'fwgl.js'));
  cpSync(join(root, 'node_modules/assimpjs/dist/license.assimp.txt'), join(dist, 'fwgl-import.license.txt'));
  // Draco's package names the Apache licence without its text, of which this is a plain copy.
  cpSync(join(root, 'node_modules/gltf-validator/LICENSE'), join(dist, 'fwgl-draco.license.txt'));
  writeFileSync(join(dist, 'fwgl.xsd'), xsdOf(schema));
}
