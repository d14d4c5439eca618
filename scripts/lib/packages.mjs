import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { progress, root, run } from './shell.mjs';

/** Installs the npm packages, unless those in place are the ones that package.json pins. */
export function installPackages() {
  /** @type {Record<string, string>} */
  const wanted = readJson('package.json').devDependencies;
  const isInstalled = (/** @type {[string, string]} */ [name, version]) => {
    const manifest = `node_modules/${name}/package.json`;
    // An alias is pinned as npm:NAME@VERSION.
    return existsSync(join(root, manifest)) && readJson(manifest).version === version.split('@').at(-1);
  };
  if (Object.entries(wanted).every(isInstalled)) return;
  progress('Installing npm packages');
  // Scripts are off because `prepare` would start this set-up again.
  run('npm', ['ci', '--ignore-scripts', '--include=dev', '--no-audit', '--no-fund']);
}

/** @param {string} path */
function readJson(path) {
  return JSON.parse(readFileSync(join(root, path), 'utf8'));
}
