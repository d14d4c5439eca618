import { buildPackage } from './lib/package.mjs';
import { script } from './lib/shell.mjs';

await script(buildPackage);
