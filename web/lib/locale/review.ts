// Checks a table, and merges a translator's copy into the master.
import type { Answer } from '../native/exchange.js';
import { pluralForms, pluralFormsOf } from './languages.js';
import { lengthOf, pack, run, unpack } from './module.js';
import { checkCodes, checkOptions, checkShape, type TranslationEntry, type TranslationTable, textOf } from './table.js';

/**
 * Something in a table that would show wrongly in a game.
 * @public
 */
export interface TableProblem {
  /** A text or a plural form is missing, a key is there twice, or the placeholders differ between languages. */
  kind: 'missing' | 'duplicate' | 'placeholders';
  /** The table's entry, which has the key and its line. */
  entry: TranslationEntry;
  /** The language code, or null for a duplicate key. */
  language: string | null;
  /** A description, which starts with the line or row. */
  message: string;
}

/**
 * The result of {@link mergeTables}.
 * @public
 */
export interface MergeResult {
  /** The merged table. The master is not modified. */
  table: TranslationTable;
  /** The languages that were taken from the translator's table. */
  languages: string[];
  /** Other languages that differ from the master, and were not taken. */
  ignoredLanguages: string[];
  /** The texts that changed. `before` is empty where the text was missing. */
  changes: { key: string; language: string; before: string; after: string }[];
  /** The translator's entries whose keys the master lacks. They are not added. */
  unknownEntries: TranslationEntry[];
}

/** Indexed by the enum in engine/locale/check.hpp. */
const kinds = ['missing', 'missing', 'duplicate', 'placeholders'] as const;

function maskOf(code: string): number {
  const needed = pluralFormsOf(code);
  return pluralForms.reduce((mask, form, bit) => mask | (Number(needed.has(form)) << bit), 0);
}

/**
 * Lists missing texts and plural forms, duplicate keys, and placeholders that differ between languages.
 * @public
 */
export async function checkTable(table: TranslationTable): Promise<TableProblem[]> {
  checkShape(table);
  const { languages, entries } = table;
  return run(
    [Uint8Array.from(languages, maskOf), ...pack(table)],
    (api) => api.checkTable(languages.length),
    (answer) =>
      answer.rest(() => ({
        kind: kinds[answer.number()],
        entry: entries[answer.number()],
        language: languages[answer.number()] ?? null,
        message: answer.text(),
      })),
  );
}

/**
 * Merges one translator's texts into the master, and keeps its other languages, its notes and its order. An empty text
 * erases nothing. A duplicate key is an error.
 * @param options - `languages` are those to take. By default they are inferred from what differs.
 * @public
 */
export async function mergeTables(
  master: TranslationTable,
  returned: TranslationTable,
  options: { languages?: string[] } = {},
): Promise<MergeResult> {
  checkShape(master);
  checkShape(returned);
  checkOptions(options, ['languages']);
  if (options.languages !== undefined) checkCodes('languages', options.languages);
  const codes = new TextEncoder().encode(options.languages?.join(' ') ?? '');
  const packed = pack(master);
  const read = (answer: Answer, file: () => Uint8Array): MergeResult => {
    const languages = answer.list(() => returned.languages[answer.number()]);
    const ignoredLanguages = answer.list(() => returned.languages[answer.number()]);
    const unknownEntries = answer.list(() => returned.entries[answer.number()]);
    const cells = answer.list(() => [answer.number(), answer.number()]);
    const table = { ...unpack(file()), ...(master.source && { source: { ...master.source } }) };
    const changes = cells.map(([row, column]) => {
      const [entry, language] = [table.entries[row], table.languages[column]];
      return { key: entry.key, language, before: textOf(master.entries[row], language), after: entry.texts[language] };
    });
    return { table, languages, ignoredLanguages, changes, unknownEntries };
  };
  return run([codes, ...packed, ...pack(returned)], (api) => api.mergeTables(codes.length, lengthOf(packed)), read);
}
