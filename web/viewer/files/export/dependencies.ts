// The files that a scene needs, and how its text names them.
import { imageName, looseText } from '../../../shared/file-kinds.js';
import { t } from '../../language.js';
import { escapeXml, unescapeXml } from '../../source/entities.js';
import { fetched, finalAddress, localFolderOf } from '../storage/local-files.js';
import { absolute, commonFolder, decodePath, encodePath, fileNameOf, isHttpUrl, withoutHash } from '../urls.js';
import { readGltf } from './gltf-uris.js';

export type FileContents = Map<string, Uint8Array<ArrayBuffer>>;

const commentOrAttribute = /<!--[\s\S]*?-->|([\w:-]+)(\s*=\s*)("[^"<]*"|'[^'<]*')/g;
const words = /^(id|text|name|part|description|material|camera)$/i;

/** The loader looks about for a file that is not where it is said to be. This is the one that it found. */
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

/**
 * Changes the addresses in a scene's text, and nothing else of it.
 * @param change - Is given each file that has loaded, and its address as written. Undefined keeps that.
 */
export function rewriteUrls(
  xml: string,
  from: string,
  change: (href: string, written: string) => string | undefined,
): string {
  return xml.replace(commentOrAttribute, (whole, name?: string, equals?: string, quoted?: string) => {
    if (!name || !quoted || words.test(name)) return whole;
    const written = unescapeXml(quoted.slice(1, -1)).trim();
    const href = fileAt(written, from);
    const changed = href && change(href, written);
    if (!changed) return whole;
    const part = written.includes('#') ? written.slice(written.indexOf('#')) : '';
    return `${name}${equals}"${escapeXml(changed + part)}"`;
  });
}

export function sceneDependencies(xml: string, from: string): string[] {
  const found: string[] = [];
  rewriteUrls(xml, from, (href) => void found.push(href));
  return found;
}

/** Every format of model spells out the names of its files, but for those that the loader finds by the model's own. */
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

export function dependenciesOf(href: string, bytes: Uint8Array): string[] {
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

/** These files, and those that they name in turn, so far as they have loaded and are wanted. */
export async function gatherFiles(hrefs: Iterable<string>, isWanted = (_href: string) => true): Promise<FileContents> {
  const files: FileContents = new Map();
  const waiting = new Set(hrefs);
  for (const href of waiting) {
    if (!isWanted(href)) continue;
    const bytes = await readFile(href);
    files.set(href, bytes);
    for (const other of dependenciesOf(href, bytes)) waiting.add(other);
  }
  return files;
}
