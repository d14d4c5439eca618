// Compilers and C++ tools: the user's own Emscripten where there is one, else pinned conda-forge builds.
import { delimiter, dirname, join } from 'node:path';
import { cached, cacheRoot } from './cache.mjs';
import { findProgram, progress, root, run, SetupError } from './shell.mjs';

/** @typedef {{ emcmake: string, env: Record<string, string> }} Emscripten */

/** Compilers and clang-tidy allocate much, and run faster in huge pages. Systems without glibc ignore this. */
export const hugePages = { GLIBC_TUNABLES: 'glibc.malloc.hugetlb=1' };

export function findConda() {
  return findProgram('micromamba', 'mamba', 'conda');
}

/**
 * A cached conda-forge prefix that holds these packages.
 * @param {string} name
 * @param {string[]} packages
 * @param {string} whenMissing The sentence for a machine with no conda.
 */
export function condaPrefix(name, packages, whenMissing) {
  return cached(name, packages, (folder) => {
    const conda = findConda();
    if (!conda) throw new SetupError(whenMissing);
    progress(`Installing ${packages.join(', ')} into ${folder}`);
    run(conda, ['create', '-y', '-p', folder, '--override-channels', '-c', 'conda-forge', ...packages], {
      quiet: true,
    });
  });
}

/** @returns {Emscripten} */
export function emscripten() {
  const own = findProgram('emcc');
  if (own) return { emcmake: join(dirname(own), 'emcmake'), env: {} };

  const whenMissing =
    "FWGL needs a C++ to WebAssembly compiler: install micromamba (or mamba or conda), or put emsdk's emcc on PATH.";
  const prefix = condaPrefix('emscripten', ['emscripten=4.0.9'], whenMissing);
  // That package pins Binaryen 117, which cannot finish an optimised link, hence a second prefix.
  const binaryen = condaPrefix('binaryen', ['binaryen=121'], whenMissing);
  return {
    emcmake: join(prefix, 'bin/emcmake'),
    env: { PATH: join(prefix, 'bin') + delimiter + process.env.PATH, EM_BINARYEN_ROOT: binaryen },
  };
}

/** @returns {{ cmake: string, ninja: string }} */
export function buildTools() {
  const [cmake, ninja] = [findProgram('cmake'), findProgram('ninja')];
  if (cmake && ninja && !findConda()) return { cmake, ninja };
  const prefix = condaPrefix(
    'build-tools',
    ['cmake=4.4', 'ninja=1.13'],
    'FWGL needs CMake and Ninja: put both on PATH, or install micromamba (or mamba or conda).',
  );
  return { cmake: join(prefix, 'bin/cmake'), ninja: join(prefix, 'bin/ninja') };
}

/** ccache, where it can be had, and the settings that let every clone share its objects. */
export function compilerCache() {
  const program = findConda() ? join(condaPrefix('ccache', ['ccache=4.14'], ''), 'bin/ccache') : findProgram('ccache');
  const env = {
    CCACHE_DIR: join(cacheRoot, 'objects'),
    CCACHE_MAXSIZE: '3G',
    CCACHE_BASEDIR: root,
    CCACHE_NOHASHDIR: '1',
    // On a miss, the compiler's own list of headers serves, and the preprocessor is not run first.
    CCACHE_DEPEND: '1',
    // cmake/precompiled.cmake writes the checksums.
    CCACHE_PCH_EXTSUM: '1',
    CCACHE_SLOPPINESS: 'pch_defines,time_macros,include_file_mtime,include_file_ctime',
  };
  return { program, env };
}

/** The compiler for the engine's native tests. */
export function nativeCompiler() {
  const compiler = process.env.CXX || findProgram('g++', 'clang++');
  if (compiler) return compiler;
  const prefix = condaPrefix(
    'gxx',
    ['gxx=14'],
    'The native tests need a C++20 compiler: install g++ 12 or later, or name one in CXX.',
  );
  return join(prefix, 'bin/g++');
}

/** A clang that has libFuzzer, and a symbolizer for its reports. */
export function fuzzingCompiler() {
  const whenMissing = 'The fuzzers need clang from conda-forge: install micromamba (or mamba or conda).';
  const packages = ['clangxx=22.1.0', 'compiler-rt=22.1.0', 'llvm-tools=22.1.0'];
  return join(condaPrefix('fuzzing', packages, whenMissing), 'bin/clang');
}

/** The folder of clang-format and clang-tidy, pinned because their verdicts change between versions. */
export function clangTools() {
  const whenMissing = 'The C++ linters come from conda-forge: install micromamba (or mamba or conda).';
  return join(condaPrefix('clang-tools', ['clang-tools=22.1.0'], whenMissing), 'bin');
}
