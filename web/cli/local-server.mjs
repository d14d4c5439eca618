// What the servers of `fwgl view` and of the site share. It is JavaScript so that the build's scripts can import it.
import { once } from 'node:events';

/** @import { IncomingMessage, Server, ServerResponse } from 'node:http' */

const host = '127.0.0.1';
const defaultPort = 8012;

/** @param {string} text */
export const isPort = (text) => /^\d+$/.test(text) && Number(text) < 65536;

/** @type {(response: ServerResponse, status: number, reason: string) => void} */
export function refuse(response, status, reason) {
  response.writeHead(status, { 'Content-Type': 'text/plain' }).end(reason);
}

/**
 * Guards against DNS rebinding: another site can point its name at this computer, but the Host header then shows it.
 * @type {(request: IncomingMessage, response: ServerResponse) => boolean}
 */
export function refusesHost(request, response) {
  const isForeign = !/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? '');
  if (isForeign) refuse(response, 403, `Open this as http://${host}.`);
  return isForeign;
}

/**
 * Listens on loopback, and resolves to the server's address. With no port it takes the default, or any if that is taken.
 * @type {(server: Server, port?: number) => Promise<string>}
 */
export async function listen(server, port) {
  const listenOn = (/** @type {number} */ number) => once(server.listen(number, host), 'listening');
  await listenOn(port ?? defaultPort).catch((error) => {
    if (port === undefined) return listenOn(0);
    throw new Error(`Port ${port} cannot be used (${error.message}). Choose another with --port.`);
  });
  return `http://${host}:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}/`;
}
