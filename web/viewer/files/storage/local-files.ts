// Files that were picked or dropped. Each batch is a folder at local/<id>/, so that they find each other as on a server.
import { signal } from '@preact/signals';
import { delMany, get, getMany, keys, set } from 'idb-keyval';
import { t } from '../../language.js';
import { decodePath, withoutHash } from '../urls.js';
import { randomId, recordVersion, store } from './database.js';

/** By path, with `/` between its names. */
export type Folder = Map<string, Blob>;

interface FolderRecord {
  version: number;
  time: number;
  files: Folder;
}

const folders = new Map<string, Folder>();
const page = document.baseURI;
const root = new URL('local/', page).href;
const keptUnusedFor = 7 * 24 * 3600 * 1000;

/** Why drafts cannot be stored, or ''. */
export const storageFailure = signal('');

export function reportStorageFailure(error: unknown): void {
  storageFailure.value = t('This browser did not keep a copy of your work ({cause}). Save it before you leave.', {
    cause: String((error as Error)?.name),
  });
}

/** The address of the batch that a file came in. Undefined for a file on a server. */
export function localFolderOf(href: string): string | undefined {
  return href.startsWith(root) ? href.slice(0, href.indexOf('/', root.length) + 1) : undefined;
}

/** @returns The folder's address, from the page's. */
export async function storeFolder(files: Folder): Promise<string> {
  const id = randomId();
  // A picked file is only a pointer to the disk, and cannot be read once it has changed there.
  const copies: Folder = new Map();
  for (const [path, file] of files) copies.set(path, new Blob([await file.arrayBuffer()]));
  folders.set(id, copies);
  try {
    await set(`files:${id}`, { version: recordVersion, time: Date.now(), files: copies }, store());
  } catch (error) {
    reportStorageFailure(error);
  }
  return `local/${id}/`;
}

async function folderOf(id: string): Promise<Folder | undefined> {
  if (folders.has(id)) return folders.get(id);
  try {
    const record = await get<FolderRecord>(`files:${id}`, store());
    if (record?.version === recordVersion && record.files instanceof Map) folders.set(id, record.files);
  } catch {
    // Without storage, there are only this page's folders.
  }
  return folders.get(id);
}

/** As Windows and macOS compare names. */
const plain = (path: string): string => path.normalize().toLowerCase();

async function find(href: string): Promise<Blob | undefined> {
  const [id, ...names] = href
    .slice(root.length)
    .replace(/[?#].*/, '')
    .split('/');
  const path = decodePath(names.join('/'));
  const folder = await folderOf(id);
  if (!folder || folder.has(path)) return folder?.get(path);
  const sameAs = (shorten: (path: string) => string) =>
    [...folder].filter(([other]) => plain(shorten(other)) === plain(shorten(path)));
  const [inOtherCase] = sameAs((whole) => whole);
  // Files that are picked one by one lose their folders.
  const byName = sameAs((whole) => whole.slice(whole.lastIndexOf('/') + 1));
  return (inOtherCase ?? (byName.length === 1 ? byName[0] : undefined))?.[1];
}

/** Every file that has been read, with the headers that it last came with. */
export const fetched = new Map<string, Headers>();

const redirects = new Map<string, string>();

/** Where a file was found to have moved, which is what its own addresses start from. Otherwise the same address. */
export function finalAddress(href: string): string {
  const file = withoutHash(href);
  return (redirects.get(file) ?? file) + href.slice(file.length);
}

function noteFetched(href: string, { headers, redirected, url }: Response): void {
  fetched.set(href, headers);
  redirects.delete(href);
  // An address with a query is likely to be signed, and to expire.
  if (!redirected || url.includes('?')) return;
  fetched.set(url, headers);
  redirects.set(href, url);
}

const fetchFromServer = globalThis.fetch.bind(globalThis);

// The engine reads everything through fetch, so this one place serves every format.
globalThis.fetch = async (input, options) => {
  const { href } = new URL(input instanceof Request ? input.url : input, page);
  let response: Response;
  if (href.startsWith(root)) {
    const file = await find(href);
    response = file
      ? new Response(file, { headers: { 'Content-Length': String(file.size) } })
      : new Response(null, { status: 404 });
  } else response = await fetchFromServer(input, options);
  if (response.ok && !options?.method && href.startsWith('http')) noteFetched(withoutHash(href), response);
  return response;
};

/** Frees the folders that none of the texts names. Recent ones stay, since another tab may have them open. */
export async function forgetUnusedFolders(texts: string[]): Promise<void> {
  const unnamed = (await keys<string>(store())).filter(
    (key) => key.startsWith('files:') && !texts.some((text) => text.includes(key.slice('files:'.length))),
  );
  const records = await getMany<FolderRecord | undefined>(unnamed, store());
  const isStale = (record?: FolderRecord) =>
    record?.version === recordVersion && Date.now() - record.time > keptUnusedFor;
  await delMany(
    unnamed.filter((_, index) => isStale(records[index])),
    store(),
  );
}
