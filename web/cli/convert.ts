import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, type Stats, statSync, writeFileSync } from 'node:fs';
import { dirname, extname, relative, resolve } from 'node:path';
import { type FwglError, init, loadScene, writeArchive, writeGlb, XMLWriter } from 'fwgl';
import { printable, UsageError } from './terminal.js';

function statOf(path: string): Stats | undefined {
  return existsSync(path) ? statSync(path) : undefined;
}

function isSameFile(a: string, b: string): boolean {
  const [first, second] = [a, b].map(statOf);
  return first !== undefined && first.ino === second?.ino && first.dev === second.dev;
}

/** Whole or not at all. */
function save(path: string, content: string | Uint8Array): void {
  const existing = statOf(path);
  const target = existing ? realpathSync(path) : path;
  const draft = `${target}.${process.pid}.part`;
  try {
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(draft, content, { mode: existing?.mode });
    renameSync(draft, target);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw error;
  }
}

export async function convert(from: string, to: string): Promise<void> {
  const [input, output] = [resolve(from), resolve(to)];
  const format = extname(output).toLowerCase();
  if (!['.xml', '.glb', '.fwgl'].includes(format))
    throw new UsageError(`fwgl convert writes .xml, .glb or .fwgl, not ${format || 'a name with no extension'}.`);
  if (isSameFile(input, output))
    throw new Error(`${output}: This is the file that is being read. Choose another name.`);

  await init();
  // A model's address goes into an archive, which has no need of the user's folders.
  const scene = await loadScene(relative('.', input) || '.');
  await scene.ready();
  const warnings = scene.warnings;
  const options = { baseUrl: output, onWarning: (warning: FwglError) => warnings.push(warning) };
  const write = format === '.glb' ? writeGlb : writeArchive;
  const content = format === '.xml' ? new XMLWriter().write(scene, options) : await write(scene, options);
  try {
    save(output, content);
  } catch (error) {
    throw new Error(`${output}: It cannot be written (${(error as NodeJS.ErrnoException).code}).`);
  }
  for (const warning of warnings) console.error(`fwgl: warning: ${printable(warning.message)}`);
}
