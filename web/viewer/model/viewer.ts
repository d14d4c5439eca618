import { batch, computed, effect, signal } from '@preact/signals';
import { imageName } from '../../shared/file-kinds.js';
import type { ProjectListing } from '../../shared/project-listing.js';
import { isLink, readLink } from '../files/export/link.js';
import { OpenDocument } from '../files/open-document.js';
import { reloadPage, restoreAfterReload } from '../files/page-reload.js';
import { fetchProject, isProjectFile } from '../files/project.js';
import { chooseDraft, type DraftRequest, draftsWithSameName } from '../files/storage/draft-choice.js';
import { type Draft, readDrafts, setTabCopy, takeTabCopy } from '../files/storage/drafts.js';
import { forgetUnusedFolders, storeFolder } from '../files/storage/local-files.js';
import { absolute, decodePath, encodePath, fileNameOf, shortAddress, withoutHash } from '../files/urls.js';
import { t } from '../language.js';
import type { Mode } from './modes.js';
import { sampleScenes } from './samples.js';

/** Which scene is open, and what lasts from one to the next. Panels read its signals, and call its methods. */
export class Viewer {
  readonly doc = signal<OpenDocument | undefined>(undefined);
  readonly editor = computed(() => this.doc.value?.editor);
  readonly live = computed(() => this.editor.value?.live.value);
  /** What `fwgl view` is serving. */
  readonly project = signal<ProjectListing | undefined>(undefined);
  /** The address of the scene that is open or loading. */
  readonly address = signal('');
  readonly drafts = signal<Draft[]>([]);
  readonly unreadableDrafts = signal(0);
  /** For a file that was just picked: a draft of another version of it, or of another file with its name. */
  readonly relatedDraft = signal<Draft | undefined>(undefined);
  readonly mode = signal<Mode>('navigate');
  readonly loading = signal(true);
  /** Why the latest load or save failed. The scene before it stays up. */
  readonly failure = signal('');
  /** An image or a shader that has changed on disk, and will show once the page is loaded again. */
  readonly staleFile = signal('');
  #load: AbortController | undefined;
  #diskJobs: Promise<unknown> = Promise.resolve();

