// Reads an OBJ file, and fetches its MTL files.
import { FwglError } from '../../errors.js';
import type { FormatsApi } from '../../native/api.js';
import { encodeText, type Written } from '../../native/exchange.js';
import { toUtf8 } from '../../text.js';
import { find, findOptional, type ReaderJob, type SideFile, stemOf, unescaped } from './reader.js';

/** The path from one file's folder to another file, or that file's URL if it is on another server. */
function pathBetween(from: URL, to: URL): string {
  if (from.origin !== to.origin) return to.origin + to.pathname;
  const [folders, names] = [from.pathname.split('/').slice(0, -1), to.pathname.split('/')];
  let shared = 0;
  while (shared < Math.min(folders.length, names.length - 1) && folders[shared] === names[shared]) shared++;
  return '../'.repeat(folders.length - shared) + unescaped(names.slice(shared).join('/'));
}

export async function readObj(job: ReaderJob<FormatsApi>, bytes: Uint8Array): Promise<Written> {
  const { formats } = job;
  formats.sendBytes(toUtf8(bytes));
  formats.api.startObj();
  const answer = formats.receive();
  const usesMaterials = answer.number() > 0;
  const paths = answer.rest(() => answer.text());
  const libraries = await Promise.allSettled(paths.map((path) => find(job, path, true)));
  const add = (path: string, found: SideFile) => {
    const finalPath = found.base === found.url ? path : pathBetween(job.base, new URL(found.base));
    formats.sendBytes(encodeText(`${finalPath}\0`), toUtf8(found.bytes));
    formats.api.addMtl();
  };
  let missing: FwglError[] = [];
  libraries.forEach((library, index) => {
    if (library.status === 'fulfilled') add(paths[index], library.value);
    else if (!(library.reason instanceof FwglError)) throw library.reason;
    else missing.push(new FwglError(library.reason.code, `Its materials are missing. ${library.reason.message}`));
  });
  // People rename an OBJ file and its MTL file together, but not the `mtllib` line inside.
  const sameStem = `${stemOf(job.url)}.mtl`;
  const found =
    usesMaterials &&
    missing.length === paths.length &&
    !paths.includes(sameStem) &&
    (await findOptional(job, sameStem));
  if (found) {
    add(sameStem, found);
    missing = [];
  }
  formats.api.finishObj(Number(missing.length === 0));
  const { warnings, pieces } = formats.receiveWritten();
  return { warnings: [...missing, ...warnings], pieces };
}
