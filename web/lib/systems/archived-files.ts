// Embeds the files that components use, such as sounds and wave profiles, in an archive, and reads them back.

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

/** The URLs of a component's files, other than data URLs. */
function addressesOf(component: Component): string[] {
  return Object.entries(component._element.attributes)
    .filter(([, { type }]) => type === 'address')
    .map(([name]) => component._values[name] as string | null)
    .filter((address): address is string => !!address && !address.startsWith('data:'));
}

/** Checks the file's type, since an untrusted scene could name a private local file to get it into an archive. */
async function readChecked(component: Component, address: string): Promise<Uint8Array> {
  const url = component._locate(address);
  const bytes = await runtime.readBytes(url);
  if (!component._checkFile) throw new FwglError('NOT_SAVED', 'Its component cannot tell what it is.');
  await component._checkFile(bytes, url);
  return bytes;
}

/** Fetches once for each distinct pair of a URL and its base. */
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

/** Reads one component's files from the outbox of `listComponents`. `contents` collects the files read so far. */
export function receiveFiles(answer: Answer, contents: URL[]): Map<string, URL> | undefined {
  const files = answer.list((): [string, URL] => {
    const [address, number, content] = [answer.text(), answer.number(), answer.text()];
    contents[number] ??= new URL(content);
    return [address, contents[number]];
  });
  return files.length > 0 ? new Map(files) : undefined;
}
