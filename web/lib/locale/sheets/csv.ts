import { FwglError } from 'fwgl';
import Papa from 'papaparse';
import { quoted, type TranslationTable, type Warn } from '../table.js';
import { findHeader, layOut, looksLikeCode, noHeader, type Row, readRows } from './grid.js';

const delimiters = [',', ';', '\t', '|'];

/**
 * Guards against CSV injection. A cell that a spreadsheet could run as a formula, ignoring leading apostrophes, is
 * written with one more apostrophe and read with one fewer, so that every text round-trips.
 */
const formula = /^'*(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
/** An Excel that splits at semicolons does so inside our quotes too, and there a line break starts a row. */
const innerFormula = /([;\r\n])('*"*[=+\-@＝＋－＠])/g;

function escapeFormula(text: string): string {
  const cell = text.replace(innerFormula, "$1'$2");
  return formula.test(cell) ? `'${cell}` : cell;
}

function unescapeFormula(cell: string): string {
  if (!cell.includes("'")) return cell;
  const text = cell[0] === "'" && formula.test(cell) ? cell.slice(1) : cell;
  return text.replace(innerFormula, (_, start: string, rest: string) => start + rest.replace(/^'/, ''));
}

/** Normalises mixed line ends, except inside quoted cells. */
function withLineFeeds(text: string, delimiter: string): string {
  const quotedOrEnd = new RegExp(`(?<=^|[${delimiter}\\r\\n])"[^"]*(?:""[^"]*)*"|\\r\\n?`, 'g');
  return text.replace(quotedOrEnd, (found) => (found[0] === '"' ? found : '\n'));
}

function parse(text: string, delimiter: string): { rows: Row[]; brokenRow?: number } {
  const { data, errors } = Papa.parse<string[]>(withLineFeeds(text, delimiter), { delimiter, newline: '\n' });
  const rows: Row[] = [];
  data.forEach((cells, index) => {
    if (cells.some(Boolean)) rows.push({ number: index + 1, cells: cells.map(unescapeFormula) });
  });
  return { rows, brokenRow: errors.length > 0 ? (errors[0].row ?? 0) + 1 : undefined };
}

/** A table that was copied from a chat may have come with its code fence. The rows keep their numbers. */
const fenced = /^(\s*)```\w*(\r?\n[\s\S]*\n)```\s*$/;

export function readCsv(file: string, known: string[], warn: Warn): TranslationTable {
  const text = file.replace(fenced, '$1$2');
  if (text.includes('\0')) throw new FwglError('UNSUPPORTED_FORMAT', 'This is not XML, a workbook, CSV or JSON.');
  // The delimiter is the one that gives a header. It is nearly always near the top, where looking is cheap.
  const hasHeader = (part: string) => (each: string) => findHeader(parse(part, each).rows, known);
  const delimiter = delimiters.find(hasHeader(text.slice(0, 2 ** 14))) ?? delimiters.find(hasHeader(text));
  if (!delimiter) throw noHeader();
  const { rows, brokenRow } = parse(text, delimiter);
  if (brokenRow) {
    const mend = 'Put the whole cell in quotes, and type "" for each quote inside it.';
    throw new FwglError('UNSUPPORTED_FORMAT', `row ${brokenRow}: A quoted cell does not end at a quote. ${mend}`);
  }
  const header = findHeader(rows, known);
  if (!header) throw noHeader();
  // Every text after a delimiter that was typed without quotes would land in the wrong language.
  const width = rows[header.at].cells.length;
  const long = rows.slice(header.at).find(({ cells }) => cells.slice(width).some((cell) => cell?.trim()));
  if (long) {
    const mend = `Put quotes round a text that has ${delimiter === '\t' ? 'a tab' : `"${delimiter}"`} in it, or give the column a heading.`;
    const message = `row ${long.number}: It has ${long.cells.length} cells, and the header has ${width}. ${mend}`;
    throw new FwglError('UNSUPPORTED_FORMAT', message);
  }
  const { number, cells } = rows[header.at];
  if (cells.slice(1).every((cell) => cell?.startsWith(' '))) {
    const message = `row ${number}: A space follows each delimiter. In the rows below, such spaces are part of the texts.`;
    warn(new FwglError('UNSUPPORTED_FORMAT', message));
  }
  return readRows(rows, header, warn);
}

export function writeCsv(table: TranslationTable, warn: Warn): Uint8Array<ArrayBuffer> {
  const odd = table.languages.find((code) => !looksLikeCode(code));
  if (odd) {
    const message = `${quoted(odd)} does not look like a language code, so reading this CSV will need --languages.`;
    warn(new FwglError('UNSUPPORTED_FORMAT', message));
  }
  const [header, cellsOf] = layOut(table);
  const rows = table.entries.map((entry) => cellsOf(entry).map(escapeFormula));
  // In some locales Excel splits at these characters. It recognises UTF-8 only by the byte order mark.
  const text = Papa.unparse([header, ...rows], { quotes: (cell: string) => /[;\t|]/.test(cell) });
  return new TextEncoder().encode(`\ufeff${text}\r\n`);
}
