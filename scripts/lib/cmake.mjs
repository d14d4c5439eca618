// Configures and builds the C++, in a folder of build/ for each platform.
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from './cache.mjs';
import { fingerprint, isForced, resultOf } from './results.mjs';
import { progress, root, run } from './shell.mjs';
import { sourceArguments } from './sources.mjs';
import { buildTools, compilerCache, emscripten, fuzzingCompiler, hugePages, nativeCompiler } from './toolchain.mjs';

/** @typedef {'wasm' | 'quick' | 'native' | 'fuzz'} Platform `quick` is wasm with no link-time optimisation. */

/** @param {Platform} platform */
function nativeArguments(platform) {
  if (platform !== 'fuzz') return [`-DCMAKE_CXX_COMPILER=${nativeCompiler()}`];
  const clang = fuzzingCompiler();
  return [`-DCMAKE_C_COMPILER=${clang}`, `-DCMAKE_CXX_COMPILER=${clang}++`, '-DFWGL_FUZZ=ON'];
}

/** @param {Platform} platform */
function toolsFor(platform) {
  const compiler = platform === 'wasm' || platform === 'quick' ? emscripten() : undefined;
  const { cmake, ninja } = buildTools();
  const ccache = compilerCache();
  const launchers = ['C', 'CXX'].map((language) => `-DCMAKE_${language}_COMPILER_LAUNCHER=${ccache.program ?? ''}`);
  const args = ['-G', 'Ninja', `-DCMAKE_MAKE_PROGRAM=${ninja}`, ...launchers, ...sourceArguments()];
  /** @type {Record<string, string>} */
  const env = {
    ...hugePages,
    ...ccache.env,
    ...(isForced && { CCACHE_RECACHE: '1' }),
    ...(compiler && { ...compiler.env, CCACHE_COMPILERTYPE: 'clang' }),
  };
  const command = compiler
    ? [compiler.emcmake, cmake, ...args, `-DFWGL_QUICK=${platform === 'quick'}`]
    : [cmake, ...args, ...nativeArguments(platform)];
  return { cmake, command, env, compiler: compiler ? join(compiler.emcmake, '../emcc') : nativeCompiler() };
}

/**
 * Configures once for each choice of tools, and returns the build folder.
 * @param {Platform} platform
 */
export function configure(platform) {
  const { cmake, command, env } = toolsFor(platform);
  const folder = join(root, 'build', platform);
  const stamp = join(folder, 'configured-with');
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== digest(...command)) {
    progress(`Configuring the ${platform} build`);
    rmSync(folder, { recursive: true, force: true });
    run(command[0], [...command.slice(1), '-S', root, '-B', folder], { env, quiet: true });
    writeFileSync(stamp, digest(...command));
  }
  return { folder, cmake, env };
}

/**
 * @param {Platform} platform
 * @param {...string} targets
 * @returns {string} The build folder.
 */
export function compile(platform, ...targets) {
  const { folder, cmake, env } = configure(platform);
  progress(`Building ${targets.join(', ')} (${platform}), which takes a few minutes with an empty cache`);
  run(cmake, ['--build', folder, '--target', ...targets], { env });
  return folder;
}

/** What every C++ target may be made from. */
const sources = [
  'CMakeLists.txt',
  'cmake',
  'engine',
  'bindings',
  'shaders',
  'scripts/lib/function-order.mjs',
  'scripts/lib/wasm-binary.mjs',
  'scripts/lib/schema/read.mjs',
  'scripts/lib/schema/cpp.mjs',
  'scripts/lib/schema/gltf.mjs',
  'node_modules/color-name/index.js',
  'node_modules/webpack-glsl-minify/package.json',
];

/**
 * A folder in the cache with these files of a build. Nothing is configured or linked if no source has changed.
 * @param {Platform} platform
 * @param {Record<string, string[]>} outputs The files of each target.
 * @param {string[]} [moreSources]
 */
export function built(platform, outputs, moreSources = []) {
  const { command, compiler, env } = toolsFor(platform);
  const version = run(compiler, ['-dumpversion'], { env, quiet: true });
  const inputs = [...command, version, JSON.stringify(outputs), fingerprint([...sources, ...moreSources])];
  return resultOf(platform, inputs, (result) => {
    const folder = compile(platform, ...Object.keys(outputs));
    for (const name of Object.values(outputs).flat()) cpSync(join(folder, name), join(result, name));
  });
}
