// The wasm module of engine/locale, and the serialised form in which a table is passed to it.
import start from '#glue/locale';
import type { ExchangeApi } from '../native/api.js';
import type { Answer } from '../native/exchange.js';
import type { WasmSource } from '../native/wasm.js';
import { exchangeWith, WasmLoader } from '../systems/index.js';
import { type TranslationEntry, type TranslationTable, textOf, unitOf } from './table.js';

interface LocaleApi extends ExchangeApi {
  readTable(): void;
  writeTable(isOld: number): void;
  checkTable(languageCount: number): void;
  mergeTables(codeBytes: number, masterBytes: number): void;
}

/** A module's memory never shrinks, so a job larger than this has an instance of its own. */
const maxSharedBytes = 2 ** 20;
const commentEnd = '-->';
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

const loader = new WasmLoader(
  'fwgl/locale',
  () => new URL('./fwgl-locale.wasm', import.meta.url),
  exchangeWith<LocaleApi>(start),
);

/**
 * Loads the wasm of `fwgl/locale`, without the 3D engine. Functions that need it load it themselves, so call this only
 * to say where the file is, or to prefetch it. It can be called again, and retried after a failure.
 * @public
 */
export async function init(options: { wasm?: WasmSource } = {}): Promise<void> {
  await loader.start(options);
}

/** Fills the inbox, makes one call, and reads its answer before another job can run. */
export async function run<T>(
  inbox: Uint8Array[],
  call: (api: LocaleApi) => void,
  read: (answer: Answer, file: () => Uint8Array) => T,
): Promise<T> {
  const module = await (lengthOf(inbox) > maxSharedBytes ? loader.startUnshared() : loader.start());
  module.sendPieces(inbox);
  call(module.api);
  const answer = module.receive();
  return read(answer, () => module.bytesAt(answer.number(), answer.number()));
}

export function lengthOf(pieces: Uint8Array[]): number {
  return pieces.reduce((sum, piece) => sum + piece.length, 0);
}

const packComments = (comments?: string[]): string => comments?.map((each) => each + commentEnd).join('') ?? '';
const unpackComments = (text: string): string[] => text.split(commentEnd).slice(0, -1);

/** As engine/locale/string_table.hpp describes. */
export function pack(table: TranslationTable): Uint8Array[] {
  const encoder = new TextEncoder();
  const pieces: Uint8Array[] = [];
  let text = `${unitOf(table)}\0${table.languages.join(' ')}\0${packComments(table.comments)}\0`;
  for (const entry of table.entries) {
    text += `${entry.line ?? 0}\0${entry.key}\0${entry.note ?? ''}\0${packComments(entry.comments)}\0`;
    for (const code of table.languages) text += `${textOf(entry, code)}\0`;
    if (text.length < 2 ** 16) continue;
    pieces.push(encoder.encode(text));
    text = '';
  }
  return [...pieces, encoder.encode(text)];
}

export function unpack(bytes: Uint8Array): TranslationTable {
  const text = decoder.decode(bytes);
  let at = 0;
  const next = () => {
    const from = at;
    at = text.indexOf('\0', from) + 1;
    return text.slice(from, at - 1);
  };
  const [, codes, top] = [next(), next(), next()];
  const table: TranslationTable = { languages: codes.split(' '), entries: [] };
  if (top) table.comments = unpackComments(top);
  while (at < text.length) {
    const [line, key, note, comments] = [Number(next()), next(), next(), next()];
    const entry: TranslationEntry = { key, texts: {} };
    for (const code of table.languages) {
      const own = next();
      if (own) entry.texts[code] = own;
    }
    if (line) entry.line = line;
    if (note) entry.note = note;
    if (comments) entry.comments = unpackComments(comments);
    table.entries.push(entry);
  }
  return table;
}
