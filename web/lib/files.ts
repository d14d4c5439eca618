// Addresses, and the bytes at them.
import { FwglError, messageOf, wrongValue } from './errors.js';
import { platform } from './platform.js';

/**
 * How far a load has come, over all of its files so far.
 * @public
 */
export interface Progress {
  /** Bytes. */
  loaded: number;
  /** Bytes. It grows as further files are found, and is never less than `loaded`. */
  total: number;
}

/**
 * The last argument of every loader.
 * @public
 */
export interface LoadOptions {
  /** Aborting it rejects the load with the code `ABORTED`. */
  signal?: AbortSignal;
  /** Is called as bytes arrive. */
  onProgress?: (progress: Progress) => void;
}

/** Just under the longest string that JavaScript engines can hold. */
const largestFile = 500 * 2 ** 20;

export function checkFileSize(name: string, bytes: number): void {
  if (bytes > largestFile)
    throw new FwglError('LIMIT_EXCEEDED', `${name}: The file has ${bytes} bytes, and the limit is ${largestFile}.`);
}

export function locate(address: string | URL): URL {
  if (address instanceof URL) return new URL(address);
  if (typeof address !== 'string' || address === '') throw wrongValue('The address', 'a URL or a path', address);
  try {
    return platform.locate(address);
  } catch {
    throw wrongValue('The address', 'a valid URL', address);
  }
}

/**
 * An address that a file names, from that file's own.
 * @param isPath - Models name files by paths, in which `#`, `?` and `%` are letters like any other.
 */
export function resolve(reference: string, base: URL, isPath: boolean): URL {
  let address = reference.replaceAll('\\', '/');
  // A path on its author's own disk or network is most likely to be found beside the file.
  if (/^([a-z]:[/\\]|\\\\)/i.test(reference)) address = address.slice(address.lastIndexOf('/') + 1);
  if (isPath && !/^(https?|data):/i.test(address)) address = address.replace(/[%#?:]/g, encodeURIComponent);
  let url: URL;
  try {
    url = new URL(address, base);
  } catch {
    throw new FwglError('LOAD_FAILED', `"${reference}" is not an address that can be found from ${nameOf(base)}.`);
  }
  if (url.protocol === 'file:' && base.protocol !== 'file:')
    throw new FwglError('LOAD_FAILED', `A file from the web may not read "${reference}" from the disk.`);
  return url;
}

export function nameOf(url: URL): string {
  if (url.protocol === 'file:') return platform.nameOfFile(url);
  return url.protocol === 'data:' ? `${url.href.slice(0, 32)}...` : url.href;
}

export function checkAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new FwglError('ABORTED', 'The load was aborted.', { cause: signal.reason });
}

function transferFailed(url: URL, cause: unknown, signal: AbortSignal | undefined): FwglError {
  checkAborted(signal);
  const hint = 'The server may be down, or may not allow this page to read from it (CORS).';
  return new FwglError('LOAD_FAILED', `${nameOf(url)}: It could not be fetched (${messageOf(cause)}). ${hint}`, {
    cause,
  });
}

export async function request(url: URL, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal }).catch((cause) => {
    throw transferFailed(url, cause, signal);
  });
  if (response.ok) return response;
  await response.body?.cancel();
  if (response.status === 404)
    throw new FwglError('FILE_NOT_FOUND', `${nameOf(url)}: The server has no such file (HTTP 404).`);
  throw new FwglError(
    'LOAD_FAILED',
    `${nameOf(url)}: The server answered HTTP ${response.status} ${response.statusText}`.trim(),
  );
}

/** @param onBytes - Is told of the bytes that have come, and of those that are newly expected. */
export async function readBytes(
  url: URL,
  signal?: AbortSignal,
  onBytes?: (loaded: number, expected: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  checkAborted(signal);
  if (url.protocol === 'file:') {
    const bytes = await platform.readFile(url);
    checkAborted(signal);
    onBytes?.(bytes.length, bytes.length);
    return bytes;
  }
  const response = await request(url, signal);
  let expected = Number(response.headers.get('content-length')) || 0;
  let loaded = 0;
  const chunks: Uint8Array[] = [];
  onBytes?.(0, expected);
  for (const reader = response.body?.getReader(); reader; ) {
    const { value } = await reader.read().catch((cause) => {
      throw transferFailed(url, cause, signal);
    });
    if (!value) break;
    chunks.push(value);
    loaded += value.length;
    if (loaded > largestFile) await reader.cancel();
    checkFileSize(nameOf(url), loaded);
    // A compressed file is longer than its header says.
    onBytes?.(value.length, Math.max(loaded - expected, 0));
    expected = Math.max(expected, loaded);
  }
  return joinBytes(chunks);
}

export function joinBytes(pieces: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

/** One call of a loader: its signal, and its progress over all of its files. */
export class Load {
  readonly #options: LoadOptions;
  readonly #followers = new Set<(loaded: number, expected: number) => void>();
  #loaded = 0;
  #total = 0;

  constructor(options: LoadOptions = {}) {
    if (typeof options !== 'object' || options === null)
      throw wrongValue('The options', 'an object such as { signal, onProgress }', options);
    const { signal, onProgress } = options;
    if (signal !== undefined && typeof signal?.aborted !== 'boolean')
      throw wrongValue('signal', 'an AbortSignal', signal);
    if (onProgress !== undefined && typeof onProgress !== 'function')
      throw wrongValue('onProgress', 'a function', onProgress);
    this.#options = { signal, onProgress };
  }

  checkAborted(): void {
    checkAborted(this.#options.signal);
  }

  get isFollowed(): boolean {
    return this.#followers.size > 0;
  }

  read(url: URL): Promise<Uint8Array<ArrayBuffer>> {
    return readBytes(url, this.#options.signal, (loaded, expected) => this.#count(loaded, expected));
  }

  /** Waits for work that another load is doing, whose progress counts as its own. Aborting this one ends only the wait. */
  async follow<T>(other: Load, work: Promise<T>): Promise<T> {
    const { signal } = this.#options;
    let interrupt: (error: unknown) => void = () => {};
    const interrupted = new Promise<never>((_, reject) => {
      interrupt = reject;
    });
    const check = (loaded = 0, expected = 0) => {
      try {
        this.checkAborted();
        if (loaded + expected > 0) this.#count(loaded, expected);
      } catch (error) {
        interrupt(error);
      }
    };
    const onAbort = () => check();
    signal?.addEventListener('abort', onAbort);
    other.#followers.add(check);
    try {
      check(other.#loaded, other.#total);
      return await Promise.race([interrupted, work]);
    } finally {
      signal?.removeEventListener('abort', onAbort);
      other.#followers.delete(check);
    }
  }

  #count(loaded: number, expected: number): void {
    this.#loaded += loaded;
    this.#total += expected;
    this.#options.onProgress?.({ loaded: this.#loaded, total: this.#total });
    for (const follower of this.#followers) follower(loaded, expected);
  }
}
