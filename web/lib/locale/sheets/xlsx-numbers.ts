// Recovers the text that was typed into a cell that a spreadsheet stored as a number.
import type { Parts } from './xlsx-parts.js';

export type NumberStyle = 'plain' | 'percent' | 'date';

/** Formats below 164 are built in, and have no code in the file (ECMA-376, part 1, 18.8.30). */
function styleOf(id: number, code: string | undefined): NumberStyle {
  if (code === undefined) {
    if (id === 9 || id === 10) return 'percent';
    return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 58 && id !== 48 && id !== 49)
      ? 'date'
      : 'plain';
  }
  const signs = code.replace(/"[^"]*"|\[[^\]]*\]|[\\_*].|General/gi, '');
  if (/[dmyhs]/i.test(signs)) return 'date';
  return signs.includes('%') ? 'percent' : 'plain';
}

/** By the index that a cell's `s` gives. */
export function readNumberStyles(parts: Parts, part: string | undefined): NumberStyle[] {
  const codes = new Map<string, string>();
  const styles: NumberStyle[] = [];
  let isOfCells = false;
  if (!part) return styles;
  parts.visit(part, {
    open(name, { numFmtId: id = '0', formatCode }) {
      if (name === 'numFmt') codes.set(id, formatCode);
      else if (name === 'cellXfs') isOfCells = true;
      else if (name === 'xf' && isOfCells) styles.push(styleOf(Number(id), codes.get(id)));
    },
    close(name) {
      if (name === 'cellXfs') isOfCells = false;
    },
  });
  return styles;
}

/** Spreadsheets show 15 digits, and store 17. */
const displayed = (number: number): string => String(Number(number.toPrecision(15)));

export function writeNumber(number: number, style: NumberStyle, countsFrom1904: boolean): string {
  if (style === 'percent') return `${displayed(number * 100)}%`;
  if (style === 'plain' || !(number >= 0 && number < 2_950_000)) return displayed(number);
  const start = countsFrom1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  const [day, time] = new Date(start + Math.round(number * 86_400) * 1000).toISOString().split(/[T.]/);
  const clock = time.replace(/:00$/, '');
  if (number < 1) return clock;
  return Number.isInteger(number) ? day : `${day} ${clock}`;
}