  async start(): Promise<void> {
    this.project.value = await fetchProject();
    if (this.project.value) {
      new EventSource('changes').addEventListener('message', ({ data }) =>
        this.attempt(() => this.enqueue(() => this.#followDisk(data))),
      );
    }
    addEventListener('popstate', () => this.#openFromAddressBar());
    addEventListener('beforeunload', (event) => this.doc.peek()?.hasUnstoredChanges && event.preventDefault());
    // After a reload, each tab gets back its own draft.
    effect(() => {
      const draft = this.doc.value?.draftKey.value;
      if (draft && !this.loading.value) history.replaceState({ draft }, '');
    });
    await this.#openFromAddressBar(takeTabCopy());
    const copyDraft = () => setTabCopy(this.doc.peek()?.currentDraft());
    addEventListener('pagehide', copyDraft);
    document.addEventListener('visibilitychange', () => (document.hidden ? copyDraft() : setTabCopy(undefined)));
    if (this.live.value) restoreAfterReload(this.live.value);
    const named = this.drafts.value.flatMap(({ address, text }) => [address, text]);
    if (this.unreadableDrafts.value === 0) await forgetUnusedFolders([this.address.value, ...named]).catch(() => {});
  }

  /** @param request - Which of its drafts to restore. By default, the newest. */
  async choose(address: string, request?: DraftRequest): Promise<void> {
    if (!(await this.#mayLeave())) return;
    history.pushState(null, '', `?${new URLSearchParams({ scene: shortAddress(address) })}`);
    await this.#open(address, request);
  }

  /** Opens a scene that has no file. */
  async chooseText(name: string, text: string): Promise<void> {
    await this.choose(await addressForText(name, text));
  }

  /** Shows a failure in place of throwing it. */
  async attempt(job: () => Promise<unknown>): Promise<void> {
    try {
      await job();
    } catch (error) {
      this.failure.value = (error as Error).message;
    }
  }

  /** Saves and file-change events run one at a time, so that a save is never taken for someone else's change. */
  enqueue<T>(job: () => Promise<T>): Promise<T> {
    const result = this.#diskJobs.then(job);
    this.#diskJobs = result.catch(() => {});
    return result;
  }

  async listDrafts(): Promise<void> {
    // Where there is no storage, the first edit says so.
    const { drafts, unreadable } = await readDrafts().catch(() => ({ drafts: [], unreadable: 0 }));
    this.drafts.value = drafts;
    this.unreadableDrafts.value = unreadable;
  }

  async #mayLeave(): Promise<boolean> {
    const doc = this.doc.peek();
    if (doc?.hasUnstoredChanges) await doc.storeDraft();
    return !doc?.hasUnstoredChanges || confirm(t('This browser cannot keep your unsaved changes. Discard them?'));
  }

  async #openFromAddressBar(tabCopy?: Draft): Promise<void> {
    if (!(await this.#mayLeave())) return;
    let failure = '';
    if (isLink(location.hash)) {
      try {
        const scene = await addressForText('shared.xml', readLink(location.hash));
        history.replaceState(null, '', `?${new URLSearchParams({ scene })}`);
      } catch (error) {
        failure = (error as Error).message;
      }
    }
    const first = this.project.value?.scenes[0] ?? sampleScenes[0];
    const address = new URLSearchParams(location.search).get('scene') || first.url;
    if (shortAddress(address) !== this.doc.peek()?.address || this.loading.peek())
      await this.#open(address, { key: history.state?.draft, tabCopy });
    if (failure) this.failure.value = failure;
  }

  async #open(given: string, request: DraftRequest = {}): Promise<void> {
    this.#load?.abort();
    this.#load = new AbortController();
    const { signal } = this.#load;
    const address = shortAddress(given);
    this.address.value = address;
    this.loading.value = true;
    try {
      await this.listDrafts();
      const drafts = this.drafts.value;
      const doc = await OpenDocument.open(
        address,
        (fileText) => chooseDraft(address, fileText, drafts, request),
        signal,
      );
      if (signal.aborted) return doc.dispose();
      const previous = this.doc.peek();
      batch(() => {
        this.doc.value = doc;
        const related = request.isPicked && !doc.isEdited.peek() ? draftsWithSameName(address, drafts) : [];
        this.relatedDraft.value = related.find(({ downloaded }) => !downloaded);
        this.failure.value = '';
      });
      previous?.dispose();
    } catch (error) {
      if (signal.aborted) return;
      this.failure.value = (error as Error).message;
      const kept = this.doc.peek()?.address;
      if (kept) {
        this.address.value = kept;
        history.replaceState(null, '', `?${new URLSearchParams({ scene: kept })}`);
      }
    }
    this.loading.value = false;
  }

  async #followDisk(changed: string): Promise<void> {
    const doc = this.doc.peek();
    // A file that could not be opened may have been mended.
    if (!doc) return this.loading.peek() ? undefined : this.#open(this.address.peek());
    const href = withoutHash(doc.editor.address);
    if (!isProjectFile(href)) return;
    if (imageName.test(changed) || /\.glsl$/i.test(changed)) {
      // Reloading the page would lose the undo history.
      if (doc.editor.history.canUndo.peek() || doc.editor.history.canRedo.peek())
        this.staleFile.value = fileNameOf(changed);
      else reloadPage(doc.editor.live.peek());
      return;
    }
    const etag = (await fetch(href, { method: 'HEAD' })).headers.get('etag');
    if (etag !== doc.file.peek().etag) await doc.revert({ onlyIfUnedited: true });
    else if (decodePath(absolute(changed)) !== decodePath(href)) await doc.editor.reload();
    this.failure.value = '';
  }
}

async function addressForText(name: string, text: string): Promise<string> {
  return (await storeFolder(new Map([[name, new Blob([text])]]))) + encodePath(name);
}
