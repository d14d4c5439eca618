// Dependencies point one way, as docs/architecture.md says.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/shell.mjs';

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
  Object.assign(allowed, { render: order, formats: order, effects: ['core'], ai: ['core'], locale: ['core'] });
  assert.deepEqual(strays('engine', uses, allowed), []);
});

test("the library's folders import only their own layer and those below it", () => {
  const base = ['native', 'values', 'math'];
  const face = ['scene', 'animation', 'loading', 'display'];
  const systems = ['ai', 'effects', 'game', 'locale', 'navigation', 'physics', 'wave'];
  const allowed = Object.fromEntries([
    ...[...face, 'input', 'saving'].map((name) => [name, [...base, ...face]]),
    ...['systems', 'import'].map((name) => [name, base]),
    ...systems.map((name) => [name, [...base, 'systems']]),
  ]);
  assert.deepEqual(strays('web/lib', importsIn('web/lib'), allowed), []);
});

test('the programs use the library through its public names, and its maths', () => {
  const inner = importsIn('web').filter(
    ([file, used]) => !file.startsWith('web/lib') && /^web\/lib\/(?!math\/)/.test(used),
  );
  // The command finds a project's files by the same rule of letter case as the loaders do.
  assert.deepEqual(inner, [['web/cli/project.ts', 'web/lib/match-case.node.js']]);
});
