import { wrongValue } from '../errors.js';
import { checkAborted, type Fetched, fetchFile, locate } from '../files.js';
import { onEngineLost } from '../native/engine.js';
import { pauseForCollection } from '../native/pressure.js';
import { type Resolver, withResolver } from '../resolvers.js';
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
  /**
   * Is given each address that the load will fetch, those of textures and sounds included, and returns where to fetch
   * it from. Use it to add a token or a header. Saved files and warnings have only the original addresses.
   */
  resolve?: Resolver;
  /** Makes the load wait for its textures, which `onProgress` and `signal` then cover too. */
  waitForTextures?: boolean;
}

/** One call of a loader: its requests, which end when it does, and its progress over all of them. */
export class Load {
  readonly inMetres: boolean;
  readonly waitsForTextures: boolean;
  readonly resolver: Resolver | undefined;
  readonly #onProgress: LoadOptions['onProgress'];
  readonly #controller = new AbortController();
  /** Used in place of listeners on the signal, since Node warns if there are more than ten of those. */
  readonly #onAbort = new Set<() => void>();
  readonly #followers = new Set<(download: Download) => void>();
  readonly #meter = new ProgressMeter();
  /** The download of the top-level file. */
  #first: Download | undefined;
  /** What has ended the load from outside its own work. */
  #failure: unknown;

  /** Whatever `work` leaves unfinished is cancelled. */
  static async run<T>(options: LoadOptions = {}, work: (load: Load) => Promise<T>): Promise<T> {
    if (typeof options !== 'object' || options === null)
      throw wrongValue('The options', 'an object such as { signal, onProgress }', options);
    const { signal, onProgress, units = 'file', resolve, waitForTextures = false } = options;
    if (signal !== undefined && typeof signal?.aborted !== 'boolean')
      throw wrongValue('signal', 'an AbortSignal', signal);
    if (onProgress !== undefined && typeof onProgress !== 'function')
      throw wrongValue('onProgress', 'a function', onProgress);
    if (units !== 'file' && units !== 'metres') throw wrongValue('units', "'file' or 'metres'", units);
    if (resolve !== undefined && typeof resolve !== 'function') throw wrongValue('resolve', 'a function', resolve);
    if (typeof waitForTextures !== 'boolean') throw wrongValue('waitForTextures', 'true or false', waitForTextures);
    const load = new Load(options);
    const abort = () => load.abort(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    const stopListening = onEngineLost((error) => load.#fail(error));
    try {
      if (pauseForCollection()) await pauseForCollection();
      return await work(load);
    } catch (error) {
      throw load.#failure ?? error;
    } finally {
      stopListening();
      signal?.removeEventListener('abort', abort);
      load.abort();
    }
  }

  constructor({ onProgress, units, resolve, waitForTextures = false }: LoadOptions = {}) {
    this.resolver = resolve;
    this.waitsForTextures = this.#meter.expectsTextures = waitForTextures;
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

  /** The program's address as a URL that has this load's `resolve`. */
  locate(address: string | URL): URL {
    return withResolver(locate(address), this.resolver);
  }

  async read(url: URL): Promise<Fetched> {
    this.checkAborted();
    const controller = new AbortController();
    const abort = () => controller.abort(this.#controller.signal.reason);
    this.#onAbort.add(abort);
    try {
      return await this.#fetch(url, controller.signal, (download, reports) => this.#count(download, reports));
    } finally {
      this.#onAbort.delete(abort);
    }
  }

  /** A texture's fetch has a signal of its own, since it may outlast the load, and other loads may share it. */
  readonly readTexture = (url: URL, signal: AbortSignal): Promise<Fetched> => {
    if (!this.waitsForTextures) return fetchFile(url, signal);
    return this.#fetch(url, signal, (download, reports) => {
      try {
        this.#count(download, reports);
      } catch (error) {
        this.#fail(error);
      }
    });
  };

  /** Says that all of its textures have been found, so that progress need no longer allow for more. */
  expectNoMore(): void {
    this.#meter.expectsTextures = false;
  }

  #fail(error: unknown): void {
    this.#failure = error;
    this.abort(error);
  }

  async #fetch(
    url: URL,
    signal: AbortSignal,
    count: (download: Download, reports?: boolean) => void,
  ): Promise<Fetched> {
    const download = new Download();
    this.#dropAllowance();
    this.#first ??= download;
    count(download, false);
    try {
      const file = await fetchFile(url, signal, {
        onResponse: (response) => {
          download.takeResponse(response);
          count(download);
        },
        onChunk: (chunk) => {
          download.takeChunk(chunk);
          count(download);
        },
      });
      download.loaded = file.bytes.length;
      return file;
    } finally {
      download.isOver = true;
      if (download !== this.#first) download.allowance = 0;
      if (url.protocol === 'file:') count(download);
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
