// What the jobs that read models share.
import { joinBytes } from '../../files.js';
import type { ExchangeApi } from '../../native/api.js';
import type { Exchange, StartModule, Written } from '../../native/exchange.js';
import { type Job, type JobFunction, startInstance } from '../job.js';

export interface ReaderInput {
  bytes: Uint8Array;
  /** For its file name. */
  url: string;
  /** The base of its relative URLs. */
  base: string;
  /** Whether a file that declares its unit is to be scaled to metres. */
  inMetres: boolean;
}

/** A file that a model names. */
export interface SideFile {
  /** The URL that had it. */
  url: string;
  /** The same, after any redirects. */
  base: string;
  bytes: Uint8Array;
}

export interface ReaderJob<Api extends ExchangeApi> extends Job {
  /** A new instance, so that a large file's memory goes back to the browser. */
  formats: Exchange<Api>;
  url: URL;
  base: URL;
  inMetres: boolean;
}

/** Fetches a file that the model names. */
export function find(job: Job, reference: string, isPath: boolean): Promise<SideFile> {
  return job.ask('find', { reference, isPath });
}

/** Finds a file that is allowed to be missing. */
export function findOptional(job: Job, path: string): Promise<SideFile | undefined> {
  return find(job, path, true).catch(() => undefined);
}

/** Unlike decodeURIComponent, this tolerates a stray percent sign. */
export function unescaped(text: string): string {
  return text.replace(/(%[0-9a-f]{2})+/gi, (run) => new URLSearchParams(`a=${run}`).get('a') ?? run);
}

export function fileNameOf(url: URL): string {
  return unescaped(url.pathname.slice(url.pathname.lastIndexOf('/') + 1));
}

export function stemOf(url: URL): string {
  return fileNameOf(url).replace(/\.\w*$/, '');
}

/**
 * Makes a job of a model reader.
 * @param read - Converts the model to an archive, which stays in the module's memory.
 */
export function reader<Api extends ExchangeApi, Input extends ReaderInput = ReaderInput>(
  glue: StartModule,
  read: (job: ReaderJob<Api>, bytes: Uint8Array, input: Input) => Written | Promise<Written>,
): JobFunction<NoInfer<Input>, Written> {
  return async (job, input) => {
    const formats = await startInstance<Api>(glue, job);
    const own = { formats, url: new URL(input.url), base: new URL(input.base), inMetres: input.inMetres };
    const { warnings, pieces } = await read({ ...job, ...own }, input.bytes, input);
    // One buffer is quicker to transfer than thousands.
    return { warnings, pieces: job.isInWorker ? [joinBytes(pieces)] : pieces };
  };
}
