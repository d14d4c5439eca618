import type { SceneNode } from 'fwgl';
import type { SoundFile } from './files.js';
import { audioContext, awaitingStart, easing, groupNode } from './mixer.js';

export interface VoiceSettings {
  volume: number;
  pitch: number;
  loop: boolean;
  group: string;
  near: number;
  range: number | null;
}

/** Milliseconds. A sound that is any later no longer belongs to its cause. */
const latest = 500;

/** One playing of a file: source, fader, level, panner if it has a place, and group. */
export class Voice {
  readonly file: SoundFile;
  /** Its owner may change the volume, pitch and distances, and then call `follow`. */
  readonly settings: VoiceSettings;
  /** The node that it follows, while that lives. */
  node: SceneNode | null = null;
  /** In the world. */
  place: ArrayLike<number> | null = null;
  isOver = false;
  readonly onEnd: (() => void)[] = [];
  readonly #deadline: number;
  #fade: number;
  #isHeld = false;
  #playing: { source: AudioBufferSourceNode; fader: GainNode; level: GainNode; panner?: StereoPannerNode } | null =
    null;
  /** Seconds into the file, as they were at `since` on the context's clock. */
  #offset = 0;
  #since = 0;
  /** What the nodes have been told. */
  #told = { gain: 1, pan: 0, pitch: 1 };
  #falloff = 1;
  #pan = 0;

  /** @param waits - Whether it is still wanted, however late it can start. */
  constructor(file: SoundFile, settings: VoiceSettings, fade: number, waits: boolean) {
    this.file = file;
    this.settings = settings;
    this.#fade = fade;
    this.#deadline = waits ? Number.POSITIVE_INFINITY : performance.now() + latest;
  }

  start(): void {
    if (this.file.buffer) this.#sound();
    else
      this.file.loaded.then(
        () => (performance.now() > this.#deadline ? this.stop() : this.#sound()),
        () => this.stop(),
      );
  }

  hold(isHeld: boolean): void {
    this.#isHeld = isHeld;
    if (isHeld) this.#silence(easing);
    else this.#sound();
  }

  stop(fade = 0): void {
    if (this.isOver) return;
    this.isOver = true;
    awaitingStart.delete(this.#sound);
    this.#silence(Math.max(fade, easing));
    for (const listener of this.onEnd) listener();
  }

  /** @param eye - The listener's world matrix, if there is one. */
  listenFrom(eye: readonly number[] | null): void {
    if (this.node?.disposed) this.node = null;
    if (this.node) this.place = this.node.worldMatrix.slice(12, 15);
    if (!this.place || !eye) return;
    const [x, y, z] = [0, 1, 2].map((i) => (this.place as number[])[i] - eye[12 + i]);
    const distance = Math.hypot(x, y, z);
    const { near, range } = this.settings;
    const right = (x * eye[0] + y * eye[1] + z * eye[2]) / Math.hypot(eye[0], eye[1], eye[2]);
    // What passes through the listener would otherwise leap from one ear to the other.
    this.#pan = Math.min(Math.max(right / Math.max(distance, near / 20), -1), 1) || 0;
    const fading = range === null ? 1 : distance >= range ? 0 : (range - distance) / (range - Math.min(near, distance));
    this.#falloff = Math.min(near / distance, 1) * fading || 0;
    this.follow();
  }

  follow(): void {
    if (!this.#playing) return;
    const { source, level, panner } = this.#playing;
    const { volume, pitch } = this.settings;
    const [gain, now, told] = [volume * this.#falloff, source.context.currentTime, this.#told];
    if (gain !== told.gain) level.gain.setTargetAtTime(gain, now, easing);
    if (this.#pan !== told.pan) panner?.pan.setTargetAtTime(this.#pan, now, easing);
    if (pitch !== told.pitch) {
      this.#count(now);
      source.playbackRate.value = pitch;
    }
    this.#told = { gain, pan: this.#pan, pitch };
  }

  #count(now: number): void {
    this.#offset += (now - this.#since) * this.#told.pitch;
    this.#since = now;
  }

  readonly #sound = (): void => {
    const audio = audioContext();
    const { buffer } = this.file;
    if (this.isOver || this.#isHeld || this.#playing || !buffer) return;
    if (!audio) {
      awaitingStart.add(this.#sound);
      return;
    }
    awaitingStart.delete(this.#sound);
    const { volume, pitch, loop, group } = this.settings;
    this.#told = { gain: volume * this.#falloff, pan: this.#pan, pitch };
    const source = new AudioBufferSourceNode(audio, { buffer, loop, playbackRate: pitch });
    const fader = new GainNode(audio, { gain: this.#fade > 0 ? 0 : 1 });
    const level = new GainNode(audio, { gain: this.#told.gain });
    const panner = this.place ? new StereoPannerNode(audio, { pan: this.#pan }) : undefined;
    source.connect(fader).connect(level);
    const last = panner ? level.connect(panner) : level;
    last.connect(groupNode(audio, group));
    this.#since = audio.currentTime;
    if (this.#fade > 0) fader.gain.setValueAtTime(0, this.#since).linearRampToValueAtTime(1, this.#since + this.#fade);
    // After a pause it comes back in mid-wave.
    this.#fade = easing;
    source.onended = () => {
      last.disconnect();
      if (this.#playing?.source !== source) return;
      this.#playing = null;
      this.stop();
    };
    this.#playing = { source, fader, level, panner };
    source.start(0, loop ? this.#offset % buffer.duration : Math.min(this.#offset, buffer.duration));
  };

  #silence(fade: number): void {
    if (!this.#playing) return;
    const { source, fader } = this.#playing;
    const [now, { value }] = [source.context.currentTime, fader.gain];
    this.#playing = null;
    this.#count(now);
    fader.gain
      .cancelScheduledValues(now)
      .setValueAtTime(value, now)
      .linearRampToValueAtTime(0, now + fade);
    source.stop(now + fade);
  }
}
