// A pool of workers that run this script. A worker has one job at a time, so ending it stops that job and no other.
import { outOfMemory } from './job.js';
import { type Asker, type Call, emptyWasm, type Outcome, post } from './messages.js';

/** By this name the script knows that it is a worker of the pool, and not part of a program in a worker of its own. */
const workerName = 'fwgl job';
/** A job that waits for a download holds a worker, but no core. */
const maxWorkers = 16;
const maxRunning = 4;
/** Ending a worker is the only sure way to get its memory back. */
const idleMilliseconds = 1000;

interface Question {
  id: number;
  name: string;
  question: unknown;
}

interface Answer {
  id: number;
  outcome: Outcome;
}

const idle = new Map<Worker, ReturnType<typeof setTimeout>>();
const queue: (() => void)[] = [];
let [taken, waiting] = [0, 0];
let hasFailed = false;

export function canUseWorkers(url: string): boolean {
  return !hasFailed && typeof Worker !== 'undefined' && !url.startsWith('file:');
}

function startQueued(): void {
  const cores = Math.min(maxRunning, Math.max(1, (navigator.hardwareConcurrency ?? 1) - 1));
  while (queue.length > 0 && taken - waiting < cores && taken < maxWorkers) {
    taken++;
    queue.shift()?.();
  }
}

/** Resolves once the worker has shown that it can take a wasm module. Until then, nothing is given away to it. */
async function startWorker(url: string, wasm: WebAssembly.Module): Promise<Worker | undefined> {
  // A worker's script must be of the page's origin, but it may import one from a CDN.
  const loader =
    new URL(url).origin !== location.origin &&
    URL.createObjectURL(new Blob([`import ${JSON.stringify(url)}`], { type: 'text/javascript' }));
  let worker: Worker | undefined;
  try {
    await new Promise((resolve, reject) => {
      worker = new Worker(loader || url, { type: 'module', name: workerName });
      worker.onmessage = ({ data }) => (data ? resolve : reject)(data);
      // Cancelling the event keeps it out of the console.
      worker.onerror = (event) => reject(event.preventDefault());
      worker.postMessage(wasm);
    });
    return worker;
  } catch {
    hasFailed = true;
    worker?.terminate();
    return undefined;
  } finally {
    if (loader) URL.revokeObjectURL(loader);
  }
}

function takeIdle(): Worker | undefined {
  const [worker] = idle.keys();
  clearTimeout(idle.get(worker));
  idle.delete(worker);
  return worker;
}

function rest(worker: Worker): void {
  worker.onmessage = worker.onerror = null;
  const end = () => {
    idle.delete(worker);
    worker.terminate();
  };
  idle.set(worker, setTimeout(end, idleMilliseconds));
}

async function converse(worker: Worker, call: Call, ask: Asker, stopped: Promise<never>): Promise<Outcome> {
  let questions = 0;
  let isOver = false;
  const count = (change: number) => {
    waiting += Math.sign(questions + change) - Math.sign(questions);
    questions += change;
    startQueued();
  };
  const answer = async ({ id, name, question }: Question) => {
    count(1);
    const outcome = await ask(name, question);
    if (isOver) return;
    count(-1);
    post(worker, { id, outcome } satisfies Answer);
  };
  try {
    return await new Promise((resolve, reject) => {
      stopped.catch(reject);
      worker.onmessage = ({ data }) => ('id' in data ? answer(data).catch(reject) : resolve(data));
      worker.onerror = (event) => reject(outOfMemory(event.preventDefault()));
      post(worker, call);
    });
  } finally {
    isOver = true;
    count(-questions);
  }
}

/**
 * Returns undefined if no worker can start, and the call's bytes are then still the caller's.
 * @param stopped - Rejects when the job must stop.
 */
export async function runInWorker(
  url: string,
  call: Call,
  ask: Asker,
  stopped: Promise<never>,
): Promise<Outcome | undefined> {
  await new Promise<void>((resolve) => {
    queue.push(resolve);
    startQueued();
  });
  let worker: Worker | undefined;
  try {
    await Promise.race([stopped, undefined]);
    worker = takeIdle() ?? (hasFailed ? undefined : await startWorker(url, call.wasm));
    if (!worker) return undefined;
    const outcome = await converse(worker, call, ask, stopped);
    rest(worker);
    return outcome;
  } catch (error) {
    worker?.terminate();
    throw error;
  } finally {
    taken--;
    startQueued();
  }
}

/** The worker's side. It does nothing unless this script was started as a worker of the pool. */
export function listenInWorker(perform: (call: Call, ask: Asker) => Promise<Outcome>): void {
  if (typeof self === 'undefined' || self.name !== workerName || 'document' in self) return;
  const scope = self as unknown as Worker;
  const asked = new Map<number, (outcome: Outcome) => void>();
  let lastId = 0;
  const ask: Asker = (name, question) =>
    new Promise((resolve) => {
      asked.set(++lastId, resolve);
      post(scope, { id: lastId, name, question } satisfies Question);
    });
  const report = (outcome: Outcome) => post(scope, outcome);
  scope.onmessageerror = () => scope.postMessage(false);
  scope.onmessage = ({ data }: MessageEvent<WebAssembly.Module | Call | Answer>) => {
    if ('outcome' in data) {
      asked.get(data.id)?.(data.outcome);
      asked.delete(data.id);
    } else if ('input' in data) perform(data, ask).then(report).catch(reportError);
    // A worker has its own Content Security Policy. Compiling an empty module throws if that forbids wasm.
    else scope.postMessage(Boolean(new WebAssembly.Module(emptyWasm())));
  };
}
