// Turns downloads whose number and sizes are not all known into a fraction that only rises, and is 1 only at the end.

/**
 * How far a load has come, over all of its files. `loaded / total` never falls, and is 1 only in the last report.
 * @public
 */
export interface Progress {
  /** Bytes, after any decompression. */
  loaded: number;
  /** Bytes. It is an estimate while a server gives no size, or further files may be found. */
  total: number;
}

/** Stands for a file that nothing is known of yet. */
const typicalBytes = 2 ** 20;
const typicalCompression = 3;
/** A larger scene or glTF text is likely to hold its own geometry. */
const maxIndexBytes = 4 * typicalBytes;

/** The length in a GLB's header, which holds however the file is sent. */
function declaredLength(start: Uint8Array): number {
  const view = new DataView(start.buffer, start.byteOffset, start.length);
  return start.length >= 12 && view.getUint32(0) === 0x676c5446 ? view.getUint32(8, true) : 0;
}

/** One file on its way. */
export class Download {
  loaded = 0;
  isOver = false;
  /** Bytes that are set aside for the files that it is likely to name, until it has been parsed. */
  allowance = 0;
  #length = 0;
  #isCompressed = false;
  #firstLetter = '';

  takeHeaders(headers: Headers): void {
    this.#length = Number(headers.get('content-length')) || 0;
    this.#isCompressed = (headers.get('content-encoding') ?? 'identity') !== 'identity';
  }

  takeChunk(chunk: Uint8Array): void {
    if (this.loaded === 0) {
      const declared = declaredLength(chunk);
      if (declared) [this.#length, this.#isCompressed] = [declared, false];
      this.#firstLetter = new TextDecoder().decode(chunk.subarray(0, 64)).trimStart().charAt(0);
    }
    if (this.allowance === 0 && Math.max(this.#length, this.loaded) < maxIndexBytes && this.#namesOthers(chunk))
      this.allowance = typicalBytes;
    this.loaded += chunk.length;
  }

  /** A glTF's buffers are often listed last, so any JSON is taken to have some. */
  #namesOthers(chunk: Uint8Array): boolean {
    if (this.#firstLetter !== '<') return this.#firstLetter === '{';
    return /<(model|meshobject)\s/i.test(new TextDecoder().decode(chunk));
  }

  /** The bytes that are likely still to come, or undefined if there is nothing to go by. */
  get remaining(): number | undefined {
    const [loaded, length] = [this.loaded, this.#length];
    if (this.isOver) return this.allowance;
    if (loaded + length === 0) return undefined;
    if (length > 0 && this.#isCompressed) return Math.max(length * typicalCompression - loaded, loaded);
    // Another site's Content-Encoding is hidden from a page, so a file can outrun its length.
    return loaded <= length ? length - loaded + this.allowance : 2 * (loaded + typicalBytes);
  }
}

export class ProgressMeter {
  readonly downloads = new Set<Download>();
  #last: Progress | undefined;

  /** Undefined if nothing has come since the last reading, or nothing is known to remain. */
  read(): Progress | undefined {
    const { loaded, remaining } = this.#sum();
    if (remaining === 0 || loaded === this.#last?.loaded) return undefined;
    const { loaded: before = 0, total: lastTotal = 1 } = this.#last ?? {};
    // The new bytes take their share of what was left of the way. With known sizes that is loaded / total exactly.
    const old = before / lastTotal;
    const fraction = old + ((1 - old) * (loaded - before)) / (loaded - before + remaining);
    const total = loaded > 0 ? Math.min(Math.round(loaded / fraction), Math.floor(loaded / old)) : Math.ceil(remaining);
    this.#last = { loaded, total: Math.max(total, loaded + 1) };
    return { ...this.#last };
  }

  /** Undefined if no file was read. */
  finish(): Progress | undefined {
    const { loaded } = this.#sum();
    return this.downloads.size > 0 ? { loaded, total: loaded } : undefined;
  }

  #sum(): { loaded: number; remaining: number } {
    let [loaded, remaining, unknown, finished, finishedBytes] = [0, 0, 0, 0, 0];
    for (const download of this.downloads) {
      const left = download.remaining;
      loaded += download.loaded;
      if (left === undefined) unknown++;
      else remaining += left;
      if (!download.isOver || download.loaded === 0) continue;
      finished++;
      finishedBytes += download.loaded;
    }
    // The first to finish are the small files that name the others, so the mean starts from a guess.
    return { loaded, remaining: remaining + (unknown * (finishedBytes + typicalBytes)) / (finished + 1) };
  }
}
