// Results of slow steps, kept in the cache under a hash of their inputs, so that a new clone finds them too.
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { cacheRoot, digest } from './cache.mjs';
import { root } from './shell.mjs';

const results = join(cacheRoot, 'results');
const keptForMs = 14 * 24 * 60 * 60 * 1000;

/** With FWGL_FORCE set, no earlier result is trusted. */
export const isForced = Boolean(process.env.FWGL_FORCE);

/**
 * A hash of the names and contents of some files and folders, which is the same wherever the checkout is.
 * @param {string[]} paths From the checkout's root. Those that do not exist are passed over.
 * @param {(file: string) => boolean} [counts]
 */
export function fingerprint(paths, counts = () => true) {
  const hashes = paths
    .map((path) => resolve(root, path))
    .filter(existsSync)
    .flatMap((path) => {
      if (!statSync(path).isDirectory()) return [[relative(root, path), path]];
      const names = readdirSync(path, { recursive: true, encoding: 'utf8' }).sort();
      return names.map((name) => [name, join(path, name)]);
    })
    .filter(([, file]) => counts(file) && statSync(file).isFile())
    .map(([name, file]) => digest(name, readFileSync(file)));
  return digest(hashes.join());
}

/** Also marks it as used, which keeps it from being pruned. @param {string} path */
function isKept(path) {
  if (isForced || !existsSync(path)) return false;
  utimesSync(path, new Date(), new Date());
  return true;
}

/**
 * A folder that `make` has filled, now or earlier, from the same inputs.
 * @param {string} step
 * @param {string[]} inputs Hashes of everything that the result depends on.
 * @param {(folder: string) => unknown} make
 */
export async function resultOf(step, inputs, make) {
  const folder = join(results, `${step}-${digest(...inputs)}`);
  if (isKept(folder)) return folder;
  mkdirSync(results, { recursive: true });
  const draft = mkdtempSync(`${folder}-draft-`);
  try {
    await make(draft);
    if (isForced) rmSync(folder, { recursive: true, force: true });
    // Another checkout may have made the same meanwhile.
    if (!existsSync(folder)) renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}

/**
 * The record of whether a check has passed with these inputs.
 * @param {string} check
 * @param {(string | Buffer)[]} inputs
 */
export function passRecord(check, inputs) {
  const file = join(results, `${check}-${digest(...inputs)}.passed`);
  return {
    exists: () => isKept(file),
    write() {
      mkdirSync(results, { recursive: true });
      writeFileSync(file, '');
    },
  };
}

/** Deletes the results that nothing has used for a fortnight. */
export function pruneResults() {
  for (const name of existsSync(results) ? readdirSync(results) : []) {
    const used = statSync(join(results, name), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - used > keptForMs) rmSync(join(results, name), { recursive: true, force: true });
  }
}
