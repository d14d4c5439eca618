import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { builtListing, checkedInListing } from '../../scripts/lib/types.mjs';

const read = (path) => readFileSync(join(root, path), 'utf8');

test('the public API is the one that is listed', () => {
  const help =
    'The public API has changed. If that is meant, and breaks no program, run `npm run format` to list it anew.';
  assert.ok(readFileSync(builtListing, 'utf8') === readFileSync(checkedInListing, 'utf8'), help);
});

test('every export, method and accessor is documented', () => {
  const undocumented = readFileSync(builtListing, 'utf8').match(/\(undocumented\)\n *(export|get |\w+\().*/g) ?? [];
  assert.deepEqual(
    undocumented.filter((line) => !line.includes('constructor(')),
    [],
  );
});

test('the types name what the modules export', async () => {
  const declared = [...read('dist/fwgl.d.ts').matchAll(/^export declare (?:abstract )?(?:class|function) (\w+)/gm)].map(
    ([, name]) => name,
  );
  // The game systems' scripts import this one, and programs have no use for it.
  declared.push('_runtime');
  assert.deepEqual(Object.keys(await import('fwgl')), declared.toSorted());
  // The browser's entry must import with no DOM too, as it does when a page is rendered on a server.
  assert.deepEqual(Object.keys(await import('../../dist/fwgl.js')), declared.toSorted());
});

test("TypeScript's declarations of the bound functions match the built modules", async () => {
  const source = read('web/lib/native/api.ts');
  const declared = (...names) =>
    names.flatMap((name) => source.match(new RegExp(`interface ${name}\\b[^}]*`))[0].match(/\w+(?=\()/g)).toSorted();
  const built = async (name) => {
    const { default: start } = await import(join(root, `build/modules/${name}.mjs`));
    const module = await WebAssembly.compile(readFileSync(join(root, `dist/${name}.wasm`)));
    const exports = await start({
      instantiateWasm: (imports, done) => WebAssembly.instantiate(module, imports).then(done),
    });
    return Object.keys(exports)
      .filter((key) => typeof exports[key] === 'function' && key !== 'instantiateWasm')
      .toSorted();
  };
  assert.deepEqual(await built('fwgl'), declared('ExchangeApi', 'EngineApi', 'HotApi'));
  assert.deepEqual(await built('fwgl-formats'), declared('ExchangeApi', 'FormatsApi'));
});

test('TypeScript and the docs know the same kinds and error codes as the engine', () => {
  const kinds = read('web/lib/graph/kinds.ts').match(/(?<=')\w+(?=')/g);
  assert.deepEqual(
    kinds,
    read('engine/scene/kind.hpp')
      .match(/kindNames =\s*"([^"]+)"/)[1]
      .split(' '),
  );
  const codes = read('web/lib/fwgl-error.ts').match(/(?<=\| ')\w+/g);
  for (const code of read('engine/core/error.cpp').match(/(?<=")[A-Z_]+(?=")/g)) assert.ok(codes.includes(code), code);
  assert.deepEqual(
    read('docs/errors.md')
      .match(/(?<=^\| `)[A-Z_2]+(?=`)/gm)
      .toSorted(),
    codes.toSorted(),
  );
});
