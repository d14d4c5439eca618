// From what was picked or dropped to a folder of files, and the scenes in it.
import { unzipSync } from 'fflate';
import { dialectOf, looseText, openableName } from '../../shared/file-kinds.js';
import { t } from '../language.js';
import type { Folder } from './storage/local-files.js';

const maxFiles = 10_000;
const maxBytes = 500 * 2 ** 20;

const isIgnored = (path: string): boolean => /(^|\/)(__MACOSX|node_modules|\.[^/]*)(\/|$)/.test(path);

function checkSize(count: number, bytes: number): void {
  if (count > maxFiles || bytes > maxBytes)
    throw new Error(t('That is more than 10,000 files or 500 MB. Pick the scene and its own files.'));
}

export function folderOfPicked(files: Iterable<File>): Folder {
  return new Map(Array.from(files, (file) => [file.webkitRelativePath || file.name, file]));
}

async function readEntry(entry: FileSystemEntry, into: Folder): Promise<void> {
  if (isIgnored(entry.name)) return;
  checkSize(into.size, 0);
  if (entry.isFile) {
    into.set(
      entry.fullPath.slice(1),
      await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail)),
    );
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A folder is listed a hundred entries at a time.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (some.length === 0) return;
    for (const child of some) await readEntry(child, into);
  }
}

/** To be called during the drop event, after which its data is gone. */
export async function folderOfDropped({ items, files }: DataTransfer): Promise<Folder> {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (!entries.some((entry) => entry.isDirectory)) return folderOfPicked(files);
  const folder: Folder = new Map();
  for (const entry of entries) await readEntry(entry, folder);
  return folder;
}

async function unzip(name: string, zip: Blob): Promise<[string, Blob][]> {
  checkSize(1, zip.size);
  let [count, bytes] = [0, 0];
  const pathOf = (entry: string) => entry.replaceAll('\\', '/').replace(/^(\.?\/)+/, '');
  try {
    const entries = unzipSync(new Uint8Array(await zip.arrayBuffer()), {
      filter: ({ name, size, originalSize }) => {
        if (pathOf(name).endsWith('/') || isIgnored(pathOf(name))) return false;
        bytes += Math.max(size, originalSize);
        checkSize(++count, bytes);
        return true;
      },
    });
    return Object.entries(entries).map(([entry, content]) => [pathOf(entry), new Blob([content as BlobPart])]);
  } catch (error) {
    checkSize(count, bytes);
    throw new Error(t('{name} cannot be read as a zip ({cause}).', { name, cause: (error as Error).message }));
  }
}

/** Zips are opened, unless they only lie beside something that can be shown. */
export async function unpack(picked: Folder): Promise<Folder> {
  const kept = [...picked].filter(([path]) => !isIgnored(path));
  const opensZips = !kept.some(([path]) => openableName.test(path));
  const files: Folder = new Map();
  for (const [path, file] of kept) {
    if (!/\.zip$/i.test(path)) files.set(path, file);
    else if (opensZips) for (const [inner, content] of await unzip(path, file)) files.set(inner, content);
  }
  checkSize(
    files.size,
    [...files.values()].reduce((sum, { size }) => sum + size, 0),
  );
  return files;
}

/** What could be opened, scenes before models, and without those that are only parts of another. */
export async function scenesIn(files: Folder): Promise<string[]> {
  const openable = [...files.keys()].filter((path) => openableName.test(path)).sort();
  const scenes = new Map<string, string>();
  const models: string[] = [];
  for (const path of openable) {
    if (!/(?<!\.mesh)\.xml$/i.test(path)) models.push(path);
    else {
      const text = looseText(new Uint8Array(await (files.get(path) as Blob).arrayBuffer()));
      if (dialectOf(text)) scenes.set(path, text.replace(/<!--[\s\S]*?-->/g, '').toLowerCase());
    }
  }
  const isPart = (path: string) => {
    const name = path.replace(/.*\//, '').toLowerCase();
    const spellings = [name, encodeURIComponent(name).toLowerCase()].flatMap((each) =>
      [...'"\'/\\'].map((mark) => mark + each),
    );
    return [...scenes].some(([other, text]) => other !== path && spellings.some((each) => text.includes(each)));
  };
  const all = [...scenes.keys(), ...models];
  // What is left is opened all the same, so that the loader can say what is wrong with it.
  const alone = files.size === 1 ? [...files.keys()] : [];
  return [all.filter((path) => !isPart(path)), all, openable, alone].find((paths) => paths.length > 0) ?? [];
}
