// The per-user cache, shared by every clone, and the tools and sources in it.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { progress } from './shell.mjs';

export const cacheRoot =
  process.env.FWGL_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'fwgl');

/** @param {...(string | Buffer)} parts */
export function digest(...parts) {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(part).update('\0');
  return hash.digest('hex').slice(0, 12);
}

/**
 * A folder keyed by `pins`, filled once. An interrupted fill is started again.
 * @param {string} name
 * @param {string[]} pins
 * @param {(folder: string) => void} fill Finds no folder there yet.
 * @returns {string}
 */
export function cached(name, pins, fill) {
  const folder = join(cacheRoot, `${name}-${digest(...pins)}`);
  const finished = join(folder, '.finished');
  if (existsSync(finished)) return folder;

  mkdirSync(cacheRoot, { recursive: true });
  const lock = `${folder}.lock`;
  acquire(lock);
  try {
    if (!existsSync(finished)) {
      rmSync(folder, { recursive: true, force: true });
      fill(folder);
      writeFileSync(finished, pins.join('\n'));
    }
  } finally {
    rmSync(lock, { force: true });
  }
  return folder;
}

/** @param {string} lock */
function acquire(lock) {
  for (let attempt = 0; ; attempt++) {
    try {
      writeFileSync(lock, String(process.pid), { flag: 'wx' });
      return;
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EEXIST') throw error;
    }
    if (attempt === 0) progress(`Waiting for another set-up to finish (${lock})`);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
    if (!isHeld(lock)) rmSync(lock, { force: true });
  }
}

/** @param {string} lock */
function isHeld(lock) {
  try {
    const holder = Number.parseInt(readFileSync(lock, 'utf8'), 10);
    return holder !== process.pid && process.kill(holder, 0);
  } catch {
    return false;
  }
}
