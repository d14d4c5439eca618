// The development servers of Vite 6 and 7 copy a package's scripts to a cache, and leave its other files behind.
import { request } from '../files.js';

/** The real URL of a wasm file whose URL is in that cache. It is undefined for any other. */
export function outOfViteCache(url: URL): Promise<URL> | undefined {
  const name = /\/deps\/(fwgl[\w-]*\.wasm)$/.exec(url.pathname)?.[1];
  const vite = (import.meta as { env?: { DEV?: boolean; BASE_URL?: string } }).env;
  if (!name || !vite?.DEV) return undefined;
  // Vite resolves the package as it would an import, wherever it is installed, and responds with `export default "URL"`.
  return request(new URL(`${vite.BASE_URL}@id/fwgl/fwgl.wasm?import&url`, url)).then(async (answer) => {
    const whole = /"(.*?)"/.exec(await answer.text())?.[1];
    return whole ? new URL(name, new URL(whole, url)) : url;
  });
}
