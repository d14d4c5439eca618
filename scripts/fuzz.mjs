// `npm run fuzz` runs libFuzzer on each reader for five minutes. `npm run fuzz -- gltf obj 60` runs two, for a minute each.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, openSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, dirname, join, relative } from 'node:path';
import { compile } from './lib/cmake.mjs';
import { progress, root, SetupError, script } from './lib/shell.mjs';
import { fuzzingCompiler } from './lib/toolchain.mjs';

/** Which of the project's files each reader starts from. tests/engine/fuzz.cpp adds a sample of its own. */
const seedsOf = {
  scene: /^(scenes(\/lessons)?|tests\/stored)\/[^/]*\.xml$/,
  actions: /^scenes\/(actions\/.*|robot-arm|workcell)\.xml$/,
  obj: /\.obj$/,
  mtl: /\.mtl$/,
  gltf: null,
  stl: null,
  ply: null,
  fbx: /\.fbx$/,
  '3mf': null,
  '3mf-model': null,
  '3mf-settings': null,
  archive: /\.fwgl$/,
  ktx2: null,
  webp: null,
  exr: null,
  profile: /\.txt$/,
  translations: /translations\/.*\.xml$/,
  memory: null,
};

/** The tests write these. Their helpers have no types, so the import is hidden from tsc. @type {{ imageSamples: Record<string, Buffer[]> }} */
const { imageSamples } = await import(new URL('../tests/support/image-samples.js', import.meta.url).href);
/** @type {{ modelSamples: Record<string, Buffer[]> }} */
const { modelSamples } = await import(new URL('../tests/support/model-samples.js', import.meta.url).href);
const samples = { ...imageSamples, ...modelSamples };

const ownFiles = ['scenes', 'tests/stored'].flatMap((folder) =>
  readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((name) => `${folder}/${name}`),
);

/**
 * @param {string} build
 * @param {string} reader
 * @param {RegExp | null} seeds
 * @param {number} seconds
 */
async function survives(build, reader, seeds, seconds) {
  const folder = join(build, 'runs', reader);
  const corpus = join(folder, 'corpus');
  mkdirSync(corpus, { recursive: true });
  for (const file of ownFiles) if (seeds?.test(file)) cpSync(join(root, file), join(corpus, basename(file)));
  for (const [i, bytes] of (samples[reader] ?? []).entries()) writeFileSync(join(corpus, `sample-${i}`), bytes);
  const log = join(folder, 'log');
  const limits = [`-max_total_time=${seconds}`, '-max_len=16384', '-timeout=60', '-rss_limit_mb=6000'];
  const fuzzer = spawn(join(build, 'fuzz'), [...limits, '-entropic_scale_per_exec_time=1', corpus], {
    cwd: folder,
    stdio: ['ignore', 'ignore', openSync(log, 'w')],
    env: {
      ...process.env,
      FWGL_READER: reader,
      FWGL_SEED_FILE: join(corpus, 'sample'),
      ASAN_SYMBOLIZER_PATH: join(dirname(fuzzingCompiler()), 'llvm-symbolizer'),
      UBSAN_OPTIONS: 'print_stacktrace=1',
    },
  });
  const [status] = await once(fuzzer, 'exit');
  const outcome = status === 0 ? readFileSync(log, 'utf8').match(/^Done .*/m) : `FAILED. See ${relative(root, log)}`;
  progress(`${reader}: ${outcome}`);
  return status === 0;
}

await script(async () => {
  const words = process.argv.slice(2);
  const seconds = Number(words.find(Number) ?? 300);
  const names = words.filter((word) => !Number(word));
  const unknown = names.find((name) => !Object.hasOwn(seedsOf, name));
  if (unknown) {
    throw new SetupError(`There is no reader "${unknown}". The readers are ${Object.keys(seedsOf).join(', ')}.`);
  }
  const build = compile('fuzz', 'fuzz');
  const waiting = Object.entries(seedsOf).filter(([name]) => names.length === 0 || names.includes(name));
  const work = async () => {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      if (!(await survives(build, ...next, seconds))) process.exitCode = 1;
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
});
