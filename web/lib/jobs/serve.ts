// Each standalone module has a script that imports nothing, so that the same file can be a module of the page and the
// script of a worker. This is what those scripts share.
import { FwglError } from '../errors.js';
import { joinInSteps, yieldIfBusy } from '../time-slice.js';
import { type Job, type Jobs, outOfMemory } from './job.js';
import { type Asker, type Call, isFwglError, type Outcome, outcomeOf, pack, settle } from './messages.js';
import { canUseWorkers, listenInWorker, runInWorker } from './workers.js';

export interface JobOptions {
  /** Aborting it ends the job's worker. */
  signal?: AbortSignal;
  /** Whether the job is worth a worker's start. By default, it is if the input's `bytes` are 64 kB or more. */
  isLong?: boolean;
  /** Whether the input's `bytes` may be transferred to a worker, which leaves them empty. Otherwise they are copied. */
  transfers?: boolean;
  /** The functions that the job may call with `ask`. The bytes that they return are transferred. */
  host?: Record<string, (question: never) => Promise<unknown>>;
}

export interface Script<Served extends Jobs = Jobs> {
  /** Only its type is used by callers. */
  jobs: Served;
  /** The script's URL, unless a bundler has replaced it. */
  url: string;
  /** @param ErrorClass - The caller's `FwglError`. */
  run(call: Call, options: JobOptions, workerUrl: string, ErrorClass: typeof FwglError): Promise<unknown>;
}

/** Reading this much takes a few milliseconds, which is less than a worker needs to start. */
const longBytes = 2 ** 16;

async function withOwnBytes(call: Call): Promise<Call> {
  const input = call.input as { bytes?: Uint8Array };
  return input.bytes ? { ...call, input: { ...input, bytes: await joinInSteps([input.bytes]) } } : call;
}

/** Makes a script of the jobs. A script's entry point exports the result as `script`. */
export function serve<Served extends Jobs>(jobs: Served): Script<Served> {
  const perform = ({ name, input, wasm, maxMemory }: Call, asker: Asker, isInWorker = true): Promise<Outcome> => {
    const ask: Job['ask'] = async (asked, question) => settle(await asker(asked, pack(question)), FwglError);
    const work = jobs[name]({ wasm, maxMemory, isInWorker, ask }, input as never);
    return outcomeOf(work.catch((error) => Promise.reject(error instanceof RangeError ? outOfMemory(error) : error)));
  };
  listenInWorker(perform);

  const run: Script['run'] = async (call, { signal, isLong, transfers, host = {} }, workerUrl, ErrorClass) => {
    let stop: (error: unknown) => void = () => {};
    const stopped = new Promise<never>((_, reject) => {
      stop = reject;
    });
    const abort = () => stop(new ErrorClass('ABORTED', 'The load was aborted.', { cause: signal?.reason }));
    // A job can recover from a missing file, but not from an abort or from an error in the program's own callback.
    const passOn = (error: unknown) => {
      if (isFwglError(error) && error.code !== 'ABORTED') throw error;
      stop(error);
      return new Promise(() => {});
    };
    const ask: Asker = (name, question) => outcomeOf(host[name](question as never).catch(passOn));
    const work = async () => {
      const size = (call.input as { bytes?: Uint8Array }).bytes?.length ?? 0;
      const usesWorker = (isLong ?? size >= longBytes) && canUseWorkers(workerUrl);
      const outcome =
        usesWorker && (await runInWorker(workerUrl, transfers ? call : await withOwnBytes(call), ask, stopped));
      if (outcome) return outcome;
      await Promise.race([stopped, yieldIfBusy()]);
      return perform(call, ask, false);
    };
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    try {
      return settle(await Promise.race([stopped, work()]), ErrorClass);
    } finally {
      signal?.removeEventListener('abort', abort);
    }
  };
  return { jobs, url: import.meta.url, run };
}
