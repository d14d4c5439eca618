/** Seconds for a frame. Above the first it is too slow, and below the second it is keeping up with a 60 Hz display. */
const [tooSlow, keepingUp] = [1 / 40, 1 / 55];
const lowestScale = 0.4;
/** One step up or down. Sizes are few, since each new one reallocates the canvas's buffers. */
const step = 0.8;
/** A verdict needs this many frames, and this many seconds of them. */
const [minFrames, minSeconds] = [5, 0.25];
const secondsUntilStill = 0.15;

/**
 * Dynamic resolution. It lowers the scale of a moving picture until frames are quick enough, tries a step up now and
 * then, and gives a still picture its full size.
 */
export class ResolutionGovernor {
  /** The scale for a moving picture, which is kept for the next time that it moves. */
  #movingScale = 1;
  #frames: number[] = [];
  #stillSeconds = Infinity;
  #stillFrames = 0;
  #movingFrames = 0;
  #quickSeconds = 0;
  /** The seconds of quick frames after which it tries a step up. They double with each try that fails. */
  #patience = 2;
  #isTrying = false;
  #fullFrameSeconds = 0;
  /** Frames this long are not the pixels' fault: the display may be slow, or the script. */
  #acceptedSeconds = tooSlow;

  /**
   * Call it before each frame.
   * @param seconds - How long the last frame took.
   * @param hasMoved - Whether that frame's picture was a new one.
   * @returns The scale of the picture's width and height.
   */
  update(seconds: number, hasMoved: boolean): number {
    this.#stillSeconds = hasMoved ? 0 : this.#stillSeconds + seconds;
    this.#stillFrames = hasMoved ? 0 : this.#stillFrames + 1;
    // The frame after a slow one is long too, so time alone does not tell that the picture has stopped.
    if (this.#stillSeconds >= secondsUntilStill && this.#stillFrames > 1) {
      this.#movingFrames = 0;
      this.#frames = [];
    }
    // A single change, such as a new colour, is drawn at full size.
    if (hasMoved && ++this.#movingFrames > 3) this.#measure(seconds);
    return this.#movingFrames > 2 ? this.#movingScale : 1;
  }

  #measure(seconds: number): void {
    this.#frames.push(seconds);
    const total = this.#frames.reduce((sum, each) => sum + each);
    if (this.#frames.length < minFrames || total < minSeconds) return;
    // The median ignores a hitch, such as a shader being compiled.
    const typical = this.#frames.sort((a, b) => a - b)[this.#frames.length >> 1];
    this.#frames = [];
    this.#quickSeconds = typical < Math.max(keepingUp, this.#acceptedSeconds * 0.7) ? this.#quickSeconds + total : 0;
    if (this.#movingScale === 1) this.#fullFrameSeconds = typical;
    if (typical > this.#acceptedSeconds) this.#lower(typical);
    else this.#isTrying = false;
    if (this.#movingScale === 1 || this.#quickSeconds < this.#patience) return;
    this.#movingScale = this.#movingScale / step > 0.99 ? 1 : this.#movingScale / step;
    this.#quickSeconds = 0;
    this.#isTrying = true;
  }

  #lower(typical: number): void {
    if (this.#isTrying) this.#patience *= 2;
    this.#isTrying = false;
    const lowest = step ** Math.round(Math.log(lowestScale) / Math.log(step));
    if (this.#movingScale > lowest * 1.01) {
      // The time goes with the number of pixels, and so with the square of the scale.
      const steps = Math.ceil(Math.log(tooSlow / typical) / 2 / Math.log(step));
      this.#movingScale = Math.max(this.#movingScale * step ** Math.max(steps, 1), lowest);
    } else if (typical > 0.9 * this.#fullFrameSeconds && this.#fullFrameSeconds < 0.2) {
      // Fewer pixels have gained nothing. Longer frames than that say nothing, since the loop caps their time.
      this.#acceptedSeconds = typical * 1.25;
      this.#movingScale = 1;
    }
  }
}
