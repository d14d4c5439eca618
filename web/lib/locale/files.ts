// Reads and writes translation tables.
import { FwglError } from 'fwgl';
import { loadPart, prefixError, withErrorContextAsync, wrongValue } from '../errors.js';
import { runtime } from '../systems/index.js';
import { readJson, writeJson } from './json.js';
import { init, pack, run, unpack } from './module.js';
import {
  checkCodes,
  checkOptions,
  checkShape,
  quoted,
  type TableFormat,
  type TranslationTable,
  textOf,
  type Warn,
  warnOnConsole,
  type XmlLayout,
} from './table.js';
import { Translator, type TranslatorOptions, translatorOptions } from './translator.js';

/**
 * Options for {@link readTable}.
 * @public
 */
export interface ReadTableOptions {
  /** The file's format. By default it is detected from the content. */
  format?: TableFormat;
  /** The file's name in messages: its URL by default. */
  name?: string;
  /** Column headings to treat as languages, although they do not look like language codes. */
  languages?: string[];
  /** The name of the workbook's sheet that has the table, where several have one. */
  sheet?: string;
  /** The encoding of a text file that is neither Unicode nor Windows-1252: `'windows-1251'`, `'shift_jis'`. */
  encoding?: string;
  /** Aborts the fetch, which rejects with the code `ABORTED`. */
  signal?: AbortSignal;
  /** Receives warnings instead of the console. The code `NOT_SAVED` means that something was left out. */
  onWarning?: (warning: FwglError) => void;
}

/**
 * Options for {@link writeTable}.
 * @public
 */
export interface WriteTableOptions {
  /** The XML layout: `'new'` by default. */
  layout?: XmlLayout;
  /** The languages to write, in order: all by default. */
  languages?: string[];
  /** Receives warnings instead of the console. */
  onWarning?: (warning: FwglError) => void;
}

const formats = ['xml', 'xlsx', 'csv', 'json'];
const sheets = () => loadPart(import('#part/sheets'));

function checkFormat(format: unknown): void {
  if (!formats.includes(format as string)) throw wrongValue('The format', `one of ${formats.join(', ')}`, format);
}

function isWorkbook([first, second, third]: Uint8Array): boolean {
  return (first === 0x50 && second === 0x4b && third < 8) || (first === 0xd0 && second === 0xcf && third === 0x11);
}

function decode(bytes: Uint8Array, encoding: string): Uint8Array {
  try {
    // It streams for the reason that ../text.ts gives.
    const decoder = new TextDecoder(encoding, { fatal: true });
    return new TextEncoder().encode(decoder.decode(bytes, { stream: true }) + decoder.decode());
  } catch (cause) {
    if (cause instanceof RangeError) throw wrongValue('The encoding', 'a name such as windows-1251', encoding);
    throw new FwglError('UNSUPPORTED_FORMAT', `Its text is not in the encoding ${encoding}.`, { cause });
  }
}

