import { extname, relative, resolve } from 'node:path';
import { type FwglError, init, loadScene, writeArchive, writeGlb, XMLWriter } from 'fwgl';
import { guardInputs, homeOf } from './inputs.js';
import { realPathOf, save } from './output.js';
import { UsageError, warn } from './terminal.js';

export async function convert(from: string, to: string): Promise<void> {
  const [input, output] = [resolve(from), resolve(to)];
  const format = extname(output).toLowerCase();
  if (!['.xml', '.glb', '.fwgl'].includes(format))
    throw new UsageError(`fwgl convert writes .xml, .glb or .fwgl, not ${format || 'a name with no extension'}.`);
  const checkIsUnused = guardInputs(input, output);

  await init();
  // A relative path, since a model's address is stored in an archive, which should not reveal the user's folders.
  const scene = await loadScene(relative('.', homeOf(input)) || '.');
  await scene.ready();
  checkIsUnused();
  const warnings = scene.warnings;
  // `..` leads out of the folder that the file is really in, not out of a link to it.
  const options = { baseUrl: realPathOf(output), onWarning: (warning: FwglError) => warnings.push(warning) };
  const write = format === '.glb' ? writeGlb : writeArchive;
  const content = format === '.xml' ? new XMLWriter().write(scene, options) : await write(scene, options);
  save(output, content);
  for (const warning of warnings) warn(warning);
}
