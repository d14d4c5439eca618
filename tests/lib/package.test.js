import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { engineParts } from '../../scripts/lib/parts.mjs';
import { root } from '../../scripts/lib/shell.mjs';
import { builtListing, checkedInListing } from '../../scripts/lib/types.mjs';

const read = (path) => readFileSync(join(root, path), 'utf8');
const compiled = (name) => WebAssembly.compile(readFileSync(join(root, `dist/${name}.wasm`)));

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
  const built = async (name, parts = []) => {
    const { default: start } = await import(join(root, `build/modules/${name}.mjs`));
    const module = await compiled(name);
    const exports = await start({
      instantiateWasm: (imports, done) => WebAssembly.instantiate(module, imports).then((made) => done(made, module)),
    }).then(async (started) => {
      for (const part of parts) started.loadWebAssemblyModule(await compiled(`fwgl-${part}`), {});
      return started;
    });
    return Object.keys(exports)
      .filter(
        (key) => typeof exports[key] === 'function' && !['instantiateWasm', 'loadWebAssemblyModule'].includes(key),
      )
      .toSorted();
  };
  assert.deepEqual(await built('fwgl-core', engineParts), declared('ExchangeApi', 'EngineApi', 'HotApi'));
  assert.deepEqual(await built('fwgl-formats'), declared('ExchangeApi', 'FormatsApi'));
});

test('the main module imports nothing from its parts, and a part nothing that the main module lacks', async () => {
  const main = await compiled('fwgl-core');
  const imported = WebAssembly.Module.imports(main).map(({ name }) => name);
  assert.deepEqual(
    imported.filter((name) => name.startsWith('_Z')),
    [],
  );
  // Emscripten's script gives each part its place in memory, and the WebGL functions that only parts call.
  const fromScript = ['__memory_base', '__table_base', ...read('build/modules/fwgl-core.mjs').match(/\bgl\w+(?=:)/g)];
  const offered = [...imported, ...fromScript, ...WebAssembly.Module.exports(main).map(({ name }) => name)];
  for (const part of engineParts) {
    const module = await compiled(`fwgl-${part}`);
    const own = WebAssembly.Module.exports(module).map(({ name }) => name);
    assert.deepEqual(
      own.filter((name) => imported.includes(name)),
      [],
      part,
    );
    const wanted = WebAssembly.Module.imports(module).map(({ name }) => name);
    assert.deepEqual(
      wanted.filter((name) => !offered.includes(name) && !own.includes(name)),
      [],
      part,
    );
  }
});

test("the main module exports no mangled names, and nothing of libc's but the allocator", async () => {
  const exported = WebAssembly.Module.exports(await compiled('fwgl-core')).map(({ name }) => name);
  assert.deepEqual(
    exported.filter((name) => /^(_Z.*|str\w+|mem\w+|\w*printf|(pow|exp|log2?|sin|cos)f?)$/.test(name)),
    [],
  );
});

test('fwgl.wasm holds the very files that a page fetches one by one', async () => {
  const [whole, core] = ['fwgl', 'fwgl-core'].map((name) => readFileSync(join(root, `dist/${name}.wasm`)));
  assert.ok(whole.subarray(0, core.length).equals(core));
  for (const part of engineParts) {
    const [section] = WebAssembly.Module.customSections(await compiled('fwgl'), `part ${part}`);
    assert.ok(readFileSync(join(root, `dist/fwgl-${part}.wasm`)).equals(new Uint8Array(section)), part);
  }
});

test("a part's static data fits the room that is checked for before it is linked", async () => {
  const room = 2 ** Number(read('web/lib/native/exchange.ts').match(/maxPartData = 2 \*\* (\d+)/)[1]);
  for (const part of engineParts) {
    // The first subsection has a kind and a length of one byte each, and then the size, in LEB128.
    const bytes = new Uint8Array(WebAssembly.Module.customSections(await compiled(`fwgl-${part}`), 'dylink.0')[0], 2);
    const size = bytes
      .subarray(0, bytes.findIndex((byte) => byte < 128) + 1)
      .reduceRight((sum, byte) => sum * 128 + (byte & 127), 0);
    assert.ok(size > 0 && size < room, `${part}: ${size}`);
  }
});

test('TypeScript and the docs know the same error codes as the engine', () => {
  const codes = read('web/lib/fwgl-error.ts').match(/(?<=\| ')\w+/g);
  for (const code of read('engine/core/error.cpp').match(/(?<=")[A-Z_]+(?=")/g)) assert.ok(codes.includes(code), code);
  assert.deepEqual(
    read('docs/errors.md')
      .match(/(?<=^\| `)[A-Z_2]+(?=`)/gm)
      .toSorted(),
    codes.toSorted(),
  );
});
