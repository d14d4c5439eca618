// An exported scene must take along the files that only this page can read.
import { zipSync } from 'fflate';
import { XMLWriter } from 'fwgl';
import { addDefaultLighting } from '../../../shared/default-lighting.js';
import { autoExposure, statesExposure } from '../../../shared/exposure.js';
import { isModelName } from '../../../shared/file-kinds.js';
import { boundingSphere } from '../../../shared/framing.js';
import type { Editor } from '../../model/editor.js';
import { lessonScenes, sampleScenes } from '../../model/samples.js';
import { localFolderOf } from '../storage/local-files.js';
import { absolute, commonFolder, decodePath, encodePath, fileNameOf, isHttpUrl, relativeUrl, stemOf } from '../urls.js';
import { type FileContents, gatherFiles, rewriteUrls, sceneDependencies } from './dependencies.js';
import { embedFiles } from './embedding.js';

export interface Packed<T> {
  content: T;
  /** What was left out. */
  warnings: string[];
}

const sourceOf = (href: string): string => localFolderOf(href) ?? new URL(href).origin;

/** Files of one origin or picked folder refer to each other, so each group keeps its folder structure. */
export function groupsOf(hrefs: Iterable<string>): string[][] {
  const groups = new Map<string, string[]>();
  for (const href of hrefs) groups.set(sourceOf(href), [...(groups.get(sourceOf(href)) ?? []), href]);
  return [...groups.values()];
}

/** Paths relative to the group's folder. Decoded names are sanitised, so none can lead out of it. */
export function pathsOf(group: string[]): string[] {
  const start = commonFolder(group).length;
  const safe = (name: string) => decodePath(name).replace(/[/\\:]|^\.+$/g, '_') || 'file';
  return group.map((href) => href.slice(start).replace(/\?.*/s, '').split('/').map(safe).join('/'));
}

export function assetFolder(attempt: number): string {
  return attempt === 1 ? 'assets/' : `assets/${attempt}/`;
}

/** The XML, once all of its files have loaded, since only those are known as dependencies. */
export async function settledText(editor: Editor): Promise<string> {
  await editor.live.peek().scene.ready();
  return editor.currentText();
}

/** With the default lighting written in, for a reader that would add none. */
export function litText(editor: Editor): Promise<string> {
  return editor.withCopy(async (scene) => {
    const exposure = statesExposure(scene) ? 1 : autoExposure(scene);
    addDefaultLighting(scene, boundingSphere(scene.bounds()), exposure);
    await scene.ready();
    return new XMLWriter().write(scene);
  });
}

const isModelFile = (href: string): boolean => isModelName(fileNameOf(href));

/** A scene file is saved as written. A scene that is made from a model gets the default lighting written in. */
export function textToSave(editor: Editor): Promise<string> {
  return isModelFile(editor.address) && !editor.problem.peek() ? litText(editor) : settledText(editor);
}

/** One of the samples' files, which the user has no copy of. */
export function isBuiltIn(href: string): boolean {
  return ['scenes/', 'games/'].some((folder) => href.startsWith(absolute(folder)));
}

/**
 * The scene as one text.
 * @param treat - For each file: to put it inside the text, to name it from the scene's folder, or by its full address.
 */
export async function packText(
  text: string,
  from: string,
  treat: (href: string, written: string) => 'inside' | 'beside' | 'absolute',
): Promise<{ content: string; beside: string[] }> {
  const embedded = await embedFiles(text, from, (href, written) => treat(href, written) === 'inside');
  const beside = new Set<string>();
  const content = await rewriteUrls(embedded, from, (href, written) => {
    if (treat(href, written) === 'absolute') return href;
    beside.add(href);
    return isHttpUrl(written) ? relativeUrl(href, from) : undefined;
  });
  // A picked model's own files are needed too.
  for (const href of (await gatherFiles(beside, (each) => localFolderOf(each) !== undefined)).keys()) beside.add(href);
  return { content, beside: Array.from(beside, (href) => decodePath(relativeUrl(href, from))) };
}

/** Files that came with a user's scene keep their addresses, so that the download can replace it. Others are embedded. */
export async function packXml(editor: Editor): ReturnType<typeof packText> {
  const { address } = editor;
  const home = isModelFile(address) ? undefined : localFolderOf(address);
  const isSample = [...sampleScenes, ...lessonScenes].some(({ url }) => absolute(url) === address);
  return packText(await textToSave(editor), address, (href, written) => {
    if (localFolderOf(href)) return localFolderOf(href) === home ? 'beside' : 'inside';
    if (isBuiltIn(href) && (isSample || isHttpUrl(written))) return 'inside';
    return isHttpUrl(written) && !href.startsWith(absolute('files/')) ? 'absolute' : 'beside';
  });
}

export async function packZip(editor: Editor): Promise<Packed<Uint8Array<ArrayBuffer>>> {
  const text = await textToSave(editor);
  const files: FileContents = await gatherFiles(await sceneDependencies(text, editor.address));
  let scene = absolute(`./${encodePath(stemOf(editor.address))}.xml`, editor.address);
  while (files.has(scene)) scene = scene.replace(/\.xml$/, '-scene.xml');

  const destinations = new Map<string, string>();
  for (const [index, group] of groupsOf([scene, ...files.keys()]).entries()) {
    const paths = pathsOf(group);
    const taken = new Set([...destinations.values()].map((path) => path.toLowerCase()));
    let attempt = 1;
    while (paths.some((path) => taken.has(assetFolder(attempt) + path.toLowerCase()))) attempt++;
    for (const [at, href] of group.entries())
      destinations.set(href, (index === 0 ? '' : assetFolder(attempt)) + paths[at]);
  }
  const destinationOf = (href: string) => destinations.get(href) as string;
  const relativeUrlOf = (href: string) =>
    relativeUrl(`/${encodePath(destinationOf(href))}`, `/${encodePath(destinationOf(scene))}`);
  const xml = await rewriteUrls(text, editor.address, (href, written) =>
    decodePath(written) === decodePath(relativeUrlOf(href)) ? undefined : relativeUrlOf(href),
  );
  const entries = [[scene, new TextEncoder().encode(xml)] as const, ...files];
  const content = zipSync(Object.fromEntries(entries.map(([href, bytes]) => [destinationOf(href), bytes])));
  const missing = editor.live.peek().scene.warnings.filter(({ code }) => /FILE_NOT_FOUND|LOAD_FAILED/.test(code));
  return { content: content as Uint8Array<ArrayBuffer>, warnings: missing.map(({ message }) => message) };
}
