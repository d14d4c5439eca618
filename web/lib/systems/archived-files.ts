// The files that components name, such as sounds and wave profiles, into and out of an archive.

import { FwglError } from 'fwgl';
import { messageOf } from '../errors.js';
import type { FetchedFiles } from '../graph/plugins.js';
import type { Answer } from '../native/exchange.js';
import { type Component, componentsIn } from './component.js';
import { type Owner, runtime } from './runtime.js';

interface NamedFile {
  address: string;
  users: Component[];
  bytes: Promise<Uint8Array>;
}

/** Those that it does not hold already. */
function addressesOf(component: Component): string[] {
  return Object.entries(component._element.attributes)
    .filter(([, { type }]) => type === 'address')
    .map(([name]) => component._values[name] as string | null)
    .filter((address): address is string => !!address && !address.startsWith('data:'));
}

/**
 * Somebody else's scene may name any file of this machine, which must not be copied into an archive that is passed on.
 */
async function readChecked(component: Component, address: string): Promise<Uint8Array> {
  const url = component._locate(address);
  const bytes = await runtime.readBytes(url);
  if (!component._checkFile) throw new FwglError('NOT_SAVED', 'Its component cannot tell what it is.');
  await component._checkFile(bytes, url);
  return bytes;
}

/** Each file once, for each way that it is spelt. */
function startFetching(top: Owner): NamedFile[] {
  const files = new Map<string, NamedFile>();
  for (const component of componentsIn(top)) {
    for (const address of addressesOf(component)) {
      if (component._source.files?.has(address)) continue;
      const key = `${address}\0${component._source.findBase?.() ?? ''}`;
      const file = files.get(key) ?? { address, users: [], bytes: readChecked(component, address) };
      files.set(key, file);
      file.users.push(component);
    }
  }
  return [...files.values()];
}

export async function fetchFiles(top: Owner): Promise<FetchedFiles> {
  const files = top.disposed ? [] : startFetching(top);
  const results = await Promise.allSettled(files.map(({ bytes }) => bytes));
  const warnings = results.flatMap((result, i) => {
    if (result.status === 'fulfilled') return [];
    const message = `The archive names "${files[i].address}", but does not hold it. ${messageOf(result.reason)}`;
    return new FwglError('NOT_SAVED', message, { cause: result.reason });
  });
  const send = () => {
    const engine = runtime.engine();
    const uses = results.flatMap((result, i) => {
      if (result.status !== 'fulfilled') return [];
      engine.sendBytes(new TextEncoder().encode(`${files[i].address.trim()}\0`), result.value);
      const number = engine.api.offerFile();
      return files[i].users.map(({ _source: { key } }) => ({ key, number }));
    });
    for (const { key, number } of uses.sort((a, b) => a.key - b.key)) engine.api.nameFile(key, number);
  };
  return { warnings, send };
}

/** One component's, from `listComponents`. `contents` has the files that have come so far in that answer. */
export function receiveFiles(answer: Answer, contents: URL[]): Map<string, URL> | undefined {
  const files = answer.list((): [string, URL] => {
    const [address, number, content] = [answer.text(), answer.number(), answer.text()];
    contents[number] ??= new URL(content);
    return [address, contents[number]];
  });
  return files.length > 0 ? new Map(files) : undefined;
}
