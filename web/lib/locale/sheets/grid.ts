// Finds the table in a sheet's cells, whatever a translator has moved or added.
import { FwglError } from 'fwgl';
import { languageName } from '../languages.js';
import { isCode, quoted, type TranslationEntry, type TranslationTable, textOf, type Warn } from '../table.js';

export interface Row {
  /** As a spreadsheet shows it, from 1. */
  number: number;
  /** It has holes for empty cells. */
  cells: (string | undefined)[];
}

export interface Header {
  /** Its index among the rows. */
  at: number;
  key: number;
  notes: number[];
  languages: { code: string; column: number }[];
}

/** Common column headings that look like language codes. */
const everydayWords =
  /^(age|by|cat|col|def|est|fix|idx|len|max|min|new|nr|num|obs|ok|old|pos|qa|qty|ref|rev|row|src|tag|ui|url|who)$/i;
/** Indonesian and Norwegian, or a column that numbers the rows. */
const countingWords = /^(id|no)$/i;
const noteHeading = /^notes?$/i;
const codeShape = /^[a-z]{2,3}([-_]([A-Za-z]{2}|\d{3}|[A-Z][a-z]{3})(?![A-Za-z\d]))*$/;

export function columnName(column: number): string {
  return (column >= 26 ? columnName(Math.floor(column / 26) - 1) : '') + String.fromCharCode(65 + (column % 26));
}

const plainCode = (code: string): string => code.toLowerCase().replace(/[_ ]/g, '-');
const isBlank = (cell: string | undefined): boolean => !cell?.trim();

/** Whether a heading is taken for a language without being named as one. */
export function looksLikeCode(heading: string): boolean {
  if (!isCode(heading) || everydayWords.test(heading)) return false;
  if (codeShape.test(heading)) return true;
  return (
    /^[a-z]{2,3}([-_][a-z\d]{2,4})*$/i.test(heading) && !countingWords.test(heading) && !!languageName(heading, 'en')
  );
}

function numbersRows(rows: Row[], at: number, column: number): boolean {
  const cells = rows.slice(at + 1).flatMap(({ cells }) => cells[column] || []);
  return cells.length > 0 && cells.every((cell) => /^\d+$/.test(cell));
}

function headerAt(rows: Row[], at: number, known: string[]): Header | undefined {
  const { cells } = rows[at];
  const key = cells.findIndex((cell) => /^\s*keys?\s*$/i.test(cell ?? ''));
  if (key < 0) return undefined;
  const header: Header = { at, key, notes: [], languages: [] };
  cells.forEach((cell, column) => {
    const heading = cell?.trim() ?? '';
    const named = known.find((each) => plainCode(each) === plainCode(heading));
    if (!named && noteHeading.test(heading)) header.notes.push(column);
    if (!named && !looksLikeCode(heading)) return;
    if (heading !== named && countingWords.test(heading) && numbersRows(rows, at, column)) return;
    header.languages.push({ code: named ?? heading, column });
  });
  // Moved columns must not change which language is the default.
  const rank = (code: string) => (known.includes(code) ? known.indexOf(code) : known.length);
  header.languages.sort((a, b) => rank(a.code) - rank(b.code));
  return header.languages.length > 0 ? header : undefined;
}

/** The first row that has `key` and a language. */
export function findHeader(rows: Row[], known: string[]): Header | undefined {
  for (let at = 0; at < rows.length; at++) {
    const header = headerAt(rows, at, known);
    if (header) return header;
  }
  return undefined;
}

export function noHeader(): FwglError {
  const mend = 'If a language has a name of another kind, give it, as in --languages english,german.';
  return new FwglError(
    'UNSUPPORTED_FORMAT',
    `No row is a header, which has a cell "key" and a language code such as de or pt-BR. ${mend}`,
  );
}

