// Thousands of requests at once use up a process's file descriptors, and Chromium fails those past about 1,300.

/** As many as HTTP/2 servers usually take at once, so the queue slows nothing down. */
const maxRequests = 100;

interface Queue {
  running: number;
  waiting: Set<() => void>;
}

const queues = new Map<string, Queue>();

/** Runs `request` when its origin has room for it, or at once when `signal` is aborted. */
export async function enqueueRequest<T>(
  origin: string,
  signal: AbortSignal | undefined,
  request: () => Promise<T>,
): Promise<T> {
  const queue = queues.get(origin) ?? { running: 0, waiting: new Set() };
  queues.set(origin, queue);
  await new Promise<void>((resolve) => {
    const start = () => {
      signal?.removeEventListener('abort', start);
      queue.waiting.delete(start);
      queue.running++;
      resolve();
    };
    if (queue.running < maxRequests) return start();
    queue.waiting.add(start);
    signal?.addEventListener('abort', start);
  });
  try {
    return await request();
  } finally {
    if (--queue.running < maxRequests) queue.waiting.values().next().value?.();
    if (queue.running === 0) queues.delete(origin);
  }
}
