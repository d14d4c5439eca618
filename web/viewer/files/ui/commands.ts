import { signal } from '@preact/signals';
import { dialectOf, looseText } from '../../../shared/file-kinds.js';
import { t } from '../../language.js';
import { emptyScene } from '../../model/samples.js';
import type { Viewer } from '../../model/viewer.js';
import { asJavaScript, asLink, download, type Format, formats } from '../export/formats.js';
import type { Packed } from '../export/packing.js';
import type { OpenDocument } from '../open-document.js';
import { scenesIn, unpack } from '../picked-files.js';
import { Conflict, fetchProject, isProjectFile, saveToProject, stateOnDisk } from '../project.js';
import { type Folder, storeFolder } from '../storage/local-files.js';
import { absolute, encodePath, fileNameOf, stemOf, withoutHash } from '../urls.js';

export type DialogState =
  | { kind: 'address' | 'drafts' | 'conflict' }
  | { kind: 'name'; suggested: string }
  | { kind: 'scene'; folder: string; paths: string[] }
  | ({ kind: 'program' | 'link' } & Packed<string>);

/** What the File menu does. */
export class Commands {
  readonly viewer: Viewer;
  /** The dialog that is open. */
  readonly dialogState = signal<DialogState | undefined>(undefined);
  /** The result of the latest save. */
  readonly report = signal<{ text: string; warnings: string[] } | undefined>(undefined);

  constructor(viewer: Viewer) {
    this.viewer = viewer;
  }

  setDialog(dialogState?: DialogState): void {
    this.dialogState.value = dialogState;
  }

  newScene(): Promise<void> {
    return this.viewer.attempt(() => this.viewer.chooseText('untitled.xml', emptyScene));
  }

  open(picked: Folder | Promise<Folder>): Promise<void> {
    return this.viewer.attempt(async () => {
      const files = await unpack(await picked);
      const paths = await scenesIn(files);
      if (paths.length === 0) throw new Error(t('There is no scene or model among those files.'));
      const folder = await storeFolder(files);
      if (paths.length > 1) this.setDialog({ kind: 'scene', folder, paths });
      else await this.viewer.choose(folder + encodePath(paths[0]), { isPicked: true });
    });
  }

  /** @param overwrite - Whether the user has chosen to give up a change that was made on disk. */
  save(overwrite = false): Promise<void> {
    this.setDialog();
    if (!this.viewer.project.peek()) return this.download('xml');
    return this.#withDocument((doc) =>
      this.viewer.enqueue(async () => {
        const { editor, file } = doc;
        if (doc.hasConflict.peek() && !overwrite) return this.setDialog({ kind: 'conflict' });
        const href = withoutHash(editor.address);
        if (!isProjectFile(href)) return this.askForName();
        const onDisk = overwrite ? await stateOnDisk(href) : file.peek();
        if (!onDisk.isReplaceable) return this.askForName();
        if (editor.problem.peek())
          throw new Error(t('The XML has an error, so the file was left as it is. Mend it, or undo.'));
        try {
          const { before, text, etag } = await saveToProject(editor, href, onDisk.etag);
          // Its added files have new addresses, which an edit during the save will get at the next one.
          const reading = editor.currentText() === before ? editor.replaceText(text) : undefined;
          doc.saved({ text, etag, isReplaceable: true });
          await reading;
          this.#showReport(t('Saved {name}.', { name: fileNameOf(editor.address) }));
        } catch (error) {
          if (!(error instanceof Conflict)) throw error;
          this.setDialog({ kind: 'conflict' });
        }
      }),
    );
  }

  askForName(): void {
    const href = this.viewer.editor.peek()?.address ?? '';
    const isTaken = isProjectFile(href) && /\.xml$/i.test(href);
    this.setDialog({ kind: 'name', suggested: `${stemOf(href)}${isTaken ? '-edited' : ''}.xml` });
  }

  /** Saves beside the open file, or else in the project's folder. Its dialog shows what it throws. */
  async saveAs(name: string): Promise<void> {
    const doc = this.viewer.doc.peek() as OpenDocument;
    const { editor } = doc;
    if (!/^[^./\\:*?"<>|][^/\\:*?"<>|]*$/.test(name))
      throw new Error(t('A name may not start with a dot, or have any of {signs}', { signs: '/ \\ : * ? " < > |' }));
    if (editor.problem.peek()) throw new Error(t('The XML has an error. Mend it, or undo, first.'));
    const folder = isProjectFile(editor.address) ? editor.address : absolute(this.viewer.project.peek()?.folder ?? '');
    const target = absolute(encodePath(/\.xml$/i.test(name) ? name : `${name}.xml`), folder);
    const { before } = await this.viewer.enqueue(() => saveToProject(editor, target));
    // The edits are in the new file, so the old one needs no draft.
    doc.saved({ ...doc.file.peek(), text: before });
    await doc.storeDraft();
    this.viewer.project.value = (await fetchProject()) ?? this.viewer.project.peek();
    await this.viewer.choose(target);
    this.setDialog();
    this.#showReport(t('Saved {name}.', { name: fileNameOf(target) }));
  }

  revert(): Promise<void> {
    this.setDialog();
    return this.#withDocument(async (doc) => {
      await this.viewer.enqueue(() => doc.revert());
      this.#showReport(t('This is the file as it stands. Undo brings your changes back.'));
    });
  }

  download(format: Format): Promise<void> {
    return this.#withDocument(async (doc) => {
      const { editor } = doc;
      const text = editor.currentText();
      const { content, warnings } = await formats[format].make(editor);
      const name = `${stemOf(editor.address)}${(await isOtherKind(doc, format)) ? '-edited' : ''}.${format}`;
      download(name, new Blob([content], { type: formats[format].type }));
      if ((format === 'xml' || format === 'zip') && !isProjectFile(editor.address)) {
        doc.downloaded.value = text;
        await doc.storeDraft();
      }
      this.#showReport(t('Downloaded {name}.', { name }), warnings);
    });
  }

  show(kind: 'program' | 'link'): Promise<void> {
    return this.#withDocument(async ({ editor }) =>
      this.setDialog({ kind, ...(await (kind === 'link' ? asLink : asJavaScript)(editor)) }),
    );
  }

  #showReport(text: string, warnings: string[] = []): void {
    this.viewer.failure.value = '';
    this.report.value = { text, warnings };
  }

  #withDocument(job: (doc: OpenDocument) => Promise<void>): Promise<void> {
    const doc = this.viewer.doc.peek();
    this.report.value = undefined;
    return this.viewer.attempt(async () => doc && job(doc));
  }
}

/** Whether a download under the same name could overwrite a V-ART or model file, and lose what only that holds. */
async function isOtherKind({ editor }: OpenDocument, format: Format): Promise<boolean> {
  if (!fileNameOf(editor.address).toLowerCase().endsWith(`.${format}`)) return false;
  if (format !== 'xml') return true;
  const bytes = await fetch(editor.address)
    .then((response) => response.arrayBuffer())
    .catch(() => new ArrayBuffer(0));
  return dialectOf(looseText(new Uint8Array(bytes))) === 'vart';
}
