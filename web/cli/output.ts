import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';

function statOf(path: string): Stats | undefined {
  return existsSync(path) ? statSync(path) : undefined;
}

export function checkIsOther(input: string, output: string): void {
  const [first, second] = [input, output].map(statOf);
  if (first !== undefined && first.ino === second?.ino && first.dev === second.dev)
    throw new Error(`${output}: This is the file that is being read. Choose another name.`);
}

/** Whole or not at all. */
export function save(path: string, content: string | Uint8Array): void {
  const existing = statOf(path);
  const target = existing ? realpathSync(path) : path;
  const draft = `${target}.${randomUUID().slice(0, 8)}.part`;
  try {
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(draft, content, { mode: existing?.mode, flag: 'wx', flush: true });
    // The umask has had its say in the mode above.
    if (existing) chmodSync(draft, existing.mode);
    renameSync(draft, target);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw new Error(`${path}: It cannot be written (${(error as NodeJS.ErrnoException).code}).`);
  }
}
