// Dependencies point one way, as docs/architecture.md says.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';
import { findCycle, importsOf, readLibrary } from '../support/imports.js';

/** Each use of one file by another, as two paths from the root. */
function usesIn(folder, pattern, baseOf) {
  const files = readdirSync(join(root, folder), { recursive: true }).filter((name) => /\.([ch]pp|tsx?)$/.test(name));
  const uses = files.flatMap((name) => {
    const file = join(folder, name);
    const text = readFileSync(join(root, file), 'utf8');
    return Array.from(text.matchAll(pattern), ([, used]) => [file, join(baseOf(file), used)]);
  });
  assert.ok(uses.length > 0);
  return uses;
}

/** `allowed` gives the folders of `top` that each of its folders may use. Files directly in `top` are everyone's. */
function strays(top, uses, allowed) {
  const folderOf = (path) => relative(top, dirname(path)).split('/')[0];
  return uses.filter(([file, used]) => {
    const [from, to] = [folderOf(file), folderOf(used)];
    return from && to && from !== to && !allowed[from]?.includes(to);
  });
}

const importsIn = (folder) => usesIn(folder, /^(?:import|export)(?! type)[^;']* from '(\.[^']*\.js)'/gm, dirname);

test("the engine's folders include only those below them", () => {
  const uses = usesIn('engine', /^#include "(?!generated)(.*\/.*)"/gm, () => 'engine');
  const order = ['core', 'geometry', 'scene', 'animation'];
  const allowed = Object.fromEntries(order.map((name, i) => [name, order.slice(0, i)]));
  Object.assign(allowed, {
    render: order,
    formats: order,
    // A frustum is drawn from its camera's matrices.
    procedural: [...order.slice(0, 3), 'render'],
    simulation: order.slice(0, 3),
    effects: ['core'],
    ai: ['core'],
    locale: ['core'],
  });
  assert.deepEqual(strays('engine', uses, allowed), []);
});

test("no header defines a variable, of which each of the engine's parts would get a copy of its own", () => {
  const headers = readdirSync(join(root, 'engine'), { recursive: true }).filter((name) => name.endsWith('.hpp'));
  const definition = /^\s*(?:static|inline)(?![^=\n]*\bconst(?:expr)?\b) [^(=\n]*[=;{].*/gm;
  const found = headers.flatMap((name) => readFileSync(join(root, 'engine', name), 'utf8').match(definition) ?? []);
  // This one is never written, and its address does not leave the reader that took it.
  assert.deepEqual(
    found.map((line) => line.trim()),
    ['static inline char typeId = 0;'],
  );
});

const gameSystems = ['ai', 'effects', 'game', 'locale', 'navigation', 'physics', 'wave'];

/** From the bottom up. A folder may import from earlier rows, but not from the others of its own. */
const layers = [
  ['.'],
  ['native'],
  ['jobs'],
  ['values', 'math'],
  ['assets', 'import'],
  ['graph'],
  ['animation', 'renderer'],
  ['scene/nodes'],
  ['scene/materials'],
  ['scene/shapes'],
  ['scene'],
  ['loaders', 'writers', 'input'],
  ['systems', 'hints'],
  gameSystems.filter((name) => name !== 'wave'),
  // Its spray is made of the particles of `effects`.
  ['wave'],
  ['index'],
  ['react'],
];

function layerOf(file) {
  // `fwgl/math` names the library's types of points and colours.
  if (/^math\/(index|public\/(?!arguments))/.test(file)) return 'index';
  if (file.startsWith('index.') || file === 'members.generated.ts') return 'index';
  const folder = layers.flat().find((name) => name === dirname(file) || file.startsWith(`${name}/`));
  assert.ok(folder, `${file} is in no layer`);
  return folder;
}

function importsUpward(sources) {
  const rank = (name) => layers.findIndex((row) => row.includes(name));

  return importsOf(sources)
    .filter(({ file, used }) => layerOf(file) !== layerOf(used) && rank(layerOf(file)) <= rank(layerOf(used)))
    .map(({ file, used }) => `${file} -> ${layerOf(used)}`);
}

const library = readLibrary();
const planted = (file, line) => new Map(library).set(file, `${line}\n${library.get(file)}`);

test("the library's folders import only those below them", () => {
  // A scene file may have elements of any game system, so one file of the loaders fetches those on demand.
  const onDemand = ['physics', 'navigation', 'game', 'effects', 'wave', 'locale', 'systems'];
  assert.deepEqual(
    importsUpward(library).toSorted(),
    // The first listener fetches the script that calls it.
    [...onDemand.map((name) => `loaders/components.ts -> ${name}`), 'graph/node-listeners.ts -> input'].toSorted(),
  );
  const line = "import type { Scene } from '../scene/scene.js';";
  assert.ok(importsUpward(planted('renderer/context.ts', line)).includes('renderer/context.ts -> scene'));
});

test('no files of the library import each other, even for types or on demand', () => {
  assert.deepEqual(findCycle(importsOf(library)), []);
});

test('a cycle is found, however it is written', () => {
  for (const line of [
    "import { Scene } from '../scene/scene.js';",
    "import type {\n  Scene,\n} from '../scene/scene.js';",
    "import { type Scene } from 'fwgl';",
    "export * from '../scene/scene.js';",
    "import '../scene/scene.js';",
    "const later = () => import('../scene/scene.js');",
    "const later = () => import('#part/physics');",
    "type Later = import('fwgl/game').World;",
  ]) {
    assert.ok(
      findCycle(importsOf(planted('graph/schema.generated.ts', line))).includes('graph/schema.generated.ts'),
      line,
    );
  }
});

test('the scripts that are downloads of their own bundle no second engine, and no other system', () => {
  const bundled = importsOf(library).filter(({ isBundled }) => isBundled);
  for (const name of ['systems', 'import', ...gameSystems]) {
    const files = new Set([`${name}/index.ts`]);
    for (const file of files)
      for (const each of bundled) if (each.file === file && each.used !== 'systems/index.ts') files.add(each.used);
    const isStateless = (file) =>
      ['.', 'native', 'values', 'math'].includes(layerOf(file)) && file !== 'native/engine.ts';
    const others = [...files].filter((file) => layerOf(file) !== name && !isStateless(file));
    assert.deepEqual(others, name === 'game' ? ['input/pointer-dispatcher.ts'] : [], name);
  }
});

test('the programs use the library through its public names, its maths and its XML escaper', () => {
  const inner = importsIn('web').filter(
    ([file, used]) => !file.startsWith('web/lib') && /^web\/lib\/(?!math\/|xml-entities)/.test(used),
  );
  // The command finds a project's files by the same rule of letter case as the loaders do.
  assert.deepEqual(inner, [['web/cli/project.ts', 'web/lib/match-case.node.js']]);
});
