// The last step of a release link, which puts a module's functions in an order that compresses well.
//
//     shrink-wasm.mjs WASM-OPT FILE [GLOBAL=VALUE...] [OPTION...]
//
// Those globals become constants, if the module imports them. The options are for Binaryen's wasm-opt.
import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import { orderBySimilarity } from '../scripts/lib/function-order.mjs';
import {
  customSection,
  leb128,
  Reader,
  section,
  sectionIds,
  sectionsOf,
  sized,
  vector,
} from '../scripts/lib/wasm-binary.mjs';

const [wasmOpt, file, ...rest] = process.argv.slice(2);
const wasm = readFileSync(file);
const imports = WebAssembly.Module.imports(new WebAssembly.Module(wasm));
const [functions, globals] = ['function', 'global'].map((kind) => imports.filter((each) => each.kind === kind));

const code = new Reader(sectionsOf(wasm).find(({ id }) => id === sectionIds.code).content);
const order = orderBySimilarity(code.vector(() => code.sized()));

// Binaryen finds functions and globals by their debug names. So each function is named for its place in the order.
const functionNames = functions.map((_, index) => `import${index}`);
for (const [place, index] of order.entries()) functionNames[functions.length + index] = String(place).padStart(6, '0');
const nameMap = (names) => vector(names.map((name, index) => Buffer.concat([leb128(index), sized(name)])));
const [functionSubsection, globalSubsection] = [1, 7];
const names = [
  section(functionSubsection, nameMap(functionNames)),
  section(globalSubsection, nameMap(globals.map(({ name }) => name))),
];
appendFileSync(file, customSection('name', Buffer.concat(names)));

const features = ['simd', 'bulk-memory', 'nontrapping-float-to-int', 'reference-types', 'exception-handling'];
const constants = rest.filter((each) => globals.some(({ name }) => each.startsWith(`${name}=`)));
const options = [
  ...features.map((name) => `--enable-${name}`),
  ...(constants.length > 0 ? ['--set-globals', `--pass-arg=set-globals@${constants.join(',')}`] : []),
  ...rest.filter((each) => each.startsWith('-')),
  '--reorder-functions-by-name',
  '--strip-debug',
  // Binaryen optimises the instructions as it writes them only if it has a level.
  '--optimize-level=3',
  '--shrink-level=1',
];
execFileSync(wasmOpt, [file, '-o', file, ...options], { stdio: 'inherit' });
