import { buildPackage } from './lib/package.mjs';
import { progress, script } from './lib/shell.mjs';
import { buildSite, siteFolder } from './lib/site.mjs';

await script(async () => {
  await buildPackage();
  await buildSite();
  progress(`The site is in ${siteFolder}`);
});
