// Estimates progress when the number and sizes of downloads are unknown. It only rises, and reaches 1 only at the end.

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

/** The assumed size of a file whose size is unknown. */
const typicalBytes = 2 ** 20;
const typicalCompression = 3;
/** A scene or glTF text larger than this probably embeds its geometry, and refers to no other files. */
const maxIndexBytes = 4 * typicalBytes;

/** The length in a GLB's header, which is right even if the server compresses the file. 0 for other files. */
function declaredLength(start: Uint8Array): number {
  const view = new DataView(start.buffer, start.byteOffset, start.length);
  return start.length >= 12 && view.getUint32(0) === 0x676c5446 ? view.getUint32(8, true) : 0;
}

/** The progress of one file. */
export class Download {
  loaded = 0;
  isOver = false;
  /** An estimate in bytes for the files that it probably refers to, used until it has been parsed. */
  allowance = 0;
  /** Whether its start suggests that it refers to image files. */
  mayNameTextures = false;
  #length = 0;
  #isCompressed = false;
  #firstLetter = '';

  takeResponse({ headers, type }: Response): void {
    this.#length = Number(headers.get('content-length')) || 0;
    const encoding = headers.get('content-encoding');
    // A cross-origin response hides its Content-Encoding. Servers usually compress text, and little else.
    const isHiddenText = type === 'cors' && /text|json|xml|obj/.test(headers.get('content-type') ?? '');
    this.#isCompressed = encoding ? encoding !== 'identity' : isHiddenText;
  }

  takeChunk(chunk: Uint8Array): void {
    if (this.loaded === 0) {
      const declared = declaredLength(chunk);
      if (declared) [this.#length, this.#isCompressed] = [declared, false];
      const start = new TextDecoder().decode(chunk.subarray(0, 2 ** 16)).trimStart();
      this.#firstLetter = start.charAt(0);
      this.mayNameTextures = (declared ? /"uri"/ : /^\{|mtllib|texture|<(model|include|COLLADA)\s|FBX/i).test(start);
    }
    if (this.allowance === 0 && Math.max(this.#length, this.loaded) < maxIndexBytes && this.#namesOthers(chunk))
      this.allowance = typicalBytes;
    this.loaded += chunk.length;
  }

  /** A glTF file often lists its buffers last, so any JSON is assumed to refer to some. */
  #namesOthers(chunk: Uint8Array): boolean {
    if (this.#firstLetter !== '<') return this.#firstLetter === '{';
    return /<(model|meshobject)\s/i.test(new TextDecoder().decode(chunk));
  }

  /** An estimate of the bytes still to come, or undefined if nothing is known yet. */
  get remaining(): number | undefined {
    const [loaded, length] = [this.loaded, this.#length];
    if (this.isOver) return this.allowance;
    if (loaded + length === 0) return undefined;
    if (length > 0 && this.#isCompressed) return Math.max(length * typicalCompression - loaded, loaded);
    // A file whose compression was hidden exceeds its Content-Length.
    return loaded <= length ? length - loaded + this.allowance : 2 * (loaded + typicalBytes);
  }
}

export class ProgressMeter {
  readonly downloads = new Set<Download>();
  /** Whether it allows for textures that have yet to be found. They are taken to be as large as their models. */
  expectsTextures = false;
  #last: Progress | undefined;

  /** Returns undefined if no bytes have arrived since the last call, or none are expected. */
  read(): Progress | undefined {
    const { loaded, remaining } = this.#sum();
    if (remaining === 0 || loaded === this.#last?.loaded) return undefined;
    const { loaded: before = 0, total: lastTotal = 1 } = this.#last ?? {};
    // If the new bytes are a tenth of those that were outstanding, progress covers a tenth of its distance to 1. When
    // all sizes are known, that equals loaded / total.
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
    let namesTextures = false;
    for (const download of this.downloads) {
      const left = download.remaining;
      loaded += download.loaded;
      if (left === undefined) unknown++;
      else remaining += left;
      namesTextures ||= download.mayNameTextures;
      if (!download.isOver || download.loaded === 0) continue;
      finished++;
      finishedBytes += download.loaded;
    }
    if (this.expectsTextures && namesTextures) remaining += loaded + remaining;
    // Unknown files get the mean size so far. That includes one guess, since small index files tend to finish first.
    return { loaded, remaining: remaining + (unknown * (finishedBytes + typicalBytes)) / (finished + 1) };
  }
}
