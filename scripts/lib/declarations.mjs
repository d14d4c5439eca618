// Rewrites the declarations that tsc emits as if every member had been written in its own class or interface.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { importPath, typeNamesIn } from './schema/typescript.mjs';

const read = (/** @type {string} */ file) => readFileSync(file, 'utf8');
const resolve = (/** @type {string} */ file, /** @type {string} */ path) =>
  join(dirname(file), path.replace(/\.js$/, '.d.ts'));

/** The module that a file gets a name from: a file or a package. @param {string} file @param {string} name */
function sourceOf(file, name) {
  const text = read(file);
  if (new RegExp(`^export (declare )?(abstract )?(class|interface|type) ${name}\\b`, 'm').test(text)) return file;
  const path = text.match(new RegExp(`^import [^;]*\\b${name}\\b[^;]* from '(.*)'`, 'm'))?.[1];
  return path?.startsWith('.') ? resolve(file, path) : path;
}

/**
 * Puts code from one file in another, with the imports that it needs there.
 * @param {string} code
 * @param {string} from
 * @param {string} to
 * @param {(text: string) => string} insert
 */
function transplant(code, from, to, insert) {
  const imports = typeNamesIn(code).flatMap((name) => {
    const source = !sourceOf(to, name) && sourceOf(from, name);
    if (!source) return [];
    return `import { ${name} } from '${source.endsWith('.d.ts') ? importPath(to, source) : source}';\n`;
  });
  writeFileSync(to, imports.join('') + insert(read(to)));
}

/**
 * API Extractor ignores `declare module`. The schema's members are added that way, and so are those of a base type that
 * name its subclasses, which keeps imports acyclic.
 * @param {string} file
 */
function inlineAugmentations(file) {
  const pattern = /^declare module '(\.\S+)' \{\s*interface (\w+) \{(.*?)\n {4}\}\n\}\n/gms;
  for (const [, path, name, members] of read(file).matchAll(pattern)) {
    const opening = new RegExp(`^export (declare )?(abstract )?(class|interface) ${name}\\b[^{]*\\{`, 'm');
    const insert = (/** @type {string} */ text) =>
      text.replace(opening, (found) => found + members.replace(/^ {4}/gm, ''));
    transplant(members, file, resolve(file, path), insert);
  }
  writeFileSync(file, read(file).replace(pattern, ''));
}

/** Spells out the types of `inlineOptions`, which are not public names. @param {string} file */
function inlineOptionTypes(file) {
  for (const name of new Set(read(file).match(/\b\w+(OptionName|OwnOptions)\b/g))) {
    const source = sourceOf(file, name);
    if (!source || source === file) continue;
    const [, type] = read(source).match(new RegExp(`^export type ${name} = (\\{.*?^\\}|.*?);`, 'ms')) ?? [];
    const use = new RegExp(`(?<!^import .*)\\b${name}\\b`, 'gm');
    transplant(type, source, file, (text) => text.replace(use, () => type.replaceAll('\n', '\n    ')));
  }
}

/** @param {string} folder */
export function flattenDeclarations(folder) {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.d.ts'));
  for (const name of names) inlineAugmentations(join(folder, name));
  for (const name of names) inlineOptionTypes(join(folder, name));
}
