// Firefox and WebKit, as Debian builds them. Neither has WebGL2 without a display, so each gets a virtual one.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installWithApt, mesaPackages, mesaSettings } from './browser.mjs';
import { findProgram, SetupError } from './shell.mjs';

const firefoxSettings = {
  'webgl.force-enabled': true,
  // With no names to look up, it can reach only the address that it is given.
  'network.dns.disabled': true,
  // With no loudspeaker, its sound would never start.
  'media.cubeb.force_mock_context': true,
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
  const packages = ['firefox-esr', 'webkit2gtk-driver', 'xvfb', ...mesaPackages, 'fonts-dejavu-core'];
  if (!findAll()) installWithApt('Firefox and WebKit', packages);
  const programs = findAll();
  if (!programs)
    throw new SetupError(`These tests need Debian's ${packages.join(', ')}, or the same from your system.`);
  return programs;
}

/** @param {string} program */
async function startDisplay(program) {
  const screen = spawn(program, ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1600x1200x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [number] = await once(screen.stdout, 'data');
  return { screen, env: { ...process.env, DISPLAY: `:${String(number).trim()}`, ...mesaSettings } };
}

/**
 * Playwright drives it through WebDriver BiDi. From 1.65 on, it sends a command that Firefox 153 lacks.
 * @param {string} downloadsPath
 * @param {Record<string, string | number | boolean>} [settings]
 */
export async function launchFirefox(downloadsPath, settings) {
  const { display, firefox: executablePath } = installOtherBrowsers();
  const { screen, env } = await startDisplay(display);
  const { firefox } = await import('playwright-core');
  const firefoxUserPrefs = { ...firefoxSettings, ...settings };
  try {
    const browser = await firefox.launch({
      channel: 'moz-firefox',
      executablePath,
      downloadsPath,
      headless: false,
      env,
      firefoxUserPrefs,
    });
    return browser.on('disconnected', () => screen.kill());
  } catch (error) {
    screen.kill();
    throw error;
  }
}

/**
 * Opens a page, which has to report to its server by itself: Playwright drives no WebKit but its own.
 * @param {string} url
 * @returns {Promise<() => Promise<void>>} What closes it.
 */
export async function openInWebKit(url) {
  const { display, webkit } = installOtherBrowsers();
  const { screen, env } = await startDisplay(display);
  const home = mkdtempSync(join(tmpdir(), 'fwgl-browser-'));
  // In a group of its own, so that its helper processes end with it.
  const browser = spawn(webkit, [url], { env: { ...env, HOME: home }, stdio: 'ignore', detached: true });
  const ended = once(browser, 'exit');
  return async () => {
    if (browser.pid && browser.exitCode === null && !browser.signalCode) process.kill(-browser.pid, 'SIGKILL');
    await ended;
    screen.kill();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
}
