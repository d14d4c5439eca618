// Atomic file writes.
import { randomUUID } from 'node:crypto';
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

const terminationSignals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const maxLinks = 40;

/** Where a write to the path lands, after all links, though the file or its folders may not exist yet. */
export function realPathOf(path: string, links = 0): string {
  if (existsSync(path)) return realpathSync(path);
  if (dirname(path) === path) return path;
  const folder = realPathOf(dirname(path), links);
  const inFolder = join(folder, basename(path));
  const isLink = existsSync(join(folder, '/')) && lstatSync(inFolder, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink) return inFolder;
  if (links === maxLinks) throw new Error(`${path}: It cannot be written (ELOOP).`);
  return realPathOf(resolve(folder, readlinkSync(inFolder)), links + 1);
}

/** A rename needs only the folder's permission, and root may write to anything, so the file's own mode is checked too. */
export function isReadOnly(path: string): boolean {
  if (!existsSync(path)) return false;
  try {
    accessSync(path, constants.W_OK);
    return (statSync(path).mode & 0o222) === 0;
  } catch {
    return true;
  }
}

function resend(signal: NodeJS.Signals): void {
  process.off(signal, resend);
  process.kill(process.pid, signal);
}

/**
 * Lets synchronous work finish before Ctrl+C ends the process, which it would otherwise do at once. The listeners stay,
 * since Node drops a signal that has arrived, but is not yet handled, when its listener goes.
 */
function holdSignals(): void {
  for (const signal of terminationSignals) if (process.listenerCount(signal) === 0) process.on(signal, resend);
  // Between two immediates the event loop is sure to look for signals.
  setImmediate(() => setImmediate(() => {}));
}

function copyPermissions({ uid, gid, mode }: Stats, path: string): void {
  try {
    // Under sudo, the file would otherwise become root's.
    chownSync(path, uid, gid);
  } catch {
    // Other users may not give files away, and some disks have no owners.
  }
  // The umask has masked the mode that the file was created with.
  chmodSync(path, mode);
}

export function save(path: string, content: string | Uint8Array): void {
  if (isReadOnly(path)) throw new Error(`${path}: It is read-only. Choose another name, or make it writable.`);
  const target = realPathOf(resolve(path));
  const existing = existsSync(target) ? statSync(target) : undefined;
  const temporary = join(dirname(target), `.fwgl-${randomUUID().slice(0, 8)}.part`);
  holdSignals();
  try {
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(temporary, content, { mode: existing?.mode, flag: 'wx', flush: true });
    if (existing) copyPermissions(existing, temporary);
    renameSync(temporary, target);
  } catch (error) {
    if (existsSync(temporary)) rmSync(temporary);
    throw new Error(`${path}: It cannot be written (${(error as NodeJS.ErrnoException).code}).`);
  }
}
