// Whether one file names another. The formats are many, but all of them spell out their paths.

import { readFileSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { escapeXml } from '../lib/xml-entities.js';
import { looseText } from '../shared/file-kinds.js';

const plain = (text: string): string => text.normalize().toLowerCase().replaceAll('\\', '/');

function contentOf(path: string): string {
  try {
    return plain(looseText(readFileSync(path)).replaceAll('\\\\', '/').replaceAll('\\/', '/'));
  } catch {
    return '';
  }
}

/** The relative paths that could name it, or its bare name if it is where the loader searches for a missing file. */
function spellingsOf(target: string, folder: string): string[] {
  const isUnder = (other: string) => !relative(other, target).startsWith(`..${sep}`);
  if (isUnder(folder) || plain(dirname(target)) === plain(join(folder, '../textures'))) return [basename(target)];
  return ['..', '../..', '../../..'].map((up) => `${up}/${relative(join(folder, up), target)}`);
}

export function mentionsFile(file: string, target: string): boolean {
  // An OBJ whose MTL is missing falls back on the one with its own name.
  if (plain(target) === plain(file.replace(/\.obj$/i, '.mtl'))) return true;
  const content = contentOf(file);
  const isNamed = (path: string) => {
    const literal = plain(path).replace(/[$()*+.?[\]^{|}]/g, '\\$&');
    return new RegExp(`(?<![\\w.-])${path.startsWith('..') ? '(?<!\\.\\./)' : ''}${literal}`).test(content);
  };
  return spellingsOf(target, dirname(file))
    .map((path) => path.split(sep).join('/'))
    .some((path) => [path, encodeURI(path), escapeXml(path)].some(isNamed));
}
