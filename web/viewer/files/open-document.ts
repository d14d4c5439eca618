import { batch, computed, type Signal, signal } from '@preact/signals';
import { replaceableHeader } from '../../shared/project-listing.js';
import { Editor } from '../model/editor.js';
import type { FileVersion } from '../model/history.js';
import type { DraftChoice } from './storage/draft-choice.js';
import { type Draft, type DraftContent, DraftSlot, fingerprint } from './storage/drafts.js';
import { fetched, reportStorageFailure, storageFailure } from './storage/local-files.js';
import { absolute, withoutHash } from './urls.js';

/** What was read from a file, or last saved to it. */
export interface FileState {
  text: string;
  /** `fwgl view` requires it with a save. */
  etag: string;
  isReplaceable: boolean;
}

function stateOf(editor: Editor): FileState {
  const headers = fetched.get(withoutHash(editor.address));
  return {
    text: editor.currentText(),
    etag: headers?.get('etag') ?? '',
    isReplaceable: headers?.get(replaceableHeader) === 'true',
  };
}

/** An open document and its file. Whatever differs between them is kept as a draft. */
export class OpenDocument {
  readonly address: string;
  readonly editor: Editor;
  readonly file: Signal<FileState>;
  /** Whether it was opened with a draft, and has not been saved or reverted since. */
  readonly isRestored = signal(false);
  readonly downloaded = signal<string | undefined>(undefined);
  readonly isEdited = computed(() => this.editor.text.value !== this.file.value.text);
  readonly isUnsaved = computed(() => this.isEdited.value && this.editor.text.value !== this.downloaded.value);
  /** Whether the file has changed or gone since the version that the edits are based on. Undo can cause that too. */
  readonly hasConflict = computed(() => this.isEdited.value && this.editor.history.base.value !== this.#version.value);
  readonly draftKey = signal('');
  readonly #slot: DraftSlot;
  /** The file's current version. */
  readonly #version: Signal<FileVersion>;
  /** The text of another tab's draft, if this one started from it. */
  readonly #othersText: string | undefined;
  #storedText: string;
  #storing = Promise.resolve();
  #isQueued = false;
  #stop = () => {};

  /** @param choose - Is given the file's text, if that can be read. */
  static async open(
    address: string,
    choose: (fileText?: string) => DraftChoice | undefined,
    signal: AbortSignal,
  ): Promise<OpenDocument> {
    const href = absolute(address);
    let editor: Editor;
    let file: FileState | undefined;
    try {
      editor = await Editor.open(href, { signal });
      file = stateOf(editor);
    } catch (error) {
      if (signal.aborted || !choose()) throw error;
      // The draft may be all that is left.
      editor = await Editor.open(href, { text: '<scene/>' });
    }
    const choice = choose(file?.text);
    const doc = new OpenDocument(address, editor, file ?? { text: '', etag: '', isReplaceable: false }, choice);
    if (choice) await doc.#restore(choice);
    doc.#stop = doc.#watch();
    return doc;
  }

  private constructor(address: string, editor: Editor, file: FileState, choice?: DraftChoice) {
    this.address = address;
    this.editor = editor;
    this.file = signal(file);
    this.#slot = new DraftSlot(choice?.draft, choice?.isKnownOwn);
    this.draftKey.value = this.#slot.key;
    this.#version = signal({ fingerprint: fingerprint(file.text) });
    editor.history.base.value = this.#version.peek();
    this.#othersText = choice?.draft.isOpenElsewhere ? choice.draft.text : undefined;
    this.#storedText = choice?.isStored ? choice.draft.text : file.text;
  }

  /** Whether closing the page now would lose something. */
  get hasUnstoredChanges(): boolean {
    return this.editor.currentText() !== this.#storedText && this.isUnsaved.peek();
  }

  /** This tab's draft at this moment, which IndexedDB may not have caught up with. */
  currentDraft(): Draft | undefined {
    if (this.editor.currentText() === this.#othersText) return undefined;
    const content = this.#content();
    return content && this.#slot.draftOf(content);
  }

  /** Call once this has been written to the file. */
  saved(file: FileState): void {
    const version = this.editor.history.base.peek();
    version.fingerprint = fingerprint(file.text);
    this.#markInSync(file, version);
  }

  /** Takes the file as it is now, as a step that can be undone. If it cannot be read, this throws and changes nothing. */
  async revert({ onlyIfUnedited = false } = {}): Promise<void> {
    const fresh = await Editor.open(this.editor.address);
    const file = stateOf(fresh);
    fresh.dispose();
    const text = this.editor.currentText();
    const version = this.#versionOf(file);
    if (onlyIfUnedited && this.isEdited.peek() && text !== file.text) {
      const isSame = version === this.#version.peek();
      batch(() => {
        this.file.value = file;
        this.#version.value = version;
      });
      if (isSame) await this.editor.reload();
      return;
    }
    const reading = text === file.text ? this.editor.reload() : this.editor.replaceText(file.text);
    this.#markInSync(file, version);
    await reading;
  }

  /** Resolves once the draft holds the text as it is now. Writes that pile up become one. */
  storeDraft(): Promise<void> {
    if (this.#isQueued) return this.#storing;
    this.#isQueued = true;
    this.#storing = this.#storing.then(async () => {
      this.#isQueued = false;
      const text = this.editor.text.peek();
      try {
        await this.#slot.write(this.#content());
        this.#storedText = text;
        storageFailure.value = '';
        this.draftKey.value = this.#slot.key;
      } catch (error) {
        if (this.isEdited.peek()) reportStorageFailure(error);
      }
    });
    return this.#storing;
  }

  dispose(): void {
    this.editor.dispose();
    this.#stop();
    this.#storing.then(() => this.#slot.release());
  }

  #content(): DraftContent | undefined {
    if (!this.isEdited.peek()) return undefined;
    const { text, history } = this.editor;
    const downloaded = !this.isUnsaved.peek();
    return { address: this.address, text: text.peek(), base: history.base.peek().fingerprint, downloaded };
  }

  /** A new version, unless the file is unchanged, or has been put back to what the edits are based on. */
  #versionOf({ text }: FileState): FileVersion {
    const hash = fingerprint(text);
    const known = [this.editor.history.base.peek(), this.#version.peek()];
    return known.find((version) => version.fingerprint === hash) ?? { fingerprint: hash };
  }

  #markInSync(file: FileState, version: FileVersion): void {
    batch(() => {
      this.file.value = file;
      this.#version.value = this.editor.history.base.value = version;
      this.isRestored.value = false;
    });
    this.storeDraft();
  }

  async #restore({ draft, isStored }: DraftChoice): Promise<void> {
    if (draft.text === this.file.peek().text) return this.storeDraft();
    await this.editor.replaceText(draft.text);
    this.isRestored.value = true;
    if (draft.base !== this.#version.peek().fingerprint) this.editor.history.base.value = { fingerprint: draft.base };
    this.downloaded.value = draft.downloaded ? draft.text : undefined;
    if (!isStored) await this.storeDraft();
  }

  #watch(): () => void {
    let last = this.editor.text.peek();
    return this.editor.text.subscribe((text) => {
      if (text !== last) this.storeDraft();
      last = text;
    });
  }
}
