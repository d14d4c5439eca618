import type { SceneNode } from 'fwgl';
import * as mat from '../../math/mat.js';
import { clamp } from '../../math/scalar.js';
import type { Numbers } from '../../math/types.js';
import * as vec from '../../math/vec.js';
import type { SoundAttributes } from '../schema.generated.js';
import type { SoundFile } from './files.js';
import { audioContext, awaitingStart, groupNode, rampTime } from './mixer.js';

export type VoiceSettings = Pick<SoundAttributes, 'volume' | 'pitch' | 'loop' | 'group' | 'near' | 'range'>;

/** Milliseconds. A one-shot whose file loads later than this is dropped. */
const maxLatency = 500;

/** One playback of a file. Its audio graph is source, fader, level, panner (if it has a position) and group. */
export class Voice {
  readonly file: SoundFile;
  /** Its owner may change the volume, pitch and distances, and then call `applySettings`. */
  readonly settings: VoiceSettings;
  /** The node that it follows, while that lives. */
  node: SceneNode | null = null;
  /** In world space. */
  position: Numbers | null = null;
  hasEnded = false;
  readonly onEnd: (() => void)[] = [];
  readonly #deadline: number;
  #fade: number;
  #isPaused = false;
  #playing: { source: AudioBufferSourceNode; fader: GainNode; level: GainNode; panner?: StereoPannerNode } | null =
    null;
  /** Seconds into the file, as they were at `since` on the context's clock. */
  #offset = 0;
  #since = 0;
  /** The values last sent to the audio nodes. */
  #applied = { gain: 1, pan: 0, pitch: 1 };
  #attenuation = 1;
  #pan = 0;

  /** @param waits - Whether it should still play if its file loads late. */
  constructor(file: SoundFile, settings: VoiceSettings, fade: number, waits: boolean) {
    this.file = file;
    this.settings = settings;
    this.#fade = fade;
    this.#deadline = waits ? Number.POSITIVE_INFINITY : performance.now() + maxLatency;
  }

  start(): void {
    if (this.file.buffer) this.#startSource();
    else
      this.file.loaded.then(
        () => (performance.now() > this.#deadline ? this.stop() : this.#startSource()),
        () => this.stop(),
      );
  }

  setPaused(isPaused: boolean): void {
    this.#isPaused = isPaused;
    if (isPaused) this.#stopSource(rampTime);
    else this.#startSource();
  }

  stop(fade = 0): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    awaitingStart.delete(this.#startSource);
    this.#stopSource(Math.max(fade, rampTime));
    for (const listener of this.onEnd) listener();
  }

  /** @param listener - The listener's world matrix, if there is one. */
  spatialize(listener: readonly number[] | null): void {
    if (this.node?.disposed) this.node = null;
    if (this.node) this.position = mat.column(this.node.worldMatrix, 3);
    if (!this.position || !listener) return;
    const offset = vec.subtract(this.position, mat.column(listener, 3));
    const distance = vec.length(offset);
    const { near, range } = this.settings;
    const right = vec.dot(offset, vec.normalize(mat.column(listener, 0)));
    // Without a minimum distance, a source passing through the listener would jump from one ear to the other.
    this.#pan = clamp(right / Math.max(distance, near / 20), -1, 1) || 0;
    const fading = range === null ? 1 : distance >= range ? 0 : (range - distance) / (range - Math.min(near, distance));
    this.#attenuation = Math.min(near / distance, 1) * fading || 0;
    this.applySettings();
  }

  applySettings(): void {
    if (!this.#playing) return;
    const { source, level, panner } = this.#playing;
    const { volume, pitch } = this.settings;
    const [gain, now, applied] = [volume * this.#attenuation, source.context.currentTime, this.#applied];
    if (gain !== applied.gain) level.gain.setTargetAtTime(gain, now, rampTime);
    if (this.#pan !== applied.pan) panner?.pan.setTargetAtTime(this.#pan, now, rampTime);
    if (pitch !== applied.pitch) {
      this.#advanceOffset(now);
      source.playbackRate.value = pitch;
    }
    this.#applied = { gain, pan: this.#pan, pitch };
  }

  #advanceOffset(now: number): void {
    this.#offset += (now - this.#since) * this.#applied.pitch;
    this.#since = now;
  }

  readonly #startSource = (): void => {
    const audio = audioContext();
    const { buffer } = this.file;
    if (this.hasEnded || this.#isPaused || this.#playing || !buffer) return;
    if (!audio) {
      awaitingStart.add(this.#startSource);
      return;
    }
    awaitingStart.delete(this.#startSource);
    const { volume, pitch, loop, group } = this.settings;
    this.#applied = { gain: volume * this.#attenuation, pan: this.#pan, pitch };
    const source = new AudioBufferSourceNode(audio, { buffer, loop, playbackRate: pitch });
    const fader = new GainNode(audio, { gain: this.#fade > 0 ? 0 : 1 });
    const level = new GainNode(audio, { gain: this.#applied.gain });
    const panner = this.position ? new StereoPannerNode(audio, { pan: this.#pan }) : undefined;
    source.connect(fader).connect(level);
    const last = panner ? level.connect(panner) : level;
    last.connect(groupNode(audio, group));
    this.#since = audio.currentTime;
    if (this.#fade > 0) fader.gain.setValueAtTime(0, this.#since).linearRampToValueAtTime(1, this.#since + this.#fade);
    // After a pause it resumes in mid-waveform, which would click without a fade.
    this.#fade = rampTime;
    source.onended = () => {
      last.disconnect();
      if (this.#playing?.source !== source) return;
      this.#playing = null;
      this.stop();
    };
    this.#playing = { source, fader, level, panner };
    source.start(0, loop ? this.#offset % buffer.duration : Math.min(this.#offset, buffer.duration));
  };

  #stopSource(fade: number): void {
    if (!this.#playing) return;
    const { source, fader } = this.#playing;
    const [now, { value }] = [source.context.currentTime, fader.gain];
    this.#playing = null;
    this.#advanceOffset(now);
    fader.gain
      .cancelScheduledValues(now)
      .setValueAtTime(value, now)
      .linearRampToValueAtTime(0, now + fade);
    source.stop(now + fade);
  }
}
