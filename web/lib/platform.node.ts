// Node's side of platform.ts: a path can stand for a URL.
import { channel } from 'node:diagnostics_channel';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { FwglError, messageOf } from './errors.js';
import { checkFileSize } from './files.js';
import { matchCase } from './match-case.node.js';
import { platform } from './platform.js';

/** Publishes the path of each file that is read, so that the command line tool never overwrites one of its inputs. */
const reads = channel('fwgl:read');

function pathOf(url: URL): string {
  try {
    return fileURLToPath(url);
  } catch {
    // A percent sign that is no escape is part of the name.
    return url.pathname;
  }
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

async function read(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  const path = pathOf(url);
  try {
    const found = await stat(path);
    if (!found.isFile())
      throw new FwglError('LOAD_FAILED', `${path}: This is ${found.isDirectory() ? 'a folder, ' : ''}not a file.`);
    reads.publish(path);
    checkFileSize(path, found.size);
    return await readFile(path);
  } catch (error) {
    if (error instanceof FwglError) throw error;
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR')
      throw new FwglError('FILE_NOT_FOUND', `${path}: There is no such file.`);
    throw new FwglError('LOAD_FAILED', `${path}: It cannot be read (${messageOf(error)}).`, { cause: error });
  }
}

/** Resolves against the base as it was named. If no file is there, it tries the base's real path, through symlinks. */
function resolveFile(address: string, base: URL): URL {
  const url = new URL(address, base);
  if (url.protocol !== 'file:' || existsSync(pathOf(url)) || !existsSync(pathOf(base))) return url;
  const real = new URL(address, pathToFileURL(realpathSync(pathOf(base)) + (base.pathname.endsWith('/') ? sep : '')));
  return existsSync(pathOf(real)) ? real : url;
}

export function useNode(): void {
  platform.defersParts = false;
  platform.isInteractive = false;
  platform.locate = (address) => {
    if (/^(https?|file|data|blob):/i.test(address)) return new URL(address);
    return pathToFileURL(isFolder(address) ? address + sep : address);
  };
  platform.nameOfFile = pathOf;
  platform.readFile = read;
  platform.resolveFile = resolveFile;
  platform.matchCase = (url) => (url.protocol === 'file:' ? pathToFileURL(matchCase(pathOf(url))) : url);
  // A program's output is its own; warnings are still in `scene.warnings`.
  platform.warn = () => {};
}
