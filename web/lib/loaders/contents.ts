// Fetches and parses a file, once for all the loads that want it at the same time.

import { type FwglError, withErrorContext, withErrorContextAsync } from '../errors.js';
import { nameOf } from '../files.js';
import { prefetchEnginePart } from '../native/engine.js';
import { cacheKeyOf } from '../resolvers.js';
import { checkExtension, type FileType, namingUrl, typeOf } from './file-types.js';
import { Load } from './load.js';
import { type ModelFile, prefetchReader, readModel } from './model-readers.js';

/** A scene's XML, or else an archive in pieces. Models are converted to archives. */
export interface Content {
  type: FileType;
  pieces: Uint8Array[];
  warnings: FwglError[];
  /** The base of the relative URLs in it, if it was fetched: its own URL, after any redirects. */
  base?: URL;
}

interface Job {
  content: Promise<Content>;
  load: Load;
}

const jobs = new Map<string, Job>();

/** The extension of the file's base gives its type if the content does not. */
export function parseContent(file: ModelFile, name: string, load: Load): Promise<Content> {
  return withErrorContextAsync(name, async () => {
    const named = namingUrl(file.base);
    checkExtension(named);
    const type = typeOf(file.bytes, named);
    if (type === 'archive' || type === 'scene') return { type, pieces: [file.bytes], warnings: [] };
    prefetchEnginePart('files');
    return { type, ...(await readModel(type, file, named, load)) };
  });
}

async function read(url: URL, load: Load, inMetres: boolean): Promise<Content> {
  withErrorContext(nameOf(url), () => checkExtension(url));
  prefetchEnginePart(/\.xml$/i.test(url.pathname) ? 'xml' : 'files');
  prefetchReader(url);
  const { bytes, url: base } = await load.read(url);
  return { ...(await parseContent({ bytes, base, inMetres, isOwn: true }, nameOf(url), load)), base };
}

export async function readContent(url: URL, load: Load, inMetres: boolean): Promise<Content> {
  load.checkAborted();
  const key = `${inMetres} ${cacheKeyOf(url)}`;
  let job = jobs.get(key);
  if (!job?.load.isFollowed) {
    const own = new Load();
    job = { content: read(url, own, inMetres), load: own };
    jobs.set(key, job);
  }
  try {
    return await load.waitFor(job.content, job.load);
  } finally {
    if (!job.load.isFollowed) {
      if (jobs.get(key) === job) jobs.delete(key);
      job.load.abort();
    }
  }
}
