// Reads which files of web/lib import which, for the test of its layers.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { root } from '../../scripts/lib/shell.mjs';

const library = join(root, 'web/lib');
const { paths } = JSON.parse(readFileSync(join(root, 'tsconfig.json'), 'utf8')).compilerOptions;

/** The text of each source file of the library, by its path in there. JavaScript is listed as .ts, as it is resolved. */
export function readLibrary() {
  const names = readdirSync(library, { recursive: true }).filter((name) => /\.[jt]s$/.test(name));
  return new Map(names.map((name) => [name.replace(/js$/, 'ts'), readFileSync(join(library, name), 'utf8')]));
}

/** Undefined for a package, Emscripten's scripts and shaders. */
function resolve(file, specifier) {
  if (specifier.startsWith('.')) {
    return specifier.endsWith('.js') ? join(dirname(file), specifier).replace(/js$/, 'ts') : undefined;
  }
  const [, prefix, name] = specifier.match(/^(.*?\/)(.*)/) ?? [];
  const target = paths[specifier]?.[0] ?? paths[`${prefix}*`]?.[0].replace('*', name);
  return target && relative(library, join(root, target));
}

/** Static imports and re-exports, `import()` as a call or a type, bare imports, and module augmentations. */
const importPattern =
  /^(?:import|export) ([^;']*) from '([^']+)'|(?:\bimport\(\s*|^import |^declare module )'([^']+)'/gm;

function clausesIn(text) {
  const code = text.replace(/^\s*(\/\/|\/?\*).*/gm, '');
  return Array.from(code.matchAll(importPattern), ([whole, clause = '', from, other]) => ({
    specifier: from ?? other,
    names: clause.replace(/ as \w+/g, '').match(/\w+(?=,|\s*\})/g) ?? [],
    exported: clause.match(/\w+(?=,|\s*\})/g) ?? [],
    isBundled: /^import '/.test(whole) || (from !== undefined && !clause.startsWith('type ')),
  }));
}

/**
 * Every import, as `{ file, used, isBundled }`. One that is bundled is static, relative and not only of types.
 * `fwgl` is a list of names and no code, so an import from it is one of the files that define those names.
 */
export function importsOf(sources) {
  const definers = new Map(
    clausesIn(sources.get('index.ts')).flatMap(({ specifier, exported }) =>
      exported.map((name) => [name, resolve('index.ts', specifier)]),
    ),
  );
  return [...sources].flatMap(([file, text]) =>
    clausesIn(text).flatMap(({ specifier, names, isBundled }) => {
      const isByName = specifier === 'fwgl' && names.length > 0;
      const targets = isByName ? names.map((name) => definers.get(name) ?? name) : (resolve(file, specifier) ?? []);
      return [targets].flat().map((used) => {
        assert.ok(sources.has(used), `${file} imports ${used}, which was not found`);
        return { file, used, isBundled: isBundled && specifier.startsWith('.') };
      });
    }),
  );
}

/** The files of the first cycle, with its first again at the end; or an empty list. */
export function findCycle(imports) {
  const usedBy = new Map();
  for (const { file, used } of imports) usedBy.set(file, [...(usedBy.get(file) ?? []), used]);
  const cleared = new Set();
  const search = (file, path) => {
    if (path.includes(file)) return [...path.slice(path.indexOf(file)), file];
    if (cleared.has(file)) return undefined;
    for (const used of usedBy.get(file) ?? []) {
      const cycle = search(used, [...path, file]);
      if (cycle) return cycle;
    }
    cleared.add(file);
  };
  return [...usedBy.keys()].reduce((cycle, file) => cycle ?? search(file, []), undefined) ?? [];
}
