// Firefox and WebKit, as Debian builds them. Neither has WebGL2 without a display, so each gets a virtual one.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installWithApt } from './browser.mjs';
import { findProgram, SetupError } from './shell.mjs';

const firefoxSettings = {
  'webgl.force-enabled': true,
  // With no names to look up, it can reach only the address that it is given.
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'browser.aboutwelcome.enabled': false,
  'browser.shell.checkDefaultBrowser': false,
};

function findWebKit() {
  const places = readdirSync('/usr/lib').flatMap((folder) =>
    ['4.1', '4.0'].map((version) => `/usr/lib/${folder}/webkit2gtk-${version}/MiniBrowser`),
  );
  return places.find(existsSync);
}

function findAll() {
  const [display, firefox] = [findProgram('Xvfb'), findProgram('firefox-esr', 'firefox')];
  const webkit = display && findWebKit();
  return display && firefox && webkit ? { display, firefox, webkit } : undefined;
}

export function installOtherBrowsers() {
  const packages = [
    'firefox-esr',
    'webkit2gtk-driver',
    'xvfb',
    'libgl1-mesa-dri',
    'libegl1',
    'libgles2',
    'fonts-dejavu-core',
  ];
  if (!findAll()) installWithApt('Firefox and WebKit', packages);
  const programs = findAll();
  if (!programs)
    throw new SetupError(`These tests need Debian's ${packages.join(', ')}, or the same from your system.`);
  return programs;
}

/**
 * Opens a page, which has to report to its server by itself.
 * @param {'Firefox' | 'WebKit'} name
 * @param {string} url
 * @returns {Promise<() => Promise<void>>} What closes it.
 */
export async function openIn(name, url) {
  const { display, firefox, webkit } = installOtherBrowsers();
  const home = mkdtempSync(join(tmpdir(), 'fwgl-browser-'));
  const settings = Object.entries(firefoxSettings).map(([key, value]) => `user_pref("${key}", ${value});`);
  writeFileSync(join(home, 'user.js'), settings.join('\n'));
  const screen = spawn(display, ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1024x768x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [number] = await once(screen.stdout, 'data');
  const [program, ...args] = name === 'Firefox' ? [firefox, '--no-remote', '--profile', home, url] : [webkit, url];
  const env = { ...process.env, HOME: home, DISPLAY: `:${String(number).trim()}`, LIBGL_ALWAYS_SOFTWARE: '1' };
  // In a group of its own, so that its helper processes end with it.
  const browser = spawn(program, args, { env, stdio: 'ignore', detached: true });
  const ended = once(browser, 'exit');
  return async () => {
    if (browser.pid && browser.exitCode === null) process.kill(-browser.pid, 'SIGKILL');
    await ended;
    screen.kill();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
}
