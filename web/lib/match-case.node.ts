import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/**
 * The path that Windows or macOS would take this for, which ignore letter case. macOS also ignores how accents are
 * stored.
 */
export function matchCase(path: string): string {
  if (dirname(path) === path || existsSync(path)) return path;
  const folder = matchCase(dirname(path));
  const plain = (name: string) => name.normalize().toLowerCase();
  return join(folder, namesIn(folder).find((name) => plain(name) === plain(basename(path))) ?? basename(path));
}
