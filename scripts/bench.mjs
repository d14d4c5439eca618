import { buildPackage } from './lib/package.mjs';
import { script } from './lib/shell.mjs';

await script(async () => {
  await buildPackage();
  await import(new URL('../tests/bench/run.js', import.meta.url).href);
});
