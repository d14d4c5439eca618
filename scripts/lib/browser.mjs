// Chromium, for the browser tests and the benchmark.
import { findProgram, isProgram, progress, run, SetupError } from './shell.mjs';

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
  if (!findBrowser()) installWithApt('Chromium', ['chromium-headless-shell', 'fonts-dejavu-core']);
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
 * Starts a headless Chromium that draws WebGL in software and makes no requests of its own.
 * @param {string[]} [args]
 */
export async function launchBrowser(args = []) {
  const { chromium } = await import('playwright-core');
  return chromium.launch({
    executablePath: installBrowser(),
    args: [
      '--enable-unsafe-swiftshader',
      '--disable-quic',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      ...args,
    ],
  });
}
