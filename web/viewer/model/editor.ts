import { batch, computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import { init, loadScene, Model, type Scene, XMLReader, XMLWriter } from 'fwgl';
import { finalAddress } from '../files/storage/local-files.js';
import { t } from '../language.js';
import { allTags, attributeOf, loadXmlParser } from '../source/tags.js';
import { History } from './history.js';
import { type EditHooks, LiveScene } from './live-scene.js';

/** A scene that takes longer than this to write is written once its edits pause, so that dragging stays smooth. */
const maxEagerWriteMilliseconds = 8;
const debounceMilliseconds = 300;

/** The props of a panel that shows an editor's current scene. */
export interface PanelProps {
  live: LiveScene;
  editor: Editor;
}

export interface OpenOptions {
  /** Parsed in place of the file, with its addresses resolved from the file's. */
  text?: string;
  signal?: AbortSignal;
}

/** Telling a model's parts from other nodes takes `declaredIds`, and so the XML parser. */
async function withParser(scene: Scene): Promise<Scene> {
  if (scene.findAll(Model).length > 0) await loadXmlParser();
  return scene;
}

function parse(text: string, address: string, signal?: AbortSignal): Promise<Scene> {
  return new XMLReader().parseText(text, new URL(address, document.baseURI), { signal });
}

/**
 * Keeps a scene and its XML in step. The XML is the source of truth: an edit of the scene is written to the text,
 * and any other change of the text (typing, undo, redo) is parsed into a new `LiveScene`.
 */
export class Editor {
  /** The file's address, after any redirects. */
  readonly address: string;
  readonly live: Signal<LiveScene>;
  readonly history: History;
  /** In a huge scene it lags behind a gesture, and `currentText()` does not. */
  readonly text: ReadonlySignal<string>;
  /** Why the text cannot be read. The last good scene stays up. */
  readonly problem = signal('');
  /** Whether `live` was parsed from the current text. */
  readonly isParsed = signal(true);
  /** Of the nodes that have an element in the text. A model's own parts have at most an override. */
  readonly declaredIds = computed(() => {
    const nodes = allTags(this.text.value).filter(({ name }) => !/^(override|material|texture)$/.test(name));
    return new Set(nodes.map((tag) => attributeOf(tag, 'id')));
  });
  #parsing: AbortController | undefined;
  #unwritten: { gesture: object | undefined } | undefined;
  #timer = 0;
  #writingTook = 0;

  readonly #editHooks: EditHooks = {
    before: (gesture) => {
      if (this.problem.peek()) throw new Error(t('The XML has an error. Mend it, or undo, before editing the scene.'));
      if (this.#parsing) throw new Error(t('The scene is still being read. Try again in a moment.'));
      if (!gesture || gesture !== this.#unwritten?.gesture) this.#write();
    },
    after: (gesture) => {
      this.#unwritten = { gesture };
      clearTimeout(this.#timer);
      if (this.#writingTook < maxEagerWriteMilliseconds) this.#write();
      else this.#timer = window.setTimeout(() => this.#write(), debounceMilliseconds);
    },
  };

  static async open(address: string, { text, signal }: OpenOptions = {}): Promise<Editor> {
    await init();
    const scene = await (text === undefined ? loadScene(address, { signal }) : parse(text, address, signal));
    try {
      return new Editor(finalAddress(address), await withParser(scene));
    } catch (error) {
      scene.dispose();
      throw error;
    }
  }

  private constructor(address: string, scene: Scene) {
    this.address = address;
    this.history = new History(this.#timed(() => new XMLWriter().write(scene)));
    this.text = this.history.text;
    this.live = signal(new LiveScene(scene, this.#editHooks));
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

  /** As `replaceText`, but text that cannot be parsed is rolled back, and `editError` says why. */
  async tryText(text: string): Promise<void> {
    const [before, gesture] = [this.currentText(), {}];
    await this.replaceText(text, gesture);
    const problem = this.problem.peek();
    if (!problem || this.currentText() !== text) return;
    await this.replaceText(before, gesture);
    this.live.peek().editError.value = problem;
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
    this.#parsing?.abort();
    const parsing = new AbortController();
    this.#parsing = parsing;
    this.isParsed.value = false;
    try {
      const scene = await parse(this.currentText(), this.address, parsing.signal).then(withParser);
      if (parsing.signal.aborted) return scene.dispose();
      const previous = this.live.peek();
      const live = new LiveScene(scene, this.#editHooks, previous);
      batch(() => {
        this.live.value = live;
        this.problem.value = '';
        this.isParsed.value = true;
      });
      previous.dispose();
    } catch (error) {
      if (parsing.signal.aborted) return;
      this.problem.value = (error as Error).message;
    }
    this.#parsing = undefined;
  }

  /** Lends `work` a loaded copy, without the viewer's own nodes and in its rest pose. */
  async withCopy<T>(work: (scene: Scene) => Promise<T>, text = this.currentText()): Promise<T> {
    const scene = await parse(text, this.address);
    try {
      await scene.ready();
      return await work(scene);
    } finally {
      scene.dispose();
    }
  }

  dispose(): void {
    this.#write();
    this.#parsing?.abort();
    this.live.peek().dispose();
  }

  #timed(write: () => string): string {
    const start = performance.now();
    const text = write();
    this.#writingTook = performance.now() - start;
    return text;
  }

  #write(): void {
    if (!this.#unwritten) return;
    const { gesture } = this.#unwritten;
    this.#unwritten = undefined;
    const live = this.live.peek();
    try {
      const text = this.#timed(() => {
        live.refreshLighting();
        return live.toXml();
      });
      this.history.record(text, gesture);
    } catch (error) {
      // An edit that cannot be saved is rolled back, rather than shown as though it were safe.
      this.reload().then(() => {
        this.live.peek().editError.value = (error as Error).message;
      });
    }
  }
}
