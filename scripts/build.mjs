// `npm run build`. With `-- --quick`, a package to try a change with: in seconds, but not fit to ship.
import { buildPackage } from './lib/package.mjs';
import { script } from './lib/shell.mjs';

const quick = process.argv.includes('--quick');
await script(() => buildPackage({ quick, types: !quick }));
