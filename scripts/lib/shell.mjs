// Running programs and reporting progress. Progress goes to stderr, which keeps `npm pack`'s output clean.
import { spawnSync } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** A failure that its message explains, so it is shown without a stack trace. */
export class SetupError extends Error {}

/** @param {string} text */
export function progress(text) {
  console.error(`==> ${text}`);
}

/**
 * The path of the first of these programs that is on PATH.
 * @param {...string} names
 * @returns {string | undefined}
 */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isProgram);
}

/** @param {string} path */
export function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * Runs a program to its end. With `quiet`, its output is returned, and shown only if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {{ cwd?: string, env?: Record<string, string>, quiet?: boolean }} [options]
 * @returns {string}
 */
export function run(program, args, { cwd = root, env = {}, quiet = false } = {}) {
  const result = spawnSync(program, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: quiet ? ['ignore', 'pipe', 'pipe'] : ['ignore', 2, 2],
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  if (result.status === 0) return result.stdout ?? '';
  const reason = result.error?.message ?? result.signal ?? `exit status ${result.status}`;
  const output = `${result.stdout ?? ''}${result.stderr ?? ''}`;
  throw new SetupError(`${output}${program} failed (${reason}).`);
}

/**
 * Runs a program that an npm package installed.
 * @param {string} name
 * @param {string[]} args
 */
export function runPackage(name, args) {
  run(join(root, 'node_modules/.bin', name), args);
}

/**
 * The body of a script.
 * @param {() => unknown} body
 */
export async function script(body) {
  try {
    if (Number.parseInt(process.versions.node, 10) < 20) {
      throw new SetupError(`FWGL needs Node 20 or later, and this is Node ${process.versions.node}.`);
    }
    await body();
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error(error.message);
    process.exit(1);
  }
}
