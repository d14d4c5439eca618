import { batch, computed, type Signal, signal } from '@preact/signals';
import { replaceableHeader } from '../../shared/project-listing.js';
import { Editor } from '../model/editor.js';
import { absolute, withoutHash } from './addresses.js';
import { type Draft, DraftSlot, fingerprint } from './drafts.js';
import { fetched, reportStorageFailure, storageFailure } from './local-files.js';

/** What was read from a file, or last saved to it. */
export interface FileState {
  text: string;
  /** Its ETag, which `fwgl view` wants back with a save. */
  tag: string;
  isReplaceable: boolean;
}

function stateOf(editor: Editor): FileState {
  const headers = fetched.get(withoutHash(editor.address));
  return {
    text: editor.currentText(),
    tag: headers?.get('etag') ?? '',
    isReplaceable: headers?.get(replaceableHeader) === 'true',
  };
}

/** An open document and its file. Whatever differs between them is kept as a draft. */
export class Work {
  readonly address: string;
  readonly editor: Editor;
  readonly file: Signal<FileState>;
  /** Whether it was opened with a draft, and the user has yet to take note. */
  readonly isRestored = signal(false);
  /** Whether the file has changed, or gone, since the edits began. */
  readonly isBehind = signal(false);
  readonly downloaded = signal<string | undefined>(undefined);
  readonly isEdited = computed(() => this.editor.text.value !== this.file.value.text);
  readonly isUnsaved = computed(() => this.isEdited.value && this.editor.text.value !== this.downloaded.value);
  readonly draftKey = signal('');
  readonly #slot: DraftSlot;
  /** The fingerprint of the text that the edits began from. */
  #base: string;
  #keptText: string;
  #keeping = Promise.resolve();
  #isQueued = false;
  #stop = () => {};

  static async open(address: string, draft: Draft | undefined, signal: AbortSignal): Promise<Work> {
    const href = absolute(address);
    let work: Work;
    try {
      const editor = await Editor.open(href, { signal });
      work = new Work(address, editor, stateOf(editor), draft);
    } catch (error) {
      if (!draft || signal.aborted) throw error;
      // The draft may be all that is left.
      const editor = await Editor.open(href, { text: '<scene/>' });
      work = new Work(address, editor, { text: '', tag: '', isReplaceable: false }, draft);
    }
    if (draft) await work.#restore(draft);
    work.#stop = work.#watch();
    return work;
  }

  private constructor(address: string, editor: Editor, file: FileState, draft?: Draft) {
    this.address = address;
    this.editor = editor;
    this.file = signal(file);
    this.#slot = new DraftSlot(draft);
    this.draftKey.value = this.#slot.key;
    this.#base = fingerprint(file.text);
    this.#keptText = draft?.text ?? file.text;
  }

  /** Whether closing the page now would lose something. */
  get isAtRisk(): boolean {
    return this.editor.currentText() !== this.#keptText && this.isUnsaved.peek();
  }

  /** The file now holds this. */
  agree(file: FileState): void {
    this.#base = fingerprint(file.text);
    batch(() => {
      this.file.value = file;
      this.isBehind.value = false;
      this.isRestored.value = false;
    });
    this.keep();
  }

  /** Takes the file as it is now, as a step that can be undone. If it cannot be read, this throws and changes nothing. */
  async revert({ onlyIfUnedited = false } = {}): Promise<void> {
    const fresh = await Editor.open(this.editor.address);
    const file = stateOf(fresh);
    fresh.dispose();
    const text = this.editor.currentText();
    if (onlyIfUnedited && this.isEdited.peek() && text !== file.text) {
      if (file.text !== this.file.peek().text) this.isBehind.value = true;
      else await this.editor.reload();
      this.file.value = file;
      return;
    }
    const reading = text === file.text ? this.editor.reload() : this.editor.replaceText(file.text);
    this.agree(file);
    await reading;
  }

  /** Resolves once the draft holds the text as it is now. Writes that pile up become one. */
  keep(): Promise<void> {
    if (this.#isQueued) return this.#keeping;
    this.#isQueued = true;
    this.#keeping = this.#keeping.then(async () => {
      this.#isQueued = false;
      const text = this.editor.text.peek();
      const content = { address: this.address, text, base: this.#base, downloaded: !this.isUnsaved.peek() };
      try {
        await this.#slot.write(this.isEdited.peek() ? content : undefined);
        this.#keptText = text;
        storageFailure.value = '';
        this.draftKey.value = this.#slot.key;
      } catch (error) {
        if (this.isEdited.peek()) reportStorageFailure(error);
      }
    });
    return this.#keeping;
  }

  dispose(): void {
    this.editor.dispose();
    this.#stop();
  }

  async #restore(draft: Draft): Promise<void> {
    if (draft.text === this.file.peek().text) return this.keep();
    await this.editor.replaceText(draft.text);
    this.isRestored.value = true;
    this.isBehind.value = draft.base !== this.#base;
    this.downloaded.value = draft.downloaded ? draft.text : undefined;
    this.#base = draft.base;
  }

  #watch(): () => void {
    let last = this.editor.text.peek();
    return this.editor.text.subscribe((text) => {
      if (text !== last) this.keep();
      last = text;
    });
  }
}
