// A job turns bytes into bytes with a standalone wasm module, in a worker or on the calling thread.
import { FwglError } from '../errors.js';
import type { ExchangeApi } from '../native/api.js';
import { Exchange, type StartModule } from '../native/exchange.js';
import { mapValues } from './messages.js';

export interface Job {
  wasm: WebAssembly.Module;
  maxMemory: number;
  isInWorker: boolean;
  /** Calls a function of the caller's `host`, on the caller's thread. */
  ask<Answer>(name: string, question: unknown): Promise<Answer>;
}

/** Inputs and results are plain objects and arrays, of numbers, strings, `Uint8Array`s and `FwglError`s. */
export type JobFunction<Input, Result> = (job: Job, input: Input) => Promise<Result>;

export type Jobs = Record<string, JobFunction<never, unknown>>;

/** The modules validate their input, so a trap can only mean that an allocation failed. */
export function outOfMemory(cause?: unknown): FwglError {
  const message = 'The file could not be read or written within the memory that the engine may take.';
  return new FwglError('OUT_OF_MEMORY', message, { cause });
}

let lastStart: Promise<unknown> = Promise.resolve();

/** Instances start one at a time, so that a small file's can be collected before the next is created. */
export function startInstance<Api extends ExchangeApi>(
  glue: StartModule,
  { wasm, maxMemory }: Pick<Job, 'wasm' | 'maxMemory'>,
): Promise<Exchange<Api>> {
  const started = lastStart.then(() => Exchange.start<Api>(glue, wasm, outOfMemory, maxMemory));
  lastStart = started.then(
    () => {},
    () => {},
  );
  return started;
}

const sharedMilliseconds = 100;

/**
 * Makes a job of synchronous work, such as decoding an image. Jobs that come close together share an instance, since
 * each instance takes megabytes. If a job fails, its instance is discarded.
 * @param work - Its result may hold views of the module's memory, which are copied.
 */
export function withSharedInstance<Api extends ExchangeApi, Input, Result>(
  glue: StartModule,
  work: (module: Exchange<Api>, input: Input) => Result,
): JobFunction<NoInfer<Input>, NoInfer<Result>> {
  let shared: Promise<Exchange<Api>> | undefined;
  const drop = (own: typeof shared) => {
    if (shared === own) shared = undefined;
  };
  const start = (job: Job) => {
    const own = startInstance<Api>(glue, job);
    // The timer must not keep Node running.
    const dropLater = () =>
      (setTimeout(() => drop(own), sharedMilliseconds) as unknown as { unref?(): void }).unref?.();
    own.then(dropLater, () => {});
    return own;
  };
  return async (job, input) => {
    for (;;) {
      shared ??= start(job);
      const own = shared;
      try {
        const module = await own;
        if (shared === own)
          return mapValues(work(module, input), (each) => (each instanceof Uint8Array ? each.slice() : each));
      } catch (error) {
        drop(own);
        throw error;
      }
    }
  };
}
