// The rules by which `fwgl view` lets its page write a file.
import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readFileSync, realpathSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { dirname, isAbsolute, relative, sep } from 'node:path';
import { dialectOf, looseText, savableName } from '../shared/file-kinds.js';
import { isReadOnly, save } from './output.js';

const maxSaveBytes = 500 * 2 ** 20;

export class HttpError extends Error {
  readonly status: number;

  constructor(status: number, reason: string) {
    super(reason);
    this.status = status;
  }
}

/** Hidden files and folders count as outside. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && !way.split(sep).some((name) => name.startsWith('.'));
}

export function etagOf(bytes: Uint8Array): string {
  return `"${createHash('sha256').update(bytes).digest('hex')}"`;
}

export function isReplaceable(path: string, bytes: Uint8Array): boolean {
  return /\.xml$/i.test(path) && dialectOf(looseText(bytes)) === 'fwgl';
}

export async function bodyOf(request: IncomingMessage): Promise<Buffer> {
  const size = Number(request.headers['content-length']);
  if (!(size <= maxSaveBytes)) throw new HttpError(413, `A file to be saved may have ${maxSaveBytes} bytes.`);
  return Buffer.concat(await request.toArray());
}

/** Where a write would land, or for a new file its nearest folder that exists, after all links. */
function realAncestorOf(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })) return realAncestorOf(dirname(path));
  if (!existsSync(path)) throw new HttpError(403, 'It is a link to a file that does not exist.');
  return realpathSync(path);
}

function checkReplacing(path: string, existing: Buffer, ifMatch: string): void {
  if (etagOf(existing) !== ifMatch) throw new HttpError(412, 'It has changed on disk.');
  if (!isReplaceable(realpathSync(path), existing))
    throw new HttpError(403, 'Only a scene in the dialect of FWGL is ever replaced. Save it under a new name.');
  if (isReadOnly(path)) throw new HttpError(403, 'It is read-only.');
}

/**
 * Synchronous, so that no other save comes between the checks and the write.
 * @param ifMatch - The ETag of the file to replace. Without it, only a new file is made.
 */
export function saveInside(folder: string, path: string, content: Buffer, ifMatch: string | undefined): void {
  if (!isInside(folder, path) || !isInside(folder, realAncestorOf(path)))
    throw new HttpError(403, 'It is hidden, or outside the folder that is being served.');
  if (!savableName.test(path))
    throw new HttpError(
      403,
      'Only scenes, models, images, sounds, shaders, wave profiles and translations can be saved.',
    );
  if (existsSync(path)) {
    const existing = readFileSync(path);
    if (existing.equals(content)) return;
    if (!ifMatch) throw new HttpError(412, 'There is a file of that name already.');
    checkReplacing(path, existing, ifMatch);
  } else if (ifMatch) throw new HttpError(412, 'It has been moved or deleted.');
  save(path, content);
}
