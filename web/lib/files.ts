// Resolves URLs, and reads the files at them.
import { FwglError, messageOf, wrongValue } from './errors.js';
import { platform } from './platform.js';
import { enqueueRequest } from './request-queue.js';
import { type Resolver, resolverOf, withResolver } from './resolvers.js';
import { joinInSteps, yieldIfBusy } from './time-slice.js';

/** Just under the longest string that JavaScript engines can hold. */
const maxFileBytes = 500 * 2 ** 20;

export function checkFileSize(name: string, bytes: number): void {
  if (bytes > maxFileBytes)
    throw new FwglError('LIMIT_EXCEEDED', `${name}: The file has ${bytes} bytes, and the limit is ${maxFileBytes}.`);
}

export function locate(address: string | URL): URL {
  if (address instanceof URL) return withResolver(new URL(address), resolverOf(address));
  if (typeof address !== 'string' || address === '') throw wrongValue('The address', 'a URL or a path', address);
  try {
    return platform.locate(address);
  } catch {
    throw wrongValue('The address', 'a valid URL', address);
  }
}

/**
 * Resolves a URL that a file names, against that file's own.
 * @param isPath - Models name files by paths, in which `#`, `?` and `%` are letters like any other.
 */
export function resolve(reference: string, base: URL, isPath: boolean): URL {
  let address = reference.replaceAll('\\', '/');
  // A path on its author's own disk or network is most likely to be found beside the file.
  if (/^([a-z]:[/\\]|\\\\)/i.test(reference)) address = address.slice(address.lastIndexOf('/') + 1);
  if (isPath && !/^(https?|data):/i.test(address)) address = address.replace(/[%#?:]/g, encodeURIComponent);
  let url: URL;
  try {
    url = base.protocol === 'file:' ? platform.resolveFile(address, base) : new URL(address, base);
  } catch {
    throw new FwglError('LOAD_FAILED', `"${reference}" is not an address that can be found from ${nameOf(base)}.`);
  }
  if (url.protocol === 'file:' && base.protocol !== 'file:')
    throw new FwglError('LOAD_FAILED', `A file from the web may not read "${reference}" from the disk.`);
  return withResolver(url, resolverOf(base));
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
  // The cause's message may quote the resolved address, with its token.
  const why = resolverOf(url) ? '' : ` (${messageOf(cause)})`;
  return new FwglError('LOAD_FAILED', `${nameOf(url)}: It could not be fetched${why}. ${hint}`, { cause });
}

/** @param target - What to fetch in the URL's place. Messages name only the URL. */
export async function request(url: URL, signal?: AbortSignal, target: URL | Request = url): Promise<Response> {
  const response = await fetch(target, { signal }).catch((cause) => {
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

export interface Fetched {
  bytes: Uint8Array<ArrayBuffer>;
  /** Its URL after any redirects, which is the base of the relative URLs in the file. */
  url: URL;
}

export interface ReadListener {
  onResponse(response: Response): void;
  onChunk(chunk: Uint8Array): void;
}

const requested = new WeakMap<URL, URL>();

/** For the `url` of a file that was redirected: the address that was asked for. */
export function redirectedFrom(url: URL): URL | undefined {
  return requested.get(url);
}

function finalUrl(url: URL, target: URL | Request, response: Response): URL {
  if (!response.redirected) return url;
  const final = withResolver(new URL(response.url), resolverOf(url));
  if (target !== url) {
    // Whatever `resolve` has put in the address must not become a part of the file's base.
    const asked = new URL(target instanceof URL ? target : target.url);
    if (asked.origin + asked.pathname !== url.origin + url.pathname) return url;
    final.search = '';
  }
  final.hash = url.hash;
  requested.set(final, url);
  return final;
}

async function targetOf(url: URL, resolver: Resolver, signal: AbortSignal | undefined): Promise<URL | Request> {
  let abort = () => {};
  const aborted = new Promise<void>((done) => {
    abort = done;
  });
  signal?.addEventListener('abort', abort);
  let target: unknown;
  try {
    target = await Promise.race([resolver(url.href.split('#')[0]), aborted]);
  } catch (cause) {
    throw new FwglError('LOAD_FAILED', `${nameOf(url)}: resolve failed (${messageOf(cause)}).`, { cause });
  } finally {
    signal?.removeEventListener('abort', abort);
  }
  checkAborted(signal);
  if (target instanceof Request) return target;
  try {
    return locate(target as string);
  } catch {
    throw new FwglError('INVALID_ARGUMENT', `${nameOf(url)}: resolve must return a valid address or a Request.`);
  }
}

async function download(
  url: URL,
  target: URL | Request,
  signal?: AbortSignal,
  listener?: ReadListener,
): Promise<Fetched> {
  const response = await request(url, signal, target);
  const reader = response.body?.getReader();
  const chunks: Uint8Array[] = [];
  try {
    listener?.onResponse(response);
    for (let loaded = 0; reader; ) {
      const { value } = await reader.read().catch((cause) => {
        throw transferFailed(url, cause, signal);
      });
      if (!value) break;
      chunks.push(value);
      loaded += value.length;
      checkFileSize(nameOf(url), loaded);
      listener?.onChunk(value);
      // From a cache or a fast server, all the chunks would otherwise come in one task.
      await yieldIfBusy();
    }
  } catch (error) {
    reader?.cancel().catch(() => {});
    throw error;
  }
  return { bytes: await joinInSteps(chunks), url: finalUrl(url, target, response) };
}

export async function fetchFile(url: URL, signal?: AbortSignal, listener?: ReadListener): Promise<Fetched> {
  checkAborted(signal);
  return enqueueRequest(url.origin, signal, async () => {
    checkAborted(signal);
    const resolver = resolverOf(url);
    const target = resolver ? await targetOf(url, resolver, signal) : url;
    if (!(target instanceof URL && target.protocol === 'file:')) return download(url, target, signal, listener);
    const bytes = await platform.readFile(target);
    checkAborted(signal);
    return { bytes, url };
  });
}

/** For a file that names no others. */
export async function readBytes(url: URL, signal?: AbortSignal): Promise<Uint8Array<ArrayBuffer>> {
  return (await fetchFile(url, signal)).bytes;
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
