// Runs clang-tidy, which takes seconds for each file, on those that have not passed as they are now.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { configure } from './cmake.mjs';
import { passRecord } from './results.mjs';
import { progress, root, run, SetupError } from './shell.mjs';
import { clangTools, hugePages } from './toolchain.mjs';

const database = join(root, 'build/tidy');

/** A file, our headers that it comes to, and the settings that apply. @param {string} file */
function inputsOf(file) {
  const files = new Set([join(root, file)]);
  for (const path of files) {
    for (const [, name] of readFileSync(path, 'utf8').matchAll(/^#include ["<](.*)[">]/gm)) {
      const folders = [dirname(path), ...['engine', 'bindings', 'build/wasm'].map((name) => join(root, name))];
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

/**
 * Writes the compilation database that clang-tidy reads, and gives each file's command.
 * @param {string} build
 * @returns {Map<string, string>}
 */
function writeDatabase(build) {
  const text = readFileSync(join(build, 'compile_commands.json'), 'utf8');
  // Precompiled headers are of another clang, and would hide a missing #include.
  /** @type {{ file: string, command: string }[]} */
  const all = JSON.parse(text.replace(/ -Xclang -include(-pch)? -Xclang \S+/g, ''));
  // A file that several targets compile would be checked once for each.
  const entries = [...new Map(all.map((entry) => [entry.file, entry])).values()];
  mkdirSync(database, { recursive: true });
  writeFileSync(join(database, 'compile_commands.json'), JSON.stringify(entries));
  return new Map(entries.map(({ file, command }) => [file, command]));
}

/** With the wasm build's flags, since that build has every file. @param {string[]} files */
export async function tidy(files) {
  const { folder, env } = configure('wasm');
  const commands = writeDatabase(folder);
  const [anyCommand] = commands.values();
  const emscriptenFlags = run(anyCommand.split(' ')[0], ['--cflags', '-Wno-version-check'], { env, quiet: true });
  const extra = emscriptenFlags
    .trim()
    .split(' ')
    .map((flag) => `--extra-arg=${flag}`);
  const program = join(clangTools(), 'clang-tidy');
  const waiting = files
    .map((file) => {
      const flags = commands.get(join(root, file))?.replaceAll(root, '') ?? '';
      return { file, record: passRecord('tidy', [program, emscriptenFlags, file, flags, ...inputsOf(file)]) };
    })
    .filter(({ record }) => !record.exists());
  progress(`clang-tidy, on the ${waiting.length} of ${files.length} files that have not passed as they are`);
  const options = { cwd: root, env: { ...process.env, ...hugePages } };
  let failures = 0;
  const work = async () => {
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      await promisify(execFile)(program, ['--quiet', '-p', database, ...extra, next.file], options).then(
        next.record.write,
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
