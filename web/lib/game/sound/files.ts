import { FwglError } from 'fwgl';
import { runtime } from '../../systems/index.js';
import { audioContext, hasAudio } from './mixer.js';

/** A weak cache by URL. Scenes and voices hold the strong references. */
const known = new Map<string, WeakRef<SoundFile>>();
const collected = new FinalizationRegistry<string>((href) => known.get(href)?.deref() ?? known.delete(href));
/** An offline context needs no user gesture, so files can be decoded before the first one. */
let decoder: OfflineAudioContext | undefined;

export class SoundFile {
  readonly href: string;
  /** It rejects with an FwglError. */
  readonly loaded: Promise<void>;
  /** It stays null where there is no Web Audio. */
  buffer: AudioBuffer | null = null;
  hasFailed = false;
  readonly #controller = new AbortController();
  #waiters = 0;
  #isFetching = true;

  static at(url: URL): SoundFile {
    const key = runtime.cacheKeyOf(url);
    const old = known.get(key)?.deref();
    if (old && !old.hasFailed) return old;
    const file = new SoundFile(url);
    known.set(key, new WeakRef(file));
    collected.register(file, key);
    return file;
  }

  private constructor(url: URL) {
    this.href = url.href;
    this.loaded = this.#load(url).catch((error) => {
      this.hasFailed = true;
      throw error;
    });
  }

  get isCancelled(): boolean {
    return this.#controller.signal.aborted;
  }

  /** Counts a waiter, and returns the function that releases it. The fetch is aborted when none is left. */
  addWaiter(): () => void {
    this.#waiters++;
    return () => {
      this.#waiters--;
      // A component that only restarts asks again at once.
      queueMicrotask(() => {
        if (this.#waiters > 0 || !this.#isFetching) return;
        this.hasFailed = true;
        this.#controller.abort();
      });
    };
  }

  async #load(url: URL): Promise<void> {
    audioContext();
    const bytes = await runtime.readBytes(url, this.#controller.signal).finally(() => {
      this.#isFetching = false;
    });
    if (!hasAudio()) return;
    const { length } = bytes;
    const isPage = /^\s*<(!doctype|html)/i.test(new TextDecoder().decode(bytes.subarray(0, 64)));
    decoder ??= new OfflineAudioContext(1, 1, 48_000);
    this.buffer = await decoder.decodeAudioData(bytes.buffer).catch((cause) => {
      const reason = isPage
        ? 'It is a web page, not a sound. Check its address.'
        : `Its ${length} bytes are not a sound that this browser can decode. Save it as WAV or MP3.`;
      throw new FwglError('UNSUPPORTED_FORMAT', `${runtime.nameOf(url)}: ${reason}`, { cause });
    });
  }
}
