import { Session } from 'node:inspector';

// V8 counts blocks only in functions that it compiles while this is on, so it is on from the start.
const session = new Session();
session.connect();
session.post('Profiler.enable');
session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });

function takeCount() {
  let total = 0;
  session.post('Profiler.takePreciseCoverage', (_, { result }) => {
    for (const { functions } of result)
      for (const { ranges } of functions) for (const { count } of ranges) total += count;
  });
  return total;
}

/** How many functions and blocks of JavaScript run during `work`. Unlike a time, it is the same on a busy machine. */
export function countWork(work) {
  takeCount();
  work();
  return takeCount();
}
