// Ties the package's scripts to its wasm files, with an id that both carry. web/lib/native/wasm.ts compares them.
import { appendFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.mjs';
import { customSection } from './wasm-binary.mjs';

/** esbuild injects it into the scripts that name `fwglBuildId`. */
export const buildIdScript = join(root, 'build/build-id.js');

/** @param {string} id */
export function writeBuildIdScript(id) {
  writeFileSync(buildIdScript, `export const fwglBuildId = '${id}';\n`);
}

/**
 * Appends an empty custom section named for the id to each wasm file of a folder.
 * @param {string} folder
 * @param {string} id
 */
export function markWasmFiles(folder, id) {
  for (const file of readdirSync(folder))
    if (file.endsWith('.wasm')) appendFileSync(join(folder, file), customSection(`fwgl ${id}`));
}
