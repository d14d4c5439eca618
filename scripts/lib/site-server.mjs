// Serves the built site on this computer, as a static host would.

import { createServer } from 'node:http';
import { parseArgs } from 'node:util';
import { isPort, listen, refuse, refusesHost } from '../../web/cli/local-server.mjs';
import { SetupError } from './shell.mjs';

/**
 * Undefined if the arguments are for `fwgl view`, which also explains any that are wrong.
 * @param {string[]} args
 * @returns {{ port: number | undefined } | undefined}
 */
export function siteArguments(args) {
  try {
    const { port } = parseArgs({ args, options: { port: { type: 'string' } } }).values;
    if (port === undefined) return { port };
    return isPort(port) ? { port: Number(port) } : undefined;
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
    if (refusesHost(request, response)) return;
    if (request.method !== 'GET' && request.method !== 'HEAD') return refuse(response, 405, 'Files can only be read.');
    // Without its last slash, a folder's page would look for its files one level too high.
    const [, bareFolder, query = ''] = request.url?.match(/^((?:\/[\w-]+)+)(\?[ -~]*)?$/) ?? [];
    if (bareFolder) return void response.writeHead(302, { Location: `${bareFolder}/${query}` }).end();
    try {
      files(request, response, () => refuse(response, 404, 'There is no such file.'));
    } catch {
      if (response.headersSent) response.destroy();
      else refuse(response, 404, 'There is no such file.');
    }
  });

  const url = await listen(server, port).catch((error) => {
    throw new SetupError(error.message);
  });
  return { server, url };
}
