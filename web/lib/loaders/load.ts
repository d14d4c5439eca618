import { type FwglError, wrongValue } from '../errors.js';
import { checkAborted, type Fetched, fetchFile } from '../files.js';
import { onEngineLost } from '../native/engine.js';
import { pauseForCollection } from '../native/pressure.js';
import { Download, type Progress, ProgressMeter } from './progress.js';

/**
 * The options that every loader takes as its last argument.
 * @public
 */
export interface LoadOptions {
  /** Aborting it rejects the load with the code `ABORTED`. */
  signal?: AbortSignal;
  /** Called as bytes arrive. */
  onProgress?: (progress: Progress) => void;
  /** With `'metres'`, a model that declares its unit, as FBX and 3MF do, is scaled to metres. The default is `'file'`. */
  units?: 'file' | 'metres';
}

/** One call of a loader: its requests, which end when it does, and its progress over all of them. */
export class Load {
  readonly inMetres: boolean;
  readonly #onProgress: LoadOptions['onProgress'];
  readonly #controller = new AbortController();
  /** Used in place of listeners on the signal, since Node warns if there are more than ten of those. */
  readonly #onAbort = new Set<() => void>();
  readonly #followers = new Set<(download: Download) => void>();
  readonly #meter = new ProgressMeter();
  /** The download of the top-level file. */
  #first: Download | undefined;

  /** Whatever `work` leaves unfinished is cancelled. */
  static async run<T>(options: LoadOptions = {}, work: (load: Load) => Promise<T>): Promise<T> {
    if (typeof options !== 'object' || options === null)
      throw wrongValue('The options', 'an object such as { signal, onProgress }', options);
    const { signal, onProgress, units = 'file' } = options;
    if (signal !== undefined && typeof signal?.aborted !== 'boolean')
      throw wrongValue('signal', 'an AbortSignal', signal);
    if (onProgress !== undefined && typeof onProgress !== 'function')
      throw wrongValue('onProgress', 'a function', onProgress);
    if (units !== 'file' && units !== 'metres') throw wrongValue('units', "'file' or 'metres'", units);
    const load = new Load(options);
    const abort = () => load.abort(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    let loss: FwglError | undefined;
    const stopListening = onEngineLost((error) => {
      loss = error;
      load.abort(error);
    });
    try {
      if (pauseForCollection()) await pauseForCollection();
      return await work(load);
    } catch (error) {
      throw loss ?? error;
    } finally {
      stopListening();
      signal?.removeEventListener('abort', abort);
      load.abort();
    }
  }

  constructor({ onProgress, units }: LoadOptions = {}) {
    this.inMetres = units === 'metres';
    this.#onProgress = onProgress;
  }

  /** Aborted when the load ends, for any reason. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Whether another load is waiting for this one. */
  get isFollowed(): boolean {
    return this.#followers.size > 0;
  }

  abort(reason?: unknown): void {
    this.#controller.abort(reason);
    this.#dropAllowance();
    for (const listener of this.#onAbort) listener();
  }

  checkAborted(): void {
    checkAborted(this.#controller.signal);
  }

  async read(url: URL): Promise<Fetched> {
    this.checkAborted();
    const controller = new AbortController();
    const abort = () => controller.abort(this.#controller.signal.reason);
    const download = new Download();
    this.#dropAllowance();
    this.#first ??= download;
    this.#onAbort.add(abort);
    this.#count(download, false);
    try {
      const file = await fetchFile(url, controller.signal, {
        onResponse: (response) => {
          download.takeResponse(response);
          this.#count(download);
        },
        onChunk: (chunk) => {
          download.takeChunk(chunk);
          this.#count(download);
        },
      });
      download.loaded = file.bytes.length;
      return file;
    } finally {
      this.#onAbort.delete(abort);
      download.isOver = true;
      if (download !== this.#first) download.allowance = 0;
      if (url.protocol === 'file:') this.#count(download);
    }
  }

  /**
   * Waits for work that cannot be aborted itself. Aborting ends only the wait.
   * @param other - The load that is doing the work, whose progress counts as this one's own.
   */
  waitFor<T>(work: Promise<T>, other?: Load): Promise<T> {
    return new Promise((resolve, reject) => {
      const stop = () => {
        this.#onAbort.delete(check);
        if (other) other.#followers.delete(check);
      };
      const check = (download?: Download) => {
        try {
          this.checkAborted();
          if (download) this.#count(download, download.remaining !== undefined);
        } catch (error) {
          stop();
          reject(error);
        }
      };
      work.finally(stop).then(resolve, reject);
      this.#onAbort.add(check);
      if (other) {
        this.#dropAllowance();
        other.#followers.add(check);
        for (const download of other.#meter.downloads) this.#meter.downloads.add(download);
      }
      check();
    });
  }

  /** Makes the final progress report. */
  finish(): void {
    this.checkAborted();
    const progress = this.#meter.finish();
    if (progress) this.#onProgress?.(progress);
    this.checkAborted();
  }

  /** Drops the estimate for files that the first one refers to, once they are counted or there prove to be none. */
  #dropAllowance(): void {
    if (this.#first) this.#first.allowance = 0;
  }

  #count(download: Download, reports = true): void {
    this.#meter.downloads.add(download);
    for (const follower of this.#followers) follower(download);
    const progress = reports && this.#onProgress && !this.#controller.signal.aborted && this.#meter.read();
    if (progress) this.#onProgress?.(progress);
  }
}
