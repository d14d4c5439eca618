import { Session } from 'node:inspector';

/** How many functions and blocks of JavaScript run during `work`. Unlike a time, it is the same on a busy machine. */
export function countWork(work) {
  const session = new Session();
  session.connect();
  try {
    session.post('Profiler.enable');
    session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
    work();
    let total = 0;
    session.post('Profiler.takePreciseCoverage', (_, { result }) => {
      for (const { functions } of result)
        for (const { ranges } of functions) for (const { count } of ranges) total += count;
    });
    return total;
  } finally {
    session.disconnect();
  }
}
