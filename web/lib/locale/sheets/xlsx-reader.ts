import { FwglError } from 'fwgl';
import { isCode, quoted, type TranslationTable, type Warn } from '../table.js';
import { columnName, findHeader, type Header, noHeader, type Row, readRows } from './grid.js';
import { type NumberStyle, readNumberStyles, writeNumber } from './xlsx-numbers.js';
import { damaged, languagesProperty, Parts, unescapeCell, type Visitor } from './xlsx-parts.js';
import { sheetName } from './xlsx-writer.js';

interface Workbook {
  parts: Parts;
  sheets: { name: string; part: string }[];
  strings: string[];
  styles: NumberStyle[];
  countsFrom1904: boolean;
  languages: string[];
}

interface Sheet {
  name: string;
  rows: Row[];
  header?: Header;
  /** Cells that may not hold what was typed. */
  cellWarnings: { row: number; column: number; why: string }[];
}

const maxColumns = 16_384;

/** Joins a rich-text string's runs. Phonetic runs (furigana) are left out. */
class Runs {
  #text = '';
  #run: string | null = null;
  #isPhonetic = false;

  open(name: string): void {
    if (name === 'rPh') this.#isPhonetic = true;
    else if (name === 't' && !this.#isPhonetic) this.#run = '';
  }

  text(text: string): void {
    if (this.#run !== null) this.#run += text;
  }

  close(name: string): void {
    if (name === 'rPh') this.#isPhonetic = false;
    if (this.#run !== null) this.#text += unescapeCell(this.#run);
    this.#run = null;
  }

  take(): string {
    const text = this.#text;
    this.#text = '';
    return text;
  }
}

function readStrings(parts: Parts, part: string | undefined): string[] {
  const [runs, strings] = [new Runs(), [] as string[]];
  if (!part) return strings;
  parts.visit(part, {
    open: (name) => runs.open(name),
    text: (text) => runs.text(text),
    close: (name) => (name === 'si' ? strings.push(runs.take()) : runs.close(name)),
  });
  return strings;
}

function readLanguages(parts: Parts, part: string | undefined): string[] {
  let [list, isWanted] = ['', false];
  if (!part) return [];
  parts.visit(part, {
    open(name, attributes) {
      if (name === 'property') isWanted = attributes.name === languagesProperty;
    },
    text(text) {
      if (isWanted) list += text;
    },
  });
  return list.split(/\s+/).filter(isCode);
}

function openWorkbook(bytes: Uint8Array): Workbook {
  const saveAs = 'Save it as an Excel workbook (.xlsx)';
  if (bytes[0] === 0xd0)
    throw new FwglError('UNSUPPORTED_FORMAT', `This is an old .xls file, or has a password. ${saveAs}, with none.`);
  const parts = new Parts(bytes);
  const top = parts.relationshipsOf('');
  const main = top.find(({ type }) => type === 'officeDocument')?.part ?? '';
  const own = parts.relationshipsOf(main);
  const partOf = (wanted: string) => [...own, ...top].find(({ type }) => type === wanted)?.part;
  const sheets: Workbook['sheets'] = [];
  let countsFrom1904 = false;
  const visitor: Visitor = {
    open(name, attributes) {
      if (name === 'workbookPr') countsFrom1904 = /^(1|true)$/.test(attributes.date1904);
      if (name !== 'sheet') return;
      const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
      const found = own.find((each) => each.id === id && each.type === 'worksheet');
      if (found) sheets.push({ name: attributes.name ?? '', part: found.part });
    },
  };
  if (main.endsWith('.xml')) parts.visit(main, visitor);
  if (sheets.length === 0)
    throw new FwglError('UNSUPPORTED_FORMAT', `This is a zip file of another kind, such as .ods or .xlsb. ${saveAs}.`);
  return {
    parts,
    sheets,
    countsFrom1904,
    strings: readStrings(parts, partOf('sharedStrings')),
    styles: readNumberStyles(parts, partOf('styles')),
    languages: readLanguages(parts, partOf('custom-properties')),
  };
}

function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) column = column * 26 + (reference.charCodeAt(at) & 31);
  return column - 1;
}

/** The text of a cell that is not an inline string, and any warning about it. */
function readValue(book: Workbook, cell: Record<string, string>, value: string, isFormula: boolean): string[] {
  const retype = "Type it again with a ' before it.";
  if (cell.t === 'e') return ['', `It holds the error ${value}, which is left out. ${retype}`];
  if (value === '') return isFormula && cell.t !== 'str' ? ['', `It holds a formula with no result. ${retype}`] : [''];
  if (cell.t === 's') {
    if (book.strings[Number(value)] === undefined) throw damaged(`cell ${cell.r} names a text that is not there`);
    return [book.strings[Number(value)]];
  }
  if (cell.t === 'b') return [value === '0' ? 'FALSE' : 'TRUE'];
  if (cell.t === 'str' || cell.t === 'inlineStr') return [unescapeCell(value)];
  const style = cell.t === 'd' ? 'date' : (book.styles[Number(cell.s)] ?? 'plain');
  const text = Number.isFinite(Number(value)) ? writeNumber(Number(value), style, book.countsFrom1904) : value;
  if (style !== 'date') return [text];
  return [text, `The spreadsheet has made a date or a time of it, which is read as ${quoted(text)}. ${retype}`];
}

function readSheet(book: Workbook, name: string, part: string): Sheet {
  const sheet: Sheet = { name, rows: [], cellWarnings: [] };
  const runs = new Runs();
  let row: Row = { number: 0, cells: [] };
  let cell: Record<string, string> = {};
  let [column, value, isValue, isFormula] = [-1, '', false, false];
  const endCell = () => {
    const inline = runs.take();
    const [text, why] = inline ? [inline] : readValue(book, cell, value, isFormula);
    if (!(column >= 0 && column < maxColumns)) throw damaged(`there is no cell ${quoted(cell.r ?? '')}`);
    if (text) row.cells[column] = text;
    if (why) sheet.cellWarnings.push({ row: row.number, column, why });
  };
  const isThere = book.parts.visit(part, {
    open(tag, attributes) {
      if (tag === 'c') {
        cell = attributes;
        column = cell.r ? columnOf(cell.r) : column + 1;
        value = '';
        isFormula = false;
      } else if (tag === 'v') isValue = true;
      else if (tag === 'f') isFormula = true;
      else if (tag === 'row') {
        row = { number: Math.trunc(Number(attributes.r)) || row.number + 1, cells: [] };
        column = -1;
      } else runs.open(tag);
    },
    text(text) {
      if (isValue) value += text;
      else runs.text(text);
    },
    close(tag) {
      if (tag === 'v') isValue = false;
      else if (tag === 'c') endCell();
      else if (tag === 'row' && row.cells.length > 0) sheet.rows.push(row);
      else runs.close(tag);
    },
  });
  if (!isThere) throw damaged(`the sheet ${quoted(name)} is not there`);
  return sheet;
}

function chooseSheet(sheets: Sheet[], wanted: string | undefined): Sheet {
  const names = (list: Sheet[]) => list.map(({ name }) => quoted(name)).join(', ');
  if (wanted !== undefined) {
    const found = sheets.find(({ name }) => name.toLowerCase() === String(wanted).toLowerCase());
    if (found) return found;
    throw new FwglError('UNKNOWN_NAME', `It has no sheet ${quoted(String(wanted))}, only ${names(sheets)}.`);
  }
  const tables = sheets.filter(({ header }) => header);
  const chosen = tables.length > 1 ? tables.find(({ name }) => name === sheetName) : (tables[0] ?? sheets[0]);
  if (chosen) return chosen;
  const message = `The sheets ${names(tables)} each have a table. Name one, as in --sheet ${quoted(tables[0].name)}.`;
  throw new FwglError('INVALID_ARGUMENT', message);
}

export function readXlsx(bytes: Uint8Array, named: string[], wanted: string | undefined, warn: Warn): TranslationTable {
  const book = openWorkbook(bytes);
  const sheets = book.sheets.map(({ name, part }) => readSheet(book, name, part));
  for (const sheet of sheets) sheet.header = findHeader(sheet.rows, [...book.languages, ...named]);
  const chosen = chooseSheet(sheets, wanted);
  const { header, rows, cellWarnings } = chosen;
  if (!header) throw noHeader();
  for (const other of sheets.filter((each) => each !== chosen && each.rows.length > 0)) {
    const why = other.header ? 'has a table too, which --sheet would read' : 'has no table of translations';
    warn(new FwglError('NOT_SAVED', `The sheet ${quoted(other.name)} ${why}. It is left out.`));
  }
  const used = new Set([header.key, ...header.languages.map(({ column }) => column)]);
  for (const { row, column, why } of cellWarnings) {
    if (used.has(column) && row > rows[header.at].number)
      warn(new FwglError('INVALID_ARGUMENT', `cell ${columnName(column)}${row}: ${why}`));
  }
  return readRows(rows, header, warn);
}
