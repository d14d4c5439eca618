import { Zip, ZipDeflate } from 'fflate';
import { FwglError } from 'fwgl';
import { joinBytes } from '../../files.js';
import { directionOf, pluralForms, pluralFormsOf } from '../languages.js';
import { quoted, type TranslationEntry, type TranslationTable } from '../table.js';
import { columnName, layOut } from './grid.js';
import { escapeCell, languagesProperty } from './xlsx-parts.js';

export const sheetName = 'Translations';

/** Excel's own limits. */
const [maxRows, longestCell] = [2 ** 20, 32_767];

const schemas = 'http://schemas.openxmlformats.org';
const main = `xmlns="${schemas}/spreadsheetml/2006/main"`;
const office = `${schemas}/officeDocument/2006`;

/** Indices into `cellXfs`. Adding `rightToLeft` to `text` or `missing` gives its right-to-left variant. */
const style = { header: 1, key: 2, text: 3, missing: 4, rightToLeft: 2 };

/** Format 49 is text, so that a translator's `007` or `1/2` stays as it is typed. */
function cellFormat(font: number, fill: number, alignment = ''): string {
  const applied = 'applyNumberFormat="1" applyFont="1" applyFill="1" applyBorder="1" applyAlignment="1"';
  return `<xf numFmtId="49" fontId="${font}" fillId="${fill}" borderId="1" xfId="0" ${applied}><alignment vertical="top" wrapText="1"${alignment}/></xf>`;
}

function styles(): string {
  const font = (bold: string) => `<font>${bold}<sz val="11"/><name val="Calibri"/><family val="2"/></font>`;
  const fill = (rgb: string) => `<fill><patternFill patternType="solid"><fgColor rgb="FF${rgb}"/></patternFill></fill>`;
  const sides = ['left', 'right', 'top', 'bottom'];
  const lines = sides.map((side) => `<${side} style="thin"><color rgb="FFD0D4D9"/></${side}>`).join('');
  const [plain, mirrored] = ['numFmtId="0" fontId="0" fillId="0" borderId="0"', ' horizontal="right" readingOrder="2"'];
  return [
    `<styleSheet ${main}><fonts count="2">${font('')}${font('<b/>')}</fonts>`,
    '<fills count="5"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>',
    `${fill('D9E2F3')}${fill('F2F2F2')}${fill('FFE699')}</fills>`,
    `<borders count="2"><border>${sides.map((side) => `<${side}/>`).join('')}</border><border>${lines}</border></borders>`,
    `<cellStyleXfs count="1"><xf ${plain}/></cellStyleXfs><cellXfs count="7"><xf ${plain} xfId="0"/>`,
    ...[cellFormat(1, 2), cellFormat(0, 3), cellFormat(0, 0), cellFormat(0, 4)],
    ...[cellFormat(0, 0, mirrored), cellFormat(0, 4, mirrored)],
    '</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
  ].join('');
}

