// What differs between a browser and Node. The package's entry for Node replaces these.
import { FwglError } from './errors.js';

export interface Platform {
  /** Whether animation and components wait for their first use. From a disk, they come at the start. */
  defersParts: boolean;
  /** Whether long work is split into tasks, to keep a page responsive. */
  isInteractive: boolean;
  /** A user's address as a URL. Throws a TypeError if it is not one. */
  locate(address: string): URL;
  /** How messages name a `file:` URL. */
  nameOfFile(url: URL): string;
  readFile(url: URL): Promise<Uint8Array<ArrayBuffer>>;
  /** What an address names from a file on the disk, which may have been reached through a link. */
  resolveFile(address: string, base: URL): URL;
  /** The file that differs from this only in letter case, where folders can be listed. Otherwise the same URL. */
  matchCase(url: URL): URL;
  /** For a warning that nobody listens for. */
  warn(warning: FwglError): void;
}

export const platform: Platform = {
  defersParts: true,
  isInteractive: true,
  locate: (address) => new URL(address, globalThis.document?.baseURI ?? globalThis.location?.href),
  nameOfFile: (url) => url.href,
  readFile: async (url) => {
    throw new FwglError(
      'LOAD_FAILED',
      `${url}: A page cannot read files from the disk. Serve its folder over HTTP, and open it from there.`,
    );
  },
  resolveFile: (address, base) => new URL(address, base),
  matchCase: (url) => url,
  warn: (warning) => console.warn(`FWGL: ${warning.message}`),
};
