// Models name their textures by paths that were right on their author's computer. This looks in the likely places.
import { FwglError } from '../errors.js';
import { type Fetched, nameOf, redirectedFrom, resolve } from '../files.js';
import { platform } from '../platform.js';
import { resolverOf, withResolver } from '../resolvers.js';
import { startOf } from '../text.js';

export interface Found {
  /** The address that had it. This is the one to save, since where it redirects to may not last. */
  url: URL;
  /** The base of the relative URLs in it. */
  base: URL;
  bytes: Uint8Array<ArrayBuffer>;
}

/** Development servers answer for a missing file with their own page. */
export function isWebPage(start: string): boolean {
  return /^<(!doctype )?html/i.test(start);
}

function decoded(reference: string): string {
  try {
    return decodeURIComponent(reference);
  } catch {
    return reference;
  }
}

/** A server cannot be asked for a name in any letter case, so the usual spellings are tried. */
function spellingsOf(path: string): string[] {
  const extension = /\.\w+$/;
  const lower = path.replace(extension, (end) => end.toLowerCase());
  return [lower, path.toLowerCase(), path.replace(extension, (end) => end.toUpperCase())];
}

/** The path as written, then its ends, then the usual folders, and then other spellings. */
function guesses(reference: string, base: URL, isPath: boolean): URL[] {
  if (/^(https?|data|blob):/i.test(reference) || !/^(https?|file):$/.test(base.protocol)) return [];
  const path = (isPath ? reference : decoded(reference)).replaceAll('\\', '/');
  const names = path.split('/').filter((each) => !/^(\.*|.*:)$/.test(each));
  const [inFolder, name, inTwoFolders] = [2, 1, 3].map((count) => names.slice(-count).join('/'));
  const asWritten = /^\/|:/.test(path) ? [] : [path];
  const paths = [...asWritten, inFolder, name, inTwoFolders, `textures/${name}`, `../textures/${name}`];
  const spelt = base.protocol === 'file:' ? [] : [...spellingsOf(paths[0]), ...spellingsOf(name)];
  return [...paths, ...spelt].map((each) => resolve(each, base, true));
}

/** If it is nowhere, the error is the one for the address as written. */
export async function findFile(
  reference: string,
  base: URL,
  isPath: boolean,
  read: (url: URL) => Promise<Fetched>,
): Promise<Found> {
  const tried = new Set<string>();
  const attempt = async (url: URL): Promise<Found> => {
    tried.add(url.href);
    const { bytes, url: final } = await read(url);
    if (!isWebPage(startOf(bytes))) return { url, base: final, bytes };
    throw new FwglError(
      'FILE_NOT_FOUND',
      `${nameOf(url)}: The server answers with a web page, so it has no such file.`,
    );
  };
  try {
    return await attempt(resolve(reference, base, isPath));
  } catch (error) {
    const { code } = error as FwglError;
    if (code === 'ABORTED') throw error;
    const elsewhere = tried.size === 0 || code === 'FILE_NOT_FOUND' ? guesses(reference, base, isPath) : [];
    // Some hosts redirect each file to a signed address of its own, which has no neighbours.
    const start = tried.size > 0 && redirectedFrom(base);
    if (start) elsewhere.push(resolve(reference, start, isPath), ...guesses(reference, start, isPath));
    for (const guess of elsewhere) {
      const url = withResolver(platform.matchCase(guess), resolverOf(base));
      try {
        if (!tried.has(url.href)) return await attempt(url);
      } catch (other) {
        if ((other as FwglError).code === 'ABORTED') throw other;
      }
    }
    throw error;
  }
}
