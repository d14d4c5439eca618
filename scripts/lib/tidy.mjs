// Runs clang-tidy, which takes seconds for each file, on those that have not passed as they are now.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { digest } from './cache.mjs';
import { configure } from './cmake.mjs';
import { root, run, SetupError } from './shell.mjs';
import { clangTools } from './toolchain.mjs';

const passed = join(root, 'build/tidied');

/** A file, our headers that it comes to, and the settings that apply. @param {string} file */
function inputsOf(file) {
  const files = new Set([join(root, file)]);
  for (const path of files) {
    for (const [, name] of readFileSync(path, 'utf8').matchAll(/^#include "(.*)"/gm)) {
      const folders = [dirname(path), join(root, 'engine'), join(root, 'bindings')];
      const header = folders.map((folder) => join(folder, name)).find(existsSync);
      if (header) files.add(header);
    }
  }
  for (let folder = file; folder !== '.'; ) {
    folder = dirname(folder);
    files.add(join(root, folder, '.clang-tidy'));
  }
  return [...files].filter(existsSync).map((path) => readFileSync(path));
}

/** With the wasm build's flags, since that build has every file. @param {string[]} files */
export async function tidy(files) {
  const { folder, env } = configure('wasm');
  const commands = readFileSync(join(folder, 'compile_commands.json'), 'utf8');
  const [{ command }] = JSON.parse(commands);
  const emscriptenFlags = run(command.split(' ')[0], ['--cflags', '-Wno-version-check'], { env, quiet: true });
  const extra = emscriptenFlags
    .trim()
    .split(' ')
    .map((flag) => `--extra-arg=${flag}`);
  const program = join(clangTools(), 'clang-tidy');
  mkdirSync(passed, { recursive: true });
  // Precompiled headers are of another clang, and would hide a missing #include.
  writeFileSync(join(passed, 'compile_commands.json'), commands.replace(/ -Xclang -include(-pch)? -Xclang \S+/g, ''));
  const waiting = [...files];
  let failures = 0;
  const work = async () => {
    for (let file = waiting.pop(); file; file = waiting.pop()) {
      const stamp = join(passed, digest(program, emscriptenFlags, file, ...inputsOf(file)));
      if (existsSync(stamp)) continue;
      await promisify(execFile)(program, ['--quiet', '-p', passed, ...extra, file], { cwd: root }).then(
        () => writeFileSync(stamp, ''),
        (error) => {
          console.error(error.stdout || error.message);
          failures++;
        },
      );
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failures > 0) throw new SetupError(`clang-tidy found fault with ${failures} files.`);
}
