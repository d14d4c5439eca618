// Cuts the engine's wasm into a core and parts, which share its memory and are fetched on first use.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './shell.mjs';
import { reorderFunctions } from './split-order.mjs';
import { moveTexts } from './split-texts.mjs';
import { binaryen } from './toolchain.mjs';

/**
 * @typedef {object} Part The functions of these names, and all that only they call. Whatever the core calls stays in the
 * core, so the names matter only for what is called by address: bound functions, virtual methods and printf's helpers.
 * @property {RegExp} names
 * @property {RegExp} [guarded] The core does call these, but only for what cannot exist before the part has come.
 * @property {string} [base] A part that always comes with it, and so holds what the two share.
 */

/** @type {Record<string, Part>} */
const parts = {
  xml: {
    names: /bindings::\S*readSceneText|bindings::\S*readAction|tinyxml2::|^\$(fmt_fp|pop_arg_long_double|sn_write)$/,
    base: 'files',
  },
  files: {
    names: /bindings::\S*files::|shared_ptr_emplace<fwgl::(Prefab|\w*Rig|\w+Record|NodeDetails|Keys)\b/,
    guarded: /SceneWriter::writeModel/,
  },
  animation: { names: /bindings::animated::|fwgl::animation::/, guarded: /fwgl::writeDeclarations/ },
  cpu: { names: /bindings::cpu::|fwgl::(raster|svg)::/ },
};

const features = ['simd', 'bulk-memory', 'bulk-memory-opt', 'nontrapping-float-to-int', 'reference-types'];

/** @param {string} name @param {...string} args */
function tool(name, ...args) {
  return run(join(binaryen(), name), [...args, ...features.map((each) => `--enable-${each}`)], { quiet: true });
}

/** Equal functions have been merged under one name, so a short one may be the core's under a part's name. */
const fewestLines = 12;

/** @param {string} name */
const guardOf = (name) => Object.keys(parts).find((part) => parts[part].guarded?.test(name));

/** @param {string} text A module in wasm's text format. */
function callGraph(text) {
  const [head, ...bodies] = text.split('\n (func ');
  const functions = new Map(
    bodies.map((body) => [
      body.slice(0, body.search(/\s/)),
      { calls: body.match(/(?<=\((?:return_)?call )\$[^\s)]+/g) ?? [], lines: body.split('\n').length },
    ]),
  );
  const entries = (head.match(/^ \((elem|export|start) .*/gm) ?? []).join().match(/\$[^\s)]+/g) ?? [];
  const guarded = [...functions.keys()].filter(guardOf);
  /** @param {string[]} roots */
  const reachedFrom = (roots) => {
    const reached = new Set(roots.filter((name) => functions.has(name)));
    for (const name of reached) {
      for (const called of functions.get(name)?.calls ?? [])
        if (functions.has(called) && !guardOf(called)) reached.add(called);
    }
    return reached;
  };
  return { functions, entries: [...entries, ...guarded], reachedFrom };
}

/**
 * What wasm-split is to put in each part.
 * @param {string} named
 */
function manifestOf(named) {
  const { functions, entries, reachedFrom } = callGraph(tool('wasm-dis', named));
  /** @param {string} name */
  const partOf = (name) => {
    if (guardOf(name)) return guardOf(name);
    const part = Object.keys(parts).find((each) => parts[each].names.test(name));
    const { lines = 0, calls = [] } = functions.get(name) ?? {};
    const isSurelyItsOwn = lines >= fewestLines || calls.some((called) => part && parts[part].names.test(called));
    return isSurelyItsOwn && !name.includes('embind_init') ? part : undefined;
  };
  const lists = Object.keys(parts).map((part) => {
    const isWithIt = (/** @type {string | undefined} */ other) => other && [other, parts[other].base].includes(part);
    const others = reachedFrom(entries.filter((name) => !isWithIt(partOf(name))));
    const own = [...reachedFrom(entries.filter((name) => partOf(name) === part))].filter((name) => !others.has(name));
    return [part, ...own.map((name) => name.slice(1))].join('\n');
  });
  return `${lists.join('\n\n')}\n`;
}

/**
 * Writes fwgl.wasm, which is whole, fwgl-core.wasm, and a file for each part.
 * @param {string} named The linked module, with its functions' names.
 * @param {string} folder
 */
export function splitEngine(named, folder) {
  const work = join(root, 'build/split');
  mkdirSync(work, { recursive: true });
  writeFileSync(join(work, 'manifest'), manifestOf(named));
  const outputs = ['--out-prefix', `${work}/`, '-o', join(work, 'core.wasm')];
  tool('wasm-split', named, '--multi-split', '--manifest', join(work, 'manifest'), ...outputs);
  tool('wasm-opt', named, '--strip-debug', '-o', join(folder, 'fwgl.wasm'));
  const pieces = ['core', ...Object.keys(parts)].map((name) => {
    const file = join(work, `${name}-small.wasm`);
    // What was inlined or merged for the whole may no longer pay in the core alone.
    const passes = [...(name === 'core' ? ['-Oz'] : []), '--strip-debug', '--strip-target-features'];
    tool('wasm-opt', join(work, `${name}.wasm`), ...passes, '-o', file);
    if (name === 'core') {
      const ordered = join(work, 'core.wat');
      writeFileSync(ordered, reorderFunctions(readFileSync(file), tool('wasm-dis', file)));
      tool('wasm-opt', ordered, ...passes, '-o', file);
    }
    return { name, wasm: readFileSync(file), code: tool('wasm-dis', file).replace(/^ \(data .*/gm, '') };
  });
  moveTexts(pieces[0], pieces.slice(1));
  for (const { name, wasm } of pieces) writeFileSync(join(folder, `fwgl-${name}.wasm`), wasm);
}
