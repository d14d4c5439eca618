import { flushLifecycle, type Simulation, type System } from '../../systems/index.js';
import { WeakList } from '../../values/weak-list.js';
import { ObserverList } from '../observer-list.js';

export interface Steppable {
  _step(seconds: number): void;
}

export interface FrameListener {
  _frame(seconds: number): void;
}

interface Timer {
  due: number;
  /** The repeat interval, or null for a timer that fires once. */
  period: number | null;
  listener: () => void;
}

/** Seconds. A sum of steps can fall a rounding error short of a duration that was typed. */
export const epsilon = 1e-6;

const step = (item: Steppable, seconds: number): void => item._step(seconds);
const frame = (item: FrameListener, seconds: number): void => item._frame(seconds);

const loops = new WeakList<GameLoop>();
let watchesTab = false;

/** Skips the long first frame of a tab that was hidden. The render loop's request is older, so it runs first. */
function skipReturningFrame(): void {
  if (document.hidden) return;
  const known = loops.items();
  for (const loop of known) loop.skip(true);
  requestAnimationFrame(() => {
    for (const loop of known) loop.skip(false);
  });
}

/** Runs a scene's game logic, in a fixed order, in each step and frame. */
export class GameLoop implements System {
  readonly phase = 'behaviour';
  readonly inputs = new ObserverList<Steppable & FrameListener>();
  readonly actions = new ObserverList<Steppable>();
  readonly stepListeners = new ObserverList<Steppable>();
  readonly behaviours = new ObserverList<Steppable>();
  readonly machines = new ObserverList<Steppable>();
  readonly frameBehaviours = new ObserverList<FrameListener>();
  readonly frameListeners = new ObserverList<FrameListener>();
  readonly #timers = new ObserverList<Timer>();
  readonly #simulation: Simulation;
  /** The number of steps, including the one in progress. */
  count: number;
  time: number;
  /** Called as soon as `paused` changes, which a system would notice only in the next frame. */
  onPause?: () => void;
  /** Time is count × step since the timestep last changed, so that rounding errors do not accumulate. */
  #since = { count: 0, time: 0, step: 0 };
  #firstDue = Number.POSITIVE_INFINITY;
  #timeScale = 1;
  #skips = false;

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
    this.count = simulation.stepCount;
    this.time = this.count * simulation.step;
    if (!globalThis.document) return;
    loops.add(this);
    if (!watchesTab) document.addEventListener('visibilitychange', skipReturningFrame);
    watchesTab = true;
  }

  setTimeScale(scale: number): void {
    this.#timeScale = scale;
    this.skip(this.#skips);
  }

  skip(skips: boolean): void {
    this.#skips = skips;
    this.#simulation.timeScale = skips ? 0 : this.#timeScale;
  }

  addTimer(seconds: number, repeats: boolean, listener: () => void): () => void {
    const timer = { due: this.time + seconds, period: repeats ? seconds : null, listener };
    this.#timers.add(timer);
    this.#firstDue = Math.min(this.#firstDue, timer.due);
    return () => {
      timer.due = Number.POSITIVE_INFINITY;
      this.#timers.remove(timer);
    };
  }

  step(seconds: number): void {
    if (seconds !== this.#since.step) this.#since = { count: this.count, time: this.time, step: seconds };
    this.time = this.#since.time + (++this.count - this.#since.count) * seconds;
    this.inputs.forEach(step, seconds, this.#settle);
    if (this.#firstDue <= this.time + epsilon) this.#fireTimers();
    this.actions.forEach(step, seconds, this.#settle);
    this.stepListeners.forEach(step, seconds, this.#settle);
    this.behaviours.forEach(step, seconds, this.#settle);
    this.machines.forEach(step, seconds, this.#settle);
  }

  frame(seconds: number): void {
    this.inputs.forEach(frame, seconds, this.#settle);
    this.frameBehaviours.forEach(frame, seconds, this.#settle);
    this.frameListeners.forEach(frame, seconds, this.#settle);
  }

  end(): void {
    for (const list of [this.#timers, this.stepListeners, this.frameListeners]) list.clear();
  }

  /** Runs before each callback, so that whatever the previous one removed or disposed is skipped. */
  readonly #settle = (): void => {
    flushLifecycle();
    if (this.#simulation.scene.disposed) this.end();
  };

  /** In order of due time, and then of creation. */
  #fireTimers(): void {
    const due: Timer[] = [];
    const isDue = (timer: Timer) => timer.due <= this.time + epsilon;
    this.#timers.forEach((timer) => {
      if (isDue(timer)) due.push(timer);
    }, null);
    for (const timer of due.sort((a, b) => a.due - b.due)) {
      // A timer whose interval is shorter than a step fires several times in each.
      while (isDue(timer) && !this.#simulation.scene.disposed) {
        timer.due += timer.period ?? Number.POSITIVE_INFINITY;
        if (timer.period === null) this.#timers.remove(timer);
        timer.listener();
      }
    }
    this.#firstDue = Number.POSITIVE_INFINITY;
    this.#timers.forEach((timer) => {
      this.#firstDue = Math.min(this.#firstDue, timer.due);
    }, null);
  }
}
