// Which draft comes back when a file is opened.
import { absolute, fileNameOf } from '../urls.js';
import { type Draft, fingerprint } from './drafts.js';
import { localFolderOf } from './local-files.js';

export interface DraftRequest {
  /** The key of the draft that this tab had, or that the user chose. */
  key?: string;
  /** What this tab had when it was last hidden. */
  tabCopy?: Draft;
  /** Whether the file was just picked from the disk, which gives it a new address each time. */
  isPicked?: boolean;
}

export interface DraftChoice {
  draft: Draft;
  /** Whether IndexedDB has this exact draft. */
  isStored: boolean;
  isKnownOwn: boolean;
}

/** The drafts of picked files that have the same name as this one. */
export function draftsWithSameName(address: string, drafts: Draft[]): Draft[] {
  return drafts.filter(
    (draft) => localFolderOf(absolute(draft.address)) && fileNameOf(draft.address) === fileNameOf(address),
  );
}

/** The draft at the file's new address, if it began from the same text. A model's text has that address in it. */
function relocated(draft: Draft, address: string, fileText: string): Draft | undefined {
  const [from, to] = [absolute(draft.address), absolute(address)];
  if (fingerprint(fileText.replaceAll(to, from)) !== draft.base) return undefined;
  return { ...draft, address, text: draft.text.replaceAll(from, to), base: fingerprint(fileText) };
}

/**
 * @param drafts - All that are stored, newest first.
 * @param fileText - Undefined if the file cannot be read.
 */
export function chooseDraft(
  address: string,
  fileText: string | undefined,
  drafts: Draft[],
  { key, tabCopy, isPicked }: DraftRequest,
): DraftChoice | undefined {
  if (isPicked && fileText !== undefined) {
    const [draft] = draftsWithSameName(address, drafts).flatMap((each) => relocated(each, address, fileText) ?? []);
    return draft && { draft, isStored: false, isKnownOwn: false };
  }
  const ofFile = drafts.filter((draft) => draft.address === address);
  const copy = tabCopy?.address === address ? tabCopy : undefined;
  const own = ofFile.find((draft) => draft.key === (copy?.key ?? key));
  if (copy && copy.text !== own?.text) return { draft: copy, isStored: false, isKnownOwn: true };
  // A tab that is loaded again does not pick up what another is still editing.
  const draft = own ?? ofFile.find(({ isOpenElsewhere }) => !(key && isOpenElsewhere));
  return draft && { draft, isStored: true, isKnownOwn: draft === own };
}
