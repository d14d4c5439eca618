// Builds the package, and serves the site. Given a file or a folder, it runs `fwgl view` on that instead.
import { buildPackage } from './lib/package.mjs';
import { script } from './lib/shell.mjs';
import { buildSite, siteFolder } from './lib/site.mjs';
import { serveSite, siteArguments } from './lib/site-server.mjs';

await script(async () => {
  const forSite = siteArguments(process.argv.slice(2));
  await buildPackage();
  if (forSite) {
    await buildSite();
    const { url } = await serveSite(siteFolder, forSite.port);
    console.log(
      `The FWGL viewer is at\n\n  ${url}viewer/\n\nThe examples, the manual and the API reference are at\n\n  ${url}\n\nPress Ctrl+C to stop.`,
    );
    return;
  }
  // npm runs scripts in the package's folder, but paths were typed from the user's.
  process.chdir(process.env.INIT_CWD ?? '.');
  process.argv.splice(2, 0, 'view');
  await import(new URL('../dist/cli.js', import.meta.url).href);
});
