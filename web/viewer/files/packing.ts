// A scene that leaves the page must take along the files that only this page can read.
import { zipSync } from 'fflate';
import { t } from '../language.js';
import type { Editor } from '../model/editor.js';
import { absolute, commonFolder, decodePath, encodePath, fileNameOf, isFull, stemOf, wayTo } from './addresses.js';
import { localFolderOf } from './local-files.js';
import { gatherFiles, type NamedFiles, namedBy, readdress } from './named-files.js';

export interface Packed<T> {
  content: T;
  /** What did not go along. */
  warnings: string[];
}

const sourceOf = (href: string): string => localFolderOf(href) ?? new URL(href).origin;

/** Files of one source name each other, so each group has to keep its shape. */
export function groupsOf(hrefs: Iterable<string>): string[][] {
  const groups = new Map<string, string[]>();
  for (const href of hrefs) groups.set(sourceOf(href), [...(groups.get(sourceOf(href)) ?? []), href]);
  return [...groups.values()];
}

/** From the group's own folder. No name that an address had encoded can lead out of that. */
export function pathsOf(group: string[]): string[] {
  const start = commonFolder(group).length;
  const safe = (name: string) => decodePath(name).replace(/[/\\:]|^\.+$/g, '_') || 'file';
  return group.map((href) => href.slice(start).replace(/\?.*/s, '').split('/').map(safe).join('/'));
}

export function assetFolder(attempt: number): string {
  return attempt === 1 ? 'assets/' : `assets/${attempt}/`;
}

/** Only files that have loaded are known. */
export async function settledText(editor: Editor): Promise<string> {
  await editor.stage.peek().scene.ready();
  return editor.currentText();
}

export function toBase64(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(text);
}

function dataUrlOf(href: string, bytes: Uint8Array): string {
  const image = fileNameOf(href)
    .match(/\.(png|jpe?g|gif|webp)$/i)?.[1]
    .toLowerCase()
    .replace('jpg', 'jpeg');
  return `data:${image ? `image/${image}` : 'application/octet-stream'};base64,${toBase64(bytes)}`;
}

/**
 * The scene as one text.
 * @param treat - For each file: to put it inside the text, to name it from the scene's folder, or by its full address.
 */
export async function packText(
  editor: Editor,
  treat: (href: string, written: string) => 'inside' | 'beside' | 'absolute',
): Promise<Packed<string> & { beside: string[] }> {
  const text = await settledText(editor);
  const files = await gatherFiles(text, editor.address, (href) => treat(href, href) === 'inside');
  const [warnings, beside] = [new Set<string>(), new Set<string>()];
  const content = readdress(text, editor.address, (href, written) => {
    const bytes = files.get(href);
    if (bytes && namedBy(href, bytes).length > 0)
      warnings.add(
        t('{name} goes without the files that it names. A zip would hold them.', { name: fileNameOf(href) }),
      );
    if (bytes) return dataUrlOf(href, bytes);
    if (treat(href, written) === 'absolute') return href;
    const way = wayTo(href, editor.address);
    beside.add(decodePath(way));
    return isFull(written) ? way : undefined;
  });
  return { content, warnings: [...warnings], beside: [...beside] };
}

/** Files that were added in the viewer go inside. The others are still named. */
export function packXml(editor: Editor): ReturnType<typeof packText> {
  const home = localFolderOf(editor.address);
  return packText(editor, (href, written) => {
    if (localFolderOf(href)) return localFolderOf(href) === home ? 'beside' : 'inside';
    return isFull(written) && !href.startsWith(absolute('files/')) ? 'absolute' : 'beside';
  });
}

export async function packZip(editor: Editor): Promise<Packed<Uint8Array<ArrayBuffer>>> {
  const text = await settledText(editor);
  const files: NamedFiles = await gatherFiles(text, editor.address);
  let scene = absolute(`./${encodePath(stemOf(editor.address))}.xml`, editor.address);
  while (files.has(scene)) scene = scene.replace(/\.xml$/, '-scene.xml');

  const places = new Map<string, string>();
  for (const [index, group] of groupsOf([scene, ...files.keys()]).entries()) {
    const paths = pathsOf(group);
    const taken = new Set([...places.values()].map((path) => path.toLowerCase()));
    let attempt = 1;
    while (paths.some((path) => taken.has(assetFolder(attempt) + path.toLowerCase()))) attempt++;
    for (const [at, href] of group.entries()) places.set(href, (index === 0 ? '' : assetFolder(attempt)) + paths[at]);
  }
  const placeOf = (href: string) => places.get(href) as string;
  const wayOf = (href: string) => wayTo(`/${encodePath(placeOf(href))}`, `/${encodePath(placeOf(scene))}`);
  const xml = readdress(text, editor.address, (href, written) =>
    decodePath(written) === decodePath(wayOf(href)) ? undefined : wayOf(href),
  );
  const entries = [[scene, new TextEncoder().encode(xml)] as const, ...files];
  const content = zipSync(Object.fromEntries(entries.map(([href, bytes]) => [placeOf(href), bytes])));
  const missing = editor.stage.peek().scene.warnings.filter(({ code }) => /FILE_NOT_FOUND|LOAD_FAILED/.test(code));
  return { content: content as Uint8Array<ArrayBuffer>, warnings: missing.map(({ message }) => message) };
}
