// The client of `fwgl view`'s server.
import { savableName } from '../../shared/file-kinds.js';
import { type ProjectListing, projectMetaName, replaceableHeader, tokenHeader } from '../../shared/project-listing.js';
import { t } from '../language.js';
import type { Editor } from '../model/editor.js';
import { gatherFiles, rewriteUrls, sceneDependencies } from './export/dependencies.js';
import { embedFiles } from './export/embedding.js';
import { assetFolder, groupsOf, isBuiltIn, pathsOf, settledText, textToSave } from './export/packing.js';
import { localFolderOf } from './storage/local-files.js';
import { absolute, encodePath, fileNameOf, isHttpUrl, relativeUrl } from './urls.js';

/** The server would have lost something by saving. */
export class Conflict extends Error {}

export function isProjectFile(href: string): boolean {
  return document.querySelector(`meta[name="${projectMetaName}"]`) !== null && href.startsWith(absolute('files/'));
}

/** Undefined unless `fwgl view` is serving a file or a folder. */
export async function fetchProject(): Promise<ProjectListing | undefined> {
  if (!isProjectFile(absolute('files/'))) return undefined;
  try {
    return (await (await fetch('project.json')).json()) ?? undefined;
  } catch {
    return undefined;
  }
}

/** For a save over whatever is there. A file that has been deleted has no ETag, and is created again. */
export async function stateOnDisk(href: string): Promise<{ etag?: string; isReplaceable: boolean }> {
  const { ok, headers } = await fetch(href, { method: 'HEAD' });
  return { etag: headers.get('etag') ?? undefined, isReplaceable: !ok || headers.get(replaceableHeader) === 'true' };
}

/** What was picked in the viewer, or came with it as a sample. */
function isViewerFile(href: string): boolean {
  return localFolderOf(href) !== undefined || isBuiltIn(href);
}

/** The server writes only files of known kinds. Any other goes inside the scene, with the model that names it. */
async function embedUnsavable(text: string, from: string): Promise<string> {
  const unsavable = new Set<string>();
  for (const href of new Set(await sceneDependencies(text, from))) {
    const files = await gatherFiles([href], isViewerFile);
    if ([...files.keys()].some((each) => !savableName.test(fileNameOf(each)))) unsavable.add(href);
  }
  return embedFiles(text, from, (href) => unsavable.has(href));
}

/** @returns The file's new ETag. */
async function put(href: string, body: BodyInit, token: string, ifMatch?: string): Promise<string> {
  const headers = { [tokenHeader]: token, ...(ifMatch && { 'If-Match': ifMatch }) };
  const response = await fetch(href, { method: 'PUT', headers, body });
  if (response.ok) return response.headers.get('etag') ?? '';
  const name = fileNameOf(href);
  const message = `${t('{name} was not saved.', { name })} ${await response.text()}`;
  throw response.status === 412 ? new Conflict(message) : new Error(message);
}

/** Uploads them into the first assets folder in which they replace nothing. */
async function putGroup(
  group: string[],
  bytesOf: (href: string) => BodyInit,
  scene: string,
  token: string,
): Promise<string[]> {
  const paths = pathsOf(group);
  for (let attempt = 1; ; attempt++) {
    const destinations = paths.map((path) => absolute(assetFolder(attempt) + encodePath(path), scene));
    try {
      for (const [at, href] of group.entries()) await put(destinations[at], bytesOf(href), token);
      return destinations;
    } catch (error) {
      if (!(error instanceof Conflict) || attempt === 100) throw error;
    }
  }
}

/**
 * Writes the scene to the project's folder, with the files that only the viewer has in `assets/` beside it.
 * @param ifMatch - The ETag of the file that it replaces, if it is to replace one.
 * @returns The editor's text, what it became in the file, and the file's ETag.
 */
export async function saveToProject(
  editor: Editor,
  target: string,
  ifMatch?: string,
): Promise<{ before: string; text: string; etag: string }> {
  // Asked for each time, since the server may have been started again.
  const token = (await fetchProject())?.token;
  if (!token)
    throw new Error(
      t('Nothing was saved, because fwgl view is no longer running. Start it again, or download the XML.'),
    );
  const before = await settledText(editor);
  const whole = await embedUnsavable(await textToSave(editor), editor.address);
  const files = await gatherFiles(await sceneDependencies(whole, editor.address), isViewerFile);
  const destinations = new Map<string, string>();
  for (const group of groupsOf(files.keys())) {
    const made = await putGroup(group, (href) => files.get(href) as BodyInit, target, token);
    for (const [at, href] of group.entries()) destinations.set(href, made[at]);
  }
  const text = await rewriteUrls(whole, editor.address, (href, written) => {
    const destination = destinations.get(href) ?? href;
    if (!isProjectFile(destination)) return isHttpUrl(written) ? undefined : href;
    const staysRight =
      destination === href && !isHttpUrl(written) && absolute('.', target) === absolute('.', editor.address);
    return staysRight ? undefined : relativeUrl(destination, target);
  });
  return { before, text, etag: await put(target, text, token, ifMatch) };
}
