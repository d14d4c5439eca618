// Drafts: unsaved edits, kept in IndexedDB. docs/editor-files.md describes the record.
import { getMany, keys, promisifyRequest } from 'idb-keyval';
import { randomId, recordVersion, store } from './database.js';
import { lockDraft, lockedElsewhere } from './draft-locks.js';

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
  isOpenElsewhere?: boolean;
}

const tabCopyKey = 'fwgl-draft';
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
  const [records, locked] = await Promise.all([getMany(all, store()), lockedElsewhere()]);
  const drafts = records.flatMap((record, at) =>
    isReadable(record) ? [{ ...record, key: all[at], isOpenElsewhere: locked.has(all[at]) } as Draft] : [],
  );
  const present = records.filter((record) => record !== undefined);
  return { drafts: drafts.sort((a, b) => b.time - a.time), unreadable: present.length - drafts.length };
}

/**
 * Keeps a copy in sessionStorage, or with no draft removes it. A browser unloads hidden tabs and frees their locks,
 * after which another tab may take the stored draft for its own.
 */
export function setTabCopy(draft: Draft | undefined): void {
  try {
    sessionStorage.removeItem(tabCopyKey);
    if (draft) sessionStorage.setItem(tabCopyKey, JSON.stringify(draft));
  } catch {
    // A huge scene does not fit, and has only its stored draft.
  }
}

export function takeTabCopy(): Draft | undefined {
  try {
    const copy = JSON.parse(sessionStorage.getItem(tabCopyKey) ?? 'null');
    sessionStorage.removeItem(tabCopyKey);
    return isReadable(copy) && typeof copy.key === 'string' ? copy : undefined;
  } catch {
    return undefined;
  }
}

const newKey = (): string => `draft:${randomId()}`;

/** Where one tab keeps its draft. It never changes another tab's, but goes on under a key of its own. */
export class DraftSlot {
  key: string;
  #stamp: string;
  #lock: Promise<(() => void) | undefined>;

  /** @param isKnownOwn - Whether this tab is known to have made the draft, for a browser with no locks. */
  constructor(draft?: Draft, isKnownOwn = !draft) {
    this.key = draft?.key ?? newKey();
    this.#stamp = draft?.stamp ?? '';
    this.#lock = lockDraft(this.key, isKnownOwn);
  }

  draftOf(content: DraftContent): Draft {
    return { version: recordVersion, time: Date.now(), stamp: this.#stamp, key: this.key, ...content };
  }

  /** @param content - Undefined deletes it. */
  async write(content: DraftContent | undefined): Promise<void> {
    if (!(await this.#lock)) this.#fork();
    const stamp = randomId();
    await store()('readwrite', (records) => {
      const reading = records.get(this.key);
      reading.onsuccess = () => {
        if (reading.result !== undefined && reading.result?.stamp !== this.#stamp) this.#fork();
        if (content) records.put({ version: recordVersion, time: Date.now(), stamp, ...content }, this.key);
        else records.delete(this.key);
      };
      return promisifyRequest(records.transaction);
    });
    this.#stamp = stamp;
  }

  release(): void {
    this.#lock.then((unlock) => unlock?.());
  }

  #fork(): void {
    this.release();
    this.key = newKey();
    this.#lock = lockDraft(this.key, true);
  }
}

/** Unless another tab is editing it. */
export async function discardDraft(draft: Draft): Promise<void> {
  const slot = new DraftSlot(draft, true);
  await slot.write(undefined).finally(() => slot.release());
}
