// Fetches and parses a file, once for all the loads that want it at the same time.
import { type FwglError, inPlace, inPlaceLater } from '../errors.js';
import { Load, nameOf } from '../files.js';
import { prefetchEnginePart } from '../native/engine.js';
import { loadModelReaders, prefetchFormats, startFormats } from '../native/formats.js';
import { checkExtension, type FileType, typeOf } from './file-types.js';
import { findFile } from './find-file.js';

/** A scene's text, or else an archive in pieces. */
export interface Content {
  type: FileType;
  pieces: Uint8Array[];
  warnings: FwglError[];
}

interface Job {
  content: Promise<Content>;
  load: Load;
  controller: AbortController;
}

const jobs = new Map<string, Job>();

/** @param url - What tells its type if its content does not, and what the files that it names are found from. */
export function parseContent(bytes: Uint8Array, name: string, url: URL, load: Load): Promise<Content> {
  return inPlaceLater(name, async () => {
    checkExtension(url);
    const type = typeOf(bytes, url);
    if (type === 'archive' || type === 'scene') return { type, pieces: [bytes], warnings: [] };
    const [{ readModel }, formats] = await Promise.all([loadModelReaders(), startFormats(type === 'gltf')]);
    const find = (reference: string, isPath: boolean) => findFile(reference, url, isPath, (each) => load.read(each));
    return { type, ...(await readModel(type, bytes, { formats, url, load, find })) };
  });
}

async function read(url: URL, load: Load): Promise<Content> {
  inPlace(nameOf(url), () => checkExtension(url));
  const [, ending, gltfEnding] = url.pathname.match(/\.(obj|stl|ply|xml|(gltf|glb))$/i) ?? [];
  if (ending?.toLowerCase() === 'xml') prefetchEnginePart('xml');
  else if (ending) prefetchFormats(gltfEnding !== undefined);
  return parseContent(await load.read(url), nameOf(url), url, load);
}

export async function readContent(url: URL, load: Load): Promise<Content> {
  load.checkAborted();
  let job = jobs.get(url.href);
  if (!job) {
    const controller = new AbortController();
    const own = new Load({ signal: controller.signal });
    job = { content: read(url, own), load: own, controller };
    jobs.set(url.href, job);
  }
  try {
    return await load.follow(job.load, job.content);
  } finally {
    if (!job.load.isFollowed && jobs.get(url.href) === job) {
      jobs.delete(url.href);
      job.controller.abort();
    }
  }
}
