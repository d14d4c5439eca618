// `npm run lint` checks. `npm run format` (--write) formats the code, and lists the public API anew.
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { buildPackage } from './lib/package.mjs';
import { installPackages } from './lib/packages.mjs';
import { writePartAddresses } from './lib/parts.mjs';
import { readSchema } from './lib/schema/read.mjs';
import { writeTypeScript } from './lib/schema/typescript.mjs';
import { progress, root, run, runPackage, script } from './lib/shell.mjs';
import { tidy } from './lib/tidy.mjs';
import { clangTools } from './lib/toolchain.mjs';
import { builtListing, checkedInListing } from './lib/types.mjs';

const cppFiles = ['engine', 'bindings', 'tests/engine', 'tests/bench'].flatMap((folder) =>
  readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.[ch]pp$/.test(name))
    .map((name) => join(folder, name)),
);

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
  writeTypeScript(await readSchema());
  writePartAddresses();
  runPackage('tsc', []);
  run(clangFormat, ['--dry-run', '--Werror', ...cppFiles]);
  await tidy(cppFiles.filter((file) => file.endsWith('.cpp')));
  progress('The linters found nothing');
});
