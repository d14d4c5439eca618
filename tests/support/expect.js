import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** For assert.throws and assert.rejects. */
export function fwglError(code, message) {
  return { name: 'FwglError', code, message };
}

export function assertClose(actual, expected, tolerance = 1e-5) {
  const [found, wanted] = [actual, expected].map((value) => (typeof value === 'number' ? [value] : [...value]));
  const agrees = found.length === wanted.length && found.every((value, i) => Math.abs(value - wanted[i]) <= tolerance);
  assert.ok(agrees, `[${found}] is not within ${tolerance} of [${wanted}]`);
}

/** A new folder with these files in it, which goes when the process ends. */
export function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), 'fwgl-test-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
process.setMaxListeners(100);
