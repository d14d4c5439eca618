// The development servers of Vite 6 and 7 copy a package's scripts to a cache, and leave its other files behind.
import { request } from '../files.js';

/** Where a wasm file really is, given the address that a script in that cache has for it. Other addresses are kept. */
export async function outOfViteCache(url: URL): Promise<URL> {
  const name = /\/deps\/(fwgl[\w-]*\.wasm)$/.exec(url.pathname)?.[1];
  const vite = (import.meta as { env?: { DEV?: boolean; BASE_URL?: string } }).env;
  if (!name || !vite?.DEV) return url;
  // Vite resolves the package as it would an import, wherever it is installed, and answers with `export default "URL"`.
  const answer = await request(new URL(`${vite.BASE_URL}@id/fwgl/fwgl.wasm?import&url`, url));
  const whole = /"(.*?)"/.exec(await answer.text())?.[1];
  return whole ? new URL(name, new URL(whole, url)) : url;
}
