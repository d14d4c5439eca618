// Configures and builds the C++, in build/wasm, build/native and build/fuzz.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from './cache.mjs';
import { progress, root, run } from './shell.mjs';
import { sourceArguments } from './sources.mjs';
import { buildTools, emscripten, fuzzingCompiler, nativeCompiler } from './toolchain.mjs';

/** @typedef {'wasm' | 'native' | 'fuzz'} Platform */

/** @param {Platform} platform */
function nativeArguments(platform) {
  if (platform !== 'fuzz') return [`-DCMAKE_CXX_COMPILER=${nativeCompiler()}`];
  const clang = fuzzingCompiler();
  return [`-DCMAKE_C_COMPILER=${clang}`, `-DCMAKE_CXX_COMPILER=${clang}++`, '-DFWGL_FUZZ=ON'];
}

/**
 * Configures once for each choice of tools, and returns the build folder.
 * @param {Platform} platform
 */
export function configure(platform) {
  const compiler = platform === 'wasm' ? emscripten() : undefined;
  const { cmake, ninja } = buildTools();
  const folder = join(root, 'build', platform);
  const args = ['-S', root, '-B', folder, '-G', 'Ninja', `-DCMAKE_MAKE_PROGRAM=${ninja}`, ...sourceArguments()];
  const env = compiler?.env ?? {};
  const command = compiler ? [compiler.emcmake, cmake, ...args] : [cmake, ...args, ...nativeArguments(platform)];

  const stamp = join(folder, 'configured-with');
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== digest(...command)) {
    progress(`Configuring the ${platform} build`);
    rmSync(folder, { recursive: true, force: true });
    run(command[0], command.slice(1), { env, quiet: true });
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
  const isFirst = !existsSync(join(folder, '.ninja_log'));
  progress(
    `Building ${targets.join(' and ')} (${platform})${isFirst ? ', which takes a few minutes the first time' : ''}`,
  );
  run(cmake, ['--build', folder, '--target', ...targets], { env });
  return folder;
}