/** Whether the header was sorted along with the entries, so that those above it are entries too. */
function wasSortedIn(rows: Row[], { at, key, languages }: Header): boolean {
  const keyed = rows.filter(({ cells }) => !isBlank(cells[key]));
  const above = rows.slice(0, at);
  const hasText = ({ cells }: Row) => languages.some(({ column }) => cells[column]);
  if (above.some(({ cells }) => isBlank(cells[key])) || !above.some(hasText)) return false;
  const { compare } = new Intl.Collator('en', { sensitivity: 'base' });
  // Programs differ over digits, punctuation and empty cells, but not over first letters.
  return [key, ...languages.map(({ column }) => column)].some((column) => {
    const letters = keyed.flatMap(({ cells }) => cells[column]?.match(/^\p{L}/u)?.[0] ?? []);
    const steps = letters.slice(1).map((letter, i) => compare(letter, letters[i]));
    return letters.length > 2 && (steps.every((step) => step >= 0) || steps.every((step) => step <= 0));
  });
}

function warnOfColumns(rows: Row[], header: Header, warn: Warn): void {
  const used = new Set([header.key, ...header.notes, ...header.languages.map(({ column }) => column)]);
  for (const { cells } of rows.slice(header.at + 1)) {
    cells.forEach((cell, column) => {
      if (used.has(column) || isBlank(cell)) return;
      used.add(column);
      const heading = rows[header.at].cells[column]?.trim();
      const why = heading ? `Its heading, ${quoted(heading)}, is not a language code` : 'It has no heading';
      warn(new FwglError('NOT_SAVED', `column ${columnName(column)}: ${why}, so it is left out.`));
    });
  }
}

/** @param rows - None of them is empty. */
export function readRows(rows: Row[], header: Header, warn: Warn): TranslationTable {
  const { at, key, notes, languages } = header;
  const columns = new Map<string, number>();
  for (const { code, column } of languages) {
    const plain = plainCode(code);
    const other = columns.get(plain);
    if (other !== undefined) {
      const both = `Columns ${columnName(other)} and ${columnName(column)} are both headed ${quoted(code)}`;
      throw new FwglError('INVALID_ARGUMENT', `row ${rows[at].number}: ${both}. Rename the one that is not wanted.`);
    }
    columns.set(plain, column);
  }
  warnOfColumns(rows, header, warn);
  const first = at > 0 && wasSortedIn(rows, header) ? 0 : at + 1;
  if (first === 0) {
    const message = 'The header seems to have been sorted with the entries, so the rows above it are read too.';
    warn(new FwglError('INVALID_ARGUMENT', `row ${rows[at].number}: ${message}`));
  }
  const entries: TranslationEntry[] = [];
  const leaveOut = (row: Row, why: string) => warn(new FwglError('NOT_SAVED', `row ${row.number}: ${why}`));
  rows.forEach((row, index) => {
    if (index === at) return;
    const { number: line, cells } = row;
    const texts: Record<string, string> = {};
    for (const { code, column } of languages) if (cells[column]) texts[code] = cells[column];
    const own = cells[key] ?? '';
    if (index < first || isBlank(own)) {
      const text = Object.values(texts).find((each) => !isBlank(each));
      if (text === undefined) return;
      if (index >= first) leaveOut(row, `It has the text ${quoted(text)} but no key, so it is left out.`);
      else if (!isBlank(own)) leaveOut(row, `${quoted(own)} stands above the header, so it is left out.`);
    } else if ([key, ...columns.values()].every((column) => cells[column] === rows[at].cells[column]))
      leaveOut(row, 'It repeats the header, so it is left out.');
    else {
      const note = notes.flatMap((column) => cells[column] || []).join('\n');
      entries.push({ key: own, texts, line, ...(note && { note }) });
    }
  });
  return { languages: languages.map(({ code }) => code), entries };
}

/** A sheet's header, and a function that gives an entry's cells. Notes stand beside their keys, if there are any. */
export function layOut({ languages, entries }: TranslationTable): [string[], (entry: TranslationEntry) => string[]] {
  const hasNotes = entries.some(({ note }) => note);
  const cellsOf = (entry: TranslationEntry) => [
    entry.key,
    ...(hasNotes ? [entry.note ?? ''] : []),
    ...languages.map((code) => textOf(entry, code)),
  ];
  return [['key', ...(hasNotes ? ['note'] : []), ...languages], cellsOf];
}
