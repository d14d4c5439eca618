// What the package's declarations and their comments say, as API Extractor reads them.
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from './cache.mjs';
import { root } from './shell.mjs';
import { systems } from './systems.mjs';
import { extract, types } from './types.mjs';

/**
 * @typedef {object} Item
 * @property {string} kind
 * @property {string} [name]
 * @property {string} canonicalReference
 * @property {string} docComment
 * @property {{ kind: string, text: string }[]} excerptTokens
 * @property {{ startIndex: number }} [extendsTokenRange]
 * @property {{ startIndex: number }[]} [extendsTokenRanges]
 * @property {boolean} [isStatic]
 * @property {Item[]} [members]
 */

/**
 * @typedef {object} Entry A class, a function, an interface or a type.
 * @property {Item} item
 * @property {string} name
 * @property {string} module
 * @property {string} path
 * @property {boolean} isExported Base classes are not.
 */

const modules = {
  fwgl: 'fwgl',
  ...Object.fromEntries(
    ['math', 'react', ...systems, 'element', 'import'].map((name) => [`fwgl/${name}`, `fwgl-${name}`]),
  ),
};

/**
 * Declarations add a number to a name that the browser has too.
 * @param {string} name
 */
export function plainName(name) {
  return name.replace(/_\d+$/, '');
}

/**
 * Reading takes seconds, so each reading is kept.
 * @param {string} name
 * @returns {Promise<Item>}
 */
async function readModule(name) {
  const declarations = join(root, `dist/${name}.d.ts`);
  const kept = join(root, `build/api-model/${digest(readFileSync(declarations))}.api.json`);
  if (!existsSync(kept)) {
    const isSystem = ['math', 'react', ...systems].includes(name.slice(5));
    const entry = isSystem ? join(types, `${name}.d.ts`) : declarations;
    if (isSystem) cpSync(declarations, entry);
    await extract(entry, {
      docModel: { enabled: true, apiJsonFilePath: kept, includeForgottenExports: name === 'fwgl' || isSystem },
    });
  }
  return JSON.parse(readFileSync(kept, 'utf8'));
}

/**
 * An interface with a class's name adds to that class, so the two share a page.
 * @param {Item[]} items
 * @returns {Item[]}
 */
function mergeDeclarations(items) {
  const twinOf = (/** @type {Item} */ { name }, /** @type {string} */ kind) =>
    items.find((other) => other.name === name && other.kind === kind);
  return items.flatMap((item) => {
    if (item.kind === 'Interface' && twinOf(item, 'Class')) return [];
    const added = item.kind === 'Class' && twinOf(item, 'Interface');
    if (!added) return item;
    const addedMembers = (added.extendsTokenRanges ?? []).flatMap(({ startIndex }) => {
      const base = items.find(({ name }) => name === added.excerptTokens[startIndex].text);
      return base?.members ?? [];
    });
    return { ...item, members: [...(item.members ?? []), ...(added.members ?? []), ...addedMembers] };
  });
}

export async function readApi() {
  /** @type {Entry[]} */
  const entries = [];
  let introduction = '';
  for (const [module, file] of Object.entries(modules)) {
    const { docComment, members = [] } = await readModule(file);
    introduction ||= docComment;
    for (const item of mergeDeclarations(members[0].members ?? [])) {
      const name = plainName(item.name ?? '');
      // Names that differ only in case would be one file on some disks, so functions are marked.
      const page = [module.split('/')[1], item.kind === 'Function' && 'function', name].filter(Boolean).join('-');
      entries.push({
        item,
        name,
        module,
        path: `api/${page}.html`,
        isExported: !item.canonicalReference.includes('!~'),
      });
    }
  }
  return { introduction, entries };
}
