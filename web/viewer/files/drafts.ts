// Work that is not in its file. docs/editor-files.md gives the record.
import { getMany, keys, promisifyRequest } from 'idb-keyval';
import { randomId, recordVersion, store } from './storage.js';

export interface DraftContent {
  address: string;
  text: string;
  /** The fingerprint of the file's text that the work started from. */
  base: string;
  /** Whether this very text has been downloaded. */
  downloaded: boolean;
}

interface DraftRecord extends DraftContent {
  version: number;
  time: number;
  /** New at each write, so that a tab can tell that another has written since. */
  stamp: string;
}

export interface Draft extends DraftRecord {
  key: string;
}

const fields = { address: 'string', text: 'string', base: 'string', time: 'number', stamp: 'string' };

/** FNV-1a, since `crypto.subtle` is missing on plain HTTP. */
export function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${text.length}:${(hash >>> 0).toString(16)}`;
}

function isReadable(record: Record<string, unknown> | undefined): boolean {
  return (
    record?.version === recordVersion && Object.entries(fields).every(([name, type]) => typeof record[name] === type)
  );
}

/** Newest first. Records that are damaged, or from a later viewer, are only counted. */
export async function readDrafts(): Promise<{ drafts: Draft[]; unreadable: number }> {
  const all = (await keys(store())).map(String).filter((key) => key.startsWith('draft:'));
  const records = await getMany(all, store());
  const drafts = records.flatMap((record, at) => (isReadable(record) ? [{ ...record, key: all[at] } as Draft] : []));
  const present = records.filter((record) => record !== undefined);
  return { drafts: drafts.sort((a, b) => b.time - a.time), unreadable: present.length - drafts.length };
}

/** One tab's hold on a draft. If another tab has written to that, this one goes on in a draft of its own. */
export class DraftSlot {
  key: string;
  #stamp: string | undefined;

  constructor(draft?: Draft) {
    this.key = draft?.key ?? `draft:${randomId()}`;
    this.#stamp = draft?.stamp;
  }

  /** @param content - Undefined deletes it. */
  async write(content: DraftContent | undefined): Promise<void> {
    const stamp = randomId();
    await store()('readwrite', (records) => {
      const reading = records.get(this.key);
      reading.onsuccess = () => {
        if (reading.result !== undefined && reading.result?.stamp !== this.#stamp) this.key = `draft:${randomId()}`;
        if (content) records.put({ version: recordVersion, time: Date.now(), stamp, ...content }, this.key);
        else records.delete(this.key);
      };
      return promisifyRequest(records.transaction);
    });
    this.#stamp = stamp;
  }
}
