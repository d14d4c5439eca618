// Builds the package, then runs its `fwgl view` with any further arguments.
import { buildPackage } from './lib/package.mjs';
import { script } from './lib/shell.mjs';

await script(async () => {
  await buildPackage();
  // npm runs scripts in the package's folder, but paths were typed from the user's.
  process.chdir(process.env.INIT_CWD ?? '.');
  process.argv.splice(2, 0, 'view');
  await import(new URL('../dist/cli.js', import.meta.url).href);
});
