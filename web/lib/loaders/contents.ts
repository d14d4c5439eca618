// Fetches and parses a file, once for all the loads that want it at the same time.

import { findFile } from '../assets/find-file.js';
import { type FwglError, loadPart, withErrorContext, withErrorContextAsync } from '../errors.js';
import { nameOf } from '../files.js';
import { prefetchEnginePart } from '../native/engine.js';
import { prefetchFormats, startFormats } from '../native/formats.js';
import { checkExtension, type FileType, namingUrl, typeOf } from './file-types.js';
import { Load } from './load.js';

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

/** @param url - The base of the file's relative URLs. Its extension gives the type if the content does not. */
export function parseContent(bytes: Uint8Array, name: string, url: URL, load: Load): Promise<Content> {
  return withErrorContextAsync(name, async () => {
    const named = namingUrl(url);
    checkExtension(named);
    const type = typeOf(bytes, named);
    if (type === 'archive' || type === 'scene') return { type, pieces: [bytes], warnings: [] };
    prefetchEnginePart('files');
    const [{ readModel }, formats] = await Promise.all([
      loadPart(import('#part/formats')),
      startFormats(type === 'gltf'),
    ]);
    const find = (reference: string, isPath: boolean) => findFile(reference, url, isPath, (each) => load.read(each));
    return { type, ...(await readModel(type, bytes, { formats, url: named, base: url, load, find })) };
  });
}

async function read(url: URL, load: Load): Promise<Content> {
  withErrorContext(nameOf(url), () => checkExtension(url));
  const [, ending, gltfEnding] = url.pathname.match(/\.(obj|stl|ply|xml|(gltf|glb))$/i) ?? [];
  const isXml = ending?.toLowerCase() === 'xml';
  prefetchEnginePart(isXml ? 'xml' : 'files');
  if (ending && !isXml) prefetchFormats(gltfEnding !== undefined);
  const { bytes, url: base } = await load.read(url);
  return { ...(await parseContent(bytes, nameOf(url), base, load)), base };
}

export async function readContent(url: URL, load: Load): Promise<Content> {
  load.checkAborted();
  let job = jobs.get(url.href);
  if (!job?.load.isFollowed) {
    const own = new Load();
    job = { content: read(url, own), load: own };
    jobs.set(url.href, job);
  }
  try {
    return await load.waitFor(job.content, job.load);
  } finally {
    if (!job.load.isFollowed) {
      if (jobs.get(url.href) === job) jobs.delete(url.href);
      job.load.abort();
    }
  }
}
