// Cuts the engine's wasm into a core and parts, which share its memory and are fetched on first use.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './shell.mjs';
import { reorderFunctions } from './split-order.mjs';
import { moveTexts } from './split-texts.mjs';
import { binaryen } from './toolchain.mjs';

/**
 * A part is the functions of these names, and all that only they call. Whatever the core calls stays in the core, so
 * the names matter only for what is called by address: bound functions, virtual methods and printf's helpers.
 */
const parts = {
  files:
    /bindings::\S*files::|tinyxml2::|shared_ptr_emplace<fwgl::(Blueprint|\w*Rig|\w+Record|NodeDetails|Keys)\b|^\$(fmt_fp|pop_arg_long_double|sn_write)$/,
  animation: /bindings::animated::|fwgl::animation::/,
  cpu: /bindings::cpu::|fwgl::(raster|svg)::/,
};

/** The core does call these, but only for what cannot exist before their part has come. */
const guardedCalls = { files: /SceneWriter::writeModel/, animation: /fwgl::writeDeclarations/ };

/** @param {string} name */
const guardOf = (name) => Object.entries(guardedCalls).find(([, pattern]) => pattern.test(name))?.[0];

/** Equal functions have been merged under one name, so a short one may be the core's under a part's name. */
const fewestLines = 12;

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
 * Writes fwgl.wasm, which is whole, fwgl-core.wasm, and a file for each part.
 * @param {string} named The linked module, with its functions' names.
 * @param {string} folder
 */
export function splitEngine(named, folder) {
  const tool = (/** @type {string} */ name, /** @type {string[]} */ ...args) =>
    run(join(binaryen(), name), args, { quiet: true });
  const features = ['simd', 'bulk-memory', 'bulk-memory-opt', 'nontrapping-float-to-int', 'reference-types'].map(
    (f) => `--enable-${f}`,
  );
  const { functions, entries, reachedFrom } = callGraph(tool('wasm-dis', named, ...features));
  /** @param {string} name */
  const partOf = (name) => {
    if (guardOf(name)) return guardOf(name);
    const [part, pattern] = Object.entries(parts).find(([, each]) => each.test(name)) ?? [];
    const { lines = 0, calls = [] } = functions.get(name) ?? {};
    const isSurelyItsOwn = lines >= fewestLines || calls.some((called) => pattern?.test(called));
    return isSurelyItsOwn && !name.includes('embind_init') ? part : undefined;
  };

  const manifest = Object.keys(parts).map((part) => {
    const others = reachedFrom(entries.filter((name) => partOf(name) !== part));
    const own = [...reachedFrom(entries.filter((name) => partOf(name) === part))].filter((name) => !others.has(name));
    return [part, ...own.map((name) => name.slice(1))].join('\n');
  });
  const work = join(named, '../split');
  mkdirSync(work, { recursive: true });
  writeFileSync(join(work, 'manifest'), `${manifest.join('\n\n')}\n`);
  const outputs = ['--out-prefix', `${work}/`, '-o', join(work, 'core.wasm')];
  tool('wasm-split', named, '--multi-split', '--manifest', join(work, 'manifest'), ...outputs, ...features);
  tool('wasm-opt', named, '--strip-debug', '-o', join(folder, 'fwgl.wasm'), ...features);
  const pieces = ['core', ...Object.keys(parts)].map((name) => {
    const file = join(folder, `fwgl-${name}.wasm`);
    // What was inlined or merged for the whole may no longer pay in the core alone.
    const passes = [...(name === 'core' ? ['-Oz'] : []), '--strip-debug', '--strip-target-features'];
    tool('wasm-opt', join(work, `${name}.wasm`), ...passes, '-o', file, ...features);
    if (name === 'core') {
      const ordered = join(work, 'core.wat');
      writeFileSync(ordered, reorderFunctions(readFileSync(file), tool('wasm-dis', file, ...features)));
      tool('wasm-opt', ordered, ...passes, '-o', file, ...features);
    }
    return { file, wasm: readFileSync(file), code: tool('wasm-dis', file, ...features).replace(/^ \(data .*/gm, '') };
  });
  moveTexts(pieces[0], pieces.slice(1));
  for (const { file, wasm } of pieces) writeFileSync(file, wasm);
}
