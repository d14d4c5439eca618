/**
 * Runs in a page, and takes over its animation frames and `performance.now`. Then `tick(count, milliseconds)` runs
 * frames of that length, and `framesWaiting()` says how many callbacks are due.
 */
export function installFrameClock() {
  const due = new Map();
  let [now, lastId] = [0, 0];
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => {
    due.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => due.delete(id);
  window.framesWaiting = () => due.size;
  window.tick = (count = 1, milliseconds = 20) => {
    for (let i = 0; i < count; i++) {
      now += milliseconds;
      for (const [id, callback] of [...due]) if (due.delete(id)) callback(now);
    }
  };
}