function formatOf(utf8: Uint8Array): TableFormat {
  const start = new TextDecoder().decode(utf8.subarray(0, 1024)).trimStart();
  if (/^(\{|\[\s*[[{"])/.test(start)) return 'json';
  return start.startsWith('<') || start === '' ? 'xml' : 'csv';
}

async function parse(
  bytes: Uint8Array,
  name: string,
  options: ReadTableOptions,
  warn: Warn,
): Promise<TranslationTable> {
  const { languages = [], sheet, encoding } = options;
  if (options.format === 'xlsx' || isWorkbook(bytes))
    return { ...(await sheets()).readXlsx(bytes, languages, sheet, warn), source: { name, format: 'xlsx' } };
  const utf8 = encoding === undefined ? runtime.toUtf8(bytes) : decode(bytes, encoding);
  const format = options.format ?? formatOf(utf8);
  if (format === 'xml') {
    return run(
      [utf8],
      (api) => api.readTable(),
      (answer, file) => {
        const [warnings, layout] = [answer.warnings(), answer.number() === 1 ? 'old' : 'new'] as const;
        const table = unpack(file());
        for (const warning of warnings) warn(warning);
        return { ...table, source: { name, format, layout } };
      },
    );
  }
  const text = new TextDecoder().decode(utf8);
  if (format === 'json') return { ...readJson(text), source: { name, format } };
  // CSV does not declare its encoding, so a guess must be reported.
  if (utf8 !== bytes && encoding === undefined && !bytes.includes(0)) {
    const sample = quoted(text.match(/\p{L}*[^\0-\x7f]+\p{L}*/u)?.[0] ?? '');
    const hint = `If ${sample} is wrong, name the encoding, as in --encoding windows-1251.`;
    warn(new FwglError('UNSUPPORTED_FORMAT', `It is not Unicode, and was read as Windows-1252. ${hint}`));
  }
  return { ...(await sheets()).readCsv(text, languages, warn), source: { name, format } };
}

/**
 * Reads a translation table from XML of either layout, an Excel workbook, CSV or JSON. Duplicate keys are all kept.
 * @param source - A URL, or the file's bytes. In Node, it may be a path.
 * @public
 */
export async function readTable(
  source: string | URL | Uint8Array | ArrayBuffer,
  options: ReadTableOptions = {},
): Promise<TranslationTable> {
  checkOptions(options, ['format', 'name', 'languages', 'sheet', 'encoding', 'signal', 'onWarning']);
  if (options.format !== undefined) checkFormat(options.format);
  if (options.languages !== undefined) checkCodes('languages', options.languages);
  const isBytes = source instanceof Uint8Array || source instanceof ArrayBuffer;
  if (typeof source === 'string' && /^\s*<|\n/.test(source))
    throw wrongValue('The source', 'an address, or bytes such as new TextEncoder().encode(text)', source);
  const url = isBytes ? undefined : runtime.locate(source);
  const { name = url ? runtime.nameOf(url) : 'The file', signal, onWarning = warnOnConsole } = options;
  // Prefetches the wasm alongside the file. A failure is reported when the wasm is needed.
  if (url && /\.xml$/i.test(url.pathname)) init().catch(() => {});
  const bytes = url ? await runtime.readBytes(url, signal) : new Uint8Array(source as ArrayBuffer);
  return withErrorContextAsync(name, () =>
    parse(bytes, name, options, (warning) => onWarning(prefixError(name, warning))),
  );
}

function withLanguages(table: TranslationTable, wanted: string[]): TranslationTable {
  checkCodes('languages', wanted);
  const languages = wanted.map(
    (code) => table.languages.find((own) => own.toLowerCase() === code.toLowerCase()) ?? code,
  );
  return { ...table, languages };
}

/**
 * Writes a translation table as the bytes of a file. All formats but `xlsx` are UTF-8 text.
 * @public
 */
export async function writeTable(
  table: TranslationTable,
  format: TableFormat,
  options: WriteTableOptions = {},
): Promise<Uint8Array<ArrayBuffer>> {
  checkShape(table);
  checkFormat(format);
  checkOptions(options, ['layout', 'languages', 'onWarning']);
  const { layout = 'new', languages, onWarning: warn = warnOnConsole } = options;
  if (layout !== 'new' && layout !== 'old') throw wrongValue('layout', "'new' or 'old'", layout);
  const chosen = languages === undefined ? table : withLanguages(table, languages);
  if (format === 'json') return new TextEncoder().encode(writeJson(chosen));
  if (format === 'xlsx') return (await sheets()).writeXlsx(chosen);
  if (format === 'csv') return (await sheets()).writeCsv(chosen, warn);
  const [first] = chosen.languages;
  const apart = layout === 'old' ? chosen.entries.filter((each) => (textOf(each, first) || each.key) !== each.key) : [];
  if (apart.length > 0) {
    const which = `${quoted(apart[0].key)}${apart.length > 1 ? ` and ${apart.length - 1} more` : ''}`;
    const message = `In the old layout a key is its own ${first} text, but not for ${which}. That text is kept in <${first}>, which an old program may not read.`;
    warn(new FwglError('UNSUPPORTED_FORMAT', message));
  }
  return run(
    pack(chosen),
    (api) => api.writeTable(Number(layout === 'old')),
    (_, file) => file().slice(),
  );
}

/**
 * Loads a translation file, in any format that {@link readTable} reads, and returns a translator for it.
 * @public
 */
export async function loadTranslations(
  url: string | URL,
  options: TranslatorOptions & { signal?: AbortSignal } = {},
): Promise<Translator> {
  checkOptions(options, [...translatorOptions, 'signal']);
  const { signal, ...own } = options;
  const warnings: FwglError[] = [];
  const translator = new Translator(await readTable(url, { signal, onWarning: (each) => warnings.push(each) }), own);
  for (const warning of warnings) translator._warn(warning);
  return translator;
}
