import { spawn, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from '../../scripts/lib/shell.mjs';

const cli = join(root, 'dist/cli.js');

export function fwgl(...args) {
  return spawnSync(process.execPath, [cli, ...args], { encoding: 'utf8', timeout: 60_000 });
}

/** Starts `fwgl view` on a free port. */
export function startViewer(args = [], script = cli) {
  const child = spawn(process.execPath, [script, 'view', '--port', '0', ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  return new Promise((resolve, reject) => {
    child.once('exit', (status) => reject(new Error(`fwgl view ended with ${status}`)));
    child.stdout.once('data', (text) => resolve({ url: String(text).match(/http:\S+/)[0], stop: () => child.kill() }));
  });
}
