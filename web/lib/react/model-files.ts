// The model files of one <Scene>. Each is loaded once, and each <Model> shows a clone of it.
import { loadModel, type Model, type ModelOptions } from 'fwgl';
import { isAlive, type Root } from './root.js';

/** How long a file waits for a render that asked for it to be committed. React does not say when it gives one up. */
const patienceMs = 10_000;

export interface ModelFile {
  readonly key: string;
  readonly loading: AbortController;
  /** Unset once it has loaded or failed. It never rejects. */
  pending: Promise<void> | undefined;
  model: Model | null;
  error: unknown;
  users: number;
  /** Whether a render has read it since the last commit that used it. */
  isAwaited: boolean;
}

const filesOfRoot = /* @__PURE__ */ new WeakMap<Root, ModelFiles>();

export function modelFilesOf(root: Root): ModelFiles {
  const files = filesOfRoot.get(root) ?? new ModelFiles(root);
  filesOfRoot.set(root, files);
  return files;
}

export class ModelFiles {
  readonly #files = new Map<string, ModelFile>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(root: Root) {
    root.cleanups.add(() => {
      for (const file of this.#files.values()) this.forget(file);
      clearTimeout(this.#timer);
    });
  }

  /** For a render. It starts the load if need be. */
  request(src: string | URL, options: ModelOptions): ModelFile {
    const key = JSON.stringify([String(src), options.units, options.scene]);
    const file = this.#files.get(key) ?? this.#load(key, src, options);
    file.isAwaited = true;
    return file;
  }

  release(file: ModelFile): void {
    file.users--;
    // Later, since another component of the same commit may take it over.
    queueMicrotask(() => {
      if (file.users === 0 && !file.isAwaited) this.forget(file);
      else if (file.users === 0) this.#sweepLater();
    });
  }

  forget(file: ModelFile): void {
    if (this.#files.get(file.key) === file) this.#files.delete(file.key);
    file.loading.abort();
    if (isAlive(file.model)) file.model.dispose();
  }

  #load(key: string, src: string | URL, options: ModelOptions): ModelFile {
    const loading = new AbortController();
    const file: ModelFile = { key, loading, pending: undefined, model: null, error: null, users: 0, isAwaited: true };
    const settle = (outcome: Partial<ModelFile>) => {
      Object.assign(file, outcome, { pending: undefined });
      if (loading.signal.aborted) this.forget(file);
      else this.#sweepLater();
    };
    file.pending = loadModel(src, { waitForTextures: true, ...options, signal: loading.signal }).then(
      (model) => settle({ model }),
      (error) => settle({ error }),
    );
    this.#files.set(key, file);
    return file;
  }

  #sweepLater(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const files = [...this.#files.values()];
      // One that is still loading may be holding up the boundary that the others are in.
      if (files.some(({ pending }) => pending)) return;
      for (const file of files) if (file.users === 0) this.forget(file);
    }, patienceMs);
  }
}
