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
  /** Null for one that fires once. */
  period: number | null;
  listener: () => void;
}

/** Seconds. Sums of steps fall just short of the times that people type. */
export const epsilon = 1e-6;

const step = (item: Steppable, seconds: number): void => item._step(seconds);
const frame = (item: FrameListener, seconds: number): void => item._frame(seconds);

const loops = new WeakList<GameLoop>();
let watchesTab = false;

/** The loop's first frame in a tab that was hidden is a long one. Its own request is the older, so it is served first. */
function skipReturningFrame(): void {
  if (document.hidden) return;
  const known = loops.items();
  for (const loop of known) loop.skip(true);
  requestAnimationFrame(() => {
    for (const loop of known) loop.skip(false);
  });
}

/** A scene's game logic: who takes a step, and in what order. */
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
  /** Steps, with the one that is under way. */
  count: number;
  time: number;
  /** Is told at once, where a system would only notice in the next frame. */
  onPause?: () => void;
  /** Time is a product since the step last changed its length, so that errors do not add up. */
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

  /** Whatever the last piece of the game's code removed or disposed takes no further turn. */
  readonly #settle = (): void => {
    flushLifecycle();
    if (this.#simulation.scene.disposed) this.end();
  };

  /** In the order of their times, and then of their making. */
  #fireTimers(): void {
    const due: Timer[] = [];
    const isDue = (timer: Timer) => timer.due <= this.time + epsilon;
    this.#timers.forEach((timer) => isDue(timer) && due.push(timer), null);
    for (const timer of due.sort((a, b) => a.due - b.due)) {
      // One that is quicker than the steps fires several times in each.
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
