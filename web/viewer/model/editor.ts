import { batch, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import { init, loadScene, type Scene, XMLReader, XMLWriter } from 'fwgl';
import { finalAddress } from '../files/storage/local-files.js';
import { t } from '../language.js';
import { History } from './history.js';
import { type Journal, Stage } from './live-scene.js';

/** A scene that takes longer than this to write is written once its edits pause, so that dragging stays smooth. */
const quickMilliseconds = 8;
const pauseMilliseconds = 300;

export interface OpenOptions {
  /** To be read in place of the file, as though it stood at that address. */
  text?: string;
  signal?: AbortSignal;
}

function parse(text: string, address: string, signal?: AbortSignal): Promise<Scene> {
  return new XMLReader().parseText(text, new URL(address, document.baseURI), { signal });
}

/**
 * One open document. Its XML is the truth: an edit of the scene is written to the text, and any other change of the
 * text (typing, undo, redo) is read into a new stage.
 */
export class Editor {
  /** At the end of any redirects. */
  readonly address: string;
  readonly stage: Signal<Stage>;
  readonly history: History;
  /** In a huge scene it lags behind a gesture, and `currentText()` does not. */
  readonly text: ReadonlySignal<string>;
  /** Why the text cannot be read. The last good scene stays up. */
  readonly problem = signal('');
  /** Whether the stage is that of the present text. */
  readonly isRead = signal(true);
  #reading: AbortController | undefined;
  #unwritten: { gesture: object | undefined } | undefined;
  #timer = 0;
  #writingTook = 0;

  readonly #journal: Journal = {
    before: (gesture) => {
      if (this.problem.peek()) throw new Error(t('The XML has an error. Mend it, or undo, before editing the scene.'));
      if (this.#reading) throw new Error(t('The scene is still being read. Try again in a moment.'));
      if (!gesture || gesture !== this.#unwritten?.gesture) this.#write();
    },
    after: (gesture) => {
      this.#unwritten = { gesture };
      clearTimeout(this.#timer);
      if (this.#writingTook < quickMilliseconds) this.#write();
      else this.#timer = window.setTimeout(() => this.#write(), pauseMilliseconds);
    },
  };

  static async open(address: string, { text, signal }: OpenOptions = {}): Promise<Editor> {
    await init();
    const scene = await (text === undefined ? loadScene(address, { signal }) : parse(text, address, signal));
    try {
      return new Editor(finalAddress(address), scene);
    } catch (error) {
      scene.dispose();
      throw error;
    }
  }

  private constructor(address: string, scene: Scene) {
    this.address = address;
    this.history = new History(this.#textOf(scene));
    this.text = this.history.text;
    this.stage = signal(new Stage(scene, this.#journal));
  }

  currentText(): string {
    this.#write();
    return this.text.peek();
  }

  /** One step to undo, or part of the gesture's. Text that cannot be read is kept, and `problem` says why. */
  replaceText(text: string, gesture?: object): Promise<void> {
    if (text === this.currentText()) return Promise.resolve();
    this.history.record(text, gesture);
    return this.reload();
  }

  /** As `replaceText`, but text that cannot be read is taken back, and the stage says why. */
  async tryText(text: string): Promise<void> {
    const [before, gesture] = [this.currentText(), {}];
    await this.replaceText(text, gesture);
    const problem = this.problem.peek();
    if (!problem || this.currentText() !== text) return;
    await this.replaceText(before, gesture);
    this.stage.peek().refusal.value = problem;
  }

  async undo(): Promise<void> {
    this.#write();
    if (this.history.undo()) await this.reload();
  }

  async redo(): Promise<void> {
    this.#write();
    if (this.history.redo()) await this.reload();
  }

  /** Reads the text, and the files that it names, again. */
  async reload(): Promise<void> {
    this.#reading?.abort();
    const reading = new AbortController();
    this.#reading = reading;
    this.isRead.value = false;
    try {
      const scene = await parse(this.currentText(), this.address, reading.signal);
      if (reading.signal.aborted) return scene.dispose();
      const previous = this.stage.peek();
      const stage = new Stage(scene, this.#journal, previous);
      batch(() => {
        this.stage.value = stage;
        this.problem.value = '';
        this.isRead.value = true;
      });
      previous.dispose();
    } catch (error) {
      if (reading.signal.aborted) return;
      this.problem.value = (error as Error).message;
    }
    this.#reading = undefined;
  }

  /** Without the viewer's own nodes, and at rest. The caller disposes it. */
  async copyOfScene(): Promise<Scene> {
    const scene = await parse(this.currentText(), this.address);
    await scene.ready();
    return scene;
  }

  dispose(): void {
    this.#write();
    this.#reading?.abort();
    this.stage.peek().dispose();
  }

  #textOf(scene: Scene, start = performance.now()): string {
    const text = new XMLWriter().write(scene);
    this.#writingTook = performance.now() - start;
    return text;
  }

  #write(): void {
    if (!this.#unwritten) return;
    const { gesture } = this.#unwritten;
    this.#unwritten = undefined;
    const stage = this.stage.peek();
    const start = performance.now();
    try {
      stage.renewLighting();
      this.history.record(
        stage.asAuthored(() => this.#textOf(stage.scene, start)),
        gesture,
      );
    } catch (error) {
      // An edit that cannot be saved is taken back, rather than shown as though it were safe.
      this.reload().then(() => {
        this.stage.peek().refusal.value = (error as Error).message;
      });
    }
  }
}
