// Serves the built site on this computer, as a static host would.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { parseArgs } from 'node:util';
import { SetupError } from './shell.mjs';

const host = '127.0.0.1';
const usualPort = 8012;

/**
 * Undefined if the arguments are for `fwgl view`, which also explains any that are wrong.
 * @param {string[]} args
 * @returns {{ port: number | undefined } | undefined}
 */
export function siteArguments(args) {
  try {
    const { port } = parseArgs({ args, options: { port: { type: 'string' } } }).values;
    if (port === undefined) return { port };
    return /^\d+$/.test(port) && Number(port) < 65536 ? { port: Number(port) } : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} folder
 * @param {number} [port] By default the usual one, or any other if that is taken.
 */
export async function serveSite(folder, port) {
  const { default: sirv } = await import('sirv');
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    const refuse = (/** @type {number} */ status, /** @type {string} */ reason) =>
      void response.writeHead(status, { 'Content-Type': 'text/plain' }).end(reason);
    // Another site can point its own name at this computer, but it cannot make a browser leave that name out.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? ''))
      return refuse(403, `Open this as http://${host}.`);
    if (request.method !== 'GET' && request.method !== 'HEAD') return refuse(405, 'Files can only be read.');
    // Without its last slash, a folder's page would look for its files one level too high.
    const [, bareFolder, query = ''] = request.url?.match(/^((?:\/[\w-]+)+)(\?[ -~]*)?$/) ?? [];
    if (bareFolder) return void response.writeHead(302, { Location: `${bareFolder}/${query}` }).end();
    try {
      files(request, response, () => refuse(404, 'There is no such file.'));
    } catch {
      if (response.headersSent) response.destroy();
      else refuse(404, 'There is no such file.');
    }
  });

  const listen = (/** @type {number} */ number) => once(server.listen(number, host), 'listening');
  await listen(port ?? usualPort).catch((error) => {
    if (port === undefined) return listen(0);
    throw new SetupError(`Port ${port} cannot be used (${error.message}). Choose another with --port.`);
  });
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { server, url: `http://${host}:${address.port}/` };
}