/** @param targets - Paths, by the last words of their types. */
function relationships(targets: Record<string, string>): string {
  const items = Object.entries(targets).map(
    ([type, target], i) => `<Relationship Id="rId${i + 1}" Type="${office}/relationships/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${schemas}/package/2006/relationships">${items.join('')}</Relationships>`;
}

function contentTypes(): string {
  const overrides = Object.entries({
    'xl/workbook': 'spreadsheetml.sheet.main',
    'xl/worksheets/sheet1': 'spreadsheetml.worksheet',
    'xl/styles': 'spreadsheetml.styles',
    'xl/sharedStrings': 'spreadsheetml.sharedStrings',
    'docProps/custom': 'custom-properties',
  }).map(
    ([part, type]) =>
      `<Override PartName="/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.${type}+xml"/>`,
  );
  return `<Types xmlns="${schemas}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${overrides.join('')}</Types>`;
}

function properties(languages: string[]): string {
  return `<Properties xmlns="${office}/custom-properties" xmlns:vt="${office}/docPropsVTypes"><property fmtid="{D5CDD505-2E9C-101B-9397-08002B2CF9AE}" pid="2" name="${languagesProperty}"><vt:lpwstr>${languages.join(' ')}</vt:lpwstr></property></Properties>`;
}

/** Returns a test of whether a language needs a key: English has no use for `lives.few`. */
function needsOf({ entries }: TranslationTable): (entry: TranslationEntry, code: string) => boolean {
  const groups = new Set(entries.flatMap(({ key }) => (key.endsWith('.other') ? key.slice(0, -'other'.length) : [])));
  const forms = new Map<string, Set<string>>();
  return ({ key }, code) => {
    const dot = key.lastIndexOf('.') + 1;
    const form = pluralForms.find((each) => each === key.slice(dot));
    if (!form || !groups.has(key.slice(0, dot))) return true;
    if (!forms.has(code)) forms.set(code, pluralFormsOf(code));
    return forms.get(code)?.has(form) === true;
  };
}

/** Its cells index the shared strings in the order in which `strings` yields them. */
function* sheet(table: TranslationTable): Generator<string> {
  const [header, cellsOf] = layOut(table);
  const firstText = header.length - table.languages.length;
  const names = header.map((_, column) => columnName(column));
  const directionOffsets = header.map((code, column) =>
    column >= firstText && directionOf(code) === 'rtl' ? style.rightToLeft : 0,
  );
  const styleOf = (column: number) => (column < firstText ? style.key : style.text + directionOffsets[column]);
  const needs = needsOf(table);
  const range = `A1:${names.at(-1)}${table.entries.length + 1}`;
  let count = 0;
  const cell = (column: number, row: number, own: number, text: string) =>
    `<c r="${names[column]}${row}" s="${own}"${text ? ` t="s"><v>${count++}</v></c>` : '/>'}`;

  yield `<worksheet ${main}><dimension ref="${range}"/><sheetViews><sheetView tabSelected="1" workbookViewId="0">`;
  yield '<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/></sheetView></sheetViews><cols>';
  for (let i = 0; i < header.length; i++)
    yield `<col min="${i + 1}" max="${i + 1}" width="${i < firstText ? 30 : 45}" style="${style.text + directionOffsets[i]}" customWidth="1"/>`;
  yield `</cols><sheetData><row r="1">${header.map((text, column) => cell(column, 1, style.header, text)).join('')}</row>`;
  for (const [index, entry] of table.entries.entries()) {
    const cells = cellsOf(entry).map((text, column) => {
      // If the default language has a `.zero` text, every language should have one.
      const isWanted = () =>
        needs(entry, header[column]) || (entry.key.endsWith('.zero') && !!entry.texts[header[firstText]]);
      const isMissing = !text && column >= firstText && isWanted();
      return cell(column, index + 2, isMissing ? style.missing + directionOffsets[column] : styleOf(column), text);
    });
    yield `<row r="${index + 2}">${cells.join('')}</row>`;
  }
  // Otherwise Excel offers to turn each `007` into a number.
  yield `</sheetData><ignoredErrors><ignoredError sqref="${range}" numberStoredAsText="1" twoDigitTextYear="1"/></ignoredErrors></worksheet>`;
}

function* strings(table: TranslationTable): Generator<string> {
  const [header, cellsOf] = layOut(table);
  const item = (text: string) => {
    const space = /^\s|\s$|\n/.test(text) ? ' xml:space="preserve"' : '';
    return text && `<si><t${space}>${escapeCell(text)}</t></si>`;
  };
  yield `<sst ${main}>${header.map(item).join('')}`;
  for (const entry of table.entries) {
    const cells = cellsOf(entry);
    const long = cells.findIndex((text) => text.length > longestCell);
    if (long >= 0) {
      const message = `${quoted(entry.key)} has ${cells[long].length} characters in ${header[long]}, and a cell holds ${longestCell}. Split it over several keys.`;
      throw new FwglError('LIMIT_EXCEEDED', message);
    }
    yield cells.map(item).join('');
  }
  yield '</sst>';
}

/** Each part is packed as it is made, so the workbook's XML is never whole in memory. */
function zip(parts: Record<string, string | Iterable<string>>): Uint8Array<ArrayBuffer> {
  const pieces: Uint8Array[] = [];
  const encoder = new TextEncoder();
  const archive = new Zip((error, piece) => {
    if (error) throw error;
    pieces.push(piece);
  });
  for (const [name, content] of Object.entries(parts)) {
    const file = new ZipDeflate(name, { level: 2 });
    // The same table gives the same bytes.
    file.mtime = new Date(2000, 0, 1);
    archive.add(file);
    let pending = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
    for (const text of typeof content === 'string' ? [content] : content) {
      pending += text;
      if (pending.length < 2 ** 18) continue;
      file.push(encoder.encode(pending));
      pending = '';
    }
    file.push(encoder.encode(pending), true);
  }
  archive.end();
  return joinBytes(pieces);
}

export function writeXlsx(table: TranslationTable): Uint8Array<ArrayBuffer> {
  if (table.entries.length >= maxRows)
    throw new FwglError('LIMIT_EXCEEDED', `A sheet holds ${maxRows - 1} keys, not ${table.entries.length}.`);
  return zip({
    '[Content_Types].xml': contentTypes(),
    '_rels/.rels': relationships({ officeDocument: 'xl/workbook.xml', 'custom-properties': 'docProps/custom.xml' }),
    'docProps/custom.xml': properties(table.languages),
    'xl/workbook.xml': `<workbook ${main} xmlns:r="${office}/relationships"><bookViews><workbookView/></bookViews><sheets><sheet name="${sheetName}" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships({
      worksheet: 'worksheets/sheet1.xml',
      styles: 'styles.xml',
      sharedStrings: 'sharedStrings.xml',
    }),
    'xl/styles.xml': styles(),
    'xl/sharedStrings.xml': strings(table),
    'xl/worksheets/sheet1.xml': sheet(table),
  });
}
