// The development servers of Vite 6 and 7 copy a package's scripts to a cache, and leave its other files behind.
import { request } from '../files.js';

/** Maps a wasm file's URL in that cache to its real URL. Any other URL is returned unchanged. */
export async function outOfViteCache(url: URL): Promise<URL> {
  const name = /\/deps\/(fwgl[\w-]*\.wasm)$/.exec(url.pathname)?.[1];
  const vite = (import.meta as { env?: { DEV?: boolean; BASE_URL?: string } }).env;
  if (!name || !vite?.DEV) return url;
  // Vite resolves the package as it would an import, wherever it is installed, and responds with `export default "URL"`.
  const answer = await request(new URL(`${vite.BASE_URL}@id/fwgl/fwgl.wasm?import&url`, url));
  const whole = /"(.*?)"/.exec(await answer.text())?.[1];
  return whole ? new URL(name, new URL(whole, url)) : url;
}
