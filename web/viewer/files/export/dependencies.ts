// The files that a scene needs, and how its text names them.

import { escapeXml } from '../../../lib/xml-entities.js';
import { imageName, looseText } from '../../../shared/file-kinds.js';
import { t } from '../../language.js';
import { type Attribute, allTags, loadXmlParser } from '../../source/tags.js';
import { fetched, finalAddress, localFolderOf } from '../storage/local-files.js';
import { absolute, commonFolder, decodePath, encodePath, fileNameOf, isHttpUrl, withoutHash } from '../urls.js';
import { readGltf } from './gltf-uris.js';

export type FileContents = Map<string, Uint8Array<ArrayBuffer>>;

type FileAttribute = Pick<Attribute, 'valueFrom' | 'to'> & { href: string; written: string };

const textAttributes = /^(id|text|name|part|description|material|camera)$/i;

/** The loader searches nearby folders for a missing file. This is the one that it found. */
function nearest(name: string, from: string): string | undefined {
  const closeness = (href: string) => commonFolder([href, from]).length;
  return [...fetched.keys()]
    .filter((href) => fileNameOf(href).toLowerCase() === name.toLowerCase())
    .sort((a, b) => closeness(b) - closeness(a))[0];
}

function fileAt(address: string, from: string): string | undefined {
  if (address.length > 2000 || /^(data:|#|$)/.test(address)) return undefined;
  const href = withoutHash(absolute(address.replaceAll('\\', '/'), from));
  if (fetched.has(href)) return imageName.test(href) ? href : finalAddress(href);
  if (!imageName.test(href) || isHttpUrl(address)) return undefined;
  const moved = nearest(fileNameOf(href), from);
  return moved && [href, absolute('../', from)].some((each) => moved.startsWith(commonFolder([each, from])))
    ? moved
    : undefined;
}

/** Where the loader found a buffer or an image of the glTF at `from`. */
export function resourceAt(uri: string, from: string): string | undefined {
  const path = uri.replaceAll('\\', '/');
  const spellings = [path, encodePath(decodePath(path))].map((each) => absolute(each, from));
  const exact = spellings.find((href) => fetched.has(href));
  if (exact || isHttpUrl(uri)) return exact;
  const moved = nearest(decodePath(path.replace(/.*\//s, '')), from);
  return moved?.startsWith(localFolderOf(from) ?? absolute('../', from)) ? moved : undefined;
}

/** The attributes of a scene's text that name a file which has loaded. */
export async function fileAttributes(xml: string, from: string): Promise<FileAttribute[]> {
  await loadXmlParser();
  return allTags(xml).flatMap(({ attributes }) =>
    attributes.flatMap(({ name, value, valueFrom, to }) => {
      const written = value.trim();
      const href = !textAttributes.test(name) && fileAt(written, from);
      return href ? { href, written, valueFrom, to } : [];
    }),
  );
}

/**
 * Changes the addresses in a scene's text, and nothing else of it.
 * @param change - Is given each file that has loaded, and its address as written. Undefined keeps that.
 */
export async function rewriteUrls(
  xml: string,
  from: string,
  change: (href: string, written: string) => string | undefined,
): Promise<string> {
  let [result, copied] = ['', 0];
  for (const { href, written, valueFrom, to } of await fileAttributes(xml, from)) {
    const changed = change(href, written);
    if (!changed) continue;
    const hash = written.includes('#') ? written.slice(written.indexOf('#')) : '';
    result += `${xml.slice(copied, valueFrom)}"${escapeXml(changed + hash)}"`;
    copied = to;
  }
  return result + xml.slice(copied);
}

export async function sceneDependencies(xml: string, from: string): Promise<string[]> {
  return (await fileAttributes(xml, from)).map(({ href }) => href);
}

/** Searches the model's bytes for the names of loaded files, and for those that its own name implies. */
function modelDependencies(content: string, from: string): string[] {
  const implied = fileNameOf(from)
    .replace(/\.obj$/i, '.mtl')
    .replace(/(.*)\.md2$/i, '$1.png $1.jpg $1.tga $1.bmp');
  const lower = `${content} ${implied}`.toLowerCase();
  const mentions = (name: string) => [name, encodePath(name)].some((each) => lower.includes(each.toLowerCase()));
  const home = absolute('../../', from);
  return [...fetched.keys()].filter((href) => {
    const name = fileNameOf(href);
    if (href === from || !name.includes('.') || !mentions(name)) return false;
    const closeness = (other = '') => commonFolder([other, from]).length;
    return href.startsWith(home) && closeness(href) === closeness(nearest(name, from));
  });
}

export async function dependenciesOf(href: string, bytes: Uint8Array): Promise<string[]> {
  if (imageName.test(fileNameOf(href))) return [];
  const gltf = readGltf(bytes);
  if (gltf) return gltf.resources.flatMap(({ uri }) => resourceAt(uri, href) ?? []);
  const content = looseText(bytes);
  return /(?<!\.mesh)\.xml$/i.test(fileNameOf(href))
    ? sceneDependencies(content, href)
    : modelDependencies(content, href);
}

export async function readFile(href: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(href);
  if (!response.ok)
    throw new Error(t('{href} can no longer be read (HTTP {status}).', { href, status: response.status }));
  return new Uint8Array(await response.arrayBuffer());
}

/** These files and their transitive dependencies, so far as they have loaded and are wanted. */
export async function gatherFiles(hrefs: Iterable<string>, isWanted = (_href: string) => true): Promise<FileContents> {
  const files: FileContents = new Map();
  const waiting = new Set(hrefs);
  for (const href of waiting) {
    if (!isWanted(href)) continue;
    const bytes = await readFile(href);
    files.set(href, bytes);
    for (const other of await dependenciesOf(href, bytes)) waiting.add(other);
  }
  return files;
}
