// The files that a command's input uses, none of which its output may replace.

import { subscribe } from 'node:diagnostics_channel';
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { unescapeXml } from '../lib/xml-entities.js';
import { looseText } from '../shared/file-kinds.js';

function decoded(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}

/**
 * What the attributes of a scene file, or of an archive's components, may name. The commands start no game system, so they
 * never read a component's files themselves.
 */
function addressesIn(path: string): string[] {
  if (!/\.(xml|fwgl)$/i.test(path) || !statSync(path, { throwIfNoEntry: false })?.isFile()) return [];
  const bytes = readFileSync(path);
  const attributes = /\.fwgl$/i.test(path)
    ? bytes.toString().matchAll(/\0=(\w+)(\0)([^\0]{1,1024})(?=\0)/g)
    : looseText(bytes).matchAll(/<!--.*?(?:-->|$)|\s(\w+)\s*=\s*(["'])(.*?)\2/gs);
  return Array.from(attributes)
    .filter(([, name, , value]) => name && !/^(id|name|text)$/i.test(name) && value.length <= 1024)
    .map(([, , , value]) => decoded(unescapeXml(value).trim().replaceAll('\\', '/')))
    .filter((address) => /\.[a-z]\w*$/i.test(address));
}

/** The same for every path to a file, through hard and symbolic links. */
function identityOf(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const { dev, ino } = statSync(path, { bigint: true });
  // Some network drives have no inode numbers.
  return ino ? `${dev} ${ino}` : realpathSync(path);
}

/** The path to resolve the file's addresses from: as typed, unless they are found only from a symbolic link's target. */
export function homeOf(input: string): string {
  if (!existsSync(input) || realpathSync(input) === input) return input;
  const real = realpathSync(input);
  const isFoundFrom = (path: string, address: string) => existsSync(resolve(dirname(path), address));
  return addressesIn(input).some((address) => !isFoundFrom(input, address) && isFoundFrom(real, address))
    ? real
    : input;
}

/**
 * Refuses an output that is the input, and notes every file that the library reads from now on.
 * @returns A function that throws if the output is one of those files, or is named by one.
 */
export function guardInputs(input: string, output: string): () => void {
  const identity = identityOf(output);
  if (!identity) return () => {};
  const isOutput = (path: string) => identityOf(path) === identity;
  if (isOutput(input)) throw new Error(`${output}: This is the file that is being read. Choose another name.`);
  const read = new Set<string>();
  subscribe('fwgl:read', (path) => void read.add(path as string));
  const namesOutput = (file: string) => {
    const addresses = addressesIn(file);
    const folders = [dirname(file), dirname(realpathSync(file))];
    return folders.some((folder) => addresses.some((address) => isOutput(resolve(folder, address))));
  };
  return () => {
    if ([...read].some((file) => isOutput(file) || namesOutput(file)))
      throw new Error(`${output}: ${input} uses this file, which would be lost. Choose another name.`);
  };
}
