import { signal } from '@preact/signals';

/** Caps the time step, which would be huge after the tab has been hidden. */
const maxFrameSeconds = 0.25;

/** Advances a scene's time on each animation frame, while it runs. */
export class Clock {
  /** Undefined until there has been something to play. */
  readonly isRunning = signal<boolean | undefined>(undefined);
  readonly speed = signal(1);
  readonly #tick: (seconds: number) => void;
  #request = 0;

  constructor(tick: (seconds: number) => void) {
    this.#tick = tick;
  }

  run(runs: boolean): void {
    this.isRunning.value = runs;
    cancelAnimationFrame(this.#request);
    let last: number | undefined;
    const frame = (time: number) => {
      this.#request = requestAnimationFrame(frame);
      this.#tick(Math.min((time - (last ?? time)) / 1000, maxFrameSeconds) * this.speed.peek());
      last = time;
    };
    if (runs) this.#request = requestAnimationFrame(frame);
  }
}
