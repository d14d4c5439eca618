// Local copies of the C++ libraries that cmake/dependencies.cmake declares, from package managers.
// Whatever cannot be had this way, CMake fetches from upstream.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cached } from './cache.mjs';
import { findProgram, progress, run, SetupError } from './shell.mjs';
import { condaPrefix, findConda } from './toolchain.mjs';

const debianKeyring = '/usr/share/keyrings/debian-archive-keyring.gpg';
/**
 * By suite, and then by FetchContent name: the start of the upstream tarball's name, which is Debian's source package and
 * version, and the library's folder in that tarball.
 * @type {Record<string, Record<string, string[]>>}
 */
const debianSources = {
  trixie: {
    tinyxml2: ['tinyxml2_11.0.0'],
    stb: ['libstb_0.0~git20241109.5c20573'],
    tinyobjloader: ['tinyobjloader_2.0.0~rc13'],
    cgltf: ['meshoptimizer_0.22', 'extern'],
    libwebp: ['libwebp_1.5.0'],
    tinyexr: ['tinyexr_1.0.10'],
    zstd: ['libzstd_1.5.7'],
  },
  // Godot's source has unchanged copies of these. This suite keeps only its latest version, so none is named.
  forky: {
    ufbx: ['godot_', 'thirdparty/ufbx'],
    mikktspace: ['godot_', 'thirdparty/misc'],
    meshoptimizer: ['godot_', 'thirdparty/meshoptimizer'],
    basis_universal: ['godot_', 'thirdparty/basis_universal'],
  },
};
const condaHeaders = { glm: 'glm=1.0.3', doctest: 'doctest=2.5.2', fast_float: 'fast_float=8.1.0' };

/**
 * CMake arguments that point FetchContent at the local copies.
 * @returns {string[]}
 */
export function sourceArguments() {
  return Object.entries({ ...fromConda(), ...fromDebian() }).map(
    ([name, folder]) => `-DFETCHCONTENT_SOURCE_DIR_${name.toUpperCase()}=${folder}`,
  );
}

/** @returns {Record<string, string>} */
function fromConda() {
  if (!findConda()) return {};
  // A prefix of their own keeps the toolchain's other headers off the include path.
  const prefix = condaPrefix('headers', Object.values(condaHeaders), '');
  return Object.fromEntries(Object.keys(condaHeaders).map((name) => [name, join(prefix, 'include')]));
}

/** @returns {Record<string, string>} */
function fromDebian() {
  if (!findProgram('apt-get') || !existsSync(debianKeyring)) return {};
  try {
    const found = Object.entries(debianSources).flatMap(([suite, libraries]) => {
      const pins = [suite, ...Object.values(libraries).flat()];
      const folder = cached('sources', pins, (empty) => downloadFromDebian(empty, suite));
      return Object.keys(libraries).map((name) => [name, join(folder, name)]);
    });
    return Object.fromEntries(found);
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    progress(`Debian's source packages could not be had, so CMake will fetch from upstream:\n${error.message}`);
    return {};
  }
}

/**
 * Uses a private apt state, so it needs no root and touches no system file.
 * @param {string} folder
 * @param {string} suite
 */
function downloadFromDebian(folder, suite) {
  progress(`Fetching library sources into ${folder}`);
  const state = join(folder, 'apt');
  for (const part of ['lists/partial', 'cache', 'none']) mkdirSync(join(state, part), { recursive: true });
  const list = join(state, 'sources.list');
  writeFileSync(list, `deb-src [signed-by=${debianKeyring}] ${debianMirror()} ${suite} main\n`);
  const options = [
    `Dir::Etc::sourcelist=${list}`,
    `Dir::Etc::sourceparts=${join(state, 'none')}`,
    `Dir::State::lists=${join(state, 'lists')}`,
    `Dir::Cache=${join(state, 'cache')}`,
  ].flatMap((option) => ['-o', option]);
  const apt = (/** @type {string[]} */ ...args) => run('apt-get', [...options, ...args], { cwd: state, quiet: true });

  apt('update');
  for (const [name, [release, inside = '']] of Object.entries(debianSources[suite])) {
    const unpacked = join(state, release);
    if (!existsSync(unpacked)) {
      apt('source', '--download-only', '--tar-only', release.replace(/_.*/, ''));
      const tarball = readdirSync(state).find((file) => file.startsWith(release) && /\.orig\.tar\.\w+$/.test(file));
      if (!tarball) throw new SetupError(`Debian ${suite} does not have ${release}.`);
      mkdirSync(unpacked);
      run('tar', ['-xf', join(state, tarball), '-C', unpacked, '--strip-components=1', '--no-same-owner']);
    }
    renameSync(join(unpacked, inside), join(folder, name));
  }
  rmSync(state, { recursive: true });
}

/** The Debian mirror that this machine's apt is set to use. */
function debianMirror() {
  const parts = '/etc/apt/sources.list.d';
  const files = ['/etc/apt/sources.list', ...(existsSync(parts) ? readdirSync(parts).map((f) => join(parts, f)) : [])];
  const text = files
    .filter((file) => /\.(list|sources)$/.test(file) && existsSync(file))
    .map((file) => readFileSync(file, 'utf8').replace(/#.*/g, ''))
    .join('\n');
  const mirror = text.match(/https?:\/\/\S+\/debian\/?(?=\s)|mirror\+file:\S+\/debian\.list/)?.[0];
  if (!mirror) throw new SetupError("apt's sources name no Debian mirror.");
  return mirror;
}
