import { FwglError } from 'fwgl';
import { withErrorContext } from '../../errors.js';
import { runtime } from '../../systems/index.js';
import { isRecord } from '../../values/checks.js';
import { damaged, parseVersioned } from '../versioned-json.js';
import { type Kind, kinds } from './bindings.js';
import type { Control } from './control.js';
import { pointerWidth } from './pointer.js';

/** `changes` is a flat list of a step's number and the values from that step on. Before the first, they are 0. */
interface Track {
  kind: Kind | 'pointer';
  name: string;
  changes: number[];
}

const format = 'fwgl-recording';
const what = 'a recording';
const widths = { buttons: 2, axes: 1, sticks: 2, pointer: pointerWidth };

function readTrack(kind: Track['kind'], name: string, changes: unknown, length: number): Track {
  const stride = widths[kind] + 1;
  const fits =
    Array.isArray(changes) &&
    changes.length % stride === 0 &&
    changes.every((value, i) =>
      i % stride
        ? Number.isFinite(value)
        : Number.isInteger(value) && value > (changes[i - stride] ?? -1) && value < length,
    );
  if (fits) return { kind, name, changes };
  throw damaged(what, `"${name}" must list rising steps below ${length}, each followed by ${widths[kind]} numbers.`);
}

/**
 * An {@link Input}'s values in each step, for replays. `input.record()` makes one. Set it as a `driver` to play it.
 * @public
 */
export class Recording {
  /** The seed of the world in which it was recorded. */
  readonly seed: number;
  /** The timestep in seconds. */
  readonly step: number;
  #length: number;
  readonly #tracks: Track[];
  /** The live values that each track samples, or null once it is stopped. */
  #sources: Float64Array[] | null = null;

  private constructor(seed: number, step: number, length: number, tracks: Track[]) {
    this.seed = seed;
    this.step = step;
    this.#length = length;
    this.#tracks = tracks;
  }

  /** Parses the text of {@link Recording.save}. */
  static parse(text: string): Recording {
    const data = parseVersioned(text, format, what);
    const { seed, step, length } = data as Record<string, number>;
    if (!Number.isInteger(seed)) throw damaged(what, 'its "seed" is not a whole number.');
    if (!Number.isFinite(step) || step <= 0) throw damaged(what, 'its "step" is not a number of seconds.');
    if (!Number.isSafeInteger(length) || length < 0) throw damaged(what, 'its "length" is not a count of steps.');
    const tracks = kinds.flatMap((kind) => {
      const named = data[kind];
      if (!isRecord(named)) throw damaged(what, `its "${kind}" is not an object.`);
      return Object.entries(named).map(([name, changes]) => readTrack(kind, name, changes, length));
    });
    return new Recording(seed, step, length, [...tracks, readTrack('pointer', 'pointer', data.pointer, length)]);
  }

  /** Loads a file with the text of {@link Recording.save}. In Node, `url` may be a path. */
  static async load(url: string | URL, options: { signal?: AbortSignal } = {}): Promise<Recording> {
    const address = runtime.locate(url);
    const bytes = await runtime.readBytes(address, options.signal);
    return withErrorContext(runtime.nameOf(address), () =>
      Recording.parse(new TextDecoder().decode(runtime.toUtf8(bytes))),
    );
  }

  /** @internal */
  static _begin(seed: number, step: number, controls: readonly Control[], pointer: Float64Array): Recording {
    const tracks: Track[] = controls.map(({ binding: { kind, name } }) => ({ kind, name, changes: [] }));
    const recording = new Recording(seed, step, 0, [...tracks, { kind: 'pointer', name: 'pointer', changes: [] }]);
    recording.#sources = [...controls.map(({ values }) => values), pointer];
    return recording;
  }

  /** Its length in steps. */
  get length(): number {
    return this.#length;
  }

  /** Stops recording. Calling it twice is harmless. */
  stop(): void {
    this.#sources = null;
  }

  /** Returns what has been recorded so far, as versioned JSON. */
  save(): string {
    const named = (kind: Kind) =>
      Object.fromEntries(
        this.#tracks.filter((track) => track.kind === kind).map(({ name, changes }) => [name, changes]),
      );
    const { seed, step, length } = this;
    const lists = Object.fromEntries(kinds.map((kind) => [kind, named(kind)]));
    return JSON.stringify({ format, version: 1, seed, step, length, ...lists, pointer: this.#tracks.at(-1)?.changes });
  }

  /**
   * Adds a step, and says whether it is still recording.
   * @internal
   */
  _recordStep(): boolean {
    const sources = this.#sources;
    if (!sources) return false;
    for (let i = 0; i < sources.length; i++) {
      const { kind, changes } = this.#tracks[i];
      const width = widths[kind];
      let same = 0;
      while (same < width && sources[i][same] === (changes.length > 0 ? changes[changes.length - width + same] : 0))
        same++;
      if (same < width) changes.push(this.#length, ...sources[i].subarray(0, width));
    }
    this.#length++;
    return true;
  }

  /** @internal */
  _checkStep(step: number): void {
    if (Math.abs(step - this.step) < 1e-9) return;
    const mend = `Set world.step to the recording's step.`;
    throw new FwglError(
      'INVALID_ARGUMENT',
      `The recording has steps of ${this.step} s, and this world's are ${step} s. ${mend}`,
    );
  }

  /**
   * Returns a function that sets the controls for the next step, and returns whether more steps remain.
   * @internal
   */
  _play(named: (name: string, kind: Kind) => Control, pointer: Float64Array): () => boolean {
    const heads = withErrorContext('The recording does not fit this input', () =>
      this.#tracks.map(({ kind, name, changes }) => {
        const width = widths[kind];
        return { changes, width, next: 0, values: kind === 'pointer' ? pointer : named(name, kind).values };
      }),
    );
    // A recording that is still being recorded would otherwise never end.
    const length = this.#length;
    let step = 0;
    return () => {
      if (step >= length) return false;
      for (const head of heads) {
        const { changes, width, values } = head;
        if (head.next < changes.length && changes[head.next] === step) head.next += width + 1;
        for (let i = 0; i < width; i++) values[i] = head.next > 0 ? changes[head.next - width + i] : 0;
      }
      return ++step < length;
    };
  }
}
