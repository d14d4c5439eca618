// `npm run lint` checks. `npm run format` (--write) formats the code, and lists the public API anew.
import { execFile } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { configure } from './lib/cmake.mjs';
import { buildPackage } from './lib/package.mjs';
import { installPackages } from './lib/packages.mjs';
import { progress, root, run, runPackage, SetupError, script } from './lib/shell.mjs';
import { clangTools } from './lib/toolchain.mjs';
import { builtListing, checkedInListing } from './lib/types.mjs';

const cppFiles = ['engine', 'bindings', 'tests/engine'].flatMap((folder) =>
  readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.[ch]pp$/.test(name))
    .map((name) => join(folder, name)),
);

/** With the wasm build's flags, since that build has every file. */
async function tidy() {
  const { folder, env } = configure('wasm');
  const [{ command }] = JSON.parse(readFileSync(join(folder, 'compile_commands.json'), 'utf8'));
  const emscriptenFlags = run(command.split(' ')[0], ['--cflags', '-Wno-version-check'], { env, quiet: true });
  const extra = emscriptenFlags
    .trim()
    .split(' ')
    .map((flag) => `--extra-arg=${flag}`);
  const waiting = cppFiles.filter((file) => file.endsWith('.cpp'));
  let failures = 0;
  const work = async () => {
    for (let file = waiting.pop(); file; file = waiting.pop()) {
      await promisify(execFile)(join(clangTools(), 'clang-tidy'), ['--quiet', '-p', folder, ...extra, file], {
        cwd: root,
      }).catch((error) => {
        console.error(error.stdout || error.message);
        failures++;
      });
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failures > 0) throw new SetupError(`clang-tidy found fault with ${failures} files.`);
}

await script(async () => {
  installPackages();
  const clangFormat = join(clangTools(), 'clang-format');
  if (process.argv.includes('--write')) {
    run(clangFormat, ['-i', ...cppFiles]);
    runPackage('biome', ['check', '--write']);
    await buildPackage();
    cpSync(builtListing, checkedInListing);
    return;
  }
  progress('Biome, tsc and clang-format');
  runPackage('biome', ['ci', '--error-on-warnings']);
  runPackage('tsc', []);
  run(clangFormat, ['--dry-run', '--Werror', ...cppFiles]);
  progress('clang-tidy, which takes a few minutes');
  await tidy();
  progress('The linters found nothing');
});
