// Chromium, for the browser tests and the benchmark.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { cacheRoot } from './cache.mjs';
import { findProgram, isProgram, progress, run, SetupError } from './shell.mjs';

/** Debian's packages for llvmpipe, Mesa's software driver. */
export const mesaPackages = ['libgl1-mesa-dri', 'libegl1', 'libegl-mesa0', 'libgles2'];

/** Compiling shaders is most of a short test's time. Unlike SwiftShader, Mesa keeps them from page to page and run to run. */
export const mesaSettings = { LIBGL_ALWAYS_SOFTWARE: '1', MESA_SHADER_CACHE_DIR: join(cacheRoot, 'shaders') };

function hasMesa() {
  const libraries = ['dri/swrast_dri.so', 'libEGL_mesa.so.0', 'libGLESv2.so.2'];
  const folders = process.platform === 'linux' ? readdirSync('/usr/lib') : [];
  return folders.some((folder) => libraries.every((name) => existsSync(join('/usr/lib', folder, name))));
}

/** @typedef {'swiftshader' | 'llvmpipe' | 'gpu'} Driver */

/** @type {Record<Driver, { args: string[], env?: Record<string, string> }>} */
const drivers = {
  swiftshader: { args: ['--enable-unsafe-swiftshader'] },
  llvmpipe: { args: ['--use-angle=gl-egl', '--ignore-gpu-blocklist'], env: mesaSettings },
  // On Linux, EGL reaches the GPU without a display.
  gpu: {
    args: ['--enable-gpu', '--ignore-gpu-blocklist', ...(process.platform === 'linux' ? ['--use-angle=gl-egl'] : [])],
  },
};

export const driverNames = Object.keys(drivers);

/** Installs llvmpipe with apt, if that is needed and allowed. Chromium may have been installed without it. */
export function installMesa() {
  if (!hasMesa()) installWithApt("Mesa's llvmpipe", mesaPackages);
}

/** @param {Driver} wanted */
function chooseDriver(wanted) {
  const named = process.env.FWGL_DRIVER;
  if (!named) return drivers[wanted === 'llvmpipe' && !hasMesa() ? 'swiftshader' : wanted];
  if (Object.hasOwn(drivers, named)) return drivers[/** @type {Driver} */ (named)];
  throw new SetupError(`FWGL_DRIVER is "${named}", and the drivers are ${driverNames.join(', ')}.`);
}

function findBrowser() {
  const named = process.env.FWGL_BROWSER;
  if (named && !isProgram(named)) throw new SetupError(`FWGL_BROWSER names ${named}, which is not a program.`);
  // The headless shell has no windows or tabs to make, and runs a test in about a third of the time.
  return (
    named ||
    findProgram('chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable')
  );
}

/**
 * Chromium's path, after installing it with apt if that is needed and allowed.
 * @returns {string}
 */
export function installBrowser() {
  if (!findBrowser()) installWithApt('Chromium', ['chromium-headless-shell', 'fonts-dejavu-core', ...mesaPackages]);
  const browser = findBrowser();
  if (!browser)
    throw new SetupError('The browser tests need Chromium or Chrome: install one, or name it in FWGL_BROWSER.');
  return browser;
}

/**
 * Does nothing where there is no apt, or no right to use it.
 * @param {string} name
 * @param {string[]} packages
 */
export function installWithApt(name, packages) {
  if (!findProgram('apt-get') || !(isRoot() || findProgram('sudo'))) return;
  progress(`Installing ${name} with apt`);
  apt('update');
  apt('install', '-y', '--no-install-recommends', ...packages);
}

function isRoot() {
  return process.getuid?.() === 0;
}

/** @param {...string} args */
function apt(...args) {
  const options = { quiet: true, env: { DEBIAN_FRONTEND: 'noninteractive' } };
  if (isRoot()) run('apt-get', args, options);
  else run('sudo', ['apt-get', ...args], options);
}

/**
 * Starts a headless Chromium that makes no requests of its own.
 * @param {string[]} [args]
 * @param {Driver} [wanted] FWGL_DRIVER overrules it.
 */
export async function launchBrowser(args = [], wanted = 'swiftshader') {
  const { chromium } = await import('playwright-core');
  const executablePath = installBrowser();
  const driver = chooseDriver(wanted);
  return chromium.launch({
    executablePath,
    env: { ...process.env, ...driver.env },
    args: [...driver.args, '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', ...args],
  });
}
